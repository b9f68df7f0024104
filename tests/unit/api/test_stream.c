/* A reply as lines: their order, their pieces, and a reader beside the workers. */
#include "tests/support/api_driver.h"
#include "tests/support/unit.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define YES "\"kind\":\"keys-doors\",\"answer\":\"YES\"}\n"
#define DONE "{\"done\":true}\n"
#define ROOM "{\"grid\":[\"S...\",\"....\",\"...D\"]"

static const maze_limits no_limits;
static char text[1 << 20];
static bool ended;

static api_call *open_stream(const char *operation, const char *body, const api_limits *limits) {
  api_request request = {.body = body, .body_size = strlen(body), .limits = limits};
  api_call *call = api_open(api_find(operation), &request);
  api_stream_open(call);
  return call;
}

static void settle(api_call *call, size_t task) {
  api_run_task(call, task, &no_limits, NULL);
  api_settle(call, task);
}

static const char *text_of(api_lines lines) {
  snprintf(text, sizeof text, "%.*s", (int)lines.size, lines.size ? lines.bytes : "");
  ended = lines.last;
  return text;
}

TEST(results_come_as_they_are_settled_and_the_rest_at_the_end) {
  api_call *call = open_stream(
      "batch", "{\"id\":9,\"problems\":[{\"grid\":\"SG\"},{\"grid\":\"SG\"},{\"id\":\"c\",\"grid\":\"GS\"}]}",
      &api_default_limits);
  assert_string_equal(text_of(api_stream_read(call)), "");
  settle(call, 2);
  settle(call, 0);
  assert_string_equal(text_of(api_stream_read(call)), "{\"index\":2,\"id\":\"c\"," YES "{\"index\":0," YES);
  assert_false(ended);
  assert_string_equal(text_of(api_stream_progress(call, 7)),
                      "{\"progress\":{\"elapsed_ms\":7,\"settled\":2,\"total\":3}}\n");
  api_finish(call);
  const char *unknown = "{\"index\":1,\"kind\":\"keys-doors\",\"answer\":\"UNKNOWN\",\"reason\":\"timeout\"";
  assert_memory_equal(text_of(api_stream_read(call)), unknown, strlen(unknown));
  assert_string_equal(strchr(text, '\n') + 1, "{\"done\":true,\"id\":9}\n");
  assert_true(ended);
  api_close(call);
}

TEST(a_refusal_and_a_verdict_do_not_stream) {
  const char *const requests[][2] = {{"solve", "{\"grid\":\"S\"}"},
                                     {"verify", "{\"grid\":\"SG\",\"moves\":\"R\"}"}};
  for (size_t i = 0; i < 2; i++) {
    api_call *call = open_stream(requests[i][0], requests[i][1], &api_default_limits);
    assert_false(api_stream_open(call));
    api_close(call);
  }
}

TEST(progress_has_the_best_walk_once) {
  api_call *call = open_stream("solve", ROOM ",\"find\":\"longest\",\"witness\":true}", &api_default_limits);
  assert_string_equal(text_of(api_stream_progress(call, 0)), "{\"progress\":{\"elapsed_ms\":0}}\n");
  api_run_task(call, 0, &no_limits, NULL);
  const char *known = "{\"progress\":{\"elapsed_ms\":1,\"steps\":11,\"upper_bound\":11";
  assert_memory_equal(text_of(api_stream_progress(call, 1)), known, strlen(known));
  assert_int_equal(strlen(text), strlen(known) + strlen(",\"moves\":\"\"}}\n") + 11);
  assert_string_equal(text_of(api_stream_progress(call, 1)) + strlen(known), "}}\n");
  api_close(call);
}

/* The result's line is the whole reply that the request would otherwise get. Gives the number of pieces. */
static int check_one_line(const char *operation, const char *body) {
  api_reply whole = drive_api((api_drive){operation, .body = body});
  api_call *call = open_stream(operation, body, &api_default_limits);
  settle(call, 0);
  int pieces = 0;
  for (size_t at = 0; at < whole.body_size; pieces++) {
    assert_int_equal(api_stream_progress(call, 0).size == 0, at > 0);
    api_lines piece = api_stream_read(call);
    assert_in_range(piece.size, 1, whole.body_size - at);
    assert_memory_equal(piece.bytes, whole.body + at, piece.size);
    at += piece.size;
  }
  api_finish(call);
  assert_string_equal(text_of(api_stream_read(call)), DONE);
  api_close(call);
  api_reply_free(&whole);
  return pieces;
}

TEST(one_result_is_the_usual_reply_and_a_long_path_comes_in_pieces) {
  assert_int_equal(check_one_line("times", ROOM ",\"id\":1,\"compact\":true}"), 1);
  assert_int_equal(check_one_line("solve", ROOM ",\"id\":1,\"time\":6}"), 1);
  assert_int_equal(check_one_line("solve", "{\"grid\":\"Sa\",\"goal\":\"keys\",\"witness\":true}"), 1);
  static char corridor[30000] = "{\"witness\":true,\"grid\":\"S";
  size_t size = strlen(corridor);
  memset(corridor + size, '.', sizeof corridor - size);
  memcpy(corridor + sizeof corridor - sizeof "G\"}", "G\"}", sizeof "G\"}");
  assert_true(check_one_line("solve", corridor) > 3);
}

TEST(paths_give_way_to_the_limit_of_a_whole_stream) {
  enum { PROBLEMS = 20, STEPS = 2000, LIMIT = 64 << 10 };
  static char body[PROBLEMS * (STEPS + 32)];
  char *end = body;
  for (int i = 0; i < PROBLEMS; i++) {
    end = stpcpy(end, "{\"witness\":1,\"grid\":\"S");
    end = stpcpy((char *)memset(end, '.', STEPS - 1) + STEPS - 1, "G\"}\n");
  }
  api_limits limits = api_default_limits;
  limits.max_reply_bytes = LIMIT;
  api_call *call = open_stream("batch", body, &limits);
  size_t bytes = 0, paths = 0;
  for (size_t task = 0; task < PROBLEMS; task++) {
    settle(call, task);
    const char *line = text_of(api_stream_read(call));
    bool has_path = strstr(line, "\"path\"");
    assert_non_null(strstr(line, "\"moves\":\"RRR"));
    assert_true(has_path || strstr(line, "The path is left out"));
    bytes += strlen(line);
    paths += has_path;
  }
  assert_true(bytes <= LIMIT);
  assert_true(paths > 0);
  api_close(call);
}

TEST(moves_past_the_limit_spoil_only_their_line) {
  api_limits limits = api_default_limits;
  limits.max_reply_bytes = 5;
  api_call *call = open_stream(
      "batch", "{\"witness\":\"moves\",\"problems\":[{\"grid\":\"S..G\"},{\"grid\":\"S..G\"}]}", &limits);
  settle(call, 0);
  settle(call, 1);
  assert_non_null(strstr(text_of(api_stream_read(call)), "\"moves\":\"RRR\"}\n{\"index\":1,\"error\":{"));
  assert_non_null(strstr(text, "reply-too-large"));
  api_close(call);
}

enum { MANY = 600 };

static void *settle_even_tasks(void *call) {
  for (size_t task = 0; task < MANY; task += 2)
    settle(call, task);
  return NULL;
}

static void *settle_all_tasks(void *call) {
  pthread_t helper;
  pthread_create(&helper, NULL, settle_even_tasks, call);
  for (size_t task = 1; task < MANY; task += 2)
    settle(call, task);
  pthread_join(helper, NULL);
  api_finish(call);
  return NULL;
}

TEST(a_reader_beside_two_workers_gets_each_result_once) {
  static char body[MANY * 64] = "[";
  for (size_t i = 0, size = 1; i < MANY; i++)
    size += (size_t)sprintf(body + size, ROOM ",\"find\":\"longest\"}%c", i + 1 < MANY ? ',' : ']');
  api_call *call = open_stream("batch", body, &api_default_limits);
  pthread_t worker;
  pthread_create(&worker, NULL, settle_all_tasks, call);
  int seen[MANY] = {0};
  do {
    api_stream_progress(call, 0);
    for (const char *line = text_of(api_stream_read(call)); (line = strstr(line, "{\"index\":")); line++)
      seen[strtoul(strchr(line, ':') + 1, NULL, 10)]++;
  } while (!ended);
  pthread_join(worker, NULL);
  api_close(call);
  for (size_t i = 0; i < MANY; i++)
    assert_int_equal(seen[i], 1);
}

int main(void) {
  api_init();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(results_come_as_they_are_settled_and_the_rest_at_the_end),
      cmocka_unit_test(a_refusal_and_a_verdict_do_not_stream),
      cmocka_unit_test(progress_has_the_best_walk_once),
      cmocka_unit_test(one_result_is_the_usual_reply_and_a_long_path_comes_in_pieces),
      cmocka_unit_test(paths_give_way_to_the_limit_of_a_whole_stream),
      cmocka_unit_test(moves_past_the_limit_spoil_only_their_line),
      cmocka_unit_test(a_reader_beside_two_workers_gets_each_result_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
