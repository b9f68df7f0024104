/* The ways of proving an exact-time claim that the cheap rules leave open. They take turns (exact.c). */
#ifndef CORE_PROOF_PROVER_H
#define CORE_PROOF_PROVER_H

#include "core/proof/draft.h"
#include "core/proof/numbering.h"
#include "core/schedule.h"

/* What is left to prove. Lengths are as a user counts them. */
typedef struct {
  const reduction *maze;
  bool is_narrowed; /* by the rule `distance` */
  numbering numbering;
  maze_range lengths; /* to be ruled out */
  int32_t period;     /* 0, or one for which `detours` rules out the claim's lengths before these */
  /* The latest prices that prove too little, as facts and the beginning of a sweep that they prune. It is
   * empty at first, and changes only between the provers' turns. */
  draft pruning;
} obligation;

#define PROVER_NEVER UINT64_MAX

typedef struct {
  /* The work that a going prover does before this one starts; PROVER_NEVER if it is of no use here. */
  uint64_t (*delay)(const obligation *o);
  /* NULL when the budget runs out. */
  void *(*start)(const obligation *o, budget *b);
  /* Goes on for about `work` steps. It has concluded once the draft is a proof. It may also leave a new
   * `pruning` there. */
  method_outlook (*turn)(void *self, uint64_t work, draft *d);
  void (*finish)(void *self);
} prover;

extern const prover detours_prover, prices_prover, sweep_prover, rooms_prover;

/* Takes the first lengths off the obligation, as far as a period rules them out. Of the draft it uses the
 * maze and the budget. */
void obligation_use_period(obligation *o, const draft *d);

/* Whether the lengths are nearer to the shortest walk than to the colours' bound: a gap, most likely. */
bool obligation_is_short(const obligation *o);

/* These write the lines that come before and after a prover's own. */
void obligation_begin(const obligation *o, draft *d);
void obligation_end(const obligation *o, draft *d);

/* Leaves a proof in the draft, if it can find one. */
void prove_exact_time(draft *d);

#endif
