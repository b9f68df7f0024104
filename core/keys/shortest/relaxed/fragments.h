/* What a walk can be inside one part of a plan, as far as the rest of the maze can tell. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_FRAGMENTS_H
#define CORE_KEYS_SHORTEST_RELAXED_FRAGMENTS_H

#include "core/keys/shortest/relaxed/relaxation.h"

/* The pairs of so many ports fit in a word. */
enum { MOST_PORTS = 11 };

/* How often a walk goes along each corridor inside a part. It visits all the part's stops, and every piece of
 * it comes to a port, unless it is the whole walk. */
typedef struct {
  uint64_t pieces;       /* four bits a port: the piece that it belongs to, from 1, or 0 if it is not used */
  uint64_t joined_pairs; /* a bit for each two ports of one piece */
  int32_t uses;          /* a digit a port, in base 3: how often the walk goes through it */
  int32_t steps;
  int32_t halves[2]; /* the fragments that it was made of */
} fragment;

/* Every fragment of a part that no other beats. */
typedef struct {
  int32_t width, ports[MOST_PORTS];
  int32_t stop_count;
  bool has_start;
  fragment *fragments;
  size_t count, room;
} fragment_table;

/* The part that is one junction of the relaxation's graph. False when out of memory. */
bool fragments_of_junction(fragment_table *table, const relaxation *r, const graph *g, int32_t index);

typedef struct fragment_join fragment_join;

/* Begins to fill the table of two parts' union, which must have at most MOST_PORTS. NULL when out of memory.
 */
fragment_join *fragments_join(fragment_table *whole, const fragment_table *first,
                              const fragment_table *second, const relaxation *r, const graph *g);

typedef enum { JOIN_BUSY, JOIN_DONE, JOIN_FAILED } join_status;

/* Goes on until the budget's work is about `until`. */
join_status fragments_go_on(fragment_join *join, uint64_t until);
void fragments_free_join(fragment_join *join);

/* How often a fragment goes through the port at this place. */
int fragment_uses(const fragment *f, int32_t place);

#endif
