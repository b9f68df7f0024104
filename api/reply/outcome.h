/* Writes the outcomes of solving. */
#ifndef API_REPLY_OUTCOME_H
#define API_REPLY_OUTCOME_H

#include "api/reply/entries.h"

/* What the bound on a question's walks is called. */
static inline const char *outcome_bound_name(solve_goal goal) {
  return goal == SOLVE_SHORTEST ? "lower_bound" : "upper_bound";
}

/* Whether a proof was wanted and is due, but a limit came first. */
bool outcome_lacks_proof(const api_entry *entry);

/* An operation's `write_entry`. */
entry_rest outcome_write_json(const api_call *call, const api_entry *entry, json_writer *w);

/* The whole reply as a judge expects it, a line a case, with the warnings summed up in its `warning`. */
bool outcomes_write_text(api_call *call);

#endif
