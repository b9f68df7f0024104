#include "api/reply/outcome.h"

static void write_reason(json_writer *w, const api_problem *problem, const solve_outcome *outcome) {
  json_put_string(w, "reason", api_reason_name(outcome->reason));
  json_put_string(w, "detail", outcome->detail);
  if (outcome->cell_count) {
    json_key(w, "cells");
    json_open(w, '[');
    for (size_t i = 0; i < outcome->cell_count; i++)
      json_pair(w, outcome->cells[i].row, outcome->cells[i].column);
    json_close(w, ']');
  }
  if (outcome->answer == MAZE_UNKNOWN && outcome->longest_found >= 0)
    json_put_integer(w, "longest_found", outcome->longest_found);
  if (outcome->answer == MAZE_UNKNOWN && outcome->bound >= 0)
    json_put_integer(w, outcome_bound_name(problem->goal), outcome->bound);
}

static void write_evidence(json_writer *w, const api_problem *problem, const evidence *found) {
  json_key(w, "evidence");
  json_open(w, '{');
  json_put_string(w, "kind", evidence_name(found->kind));
  json_put_string(w, "caption", found->caption);
  json_key(w, "counts");
  json_pair(w, found->counts[0], found->counts[1]);
  json_key(w, "rows");
  json_rows(w, (const char *)found->sets, problem->rows, problem->columns, "012");
  json_close(w, '}');
}

bool outcome_lacks_proof(const api_entry *entry) {
  maze_claim claimed;
  return entry->problem.wants_proof && outcome_claim(&entry->problem, entry->outcome, &claimed) &&
         !(entry->proof && entry->proof->text);
}

/* Gives a warning, or NULL. */
static const char *write_proof(json_writer *w, const api_entry *entry) {
  const maze_proof *proof = entry->proof;
  if (proof && proof->text)
    json_put_span(w, "proof", (span){proof->text, proof->size});
  if (!outcome_lacks_proof(entry))
    return NULL;
  json_key(w, "proof");
  json_encoded(w, span_of("null"));
  return proof ? proof->detail : "The time ran out before a proof was looked for.";
}

entry_rest outcome_write_json(const api_call *call, const api_entry *entry, json_writer *w) {
  const api_problem *problem = &entry->problem;
  const solve_outcome *outcome = entry->outcome;
  bool yes = outcome->answer == MAZE_YES;
  bool with_best = yes && problem->goal != SOLVE_DECIDE, with_walk = yes && problem->witness;
  span moves = {outcome->moves, (size_t)outcome->steps};
  if (with_walk && !moves.bytes) {
    api_error error;
    api_fail_reply_size(&error, call->request.limits->max_reply_bytes);
    api_put_error(w, &error);
    return (entry_rest){0};
  }
  json_put_string(w, "kind", maze_kind_name(problem->kind));
  json_put_string(w, "answer", maze_answer_name(outcome->answer));
  if (with_best || with_walk)
    json_put_integer(w, "steps", outcome->steps);
  if (with_best) {
    json_put_boolean(w, "optimal", outcome_is_proved(outcome));
    json_put_integer(w, outcome_bound_name(problem->goal), outcome->bound);
  }
  if (outcome->reason)
    write_reason(w, problem, outcome);
  if (with_walk)
    json_put_span(w, "moves", moves);
  if (entry->evidence)
    write_evidence(w, problem, entry->evidence);
  entry_rest rest = {.warning = write_proof(w, entry)};
  if (with_walk && problem->witness == WITNESS_PATH)
    rest.path = moves;
  return rest;
}
