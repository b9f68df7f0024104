/* mazed export: a whole problem, ready to upload to a judge. */
#include "core/kinds.h"
#include "core/sentence.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/generation.h"
#include "server/clock.h"
#include "server/export/earlier.h"
#include "server/export/package.h"
#include "server/export/templates.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

typedef struct {
  const char *kind, *seed, *format, *style;
  uint64_t count, timeout_ms;
  bool witness, force;
} export_choices;

static const option export_options[] = {
    {OPTION_TEXT("kind", export_choices, kind), .argument = "KIND", .help = KIND_NAMES " (required)"},
    {OPTION_TEXT("seed", export_choices, seed),
     .help = "the same seed gives the same data (default: a secret one, which is printed)"},
    {OPTION_NUMBER("count", export_choices, count), .min = 1, .max = 1000000,
     .help = "how many cases (default: 500 for exact-time, 200 for keys-doors)"},
    GENERATION_SHAPE_OPTIONS,
    CLI_TIMEOUT_OPTION(export_choices),
    {OPTION_TEXT("format", export_choices, format), .argument = "FORMAT", .fallback = "flat",
     .help = PACKAGE_FORMAT_NAMES},
    {OPTION_FLAG("witness", export_choices, witness),
     .help = "the variant in which each YES comes with its moves, and its checker"},
    {OPTION_TEXT("style", export_choices, style), .argument = "STYLE",
     .help = "that checker's, in a flat export: " CHECKER_STYLE_NAMES " (default: testlib)"},
    {OPTION_FLAG("force", export_choices, force),
     .help = "replace an earlier export, unless other files were added to it"},
    {0},
};

static const command_syntax export_syntax = {
    .name = "export",
    .operands = "DESTINATION",
    .min_operands = 1,
    .max_operands = 1,
    .about =
        "Writes a problem for a judge: its statement, limits, sample and secret data, and solutions in C,\n"
        "Python and Java. A DESTINATION that ends in .zip or .kpp is a zip. Anyone who knows the seed can\n"
        "make the secret data, so keep it secret.\n",
    .options = export_options,
    .notes = "Formats:\n"
             "  flat       1.in, 1.out, ... for any judge\n"
             "  hydro      a zip for Hydro\n"
             "  dmoj       a folder for DMOJ\n"
             "  fps        an XML file for HUSTOJ, QingdaoU or Hydro; not with --witness\n"
             "  icpc       the legacy ICPC package, for Kattis or DOMjudge\n"
             "  icpc-2025  version 2025-09 of the same, for BAPCtools\n\n"
             "Examples:\n"
             "  mazed export --kind keys-doors --format hydro vault.zip\n"
             "  mazed export --kind exact-time --format icpc --witness ontime\n\n"
             "Exit status: 0 written, 2 not; then DESTINATION is as it was.\n",
};

typedef struct {
  export_choices chosen;
  command_line line;
  const package_format *format;
  const problem_kind *kind;
  char drawn_seed[sizeof "0123456789abcdef"]; /* empty if a seed was given */
  problem made;
} export_job;

/* These give false when they have said why. */
#define REFUSE(...) (command_error(&export_syntax, __VA_ARGS__), false)

/* An empty seed is what a shell makes of a variable that is not set, and anyone could make its data. */
static bool choose_seed(export_job *job) {
  const char *given = job->chosen.seed;
  if (given)
    return *given || REFUSE("--seed is empty; give a secret, or leave it out to have one drawn");
  uint64_t drawn;
  if (getentropy(&drawn, sizeof drawn) != 0)
    return REFUSE("cannot draw a seed: %s; give --seed", strerror(errno));
  snprintf(job->drawn_seed, sizeof job->drawn_seed, "%016" PRIx64, drawn);
  job->chosen.seed = job->drawn_seed;
  return true;
}

static bool choose_format(export_job *job) {
  const export_choices *chosen = &job->chosen;
  const package_format *format = job->format = package_format_find(chosen->format);
  if (!format)
    return REFUSE("--format must be " PACKAGE_FORMAT_NAMES);
  if (chosen->style && !checker_style_find(chosen->style))
    return REFUSE("--style must be " CHECKER_STYLE_NAMES);
  if (chosen->witness && !format->style)
    return REFUSE("an FPS file's checker would not be compiled; with --witness, give --format hydro for "
                  "Hydro, or --format flat --style hustoj for HUSTOJ");
  if (chosen->style && !chosen->witness)
    return REFUSE("only the witness variant has a checker; add --witness, or leave --style out");
  if (chosen->style && !format->any_style && strcasecmp(chosen->style, format->style) != 0)
    return REFUSE("--format %s has a checker of its own style; leave --style out", format->name);
  job->made.witness = chosen->witness;
  job->made.style =
      chosen->witness ? checker_style_find(chosen->style ? chosen->style : format->style) : NULL;
  return true;
}

static bool count_files(export_job *job) {
  size_t most = (size_t)job->kind->cases_a_file, most_files = job->format->most_files;
  if (!job->chosen.count)
    job->chosen.count = (size_t)job->kind->test_files * most;
  job->made.secret_count = generation_file_count(job->chosen.count, most);
  if (most_files && job->made.secret_count > most_files)
    return REFUSE(
        "by default Hydro runs at most %zu files of secret data; give --count %zu or less, or --format flat",
        most_files, most_files * most);
  return true;
}

static staging_form form_of(const package_format *format, const char *path) {
  const char *ending = strrchr(path, '.');
  if (ending && (strcasecmp(ending, ".zip") == 0 || strcasecmp(ending, ".kpp") == 0))
    return STAGING_ZIP;
  return format->one_file ? STAGING_ONE_FILE : STAGING_FOLDER;
}

/* This comes before the work, so that a refusal comes at once, and again after it, in case a file was added.
 */
static bool check_destination(const staging *s, const char *path) {
  struct stat about;
  if (lstat(path, &about) != 0)
    return (errno == ENOENT && *path) || REFUSE("cannot write %s: %s", path, strerror(errno));
  bool is_folder = s->form == STAGING_FOLDER;
  if (is_folder ? !S_ISDIR(about.st_mode) : !S_ISREG(about.st_mode))
    return REFUSE("%s exists and is no earlier export; choose another name", path);
  char foreign[PATH_MAX];
  if (is_folder && earlier_find_foreign(path, foreign))
    return REFUSE("%s is not from an export, and would be lost; move it away, or choose another name",
                  foreign);
  return s->replace || REFUSE("%s exists; give --force to replace it", path);
}

static bool was_given(const export_job *job, const char *parameter) {
  for (size_t i = 0; i < job->line.passed.count; i++)
    if (strcmp(job->line.passed.items[i].name, parameter) == 0)
      return true;
  return false;
}

/* Each file is generated by itself, so that each has its share of both answers. */
static bool make_file(export_job *job, size_t index, uint64_t timeout_ms) {
  const export_choices *chosen = &job->chosen;
  problem *p = &job->made;
  size_t cases = generation_cases_in(index, p->secret_count, chosen->count);
  char seed[48], count[24], yes_percent[24];
  snprintf(seed, sizeof seed, "%" PRIu64 "/%zu", generate_seed(chosen->seed, strlen(chosen->seed)), index);
  snprintf(count, sizeof count, "%zu", cases);
  snprintf(yes_percent, sizeof yes_percent, "%d", GENERATION_STRESS_YES_PERCENT);
  bool stress = generation_is_stress(index, p->secret_count) && !was_given(job, "wall_percent") &&
                !was_given(job, "yes_percent");
  cli_call call = {.syntax = &export_syntax,
                   .operation = api_find("generate"),
                   .parameters = job->line.passed,
                   .timeout_ms = timeout_ms};
  cli_call_set(&call, "kind", chosen->kind);
  cli_call_set(&call, "seed", seed);
  cli_call_set(&call, "count", count);
  cli_call_set(&call, "witness", chosen->witness ? "true" : NULL);
  cli_call_set(&call, "stress", stress ? "true" : NULL);
  cli_call_set(&call, "yes_percent", stress ? yes_percent : NULL);
  bool made = cli_call_run(&call);
  if (made) {
    const api_test_data *data = call.result->test_data;
    p->secret[index] = (test_file){strdup(data->input), strdup(data->output)};
    p->limits = generate_limits(&data->options);
    p->limits.max_cases = job->kind->cases_a_file;
    p->one_door = data->options.one_door;
    made = (p->secret[index].input && p->secret[index].output) || REFUSE("out of memory");
  }
  cli_call_free(&call);
  return made;
}

static bool make_secret(export_job *job) {
  problem *p = &job->made;
  nanoseconds began = clock_now();
  /* The other parameters all change the data's shape. */
  p->catches_mistakes = p->secret_count >= (size_t)job->kind->test_files &&
                        job->line.passed.count == was_given(job, "one_door");
  p->secret = calloc(p->secret_count, sizeof *p->secret);
  bool made = p->secret || REFUSE("out of memory");
  for (size_t i = 0; made && i < p->secret_count; i++) {
    uint64_t most = job->chosen.timeout_ms, spent = (uint64_t)((clock_now() - began) / MILLISECOND);
    made = most && spent >= most ? REFUSE("only %zu of %zu files were made in time", i, p->secret_count)
                                 : make_file(job, i, most ? most - spent : 0);
  }
  return made;
}

static bool is_short_name(const staging *s) {
  const char *slash = strrchr(s->destination, '/'), *name = slash ? slash + 1 : s->destination;
  const char *end = name + strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789");
  return end == (s->form == STAGING_ZIP ? strrchr(name, '.') : strchr(name, '\0'));
}

/* The package is in place by now, so a summary that cannot be printed is no failure. */
static void summarise(const export_job *job, const staging *s, const char *path) {
  if (job->format->short_name && !is_short_name(s))
    command_error(&export_syntax, "warning: the format wants a package's name to be only of a-z and 0-9");
  int32_t fair_side = job->kind->original.max_side;
  if (job->kind->timed && job->made.limits.max_side > fair_side)
    command_error(&export_syntax,
                  "warning: past %d x %d, even the accepted solutions may be too slow; time them", fair_side,
                  fair_side);
  size_t cases = job->chosen.count;
  output_harmless(span_of(path));
  output_format(": %zu file%s, with %zu secret case%s\n", s->file_count, sentence_plural(s->file_count),
                cases, sentence_plural(cases));
  if (job->drawn_seed[0])
    output_format("seed: %s\n", job->drawn_seed);
  output_finish(&export_syntax, 0);
}

int export_command(int argc, char **argv) {
  export_job job = {0};
  job.line = options_parse(&export_syntax, argc, argv, &job.chosen);
  if (!job.line.proceed)
    return job.line.exit_status;
  maze_kind kind;
  if (!generation_kind(&export_syntax, job.chosen.kind, &kind) || !choose_seed(&job) || !choose_format(&job))
    return EXIT_USAGE;
  job.kind = kind_of(kind);
  const char *path = job.line.operands[0];
  staging s = {.form = form_of(job.format, path), .replace = job.chosen.force};
  bool written =
      count_files(&job) && check_destination(&s, path) && make_secret(&job) && check_destination(&s, path) &&
      (staging_run(&s, path, job.format->write, &job.made) || REFUSE("cannot write %s: %s", path, s.failure));
  if (written)
    summarise(&job, &s, path);
  for (size_t i = 0; job.made.secret && i < job.made.secret_count; i++) {
    free(job.made.secret[i].input);
    free(job.made.secret[i].output);
  }
  free(job.made.secret);
  return written ? 0 : EXIT_USAGE;
}
