/* Shares out the work of one search among its methods, for either solver. */
#ifndef CORE_SCHEDULE_H
#define CORE_SCHEDULE_H

#include "core/solver.h"

/* What a method expects of its next turn. The better its outlook, the larger its share of the work. */
typedef enum {
  METHOD_FINISHED, /* it has no more to give */
  METHOD_RESIGNED, /* it could go on for ever, but the search should not last for its sake */
  METHOD_STALLED,  /* it has gained little lately, or its next gain is far off */
  METHOD_GOING,
  METHOD_CLOSING,   /* it is the likeliest to end the search */
  METHOD_CONCLUDED, /* what it has found ends the search, so the rest of the round need not run */
} method_outlook;

/* A method's place in a schedule. The solver sets `clock` and may read the rest. */
typedef struct {
  uint64_t clock; /* at first, the work that a going method does before this one starts */
  method_outlook outlook;
  uint64_t work;
  uint64_t overrun; /* the most by which a turn has been longer than it was given */
  size_t memory, peak_memory;
  budget budget; /* the one that every call for this method is given */
} schedule_slot;

typedef struct {
  void *context;
  /* Gives a method about `work` steps, on any thread and beside the other turns of its round. It may read
   * what was known when the round began, and writes only what is its own. */
  method_outlook (*take_turn)(void *context, size_t method, uint64_t work, budget *b);
  /* Adds what that turn found to what is known. It follows the round, on the solving thread, and also when
   * the budget has stopped. False ends the search, and drops the findings of the later turns. */
  bool (*merge)(void *context, size_t method, budget *b);
  /* Frees what a method holds. It is called once for each, even if that has had no turn. */
  void (*finish)(void *context, size_t method, budget *b);

  uint64_t shortest_turn; /* well above what it costs to begin and merge one */
  size_t count;
  schedule_slot slots[SOLVE_MAX_METHODS];
} schedule;

/* Runs rounds until a merge ends the search, the budget stops, or every method has finished or resigned. */
void schedule_run(schedule *s, budget *b);

#endif
