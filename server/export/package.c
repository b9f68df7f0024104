#include "server/export/package.h"

#include "core/judge/generate_options.h"
#include "core/random.h"
#include "server/export/proofs.h"
#include "server/export/statement.h"
#include "server/export/templates.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Hydro allows 60 s for all the tests, the sample among them, and gives Java twice the time. */
enum { HYDRO_MOST_FILES = 60 / (2 * PROBLEM_SECONDS) - 1 };

static const struct {
  const char *file, *language;
} solutions[] = {{"solution.c", "C"}, {"solution.py", "Python"}, {"Main.java", "Java"}};

enum { SOLUTION_COUNT = sizeof solutions / sizeof *solutions };

/* The parts of a package */

/* The sample is 1.in and 1.out, and the secret data follows with no gap in the numbers. */
static void put_tests_in(staging *s, const export_problem *p, const char *folder) {
  fputs(p->sample.input, staging_file(s, "%s1.in", folder));
  fputs(p->sample.output, staging_file(s, "%s1.out", folder));
  for (size_t i = 0; i < p->secret_count; i++) {
    fputs(p->secret[i].input, staging_file(s, "%s%zu.in", folder, i + 2));
    fputs(p->secret[i].output, staging_file(s, "%s%zu.out", folder, i + 2));
  }
}

static void put_tests(staging *s, const export_problem *p) {
  put_tests_in(s, p, "");
}

/* Where there are points, the sample is not run: it would earn them too cheaply, or stop the rest. */
static size_t first_test(const export_problem *p) {
  return p->scored ? 2 : 1;
}

static void put_solutions(staging *s, const export_problem *p, const char *folder) {
  for (size_t i = 0; i < SOLUTION_COUNT; i++) {
    FILE *out = staging_file(s, "%s%s", folder, solutions[i].file);
    if (i == 0)
      fprintf(out, "/* " PACKAGE_STAMP "%zu. */\n\n", p->secret_count);
    write_program(out, problem_text(p->type->name, solutions[i].file), p);
  }
}

static void put_checker(staging *s, const export_problem *p, const char *folder) {
  if (p->witness)
    write_checker(staging_file(s, "%schecker.c", folder), p);
}

/* Each of the problem's submissions opens with the verdict that it deserves. */
static void put_mistakes(staging *s, const export_problem *p) {
  static const char *const folders[][2] = {
      {"/* Right:", "accepted"}, {"/* Wrong:", "wrong_answer"}, {"/* Slow:", "time_limit_exceeded"}};
  for (const embedded_file *file = template_files; file->name; file++) {
    const char *name = file->name, *text = file->bytes;
    if (!template_take(&name, TEMPLATE_PROBLEMS) || !template_take(&name, p->type->name) ||
        !template_take(&name, "/submissions") || (p->rules.one_door && strcmp(name, "/one_door.c") == 0))
      continue;
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
      if (template_take(&text, folders[i][0]))
        write_program(staging_file(s, "submissions/%s%s", folders[i][1], name), file->bytes, p);
  }
}

static void write_hydro_checker(FILE *config, const export_problem *p) {
  fprintf(config, "checker_type: %s\nchecker: checker.c\n", p->style->hydro_name);
}

/* Judges tell problems apart by the UUID. It follows from the data, so a repeated export keeps it. */
static void write_name_and_uuid(FILE *out, const export_problem *p) {
  rng random = {generate_seed(p->secret->input, strlen(p->secret->input)) + p->witness};
  uint64_t high = rng_next(&random), low = rng_next(&random);
  fprintf(out, "name: %s\n", p->type->title);
  fprintf(out, "uuid: %08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64 "\n", high >> 32,
          high >> 16 & 0xFFFF, high & 0xFFF, low & 0xFFF, low >> 16);
}

/* The formats */

/* Hydro reads config.yaml, but takes points only from a checker of testlib's style. */
static void write_flat(staging *s, const export_problem *p) {
  bool for_hustoj = p->witness && strcmp(p->style->name, "hustoj") == 0;
  put_tests(s, p);
  proofs_put(s, p, 2);
  write_statement(staging_file(s, "statement.md"), p, MARKUP_MARKDOWN,
                  STATEMENT_TITLE | STATEMENT_SAMPLE |
                      (for_hustoj ? STATEMENT_TOTAL_LIMITS : STATEMENT_LIMITS));
  put_solutions(s, p, "");
  write_input_validator(staging_file(s, "validator.c"), p);
  put_checker(s, p, "");
  if (p->witness && (!p->scored || strcmp(p->style->name, "testlib") == 0))
    write_hydro_checker(staging_file(s, "config.yaml"), p);
}

/* Hydro submits what is in std/ as it imports. It shows contestants the right answer unless `detail` is
 * false, and version 4 shows a checker's message even then. */
static void write_hydro(staging *s, const export_problem *p) {
  fprintf(staging_file(s, "maze/problem.yaml"), "title: %s\n", p->type->title);
  write_statement(staging_file(s, "maze/problem.md"), p, MARKUP_MARKDOWN, STATEMENT_SAMPLE);
  FILE *out = staging_file(s, "maze/testdata/config.yaml");
  fprintf(out, "type: default\ntime: %ds\nmemory: %dm\ndetail: false\n", PROBLEM_SECONDS, PROBLEM_MEBIBYTES);
  if (p->witness)
    write_hydro_checker(out, p);
  fprintf(out, "subtasks:\n- score: 100\n  type: %s\n  cases:\n", p->scored ? "sum" : "min");
  for (size_t number = first_test(p); number <= p->secret_count + 1; number++)
    fprintf(out, "  - {input: %zu.in, output: %zu.out}\n", number, number);
  put_tests_in(s, p, "maze/testdata/");
  export_problem quiet = *p;
  quiet.hide_reasons = true;
  put_checker(s, &quiet, "maze/testdata/");
  put_solutions(s, p, "maze/std/");
  proofs_put(s, p, 2);
}

/* Without `feedback: false`, DMOJ would show contestants the secret answers. Its "coci" checkers are
 * testlib's, but give a share of a test's points. */
static void write_dmoj(staging *s, const export_problem *p) {
  FILE *out = staging_file(s, "init.yml");
  fprintf(out, "# The limits are set on the site: %d s and %d KB.\narchive: data.zip\n", PROBLEM_SECONDS,
          PROBLEM_MEBIBYTES * 1024);
  if (p->witness)
    fprintf(out,
            "checker:\n  name: bridged\n  args: {files: checker.c, lang: C, type: %s, feedback: false}\n",
            p->scored ? "coci" : "testlib");
  fputs("test_cases:\n", out);
  for (size_t number = first_test(p); number <= p->secret_count + 1; number++)
    fprintf(out, "- {in: %zu.in, out: %zu.out, points: %d}\n", number, number, number > 1);
  write_statement(staging_file(s, "statement.md"), p, MARKUP_DMOJ, STATEMENT_TITLE | STATEMENT_SAMPLE);
  put_checker(s, p, "");
  put_solutions(s, p, "solutions/");
  proofs_put(s, p, 2);
  staging_zip(s, "data.zip", put_tests, p);
}

/* No text here holds "]]>". QingdaoU wants each output right after its input. */
static void write_fps(staging *s, const export_problem *p) {
  static const char *const sections[SECTION_COUNT] = {"description", "input", "output"};
  FILE *out = staging_file(s, "problem.xml");
  fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.2\">\n<item>\n<title>", out);
  fputs(p->type->title, out);
  fprintf(out,
          "</title>\n<time_limit unit=\"s\">%d</time_limit>\n<memory_limit unit=\"mb\">%d</memory_limit>\n",
          statement_total_seconds(p), PROBLEM_MEBIBYTES);
  for (statement_section section = 0; section < SECTION_COUNT; section++) {
    fprintf(out, "<%s><![CDATA[", sections[section]);
    write_section(out, p, MARKUP_HTML, section);
    fprintf(out, "]]></%s>\n", sections[section]);
  }
  fprintf(out, "<sample_input>%s</sample_input>\n<sample_output>%s</sample_output>\n", p->sample.input,
          p->sample.output);
  for (const test_file *test = p->secret; test < p->secret + p->secret_count; test++)
    fprintf(out, "<test_input>%s</test_input>\n<test_output>%s</test_output>\n", test->input, test->output);
  fprintf(out, "<hint>On HUSTOJ, the time limit is for all %zu secret inputs together.</hint>\n",
          p->secret_count);
  fputs("<source>mazed</source>\n", out);
  for (size_t i = 0; i < SOLUTION_COUNT; i++) {
    fprintf(out, "<solution language=\"%s\"><![CDATA[", solutions[i].language);
    write_program(out, problem_text(p->type->name, solutions[i].file), p);
    fputs("]]></solution>\n", out);
  }
  fputs("</item>\n</fps>\n", out);
  proofs_put(s, p, 1);
}

/* What both versions of the ICPC format have. Files are run in the order of their names, so the numbers are
 * all of one width. */
static void put_icpc_parts(staging *s, const export_problem *p) {
  fputs(p->sample.input, staging_file(s, "data/sample/1.in"));
  fputs(p->sample.output, staging_file(s, "data/sample/1.ans"));
  int digits = snprintf(NULL, 0, "%zu", p->secret_count);
  for (size_t i = 0; i < p->secret_count; i++) {
    fputs(p->secret[i].input, staging_file(s, "data/secret/%0*zu.in", digits, i + 1));
    fputs(p->secret[i].output, staging_file(s, "data/secret/%0*zu.ans", digits, i + 1));
  }
  write_input_validator(staging_file(s, "input_validators/validator/validator.c"), p);
  put_solutions(s, p, "submissions/accepted/");
  if (p->catches_mistakes)
    put_mistakes(s, p);
  proofs_put(s, p, 1);
}

/* Each secret file is worth 1, and one that fails costs no other its points. */
static void put_icpc_scoring(staging *s, const export_problem *p) {
  fprintf(staging_file(s, "data/testdata.yaml"),
          "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 %zu\n", p->secret_count);
  fputs("grader_flags: first_error\nrange: 0 1\n", staging_file(s, "data/sample/testdata.yaml"));
  fprintf(staging_file(s, "data/secret/testdata.yaml"),
          "grader_flags: accept_if_any_accepted\nrange: 0 %zu\n", p->secret_count);
}

/* DOMjudge reads .timelimit and problem.html. */
static void write_icpc(staging *s, const export_problem *p) {
  FILE *out = staging_file(s, "problem.yaml");
  write_name_and_uuid(out, p);
  if (p->scored)
    fputs("type: scoring\nvalidation: custom score\n", out);
  else
    fputs(p->witness ? "validation: custom\n" : "validator_flags: case_sensitive\n", out);
  fprintf(out, "limits:\n  memory: %d\n", PROBLEM_MEBIBYTES);
  fprintf(staging_file(s, ".timelimit"), "%d\n", PROBLEM_SECONDS);
  write_statement(staging_file(s, "problem_statement/problem.en.tex"), p, MARKUP_LATEX, STATEMENT_TITLE);
  write_statement(staging_file(s, "problem.html"), p, MARKUP_HTML, STATEMENT_TITLE | STATEMENT_SAMPLE);
  put_icpc_parts(s, p);
  if (p->scored)
    put_icpc_scoring(s, p);
  put_checker(s, p, "output_validators/checker/");
}

/* The format allows Markdown, but BAPCtools wants LaTeX. It also expects any checker to ignore letter case
 * unless valid_output has the flag. */
static void write_icpc_2025(staging *s, const export_problem *p) {
  static const char *const groups[] = {"sample", "secret", "valid_output"};
  FILE *out = staging_file(s, "problem.yaml");
  fputs("problem_format_version: 2025-09\n", out);
  if (p->scored)
    fputs("type: scoring\n", out);
  write_name_and_uuid(out, p);
  fprintf(out, "limits:\n  time_limit: %d.0\n  memory: %d\n", PROBLEM_SECONDS, PROBLEM_MEBIBYTES);
  write_statement(staging_file(s, "statement/problem.en.tex"), p, MARKUP_LATEX, STATEMENT_TITLE);
  for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
    out = staging_file(s, "data/%s/test_group.yaml", groups[i]);
    fputs("output_validator_args: [case_sensitive]\n", out);
    if (p->scored && strcmp(groups[i], "secret") == 0)
      fprintf(out, "max_score: %zu\n", p->secret_count);
  }
  put_icpc_parts(s, p);
  put_checker(s, p, "output_validator/");
}

static const char *const flat_files[] = {"solution.c", "solution.py", "Main.java", "statement.md", "#.in",
                                         "#.out",      "validator.c", "checker.c", "config.yaml",  NULL};

static const char *const hydro_files[] = {"maze/std/solution.c",     "maze/std/solution.py",
                                          "maze/std/Main.java",      "maze/problem.yaml",
                                          "maze/problem.md",         "maze/testdata/config.yaml",
                                          "maze/testdata/checker.c", "maze/testdata/#.in",
                                          "maze/testdata/#.out",     NULL};

static const char *const dmoj_files[] = {"solutions/solution.c",
                                         "solutions/solution.py",
                                         "solutions/Main.java",
                                         "init.yml",
                                         "statement.md",
                                         "checker.c",
                                         "data.zip",
                                         NULL};

/* Of both versions. */
static const char *const icpc_files[] = {"submissions/accepted/solution.c",
                                         "submissions/accepted/solution.py",
                                         "submissions/accepted/Main.java",
                                         "submissions/accepted/*",
                                         "submissions/wrong_answer/*",
                                         "submissions/time_limit_exceeded/*",
                                         "problem.yaml",
                                         ".timelimit",
                                         "problem.html",
                                         "problem_statement/problem.en.tex",
                                         "statement/problem.en.tex",
                                         "data/testdata.yaml",
                                         "data/sample/testdata.yaml",
                                         "data/secret/testdata.yaml",
                                         "data/sample/1.in",
                                         "data/sample/1.ans",
                                         "data/secret/%.in",
                                         "data/secret/%.ans",
                                         "data/sample/test_group.yaml",
                                         "data/secret/test_group.yaml",
                                         "data/valid_output/test_group.yaml",
                                         "input_validators/validator/validator.c",
                                         "output_validators/checker/checker.c",
                                         "output_validator/checker.c",
                                         NULL};

const package_format package_formats[] = {
    {"flat", write_flat, "testlib", .any_style = true, .files = flat_files},
    {"hydro", write_hydro, "testlib", .most_files = HYDRO_MOST_FILES, .files = hydro_files},
    {"dmoj", write_dmoj, "testlib", .files = dmoj_files},
    {"fps", write_fps, .one_file = true},
    {"icpc", write_icpc, "icpc", .is_icpc = true, .zip_is_for_domjudge = true, .files = icpc_files},
    {"icpc-2025", write_icpc_2025, "icpc", .is_icpc = true, .files = icpc_files},
    {0},
};

const package_format *package_format_find(const char *name) {
  const package_format *format = package_formats;
  while (format->name && strcasecmp(format->name, name) != 0)
    format++;
  return format->name ? format : NULL;
}
