/* mazed test: tries a program of the user's own, and finds the smallest input that it fails on. It has no
 * route: the service never runs code. */
#include "core/judge/shrink.h"
#include "core/kinds.h"
#include "core/sentence.h"
#include "server/cli/commands.h"
#include "server/cli/generation.h"
#include "server/cli/progress.h"
#include "server/cli/streams.h"
#include "server/cli/trial_report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
  EXIT_FAULT = 1,
  /* How long shrinking may go on, in time limits. Each step with a slow program takes a whole one. */
  SHRINK_LIMITS = 60,
  SLOW_SHRINK_LIMITS = 10,
};

typedef struct {
  uint64_t count, time_limit_ms;
} test_choices;

static const option test_options[] = {
    GENERATION_KIND_OPTION,
    GENERATION_QUESTION_OPTIONS,
    {OPTION_PASSED_FLAG("witness"), .help = "each YES must be followed by its moves"},
    GENERATION_ONE_DOOR_OPTION,
    {OPTION_PASSED_TEXT("seed"), .help = "another seed gives other cases (default: 0)"},
    {OPTION_NUMBER("count", test_choices, count), .min = 1, .max = INT32_MAX,
     .help = "how many cases (default: 1000 with a time, else 400)"},
    {OPTION_NUMBER("time-limit-ms", test_choices, time_limit_ms), .min = 1, .max = INT32_MAX,
     .fallback = "1000", .help = "for each run of the program, by the clock"},
    {0},
};

static const command_syntax test_syntax = {
    .name = "test",
    .operands = "-- COMMAND...",
    .min_operands = 1,
    .max_operands = INT32_MAX,
    .about =
        "Runs your own program on generated judge input, small cases first. If it is wrong, crashes or is\n"
        "too slow, the input is shrunk and shown with the right answer. COMMAND runs with your rights, in\n"
        "no sandbox and with no shell.\n",
    .options = test_options,
    .notes = "Example:\n"
             "  mazed test --kind exact-time -- python3 mine.py\n\n"
             "Exit status: 0 passed, 1 found a fault, 2 could not run.\n",
};

typedef struct {
  trial_rules rules;
  generated_case *cases; /* one input's */
  size_t count;
  trial last; /* while shrinking, the last that failed */
  nanoseconds deadline, slowest;
  progress progress;
} tester;

static void free_cases(tester *t) {
  while (t->count)
    generated_case_free(&t->cases[--t->count]);
}

/* The sides grow by half through the first half of the inputs, and the last tenth are stress inputs. */
static generate_options options_for(generate_options options, size_t cases, size_t index, size_t inputs) {
  options.seed += index;
  options.count = generation_cases_in(index, inputs, cases);
  options.witness = true;
  size_t growths = 0;
  for (int32_t side = INPUT_MIN_SIDE; side < options.max_side; side += side / 2)
    growths++;
  if (2 * index + 1 < inputs) {
    options.max_side = INPUT_MIN_SIDE;
    for (size_t left = 2 * index * (growths + 1) / inputs; left; left--)
      options.max_side += options.max_side / 2;
  }
  if (generation_is_stress(options.problem, index, inputs)) {
    options.stress = true;
    options.yes_percent = GENERATION_STRESS_YES_PERCENT;
  }
  return options;
}

/* Under some rules the smallest mazes are never NO, so the sides grow until the cases can be made. */
static bool make_cases(tester *t, generate_options options) {
  for (free_cases(t); t->count < options.count;) {
    generate_status status = generate_case(&options, t->count, NULL, &t->cases[t->count]);
    if (status == GENERATE_DONE)
      t->count++;
    else if (status != GENERATE_UNMET || options.max_side++ >= options.problem->limits.max_side)
      return false;
  }
  return true;
}

/* Shrinking never trades a fault for slowness, which would make every further step dear. */
static trial_outcome try_smaller(void *context, const generated_case *cases, size_t count) {
  tester *t = context;
  progress_say(&t->progress, "found a fault, shrinking it (Ctrl-C shows it as it is)");
  if (clock_now() > t->deadline)
    return TRIAL_STOPPED;
  trial next;
  trial_run(&t->rules, cases, count, &next);
  child_end end = next.run.end;
  if (next.fault[0] && (end != CHILD_TOO_SLOW || t->last.run.end == CHILD_TOO_SLOW)) {
    trial_free(&t->last);
    t->last = next;
    return TRIAL_FAILED;
  }
  trial_free(&next);
  return end == CHILD_NOT_RUN || end == CHILD_INTERRUPTED ? TRIAL_STOPPED : TRIAL_PASSED;
}

/* Whether the program gets the same cases right this time. */
static bool passes_on_retry(const tester *t) {
  trial retry;
  trial_run(&t->rules, t->cases, t->count, &retry);
  bool passed = retry.run.end == CHILD_EXITED && !retry.fault[0];
  trial_free(&retry);
  return passed;
}

static int shrink_and_report(tester *t) {
  bool slow = t->last.run.end == CHILD_TOO_SLOW;
  t->deadline = clock_now() + t->rules.limit * (slow ? SLOW_SHRINK_LIMITS : SHRINK_LIMITS);
  bool smallest = shrink_cases(&t->rules.options, t->cases, &t->count, try_smaller, t);
  bool erratic = smallest && passes_on_retry(t);
  progress_end(&t->progress);
  if (!trial_report(t->rules.options.problem->goal, t->cases, t->count, &t->last))
    return command_error(&test_syntax, "out of memory");
  if (!smallest)
    output_text("\nShrinking was cut short, so a smaller input may fail too.\n");
  else if (erratic)
    output_format("\nIt passed when run again on this input. %s\n",
                  slow ? "It is close to the time limit." : "Does it read memory that it never set?");
  else if (t->count > 1 && !slow)
    output_format("\nIt takes %zu cases in one input. Is something left over from one case to the next?\n",
                  t->count);
  return EXIT_FAULT;
}

/* The likely cure for a command that would not start. */
static const char *advice_for(const char *program, int error) {
  if (error != ENOENT && error != EACCES && error != ENOEXEC)
    return "";
  if (access(program, F_OK) != 0)
    return strchr(program, ' ') ? "; there is no shell, so leave out the quotes round the command" : "";
  if (!strchr(program, '/') && access(program, X_OK) == 0)
    return "; for a program in this folder, write ./ before its name";
  return "; compile it first, or put its interpreter before it";
}

static int test_all(tester *t, const test_choices *chosen) {
  size_t inputs = generation_file_count(chosen->count, (size_t)t->rules.options.problem->cases_a_file),
         passed = 0;
  for (size_t i = 0; i < inputs; i++, passed += t->count) {
    char status[64];
    snprintf(status, sizeof status, "%zu of %zu cases passed", passed, (size_t)chosen->count);
    progress_say(&t->progress, status);
    generate_options options = options_for(t->rules.options, chosen->count, i, inputs);
    if (!make_cases(t, options))
      return command_error(&test_syntax, "the cases cannot be made");
    trial_free(&t->last);
    trial_run(&t->rules, t->cases, t->count, &t->last);
    const child_result *run = &t->last.run;
    if (t->last.fault[0])
      return shrink_and_report(t);
    if (run->end != CHILD_EXITED) {
      const char *program = t->rules.command[0];
      progress_end(&t->progress);
      return run->end == CHILD_INTERRUPTED
                 ? command_error(&test_syntax, "interrupted; %s", status)
                 : command_error(&test_syntax, "cannot run %s: %s%s", program, strerror(run->number),
                                 advice_for(program, run->number));
    }
    t->slowest = run->took > t->slowest ? run->took : t->slowest;
  }
  progress_end(&t->progress);
  output_format("Passed: %zu case%s in %zu run%s, of which the slowest took %.2f s.\n", passed,
                sentence_plural(passed), inputs, sentence_plural(inputs), (double)t->slowest / SECOND);
  return 0;
}

int test_command(int argc, char **argv) {
  test_choices chosen = {0};
  command_line line = options_parse(&test_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  generate_options options;
  if (!generation_read(&test_syntax, &line.passed, &options))
    return EXIT_USAGE;
  size_t most = (size_t)options.problem->cases_a_file;
  if (!chosen.count)
    chosen.count = 2 * most * (size_t)options.problem->test_files;
  tester t = {.rules = {line.operands, (nanoseconds)chosen.time_limit_ms * MILLISECOND, options},
              .cases = calloc(most, sizeof *t.cases),
              .progress = progress_begin(test_syntax.name, NULL)};
  int status = t.cases ? test_all(&t, &chosen) : command_error(&test_syntax, "out of memory");
  free_cases(&t);
  free(t.cases);
  trial_free(&t.last);
  return output_finish(&test_syntax, status);
}
