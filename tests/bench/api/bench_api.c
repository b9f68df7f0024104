/* Usage: bench_api OPERATION < BODY
 *
 * Prints the least CPU seconds, over several rounds, that a call spends in decoding, solving and encoding. */
#include "tests/support/api_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { DECODE, SOLVE, ENCODE, STAGES };
enum { ROUNDS = 5, SMALL_BODY = 4096, CALLS_OF_A_SMALL_BODY = 200 };

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void end_stage(double *least, double *started, size_t calls) {
  double now = cpu_seconds(), each = (now - *started) / (double)calls;
  if (*least == 0 || each < *least)
    *least = each;
  *started = now;
}

/* Small calls go through each stage together, since reading the clock takes as long as a stage. */
static bool run_round(const api_operation *operation, const api_request *request, double least[STAGES]) {
  api_call *calls[CALLS_OF_A_SMALL_BODY];
  size_t count = request->body_size < SMALL_BODY ? CALLS_OF_A_SMALL_BODY : 1;
  double started = cpu_seconds();
  for (size_t i = 0; i < count; i++)
    if (!(calls[i] = api_open(operation, request)))
      return false;
  end_stage(&least[DECODE], &started, count);
  for (size_t i = 0; i < count; i++)
    for (size_t task = 0; task < api_plan_of(calls[i]).task_count; task++)
      api_run_task(calls[i], task, &(maze_limits){0}, NULL);
  end_stage(&least[SOLVE], &started, count);
  bool answered = true;
  for (size_t i = 0; i < count; i++) {
    api_tally tally = api_finish(calls[i])->tally;
    api_reply reply;
    api_encode(calls[i], &reply);
    api_close(calls[i]);
    answered = answered && reply.status == 200 && !tally.undecided && !tally.refused_problems;
    api_reply_free(&reply);
  }
  end_stage(&least[ENCODE], &started, count);
  return answered;
}

int main(int argc, char **argv) {
  static char body[32 << 20];
  const api_operation *operation = argc == 2 ? api_find(argv[1]) : NULL;
  if (!operation)
    return EXIT_FAILURE;
  api_request request = {
      .body = body, .body_size = fread(body, 1, sizeof body, stdin), .limits = &api_default_limits};
  double least[STAGES] = {0};
  api_init();
  for (int round = 0; round < ROUNDS; round++)
    if (!run_round(operation, &request, least))
      return EXIT_FAILURE;
  printf("%.9f %.9f %.9f\n", least[DECODE], least[SOLVE], least[ENCODE]);
  return EXIT_SUCCESS;
}
