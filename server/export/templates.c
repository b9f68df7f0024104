#include "server/export/templates.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#define PROGRAMS "server/export/programs/"

/* NULL if there is no such file. */
static const char *template_at(const char *path, size_t size) {
  const embedded_file *file = template_files;
  while (file->name && (strncmp(file->name, path, size) != 0 || file->name[size]))
    file++;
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

const char *problem_text(const char *folder, const char *name) {
  char path[96];
  snprintf(path, sizeof path, TEMPLATE_PROBLEMS "%s/%s", folder, name);
  return template_named(path);
}

bool template_take(const char **text, const char *word) {
  bool there = strncmp(*text, word, strlen(word)) == 0;
  *text += there ? strlen(word) : 0;
  return there;
}

bool template_take_setting(const char **text, const char *after, const export_problem *p, int *value) {
  const struct {
    const char *name;
    int value;
  } settings[] = {
      {"MAX_SIDE", p->limits.max_side},
      {"MAX_TIME", p->limits.max_time},
      {"MAX_CASES", p->limits.max_cases},
      {"MAX_KEYS", p->limits.max_keys},
      {"HAS_KEYS", p->type->kind == MAZE_KEYS_DOORS},
      {"SHORTEST", p->type->goal == SOLVE_SHORTEST},
      {"LONGEST", p->type->goal == SOLVE_LONGEST},
      {"ANY_KEY", p->rules.unlock == UNLOCK_ANY},
      {"EVERY_KEY", p->rules.goal == GOAL_KEYS},
      {"HAS_END", judge_rules_have_end(&p->rules)},
      {"ONE_DOOR", p->rules.one_door},
      {"WITNESS", p->witness},
      {"SCORED", p->scored},
      {"STEP_LIMIT", 0},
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

void write_program(FILE *out, const char *source, const export_problem *p) {
  assert(source);
  for (int value = 0; *source;) {
    const char *name = source;
    if (template_take(&source, "#include \"")) {
      write_program(out, template_at(source, strcspn(source, "\"")), p);
      source = strchr(source, '\n') + 1;
    } else if (p && template_take_setting(&source, " = ", p, &value)) {
      fprintf(out, "%.*s%d", (int)(source - name), name, value);
      source += strspn(source, "0123456789");
    } else {
      fputc(*source++, out);
    }
  }
}

static const checker_style styles[] = {
    {"icpc", PROGRAMS "icpc.c", "INPUT ANSWER FEEDBACK_DIR < OUTPUT",
     "42 accepted, 43 wrong, 1 checker failure",
     "42 with the score from 0 to 1 in score.txt, 43 no points, 1 checker failure", "kattis"},
    {"testlib", PROGRAMS "testlib.c", "INPUT OUTPUT ANSWER [REPORT [-appes]]",
     "0 accepted, 1 wrong answer, 2 wrong format, 3 checker failure",
     "0 accepted, 7 points from 0 to 1, 1 or 2 no points, 3 checker failure", "testlib"},
    {"hustoj", PROGRAMS "hustoj.c", "INPUT ANSWER OUTPUT", "0 accepted, 1 wrong, 2 checker failure",
     "the score in percent. On HUSTOJ, name the program upj, and never spj", "hustoj"},
};

const checker_style *checker_style_find(const char *name) {
  for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
    if (strcasecmp(styles[i].name, name) == 0)
      return &styles[i];
  return NULL;
}

void write_checker(FILE *out, const export_problem *p) {
  fprintf(out,
          "/* A checker for exact-time and keys-doors mazes, from mazed " MAZED_VERSION
          ". It is C99, and C++.\n"
          " *\n"
          " *   cc -O2 -o checker checker.c\n"
          " *   ./checker %s\n"
          " *\n"
          " * Exit status: %s. */\n\n",
          p->style->arguments, p->scored ? p->style->scored_verdicts : p->style->verdicts);
  write_program(out, template_named(p->style->path), p);
}

void write_proof_checker(FILE *out) {
  fputs("/* The proof checker of mazed " MAZED_VERSION ". It is C11.\n"
        " *\n"
        " *   cc -O2 -o checker checker.c\n"
        " *   ./checker MAZE PROOF\n"
        " *\n"
        " * With no arguments it lists its options. */\n\n",
        out);
  write_program(out, template_named(PROGRAMS "proof.c"), NULL);
}

void write_input_validator(FILE *out, const export_problem *p) {
  write_program(out, template_named(PROGRAMS "input_validator.c"), p);
}
