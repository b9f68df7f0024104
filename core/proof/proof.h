/* Proofs of a NO, and of a longest walk's bound: making one, and checking one. docs/proofs.md has the format.
 */
#ifndef CORE_PROOF_PROOF_H
#define CORE_PROOF_PROOF_H

#include "core/maze.h"

typedef enum {
  PROOF_NO,          /* the answer is NO: for exact-time, no walk takes exactly `steps` */
  PROOF_NO_WALK,     /* there is no walk at all, as in a NO to `find` */
  PROOF_UPPER_BOUND, /* exact-time only: no walk takes more than `steps` */
} proof_goal;

typedef struct {
  proof_goal goal;
  int32_t steps; /* as a user counts them, in a maze of rooms too */
} proof_claim;

typedef struct {
  char *text; /* ASCII lines and a NUL, from malloc; NULL if no proof was found */
  size_t size;
  maze_reason reason;            /* why none was found: one of the reasons of an UNKNOWN */
  char detail[MAZE_DETAIL_SIZE]; /* the same as a sentence, fit for a warning */
} proof_outcome;

/* Searches for a proof of a claim that a solver has made, and checks it. `limits` may be NULL. Gives
 * MAZE_INTERNAL_ERROR, with a sentence and no text, if the checker finds a fault in it. */
maze_status proof_make(const maze *grid, proof_claim claim, const maze_limits *limits,
                       proof_outcome *outcome);

typedef struct {
  bool valid;
  int32_t line;                  /* where the check failed, from 1 */
  maze_reason reason;            /* the limit that cut the check short, or MAZE_REASON_NONE */
  char detail[MAZE_DETAIL_SIZE]; /* why it is not valid; it never quotes the text */
} proof_verdict;

/* Any `size` bytes get a verdict. `limits` may be NULL. */
void proof_check(const maze *grid, proof_claim claim, const char *text, size_t size,
                 const maze_limits *limits, proof_verdict *verdict);

#endif
