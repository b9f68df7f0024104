/* The results of solving, as values, and the two forms in which they are sent. */
#ifndef API_REPLY_RESULTS_H
#define API_REPLY_RESULTS_H

#include "api/request/problem.h"
#include "core/solve.h"

typedef enum { WITNESS_NONE, WITNESS_MOVES, WITNESS_PATH } witness_form;

/* A solve_outcome is mostly room for its sentence, so only what is needed is kept of it. */
typedef struct {
  api_problem problem; /* no grid if it was refused, or came too late to be read */
  maze_kind kind;
  api_id id;
  witness_form witness;

  span refusal;               /* the members of its error, as JSON */
  const char *refusal_detail; /* kept for display only */

  maze_status status;
  maze_answer answer;
  maze_reason reason; /* MAZE_REASON_NONE with an UNKNOWN: it never ran */
  int32_t steps, longest_found, bound;

  /* Each from malloc, or NULL. */
  char *moves, *detail;
  walk_cell *cells;
  solve_method_report *methods;
  uint8_t cell_count, method_count;
} api_result;

typedef struct {
  api_result *items;
  size_t count;
} api_results;

static inline bool result_is_error(const api_result *result) {
  return result->refusal.bytes || result->status != MAZE_OK;
}

/* False for an UNKNOWN, and for a shortest or longest walk that is only the best so far. */
static inline bool result_is_proved(const api_result *result) {
  return result->answer == MAZE_NO || (result->answer == MAZE_YES && !result->reason);
}

/* What the bound on a question's walks is called. */
static inline const char *result_bound_name(solve_goal goal) {
  return goal == SOLVE_SHORTEST ? "lower_bound" : "upper_bound";
}

/* For a result that has a reason: its name, and its sentence. */
const char *result_reason(const api_result *result);
const char *result_detail(const api_result *result);

/* The members of one result of the call, as an operation's `write_line`. */
reply_path result_write_line(const api_call *call, const api_result *result, json_writer *w);

/* The call's whole reply: {"results":[...]} or, unless the call is a list, the one result. */
void results_write_json(api_call *call, const api_results *results);

/* The same as JSON Lines, a result a line. */
void results_write_json_lines(api_call *call, const api_results *results);

/* The same as a judge expects it, a line a case, with the warnings summed up in the reply's `warning`. */
bool results_write_text(api_call *call, const api_results *results);

#endif
