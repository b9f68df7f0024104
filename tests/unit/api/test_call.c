/* What a request over HTTP cannot arrange: tasks that never run or are cut short, and exact limits. */
#include "tests/support/api_driver.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

#define CORRIDOR "{\"grid\":[\"S..................................D\"],\"time\":35}"
#define ROOM                                                                                              \
  "{\"grid\":[\"S.........\",\"..X.......\",\"......X...\",\"..........\",\"...X......\",\".......X..\"," \
  "\".........D\"]"

static api_reply last;
static api_tally tally;
static char body[1 << 14];

/* Leaves the reply in `last`, and its body, with a NUL, in `body`. */
static const char *run(api_drive drive) {
  api_reply_free(&last);
  drive.tally = &tally;
  last = drive_api(drive);
  assert_true(last.body_size < sizeof body);
  snprintf(body, sizeof body, "%.*s", (int)last.body_size, last.body);
  return body;
}

static size_t occurrences(const char *text) {
  size_t count = 0;
  for (const char *at = body; (at = strstr(at, text)); at++)
    count++;
  return count;
}

static bool stop_at_once(void *context) {
  (void)context;
  return true;
}

TEST(a_task_that_never_ran_timed_out) {
  run((api_drive){"solve", .body = CORRIDOR, .skip_tasks = true});
  assert_int_equal(occurrences("\"answer\":\"UNKNOWN\",\"reason\":\"timeout\",\"detail\":\"The time"), 1);
  assert_true(tally.undecided);
  assert_int_equal(tally.answers[MAZE_EXACT_TIME][MAZE_UNKNOWN], 1);
  assert_string_equal(run((api_drive){"solve", .body = "1 2 SG 1 2 GS", .skip_tasks = true}),
                      "UNKNOWN\nUNKNOWN\n");
}

TEST(the_grids_of_a_large_batch_whose_time_is_up_are_not_read) {
  static char text[1 << 17];
  snprintf(text, sizeof text, "{\"timeout_ms\":9,\"problems\":[{\"time\":5,\"grid\":\"%0100000d\"},{}]}", 0);
  api_request request = {.body = text, .body_size = strlen(text), .limits = &api_default_limits};
  for (request.waited_ms = 8; request.waited_ms <= 9; request.waited_ms++) {
    api_call *call = api_open(api_find("batch"), &request);
    tally = api_finish(call)->tally;
    api_reply reply = drive_to_reply(call);
    assert_int_equal(tally.refused_problems, request.waited_ms < 9 ? 2 : 1);
    assert_int_equal(tally.answers[MAZE_EXACT_TIME][MAZE_UNKNOWN], request.waited_ms == 9);
    api_reply_free(&reply);
  }
}

TEST(a_large_grid_whose_time_is_up_is_not_read) {
  static char text[1 << 17];
  snprintf(text, sizeof text, "{\"id\":1,\"time\":5,\"timeout_ms\":9,\"grid\":[\"%0100000d\"]}", 0);
  api_request request = {.body = text, .body_size = strlen(text), .limits = &api_default_limits};
  for (request.waited_ms = 8; request.waited_ms <= 9; request.waited_ms++) {
    api_call *call = api_open(api_find("solve"), &request);
    tally = api_finish(call)->tally;
    api_reply reply = drive_to_reply(call);
    assert_int_equal(reply.status, request.waited_ms < 9 ? 422 : 200);
    assert_int_equal(tally.answers[MAZE_EXACT_TIME][MAZE_UNKNOWN], request.waited_ms == 9);
    api_reply_free(&reply);
  }
}

TEST(waiting_changes_nothing_where_no_search_is_needed) {
  static const char *const requests[][2] = {{"read", ""}, {"verify", ",\"moves\":\"R\""}};
  static char text[1 << 17];
  for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
    snprintf(text, sizeof text, "{\"grid\":[\"SG\"],\"timeout_ms\":9%s%100000s", requests[i][1], "}");
    api_request request = {.body = text, .body_size = strlen(text), .limits = &api_default_limits};
    api_reply prompt, late;
    prompt = drive_to_reply(api_open(api_find(requests[i][0]), &request));
    request.waited_ms = 9;
    late = drive_to_reply(api_open(api_find(requests[i][0]), &request));
    assert_int_equal(late.status, 200);
    assert_int_equal(late.body_size, prompt.body_size);
    assert_memory_equal(late.body, prompt.body, prompt.body_size);
    api_reply_free(&prompt);
    api_reply_free(&late);
  }
}

TEST(times_that_were_never_looked_for_are_undecided) {
  assert_string_equal(run((api_drive){"times", .body = "S..\n..D\n", .skip_tasks = true}),
                      "{\"complete\":false,\"feasible\":[],\"undecided\":[[3,5]],\"reason\":\"timeout\"}\n");
  assert_true(tally.undecided);
}

TEST(spent_work_is_a_timeout) {
  run((api_drive){"solve", .body = ROOM ",\"time\":61}", .solver = {.work = 1}});
  assert_int_equal(occurrences("\"reason\":\"timeout\""), 1);
  assert_int_equal(occurrences("work"), 0);
  run((api_drive){"times", .body = ROOM "}", .solver = {.work = 1}});
  assert_int_equal(occurrences("\"complete\":false"), 1);
  assert_int_equal(occurrences("\"reason\":\"timeout\""), 1);
}

TEST(a_task_that_was_cut_short_can_be_run_again) {
  const char *text = ROOM ",\"time\":61,\"witness\":true}";
  char whole[sizeof body];
  snprintf(whole, sizeof whole, "%s", run((api_drive){"solve", .body = text}));
  api_request request = {.body = text, .body_size = strlen(text), .limits = &api_default_limits};
  api_call *call = api_open(api_find("solve"), &request);
  assert_false(api_run_task(call, 0, &(maze_limits){.work = 1}, NULL));
  assert_false(api_run_task(call, 0, &(maze_limits){.work = 1, .should_stop = stop_at_once}, NULL));
  assert_true(api_run_task(call, 0, &(maze_limits){.memory_bytes = 1}, NULL));
  assert_true(api_run_task(call, 0, &(maze_limits){0}, NULL));
  api_reply reply = drive_to_reply(call);
  assert_int_equal(reply.body_size, strlen(whole));
  assert_memory_equal(reply.body, whole, reply.body_size);
  api_reply_free(&reply);
}

/* Runs the one task with each amount of work in turn. */
static api_reply run_in_turns(const char *operation, const char *text, uint64_t first, uint64_t second) {
  api_request request = {.body = text, .body_size = strlen(text), .limits = &api_default_limits};
  api_call *call = api_open(api_find(operation), &request);
  if (!api_run_task(call, 0, &(maze_limits){.work = first}, NULL))
    assert_false(api_run_task(call, 0, &(maze_limits){.work = second}, NULL));
  api_reply reply = drive_to_reply(call);
  return reply;
}

TEST(a_shorter_second_run_forgets_nothing) {
  const char *const requests[][2] = {
      {"solve", ROOM ",\"time\":63}"}, {"times", ROOM "}"}, {"solve", ROOM ",\"find\":\"longest\"}"}};
  for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
    size_t bodies = 0, last_size = 0;
    for (uint64_t work = 1; bodies == 0 || tally.undecided; work *= 2) {
      run((api_drive){requests[i][0], .body = requests[i][1], .solver = {.work = work}});
      api_reply twice = run_in_turns(requests[i][0], requests[i][1], work, 1);
      assert_int_equal(twice.body_size, last.body_size);
      assert_memory_equal(twice.body, last.body, last.body_size);
      bodies += last.body_size != last_size;
      last_size = last.body_size;
      api_reply_free(&twice);
    }
    assert_true(bodies >= 3); /* nothing known, something known, decided */
  }
}

TEST(a_walk_that_is_not_proved_comes_with_its_bound_and_can_be_run_again) {
  const char *text = ROOM ",\"find\":\"longest\"}";
  uint64_t work = 1;
  while (!strstr(run((api_drive){"solve", .body = text, .solver = {.work = work}}), "YES"))
    work += 1 + work / 8;
  assert_int_equal(occurrences("\"optimal\":false,\"upper_bound\":"), 1);
  assert_int_equal(occurrences("\"reason\":\"timeout\",\"detail\":"), 1);
  assert_true(tally.undecided);
  run((api_drive){"solve", .body = text, .first_work = work});
  assert_int_equal(occurrences("\"optimal\":true"), 1);
  assert_false(tally.undecided);
}

TEST(answers_and_refusals_are_counted) {
  run((api_drive){"batch",
                  .body = "[" CORRIDOR ",{\"grid\":\"SXG\"},{\"grid\":\"SG\"},{\"grid\":\"GS\"},7]"});
  const uint32_t expected[KIND_COUNT][API_ANSWER_COUNT] = {
      [MAZE_EXACT_TIME] = {[MAZE_YES] = 1}, [MAZE_KEYS_DOORS] = {[MAZE_YES] = 2, [MAZE_NO] = 1}};
  assert_memory_equal(tally.answers, expected, sizeof expected);
  assert_int_equal(tally.refused_problems, 1);
  assert_false(tally.undecided);
}

TEST(what_verify_had_no_time_for_is_never_valid) {
  const char *reply = run((api_drive){"verify", .skip_tasks = true,
                                      .body = "{\"grid\":\"SD\",\"time\":1,\"problems\":[{\"moves\":\"R\"},"
                                              "{\"time\":2,\"proof\":\"mazed-proof 1\\ncolours\\n\"}]}"});
  assert_non_null(strstr(reply, "verify-timeout"));
  assert_non_null(strstr(reply, "{\"valid\":false,\"line\":1,\"reason\":\"bad-proof\""));
  assert_true(tally.undecided);
  assert_int_equal(tally.refused_problems, 0);
}

TEST(a_proof_and_evidence_that_were_cut_short_are_made_on_the_next_run) {
  api_drive drive = {"solve", "proof&evidence", .body = ROOM ",\"time\":65}"};
  static char whole[16384];
  snprintf(whole, sizeof whole, "%s", run(drive));
  assert_non_null(strstr(whole, "\"proof\":\"mazed-proof"));
  assert_non_null(strstr(whole, "\"evidence\""));
  for (drive.first_work = 1; drive.first_work < 1000000; drive.first_work *= 2)
    assert_string_equal(run(drive), whole);
}

static bool leaves_at_the_third_poll(void *polls) {
  return ++*(int *)polls >= 3;
}

TEST(reading_stops_when_nobody_waits) {
  static char text[600000];
  for (size_t at = 0; at + sizeof "1 2\nSG\n" < sizeof text;)
    at = (size_t)(stpcpy(text + at, "1 2\nSG\n") - text);
  const char *const bodies[] = {text, "[1,2,3,4,5,6,7]",
                                "[" CORRIDOR "," CORRIDOR "," CORRIDOR "," CORRIDOR "]"};
  for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
    int polls = 0;
    api_request request = {.body = bodies[i],
                           .body_size = strlen(bodies[i]),
                           .limits = &api_default_limits,
                           .is_abandoned = leaves_at_the_third_poll,
                           .context = &polls};
    api_call *call = api_open(api_find("batch"), &request);
    assert_int_equal(api_plan_of(call).task_count, 0);
    assert_int_equal(api_finish(call)->error->code, API_REQUEST_TIMEOUT);
    assert_in_range(polls, 3, 5);
    api_close(call);
  }
}

/* As the limit falls, paths go one by one, then the request is refused; moves are never dropped. */
TEST(no_reply_passes_its_limit) {
  api_limits limits = api_default_limits;
  api_drive drive = {"batch", "witness", .body = "[" CORRIDOR "," CORRIDOR "," CORRIDOR "]",
                     .limits = &limits};
  size_t paths = 3;
  bool seen[4] = {false};
  for (limits.max_reply_bytes = strlen(run(drive)); limits.max_reply_bytes > 0; limits.max_reply_bytes--) {
    run(drive);
    if (last.status != 200) {
      assert_int_equal(occurrences("\"status\":422,\"code\":\"reply-too-large\""), 1);
      assert_int_equal(paths, 0);
      continue;
    }
    assert_true(last.body_size <= limits.max_reply_bytes && occurrences("\"path\"") <= paths);
    paths = occurrences("\"path\"");
    seen[paths] = true;
    assert_int_equal(occurrences("\"moves\""), 3);
    assert_int_equal(occurrences("\"warnings\""), 3 - paths);
  }
  assert_true(seen[3] && seen[1] && seen[0] && last.status == 422);
}

TEST(zero_means_no_limit) {
  const char *text = "{\"grid\":\"SG\",\"timeout_ms\":4294967295}";
  api_call *call = api_open(
      api_find("solve"), &(api_request){.body = text, .body_size = strlen(text), .limits = &(api_limits){0}});
  assert_int_equal(api_plan_of(call).timeout_ms, UINT32_MAX);
  assert_int_equal(api_plan_of(call).task_count, 1);
  api_close(call);
}

TEST(an_error_may_quote_any_bytes) {
  api_reply reply;
  api_error_reply(&reply, API_NOT_FOUND, "No /\xFF\"%s\n");
  const char *expected = "{\"title\":\"Not Found\",\"status\":404,\"code\":\"not-found\","
                         "\"detail\":\"No /\\ufffd\\\"%s\\n\"}\n";
  assert_int_equal(reply.body_size, strlen(expected));
  assert_memory_equal(reply.body, expected, reply.body_size);
  assert_string_equal(reply.content_type, "application/problem+json");
  api_reply_free(&reply);
}

int main(void) {
  api_init();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_task_that_never_ran_timed_out),
      cmocka_unit_test(the_grids_of_a_large_batch_whose_time_is_up_are_not_read),
      cmocka_unit_test(a_large_grid_whose_time_is_up_is_not_read),
      cmocka_unit_test(waiting_changes_nothing_where_no_search_is_needed),
      cmocka_unit_test(times_that_were_never_looked_for_are_undecided),
      cmocka_unit_test(spent_work_is_a_timeout),
      cmocka_unit_test(a_task_that_was_cut_short_can_be_run_again),
      cmocka_unit_test(a_shorter_second_run_forgets_nothing),
      cmocka_unit_test(a_walk_that_is_not_proved_comes_with_its_bound_and_can_be_run_again),
      cmocka_unit_test(what_verify_had_no_time_for_is_never_valid),
      cmocka_unit_test(a_proof_and_evidence_that_were_cut_short_are_made_on_the_next_run),
      cmocka_unit_test(reading_stops_when_nobody_waits),
      cmocka_unit_test(answers_and_refusals_are_counted),
      cmocka_unit_test(no_reply_passes_its_limit),
      cmocka_unit_test(zero_means_no_limit),
      cmocka_unit_test(an_error_may_quote_any_bytes),
  };
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  api_reply_free(&last);
  return failed;
}
