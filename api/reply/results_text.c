/* Results as a judge expects them, a line a case, with the warnings summed up for the Maze-Warning header. */
#include "api/reply/results.h"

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

static bool sum_up_warnings(api_call *call, const api_results *results) {
  summary s;
  s.size = s.left_out = 0;
  if (call->warning)
    add_warning(&s, 0, call->warning);
  for (size_t i = 0; i < results->count; i++) {
    char sentence[MAZE_DETAIL_SIZE];
    if (grid_warning(results->items[i].problem.grid, sentence))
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
static void write_length(json_writer *w, const api_result *result) {
  char text[32];
  bool shortest = result->problem.goal == SOLVE_SHORTEST;
  if (result_is_proved(result))
    snprintf(text, sizeof text, " %d", result->steps);
  else
    snprintf(text, sizeof text, " %d..%d", shortest ? result->bound : result->steps,
             shortest ? result->steps : result->bound);
  json_raw(w, text, strlen(text));
}

bool results_write_text(api_call *call, const api_results *results) {
  json_writer *w = &call->out;
  call->reply.content_type = "text/plain; charset=utf-8";
  for (size_t i = 0; i < results->count; i++) {
    const api_result *result = &results->items[i];
    span answer = span_of(maze_answer_name(result->answer));
    json_raw(w, answer.bytes, answer.size);
    if (result->answer == MAZE_YES && result->problem.goal != SOLVE_DECIDE)
      write_length(w, result);
    if (result->answer == MAZE_YES && result->witness && result->steps) {
      json_raw(w, " ", 1);
      json_raw(w, result->moves, (size_t)result->steps);
    }
    json_raw(w, "\n", 1);
  }
  return sum_up_warnings(call, results);
}
