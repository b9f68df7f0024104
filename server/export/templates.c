#include "server/export/templates.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#define PROGRAMS "server/export/programs/"

static const char *template_at(const char *path, size_t size) {
  const embedded_file *file = template_files;
  while (file->name && (strncmp(file->name, path, size) != 0 || file->name[size]))
    file++;
  assert(file->name);
  return file->bytes;
}

static const char *template_named(const char *path) {
  return template_at(path, strlen(path));
}

bool template_is_submission(const char *name) {
  for (const embedded_file *file = template_files; file->name; file++) {
    const char *rest = strstr(file->name, "/submissions/");
    if (rest && template_take(&rest, "/submissions/") && strcmp(rest, name) == 0)
      return true;
  }
  return false;
}

const char *problem_text(const problem *p, const char *name) {
  char path[96];
  snprintf(path, sizeof path, TEMPLATE_PROBLEMS "%s/%s", maze_kind_name(p->limits.kind), name);
  return template_named(path);
}

const char *sample_input(const problem *p) {
  return problem_text(p, "sample.in");
}

const char *sample_output(const problem *p) {
  return problem_text(p, p->witness ? "sample-witness.out" : "sample.out");
}

bool template_take(const char **text, const char *word) {
  bool there = strncmp(*text, word, strlen(word)) == 0;
  *text += there ? strlen(word) : 0;
  return there;
}

bool template_take_setting(const char **text, const char *after, const problem *p, int *value) {
  const struct {
    const char *name;
    int value;
  } settings[] = {
      {"MAX_SIDE", p->limits.max_side},  {"MAX_TIME", p->limits.max_time}, {"MAX_CASES", p->limits.max_cases},
      {"WITNESS", p->witness},           {"ONE_DOOR", p->one_door},        {"STEP_LIMIT", 0},
      {"HIDE_REASONS", p->hide_reasons},
  };
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
    const char *rest = *text;
    if (template_take(&rest, settings[i].name) && template_take(&rest, after)) {
      *text = rest;
      *value = settings[i].value;
      return true;
    }
  }
  return false;
}

void write_program(FILE *out, const char *source, const problem *p) {
  for (int value = 0; *source;) {
    const char *name = source;
    if (template_take(&source, "#include \"")) {
      write_program(out, template_at(source, strcspn(source, "\"")), p);
      source = strchr(source, '\n') + 1;
    } else if (template_take_setting(&source, " = ", p, &value)) {
      fprintf(out, "%.*s%d", (int)(source - name), name, value);
      source += strspn(source, "0123456789");
    } else {
      fputc(*source++, out);
    }
  }
}

static const checker_style styles[] = {
    {"icpc", PROGRAMS "icpc.c", "INPUT ANSWER FEEDBACK_DIR < OUTPUT",
     "42 accepted, 43 wrong, 1 checker failure", "kattis"},
    {"testlib", PROGRAMS "testlib.c", "INPUT OUTPUT ANSWER [REPORT [-appes]]",
     "0 accepted, 1 wrong answer, 2 wrong format, 3 checker failure", "testlib"},
    {"hustoj", PROGRAMS "hustoj.c", "INPUT ANSWER OUTPUT", "0 accepted, 1 wrong, 2 checker failure",
     "hustoj"},
};

const checker_style *checker_style_find(const char *name) {
  for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
    if (strcasecmp(styles[i].name, name) == 0)
      return &styles[i];
  return NULL;
}

void write_checker(FILE *out, const problem *p) {
  fprintf(out,
          "/* A checker for exact-time and keys-doors mazes, from mazed " MAZED_VERSION
          ". It is C99, and C++.\n"
          " *\n"
          " *   cc -O2 -o checker checker.c\n"
          " *   ./checker %s\n"
          " *\n"
          " * Exit status: %s. */\n\n",
          p->style->arguments, p->style->verdicts);
  write_program(out, template_named(p->style->path), p);
}

void write_input_validator(FILE *out, const problem *p) {
  write_program(out, template_named(PROGRAMS "input_validator.c"), p);
}
