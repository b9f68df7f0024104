/* The relaxation as a linear program. Its nodes are the stops, and one more that stands for having finished,
 * which is linked back to the start. A walk is then a round trip, and a column says how often it goes along a
 * link: so often that the links are connected, and the sum at each node is even. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_PROGRAM_H
#define CORE_KEYS_SHORTEST_RELAXED_PROGRAM_H

#include "core/keys/shortest/relaxed/relaxation.h"
#include "core/lp/lp.h"

typedef struct {
  const relaxation *relaxed;
  budget *budget;
  int32_t node_count;
  int32_t (*ends)[2]; /* of each link; those between stops come first */
  int32_t *steps;
  int32_t link_count, inner_link_count;
  size_t end_room, step_room;
  int64_t fixed_steps;
  /* Its columns are the links, then for each stop the visits after the first, and then the parity of the
   * walk's length. */
  lp lp;

  int32_t linked_stops; /* so far */
  int32_t *queue;
  int32_t *marks; /* for each cell, while the links are sought */
} tour_program;

/* All of these are false when the budget or memory runs out. program_close is due either way. */
bool program_open(tour_program *p, const relaxation *r);
void program_close(tour_program *p);

/* Finds the links of one more stop. With the last stop's, the program is written. */
bool program_link_stop(tour_program *p);

static inline bool program_is_written(const tour_program *p) {
  return p->linked_stops == p->relaxed->stop_count;
}

/* Deletes the links whose upper bound is 0, which renumbers the columns. */
bool program_drop_unused_links(tour_program *p);

/* Adds cuts for the sets of nodes that the values do not both enter and leave. */
bool program_add_loop_cuts(tour_program *p);

static inline int32_t program_parity_column(const tour_program *p) {
  return p->lp.column_count - 1;
}

#endif
