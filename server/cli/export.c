/* mazed export: a whole problem, ready to upload to a judge. */
#include "api/operations/generate.h"
#include "core/kinds.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/generation.h"
#include "server/export/package.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
  STRESS_ONE_IN = 10,
  LARGEST_EASY_SIDE = 8, /* for the exact-time solution that comes with the problem */
};

typedef struct {
  const char *kind, *format, *style;
  uint64_t count, timeout_ms;
  bool witness, force;
} export_choices;

static const option export_options[] = {
    {OPTION_TEXT("kind", export_choices, kind), .argument = "KIND",
     .help = "exact-time or keys-doors (required)"},
    {OPTION_PASSED_TEXT("seed"), .help = "the same seed gives the same data (default: 0)"},
    {OPTION_NUMBER("count", export_choices, count), .min = 1, .max = 1000000,
     .help = "how many cases (default: 500 for exact-time, 200 for keys-doors)"},
    GENERATION_SHAPE_OPTIONS,
    CLI_TIMEOUT_OPTION(export_choices),
    {OPTION_TEXT("format", export_choices, format), .argument = "FORMAT", .fallback = "flat",
     .help = "flat (1.in, 1.out, ...) or icpc (the legacy package format)"},
    {OPTION_FLAG("witness", export_choices, witness),
     .help = "the variant in which each YES comes with its moves, and its checker"},
    {OPTION_TEXT("style", export_choices, style), .argument = "STYLE",
     .help = "that checker's, in a flat export: " CHECKER_STYLE_NAMES " (default: testlib)"},
    {OPTION_FLAG("force", export_choices, force), .help = "replace an earlier export"},
    {0},
};

static const command_syntax export_syntax = {
    .name = "export",
    .operands = "DESTINATION",
    .min_operands = 1,
    .max_operands = 1,
    .about = "Writes a problem: its statement, sample and secret data, an input validator and an accepted "
             "solution.\n"
             "A DESTINATION that ends in .zip or .kpp is a zip, and any other a folder. Anyone who knows the "
             "seed can\n"
             "make the secret data, so for a contest choose one that cannot be guessed.\n",
    .options = export_options,
    .notes = "Examples:\n"
             "  mazed export --kind keys-doors --seed \"$SECRET\" vault.zip\n"
             "  mazed export --kind exact-time --seed \"$SECRET\" --format icpc --witness ontime\n\n"
             "Exit status: 0 written, 2 not; then DESTINATION is as it was.\n",
};

static bool is_icpc(const export_choices *chosen) {
  return strcasecmp(chosen->format, "icpc") == 0;
}

static int choose_style(const export_choices *chosen, package *p) {
  if (!is_icpc(chosen) && strcasecmp(chosen->format, "flat") != 0)
    return command_error(&export_syntax, "--format must be flat or icpc");
  p->style = checker_style_find(chosen->style ? chosen->style : is_icpc(chosen) ? "icpc" : "testlib");
  if (!p->style)
    return command_error(&export_syntax, "--style must be " CHECKER_STYLE_NAMES);
  if (is_icpc(chosen) && p->style != checker_style_find("icpc"))
    return command_error(&export_syntax, "an ICPC package has a checker of its own style; leave --style out");
  if (chosen->style && !chosen->witness)
    return command_error(&export_syntax,
                         "only the witness variant has a checker; add --witness, or leave --style out");
  return 0;
}

/* Before the work, so that a refusal comes at once. Even --force removes no folder but an earlier export. */
static int check_destination(const char *path, bool force) {
  struct stat about;
  if (lstat(path, &about) != 0)
    return errno == ENOENT && *path
               ? 0
               : command_error(&export_syntax, "cannot write %s: %s", path, strerror(errno));
  bool replaceable =
      staging_is_zip(path) ? S_ISREG(about.st_mode) : S_ISDIR(about.st_mode) && package_is_in(path);
  if (!replaceable)
    return command_error(&export_syntax, "%s exists and is no earlier export; choose another name", path);
  return force ? 0 : command_error(&export_syntax, "%s exists; give --force to replace it", path);
}

static bool make_part(const export_choices *chosen, uint64_t count, bool stress, cli_call *call) {
  char digits[24];
  snprintf(digits, sizeof digits, "%zu", (size_t)count);
  cli_call_set(call, "kind", chosen->kind);
  cli_call_set(call, "count", digits);
  cli_call_set(call, "witness", chosen->witness ? "true" : NULL);
  cli_call_set(call, "stress", stress ? "true" : NULL);
  cli_call_set(call, "yes_percent", stress ? "0" : NULL);
  return cli_call_run(call);
}

/* The last tenth of the cases are there to stop slow solutions, unless the flags shape the data otherwise. */
static bool make_secret(const export_choices *chosen, cli_call made[2]) {
  uint64_t stress = chosen->count / STRESS_ONE_IN;
  for (size_t i = 0; i < made->parameters.count; i++)
    stress = strstr(made->parameters.items[i].name, "percent") ? 0 : stress;
  return make_part(chosen, chosen->count - stress, false, &made[0]) &&
         (!stress || make_part(chosen, stress, true, &made[1]));
}

/* The answers are from malloc; NULL after a line on standard error. */
static char *solve_sample(const char *sample, bool witness) {
  cli_call call = {
      .syntax = &export_syntax, .operation = api_find("solve"), .body = sample, .body_size = strlen(sample)};
  cli_call_set(&call, "witness", witness ? "true" : NULL);
  char *answers = NULL;
  if (cli_call_run(&call) && cli_call_encode(&call) &&
      (call.reply.undecided || !(answers = strndup(call.reply.body, call.reply.body_size))))
    command_error(&export_syntax, "out of memory");
  cli_call_free(&call);
  return answers;
}

static bool is_short_name(const char *path) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  const char *end = name + strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789");
  return end == (staging_is_zip(name) ? strrchr(name, '.') : strchr(name, '\0'));
}

static int write_package(const export_choices *chosen, const package *p, const char *path) {
  staging s;
  staging_begin(&s, path);
  (is_icpc(chosen) ? package_write_icpc : package_write_flat)(&s, p);
  if (!staging_finish(&s, chosen->force))
    return command_error(&export_syntax, "cannot write %s: %s", path, s.failure);
  const input_limits *limits = &p->variant.limits;
  if (is_icpc(chosen) && !is_short_name(s.destination))
    command_error(&export_syntax, "warning: the format wants a package's name to be only of a-z and 0-9");
  if (limits->kind == MAZE_EXACT_TIME && limits->max_side > LARGEST_EASY_SIDE)
    command_error(&export_syntax,
                  "warning: past %d x %d, solution.c may take very long; time it before you use it",
                  LARGEST_EASY_SIDE, LARGEST_EASY_SIDE);
  printf("%s: %zu files, with %zu secret case%s\n", path, s.file_count, p->secret_cases,
         p->secret_cases == 1 ? "" : "s");
  return output_finish(&export_syntax, 0);
}

int export_command(int argc, char **argv) {
  export_choices chosen = {0};
  command_line line = options_parse(&export_syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  maze_kind kind;
  package p = {0};
  if (!generation_kind(&export_syntax, chosen.kind, &kind) || choose_style(&chosen, &p) != 0 ||
      check_destination(line.operands[0], chosen.force) != 0)
    return EXIT_USAGE;
  if (!chosen.count)
    chosen.count = (uint64_t)kind_of(kind)->test_files * (uint64_t)kind_of(kind)->cases_a_file;

  cli_call made[2];
  made[0] = made[1] = (cli_call){.syntax = &export_syntax,
                                 .operation = api_find("generate"),
                                 .parameters = line.passed,
                                 .timeout_ms = chosen.timeout_ms};
  char *sample_answers =
      make_secret(&chosen, made) ? solve_sample(problem_sample(kind), chosen.witness) : NULL;
  int status = EXIT_USAGE;
  if (sample_answers) {
    const api_test_data *mixed = api_generate_result(made[0].opened),
                        *stress = made[1].opened ? api_generate_result(made[1].opened) : mixed;
    test_data secret[] = {{mixed->input, mixed->output}, {stress->input, stress->output}};
    p.variant = (problem_variant){generate_limits(&mixed->options), chosen.witness};
    p.variant.limits.max_cases = kind_of(kind)->cases_a_file;
    p.sample = (test_data){problem_sample(kind), sample_answers};
    p.secret = secret;
    p.secret_cases = chosen.count;
    status = write_package(&chosen, &p, line.operands[0]);
  }
  free(sample_answers);
  cli_call_free(&made[0]);
  cli_call_free(&made[1]);
  return status;
}
