/* What the search needs of a method. Methods never call each other: each reads and adds to a view of
 * what is known, which is its own, so that their turns can run side by side. */
#ifndef CORE_EXACT_METHOD_H
#define CORE_EXACT_METHOD_H

#include "core/exact/knowledge.h"
#include "core/schedule.h"

#define METHOD_NEVER UINT64_MAX

enum { METHOD_PROOF_LENGTH = 180 }; /* which leaves room in a sentence for the numbers */

typedef struct {
  const char *name;
  /* How it rules times out, in words that a student can follow. NULL if it never does. */
  const char *proof;
  bool opens; /* it needs no graph and may spare the cost of one, so it has its turns before that is made */
  /* The work that a going method does before this one starts; METHOD_NEVER if it is of no use here. */
  uint64_t (*delay)(const knowledge *known);
  /* Makes its own data, or gives NULL when the budget runs out or it has nothing to give. Both arguments
   * outlive that. */
  void *(*start)(knowledge *known, budget *b);
  /* Goes on for about `work` steps. Some time is still wanted when it is called. */
  method_outlook (*turn)(void *self, uint64_t work);
  void (*finish)(void *self);
} method;

extern const method bitboard_method, greedy_method, builder_method, matching_method, cutting_planes_method,
    frontier_method, frontier_all_method, rooms_method, support_method, detours_method;

#endif
