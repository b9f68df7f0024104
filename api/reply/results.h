/* The results of solving, as values, and the two forms in which they are sent. */
#ifndef API_REPLY_RESULTS_H
#define API_REPLY_RESULTS_H

#include "api/request/problem.h"

typedef enum { WITNESS_NONE, WITNESS_MOVES, WITNESS_PATH } witness_form;

/* A solve_outcome is mostly room for its sentence, so only what is needed is kept of it. */
typedef struct {
  api_problem problem; /* no grid if it was refused */
  span id;
  witness_form witness;

  span refusal;               /* the members of its error, as JSON */
  const char *refusal_detail; /* kept for display only */

  maze_status status;
  maze_answer answer;
  maze_reason reason; /* MAZE_REASON_NONE with an UNKNOWN: it never ran */
  int32_t steps, longest_found, bound;
  char *moves, *detail; /* from malloc, or NULL */
} api_result;

typedef struct {
  api_result *items;
  size_t count;
  const char *warning; /* about a text as a whole, or NULL */
} api_results;

static inline bool result_is_error(const api_result *result) {
  return !result->problem.grid || result->status != MAZE_OK;
}

/* For a result that has a reason: its name, and its sentence. */
const char *result_reason(const api_result *result);
const char *result_detail(const api_result *result);

/* The call's whole reply: {"results":[...]} or, unless `as_list`, the one result. */
void results_write_json(api_call *call, const api_results *results, bool as_list);

/* The same as a judge expects it, a line a case, with the warnings summed up in the reply's `warning`. */
bool results_write_text(api_call *call, const api_results *results);

#endif
