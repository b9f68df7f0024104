/* The walk under construction, held as links between neighbouring cells. Links have no direction, so an edit
 * costs the same however it reorders the walk. A journal lists the links that an edit has changed. */
#ifndef CORE_EXACT_BUILDER_WALK_H
#define CORE_EXACT_BUILDER_WALK_H

#include "core/exact/region.h"
#include "core/sides.h"

#include <assert.h>
#include <stdlib.h>

/* The boundary between a cell and its neighbour on one side. */
typedef struct {
  int32_t cell;
  int side;
} edge;

typedef struct {
  const region *region;
  budget *budget;
  int32_t step[SIDES]; /* from a cell to its neighbour on each side */
  int32_t length;      /* the number of links */
  int32_t target;      /* the length wanted */
  uint8_t *ways;       /* for each cell, the sides with an open neighbour */
  uint8_t *links;      /* for each cell, the sides on which it is linked; an open cell with none is free */
  uint32_t *journal;
  int32_t changes, journal_capacity;
  uint8_t *seen; /* seen[n / 2] is 1 if a real walk of n steps has been noted */
  int32_t longest;
} walk;

/* A walk put by for later. */
typedef struct {
  uint8_t *links;
  int32_t length; /* 0 while there is none */
} walk_copy;

/* Starts with no links. False when the budget runs out; walk_free is due either way. */
bool walk_init(walk *w, const region *r, budget *b);
void walk_free(walk *w);

/* Notes that there are real walks of `from` steps, of the present length, and of each length between. */
void walk_note(walk *w, int32_t from);

/* Takes back the changes in the journal, which goes on listing them. */
void walk_revert(walk *w);

void walk_save(const walk *w, walk_copy *copy);
void walk_restore(walk *w, const walk_copy *copy);
void walk_swap(walk *w, walk_copy *copy);

void walk_moves(const walk *w, char *moves);

/* How far the length is from the target. */
static inline int32_t walk_miss(const walk *w) {
  return abs(w->length - w->target);
}

static inline bool walk_is_free(const walk *w, int32_t cell) {
  return w->ways[cell] && !w->links[cell];
}

static inline bool walk_linked(const walk *w, edge e) {
  return w->links[e.cell] >> e.side & 1;
}

/* The cell on the other side of `e`. */
static inline int32_t walk_across(const walk *w, edge e) {
  return e.cell + w->step[e.side];
}

/* The same edge, seen from its other cell. */
static inline edge walk_reversed(const walk *w, edge e) {
  return (edge){walk_across(w, e), side_opposite(e.side)};
}

/* The edge parallel to `e`, one cell towards `side`. */
static inline edge walk_shifted(const walk *w, edge e, int side) {
  return (edge){e.cell + w->step[side], e.side};
}

static inline edge walk_first(const walk *w) {
  return (edge){w->region->start, sides_first(w->links[w->region->start])};
}

/* The link after the link `e`. Where there is none, only its cell has a meaning. */
static inline edge walk_next(const walk *w, edge e) {
  int32_t cell = walk_across(w, e);
  return (edge){cell, sides_first(w->links[cell] & ~side_bit(side_opposite(e.side)))};
}

/* Makes or breaks a link, leaving no trace in the journal. */
static inline void walk_flip(walk *w, edge e) {
  assert(w->ways[e.cell] & side_bit(e.side));
  w->length += walk_linked(w, e) ? -1 : 1;
  w->links[e.cell] ^= (uint8_t)side_bit(e.side);
  w->links[walk_across(w, e)] ^= (uint8_t)side_bit(side_opposite(e.side));
}

static inline bool walk_has_room(const walk *w, int32_t changes) {
  return changes <= w->journal_capacity - w->changes;
}

/* Makes or breaks a link. The journal must have room. */
static inline void walk_change(walk *w, edge e) {
  walk_flip(w, e);
  assert(walk_has_room(w, 1));
  w->journal[w->changes++] = (uint32_t)e.cell * SIDES + (uint32_t)e.side;
}

static inline edge walk_changed(const walk *w, int32_t index) {
  return (edge){(int32_t)(w->journal[index] / SIDES), (int)(w->journal[index] % SIDES)};
}

/* Changes all four edges of the square that lies towards `side` of `e`. */
static inline void walk_change_square(walk *w, edge e, int side) {
  walk_change(w, e);
  walk_change(w, (edge){e.cell, side});
  walk_change(w, (edge){walk_across(w, e), side});
  walk_change(w, walk_shifted(w, e, side));
}

#endif
