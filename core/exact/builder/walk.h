/* The walk under construction, held as links: the corridors that it uses. Links have no direction, so an edit
 * costs the same however it reorders the walk. A journal lists the links that an edit has changed. */
#ifndef CORE_EXACT_BUILDER_WALK_H
#define CORE_EXACT_BUILDER_WALK_H

#include "core/exact/builder/network.h"
#include "core/random.h"

#include <assert.h>

typedef struct {
  network network; /* a copy, which owns nothing */
  budget *budget;
  rng random;
  int32_t length; /* the steps of all the links */
  uint8_t *links; /* for each junction, the sides on which it is linked; a junction with none is free */
  dart *journal;
  int32_t changes, journal_capacity;
} walk;

/* A walk put by for later. */
typedef struct {
  uint8_t *links;
  int32_t length; /* 0 while there is none */
} walk_copy;

/* Starts with no links. False when out of memory; walk_free is due either way. */
bool walk_init(walk *w, const network *n, budget *b);
void walk_free(walk *w, budget *b);

void walk_clear(walk *w);

/* Goes through the same junctions as `moves`. In a thin graph, that may be by longer corridors. */
void walk_read(walk *w, const char *moves);
void walk_spell(const network *n, walk_copy copy, char *moves, budget *b);

void walk_save(const walk *w, walk_copy *copy);
void walk_restore(walk *w, walk_copy copy);
/* The same for a walk of another network of the maze. False when out of memory. */
bool walk_import(walk *w, const network *other, walk_copy copy);

/* Takes back the changes from `first` on. The journal goes on listing them. */
void walk_revert(walk *w, int32_t first);

static inline walk_copy walk_as_copy(const walk *w) {
  return (walk_copy){w->links, w->length};
}

static inline int32_t walk_draw(walk *w, int32_t count) {
  return rng_below(&w->random, count);
}

static inline bool walk_linked(const walk *w, dart p) {
  return w->links[dart_junction(p)] & dart_bit(p);
}

/* The sides of a junction that have a corridor and no link. */
static inline unsigned walk_unlinked(const walk *w, int32_t j) {
  return w->network.ways[j] & ~(unsigned)w->links[j];
}

/* Whether a junction lacks a link, as none does in a finished walk. */
static inline bool walk_is_loose(const walk *w, int32_t j) {
  return sides_count(w->links[j]) == (j != w->network.start && j != w->network.exit);
}

static inline dart walk_first(const walk *w) {
  return dart_at(w->network.start, sides_first(w->links[w->network.start]));
}

/* The link after the link `p`. Where there is none, only its junction has a meaning. */
static inline dart walk_next(const walk *w, dart p) {
  dart far = network_far(&w->network, p);
  return dart_at(dart_junction(far), sides_first(w->links[dart_junction(far)] & ~dart_bit(far)));
}

/* What making or breaking a link would add to the length. */
static inline int32_t walk_gain(const walk *w, dart p) {
  return walk_linked(w, p) ? -w->network.corridors[p].steps : w->network.corridors[p].steps;
}

/* Makes or breaks a link, leaving no trace in the journal. */
static inline void walk_flip(walk *w, dart p) {
  dart far = network_far(&w->network, p);
  assert(far);
  w->length += walk_gain(w, p);
  w->links[dart_junction(p)] ^= (uint8_t)dart_bit(p);
  w->links[dart_junction(far)] ^= (uint8_t)dart_bit(far);
}

static inline bool walk_has_room(const walk *w, int32_t changes) {
  return changes <= w->journal_capacity - w->changes;
}

/* Makes or breaks a link. The journal must have room. */
static inline void walk_change(walk *w, dart p) {
  assert(walk_has_room(w, 1));
  walk_flip(w, p);
  w->journal[w->changes++] = p;
}

#endif
