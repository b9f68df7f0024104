/* The kinds of edit that lengthen a walk, each of which sweeps over the maze again and again. */
#ifndef CORE_EXACT_BUILDER_SWEEPS_H
#define CORE_EXACT_BUILDER_SWEEPS_H

#include "core/exact/builder/rewire.h"

typedef enum { SWEEP_POCKETS, SWEEP_HOLES, SWEEP_CHORDS, SWEEP_KINDS } sweep_kind;

typedef struct {
  int32_t cursor; /* the last junction looked at */
  int32_t laps;
} sweep;

typedef struct {
  rewirer rewirer;
  sweep sweeps[SWEEP_KINDS];
  uint8_t *seen;   /* for each junction, a bit for each kind that has dealt with it in its present lap */
  int32_t *pocket; /* its junctions */
  bool blind;      /* to small loops, which in some mazes are nearly always merged for nothing */
  int32_t heat;    /* how much an edit may lose, in the network's spacings */
  int32_t cells_per_hole; /* of the maze, for each that the walk leaves out: few holes lie far apart */
} sweeper;

/* False when out of memory; sweeper_free is due either way. */
bool sweeper_init(sweeper *s, walk *w);
void sweeper_free(sweeper *s, budget *b);

/* Goes on as if each sweep had made so many laps, and so tries harder from the start. */
void sweeper_skip_laps(sweeper *s, int32_t laps);

/* Goes on to the next junction, and tries an edit there if one suits it. False at the end of a lap. */
bool sweeper_advance(sweeper *s, sweep_kind kind);

#endif
