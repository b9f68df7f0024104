/* What the search needs of a method. Methods never call each other: they read and add to what is known. */
#ifndef CORE_EXACT_METHOD_H
#define CORE_EXACT_METHOD_H

#include "core/exact/knowledge.h"

/* What a method expects of its next turn. The better its outlook, the larger its share of the work. */
typedef enum {
  METHOD_FINISHED, /* it has no more to give */
  METHOD_RESIGNED, /* it could go on for ever, but the search should not last for its sake */
  METHOD_STALLED,  /* it has gained little lately, or its next gain is far off */
  METHOD_GOING,
  METHOD_CLOSING, /* it is the likeliest to end the search */
} method_outlook;

#define METHOD_NEVER UINT64_MAX

enum { METHOD_PROOF_LENGTH = 180 }; /* which leaves room in a sentence for the numbers */

typedef struct {
  const char *name;
  /* How it rules times out, in words that a student can follow. NULL if it never does. */
  const char *proof;
  /* The work that a going method does before this one starts; METHOD_NEVER if it is of no use here. */
  uint64_t (*delay)(const knowledge *known);
  /* Makes its state, or gives NULL when the budget runs out. Both arguments outlive the state. */
  void *(*start)(knowledge *known, budget *b);
  /* Goes on for about `work` steps. Some time is still wanted when it is called. */
  method_outlook (*turn)(void *state, uint64_t work);
  void (*finish)(void *state);
} method;

extern const method bitboard_method, greedy_method, builder_method, matching_method, cutting_planes_method,
    frontier_method, frontier_all_method, frontier_short_method, rooms_method, detours_method,
    end_steps_method;

#endif
