/* The set of cells on which a NO rests, for a person to look at. */
#ifndef CORE_PROOF_EVIDENCE_H
#define CORE_PROOF_EVIDENCE_H

#include "core/maze.h"

typedef enum {
  EVIDENCE_NONE,    /* this NO rests on no such set, or a limit came first */
  EVIDENCE_SHUT_IN, /* set 1: all that the start can reach */
  EVIDENCE_COLOURS, /* the cells that a walk could use. Set 1: those of the start's colour; set 2: the others
                     */
  EVIDENCE_BOTTLENECK, /* set 1: cells that nearly every step must touch; set 2: the others that a walk could
                          use */
} evidence_kind;

typedef struct {
  evidence_kind kind;
  /* For each cell that a user counts (core/rooms.h), row by row: 0, 1 or 2. NULL for EVIDENCE_NONE. */
  uint8_t *sets;
  int32_t counts[2];              /* of sets 1 and 2 */
  char caption[MAZE_DETAIL_SIZE]; /* a sentence that says what the sets show, with their counts */
} evidence;

/* For a NO with this `reason`. `time` is that of an exact-time problem, and is otherwise not used. Returns
 * the limit that came first, or MAZE_REASON_NONE. */
maze_reason evidence_find(const maze *grid, int32_t time, maze_reason reason, const maze_limits *limits,
                          evidence *found);
void evidence_free(evidence *found);

/* "shut-in", "colours" or "bottleneck". */
const char *evidence_name(evidence_kind kind);

#endif
