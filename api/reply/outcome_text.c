/* Results as a judge expects them, a line a case, with the warnings summed up for the Maze-Warning header. */
#include "api/reply/outcome.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_SUMMARY = 512, ROOM_FOR_THE_COUNT = 64 };

typedef struct {
  char text[LONGEST_SUMMARY + 1];
  size_t size, left_out;
} summary;

/* `case_number` is 0 for a warning about the whole text. */
static void add_warning(summary *s, size_t case_number, const char *sentence) {
  char label[32] = "";
  if (case_number && !s->left_out)
    snprintf(label, sizeof label, "Case %zu: ", case_number);
  if (s->left_out || s->size + 1 + strlen(label) + strlen(sentence) > LONGEST_SUMMARY - ROOM_FOR_THE_COUNT) {
    s->left_out++;
    return;
  }
  snprintf(s->text + s->size, sizeof s->text - s->size, "%s%s%s", s->size ? " " : "", label, sentence);
  s->size += strlen(s->text + s->size);
}

static bool sum_up_warnings(api_call *call) {
  summary s;
  s.size = s.left_out = 0;
  if (call->result.warning)
    add_warning(&s, 0, call->result.warning);
  for (size_t i = 0; i < call->result.entry_count; i++) {
    const char *sentence = call->result.entries[i].problem.warning;
    if (sentence)
      add_warning(&s, i + 1, sentence);
  }
  if (!s.size)
    return true;
  if (s.left_out)
    snprintf(s.text + s.size, sizeof s.text - s.size, " %zu more %s; /v1/batch lists all.", s.left_out,
             s.left_out == 1 ? "warning" : "warnings");
  char *header = call->reply.warning = calloc(1, sizeof s.text);
  if (!header)
    return api_fail_memory(&call->error);
  for (const char *c = s.text; *c; c++)
    *header++ = (char)(*c >= ' ' && *c <= '~' ? *c : '?');
  return true;
}

/* " 7", or " 1887..1893" for the least and the most that it can be. */
static void write_length(json_writer *w, solve_goal goal, const solve_outcome *outcome) {
  char text[32];
  if (outcome_is_proved(outcome))
    snprintf(text, sizeof text, " %d", outcome->steps);
  else if (goal == SOLVE_SHORTEST)
    snprintf(text, sizeof text, " %d..%d", outcome->bound, outcome->steps);
  else
    snprintf(text, sizeof text, " %d..%d", outcome->steps, outcome->bound);
  json_raw(w, text, strlen(text));
}

bool outcomes_write_text(api_call *call) {
  json_writer *w = &call->out;
  const api_entry *first = call->result.entries;
  /* A judge's line has no place for a proof or for evidence, so each line is then JSON. */
  if (call->result.entry_count && (first->problem.wants_proof || first->problem.wants_evidence)) {
    entries_write_lines(call);
    return sum_up_warnings(call);
  }
  call->reply.content_type = "text/plain; charset=utf-8";
  for (size_t i = 0; i < call->result.entry_count; i++) {
    const api_entry *entry = &call->result.entries[i];
    if (entry->error) /* a line of text has no way to say so */
      return api_fail_with(&call->error, entry->error);
    const solve_outcome *outcome = entry->outcome;
    span answer = span_of(maze_answer_name(outcome->answer));
    json_raw(w, answer.bytes, answer.size);
    if (outcome->answer == MAZE_YES && entry->problem.goal != SOLVE_DECIDE)
      write_length(w, entry->problem.goal, outcome);
    if (outcome->answer == MAZE_YES && entry->problem.witness && outcome->steps) {
      json_raw(w, " ", 1);
      json_raw(w, outcome->moves, (size_t)outcome->steps);
    }
    json_raw(w, "\n", 1);
  }
  return sum_up_warnings(call);
}
