#include "server/export/package.h"

#include "core/judge/generate.h"
#include "core/kinds.h"
#include "core/random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Walks through the secret cases. */
typedef struct {
  const test_data *part;
  const char *next;
  bool in_output;
} dealer;

static const char *after_line(const char *text) {
  return strchr(text, '\n') + 1;
}

/* An input ends in its terminator, and an output in nothing. */
static void deal_case(FILE *out, dealer *d) {
  while (!d->next || *d->next == (d->in_output ? '\0' : '0')) {
    d->next = d->in_output ? d->part->output : d->part->input;
    d->part++;
  }
  const char *end = after_line(d->next);
  for (long rows = d->in_output ? 0 : strtol(d->next, NULL, 10); rows > 0; rows--)
    end = after_line(end);
  fwrite(d->next, 1, (size_t)(end - d->next), out);
  d->next = end;
}

static size_t secret_file_count(const package *p) {
  return (p->secret_cases - 1) / (size_t)p->variant.limits.max_cases + 1;
}

static void write_secret(staging *s, const package *p, const char *folder, int digits, size_t first_number,
                         const char *output_ending) {
  dealer inputs = {.part = p->secret}, outputs = {.part = p->secret, .in_output = true};
  size_t most = (size_t)p->variant.limits.max_cases;
  for (size_t number = first_number, left = p->secret_cases; left; number++) {
    size_t cases = left < most ? left : most;
    left -= cases;
    FILE *out = staging_file(s, "%s%0*zu.in", folder, digits, number);
    for (size_t i = 0; out && i < cases; i++)
      deal_case(out, &inputs);
    if (out)
      fprintf(out, "%s\n", kind_of(p->variant.limits.kind)->terminator);
    out = staging_file(s, "%s%0*zu.%s", folder, digits, number, output_ending);
    for (size_t i = 0; out && i < cases; i++)
      deal_case(out, &outputs);
  }
}

static void write_text(staging *s, const char *name, const char *text) {
  FILE *out = staging_file(s, "%s", name);
  if (out)
    fputs(text, out);
}

static void write_programs(staging *s, const package *p, const char *solution, const char *validator,
                           const char *checker) {
  FILE *out = staging_file(s, "%s", solution);
  if (out)
    write_solution(out, &p->variant);
  out = staging_file(s, "%s", validator);
  if (out)
    write_input_validator(out, &p->variant.limits);
  out = p->variant.witness ? staging_file(s, "%s", checker) : NULL;
  if (out)
    write_checker(out, p->style, true);
}

void package_write_flat(staging *s, const package *p) {
  write_text(s, "1.in", p->sample.input);
  write_text(s, "1.out", p->sample.output);
  write_secret(s, p, "", 1, 2, "out");
  FILE *out = staging_file(s, "statement.md");
  if (out) {
    write_statement(out, &p->variant, STATEMENT_MARKDOWN);
    fprintf(out, "\n## Sample input\n\n```\n%s```\n\n## Sample output\n\n```\n%s```\n", p->sample.input,
            p->sample.output);
  }
  write_programs(s, p, "solution.c", "validator.c", "checker.c");
  out = p->variant.witness ? staging_file(s, "config.yaml") : NULL;
  if (out)
    fprintf(out, "checker_type: %s\nchecker: checker.c\n", p->style->hydro_name);
}

/* Judges tell problems apart by this, so it follows from the data: the same export is the same problem. */
static void write_uuid(FILE *out, const package *p) {
  rng random = {generate_seed(p->secret->input, strlen(p->secret->input)) + p->variant.witness};
  uint64_t high = rng_next(&random), low = rng_next(&random);
  fprintf(out, "%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64, high >> 32,
          high >> 16 & 0xFFFF, high & 0xFFF, low & 0xFFF, low >> 16);
}

void package_write_icpc(staging *s, const package *p) {
  FILE *out = staging_file(s, "problem.yaml");
  if (out) {
    fputs("name: ", out);
    write_title(out, p->variant.limits.kind);
    fputs("\nuuid: ", out);
    write_uuid(out, p);
    fputs(p->variant.witness ? "\nvalidation: custom\n" : "\nvalidator_flags: case_sensitive\n", out);
  }
  out = staging_file(s, "problem_statement/problem.en.tex");
  if (out)
    write_statement(out, &p->variant, STATEMENT_LATEX);
  write_text(s, "data/sample/1.in", p->sample.input);
  write_text(s, "data/sample/1.ans", p->sample.output);
  /* The files are run in the order of their names, so the numbers are all of one width. */
  write_secret(s, p, "data/secret/", snprintf(NULL, 0, "%zu", secret_file_count(p)), 1, "ans");
  write_programs(s, p, "submissions/accepted/solution.c", "input_validators/validator/validator.c",
                 "output_validators/checker/checker.c");
}

static bool holds(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path && access(path, F_OK) == 0;
}

bool package_is_in(const char *folder) {
  return (holds(folder, "problem.yaml") && holds(folder, "input_validators/validator/validator.c")) ||
         (holds(folder, "statement.md") && holds(folder, "1.in") && holds(folder, "validator.c"));
}
