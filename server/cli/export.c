/* mazed export: a whole problem, ready to upload to a judge. */
#include "core/kinds.h"
#include "core/sentence.h"
#include "server/cli/call.h"
#include "server/cli/commands.h"
#include "server/cli/export_data.h"
#include "server/cli/generation.h"
#include "server/export/earlier.h"
#include "server/export/package.h"
#include "server/export/sample.h"
#include "server/export/templates.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

typedef struct {
  const char *seed, *format, *style;
  uint64_t count, timeout_ms, workers;
  bool proof, force;
} export_choices;

static const option export_options[] = {
    GENERATION_KIND_OPTION,
    GENERATION_QUESTION_OPTIONS,
    {OPTION_TEXT("seed", export_choices, seed),
     .help = "the same seed gives the same data (default: a secret one, which is printed)"},
    {OPTION_NUMBER("count", export_choices, count), .min = 1, .max = 1000000,
     .help = "how many cases (default: 500 with a time, 40 if scored, else 200)"},
    GENERATION_SHAPE_OPTIONS,
    CLI_TIMEOUT_OPTION(export_choices),
    CLI_WORKERS_OPTION(export_choices),
    {OPTION_TEXT("format", export_choices, format), .argument = "FORMAT", .fallback = "flat",
     .help = PACKAGE_FORMAT_NAMES},
    {OPTION_PASSED_FLAG("witness"),
     .help = "the variant in which each YES comes with its moves, and its checker"},
    {OPTION_TEXT("style", export_choices, style), .argument = "STYLE",
     .help = "that checker's, in a flat export: " CHECKER_STYLE_NAMES " (default: testlib)"},
    {OPTION_FLAG("proof", export_choices, proof),
     .help = "prove each NO of the secret data, and keep the proofs in proofs/"},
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
        "make the secret data, so keep it secret. With --find longest, --witness and a size past 6 x 6, the\n"
        "problem is scored.\n",
    .options = export_options,
    .notes =
        "Formats:\n"
        "  flat       1.in, 1.out, ... for any judge\n"
        "  hydro      a zip for Hydro\n"
        "  dmoj       a folder for DMOJ\n"
        "  fps        an XML file for HUSTOJ or QingdaoU, where you must then unhide it; not with --witness\n"
        "  icpc       the legacy ICPC package, for Kattis or DOMjudge\n"
        "  icpc-2025  version 2025-09 of the same, for BAPCtools; not for DOMjudge\n\n"
        "Examples:\n"
        "  mazed export --kind keys-doors --format hydro vault.zip\n"
        "  mazed export --kind exact-time --format icpc --witness ontime\n"
        "  mazed export --find longest --witness --max-size 40 --format dmoj tour\n\n"
        "Exit status: 0 written, 2 not; then DESTINATION is as it was.\n",
};

typedef struct {
  export_choices chosen;
  command_line line;
  const package_format *format;
  span name; /* the destination's, without its folders or an archive's ending */
  generate_options options;
  char drawn_seed[sizeof "0123456789abcdef"]; /* empty if a seed was given */
  export_problem made;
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
  bool witness = job->options.witness;
  if (witness && !format->style)
    return REFUSE("an FPS file's checker would not be compiled; with --witness, give --format hydro for "
                  "Hydro, or --format flat --style hustoj for HUSTOJ");
  if (chosen->style && !witness)
    return REFUSE("only the witness variant has a checker; add --witness, or leave --style out");
  if (chosen->style && !format->any_style && strcasecmp(chosen->style, format->style) != 0)
    return REFUSE("--format %s has a checker of its own style; leave --style out", format->name);
  if (witness)
    job->made.style = checker_style_find(chosen->style ? chosen->style : format->style);
  return true;
}

/* The wrong and slow solutions are written for the original rules, and are sure to fail only on the usual
 * data. */
static bool is_usual_data(const export_job *job) {
  const generate_options *options = &job->options, usual = generate_defaults(options->problem);
  return job->made.secret_count >= (size_t)options->problem->test_files &&
         judge_rules_are_original(&options->rules) && !options->rows && !options->columns &&
         options->max_side == usual.max_side && !generation_given(&job->line.passed, "wall_percent") &&
         !generation_given(&job->line.passed, "yes_percent") && !generate_has_difficulty(options);
}

static bool plan_problem(export_job *job) {
  const judge_problem *type = job->options.problem;
  size_t most = (size_t)type->cases_a_file, most_files = job->format->most_files;
  if (!job->chosen.count)
    job->chosen.count = (size_t)type->test_files * most;
  export_problem *p = &job->made;
  p->type = type;
  p->rules = job->options.rules;
  p->limits = generate_limits(&job->options);
  p->limits.max_cases = type->cases_a_file;
  p->witness = job->options.witness;
  p->scored = type->scored;
  p->secret_count = generation_file_count(job->chosen.count, most);
  p->catches_mistakes = is_usual_data(job);
  if (most_files && p->secret_count > most_files)
    return REFUSE(
        "by default Hydro runs at most %zu files of secret data; give --count %zu or less, or --format flat",
        most_files, most_files * most);
  return sample_make(p, &job->options) || REFUSE("out of memory");
}

/* The last part of a path, without the slashes that may follow it. */
static span base_name(const char *path) {
  span name = span_of(path);
  while (name.size && span_last(name) == '/')
    name.size--;
  const char *slash = memrchr(path, '/', name.size);
  span_take(&name, slash ? (size_t)(slash + 1 - path) : 0);
  return name;
}

/* Takes the ending off the name, if it has it. */
static bool take_ending(span *name, const char *ending) {
  size_t size = strlen(ending);
  bool has_it = name->size >= size && span_is((span){span_end(*name) - size, size}, ending);
  if (has_it)
    name->size -= size;
  return has_it;
}

static bool choose_form(export_job *job, const char *path, staging *s) {
  const package_format *format = job->format;
  job->name = base_name(path);
  bool is_zip = take_ending(&job->name, ".zip"), is_archive = is_zip || take_ending(&job->name, ".kpp");
  bool for_domjudge = is_zip && format->zip_is_for_domjudge;
  *s = (staging){.form = format->one_file ? STAGING_ONE_FILE : STAGING_FOLDER, .replace = job->chosen.force};
  if (is_archive)
    s->form = STAGING_ZIP;
  if (is_archive && format->is_icpc && !for_domjudge)
    s->top_folder = job->name;
  if (job->chosen.proof && s->form == STAGING_ONE_FILE)
    return REFUSE("an FPS file has no room for proofs; give a name that ends in .zip, to hold both");
  return !(for_domjudge && job->made.scored) ||
         REFUSE(
             "this zip is for DOMjudge, which gives no partial points; for Kattis, write a folder or a .kpp");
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

static bool make_secret(export_job *job) {
  const export_choices *chosen = &job->chosen;
  export_order order = {&export_syntax,     job->line.passed, chosen->seed, chosen->count,
                        chosen->timeout_ms, chosen->workers,  chosen->proof};
  return export_data_make(&order, &job->made);
}

static bool write_package(export_job *job, const char *path, staging *s) {
  if (!check_destination(s, path) || !make_secret(job) || !check_destination(s, path))
    return false;
  return staging_run(s, path, job->format->write, &job->made) ||
         REFUSE("cannot write %s: %s", path, s->failure);
}

static bool is_short_name(span name) {
  return strspn(name.bytes, "abcdefghijklmnopqrstuvwxyz0123456789") >= name.size;
}

/* The package is in place by now, so a summary that cannot be printed is no failure. */
static void summarise(const export_job *job, const staging *s, const char *path) {
  if (job->format->is_icpc && !is_short_name(job->name))
    command_error(&export_syntax, "warning: the format wants a package's name to be only of a-z and 0-9");
  if (job->made.scored && job->format->is_icpc && !job->format->zip_is_for_domjudge)
    command_error(
        &export_syntax,
        "warning: this format has scores, but BAPCtools refuses them; for Kattis, give --format icpc");
  if (generate_may_be_unfair(&job->options))
    command_error(
        &export_syntax,
        "warning: past 6 x 6, or with few walls, even the accepted solutions may be too slow; time them");
  size_t cases = job->chosen.count;
  output_harmless(span_of(path));
  output_format(": %zu file%s, with %zu secret case%s\n", s->file_count, sentence_plural(s->file_count),
                cases, sentence_plural(cases));
  if (job->made.proofs)
    output_format("proofs: %zu, each of which has passed the checker\n", job->made.proof_count);
  if (job->drawn_seed[0])
    output_format("seed: %s\n", job->drawn_seed);
  output_finish(&export_syntax, 0);
}

int export_command(int argc, char **argv) {
  export_job job = {0};
  job.line = options_parse(&export_syntax, argc, argv, &job.chosen);
  if (!job.line.proceed)
    return job.line.exit_status;
  const char *path = job.line.operands[0];
  staging s;
  bool written = generation_read(&export_syntax, &job.line.passed, &job.options) && choose_seed(&job) &&
                 choose_format(&job) && plan_problem(&job) && choose_form(&job, path, &s) &&
                 write_package(&job, path, &s);
  if (written)
    summarise(&job, &s, path);
  export_data_free(&job.made);
  return written ? 0 : EXIT_USAGE;
}
