#include "server/export/programs.h"

#include "server/embedded.h"

#include <string.h>
#include <strings.h>

extern const embedded_file program_files[];

static const checker_style styles[] = {
    {"icpc", "icpc.c", "INPUT ANSWER FEEDBACK_DIR < OUTPUT", "42 accepted, 43 wrong, 1 checker failure",
     "kattis"},
    {"testlib", "testlib.c", "INPUT OUTPUT ANSWER [REPORT [-appes]]",
     "0 accepted, 1 wrong answer, 2 wrong format, 3 checker failure", "testlib"},
    {"hustoj", "hustoj.c", "INPUT ANSWER OUTPUT", "0 accepted, 1 wrong, 2 checker failure", "hustoj"},
};

const checker_style *checker_style_find(const char *name) {
  for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
    if (strcasecmp(styles[i].name, name) == 0)
      return &styles[i];
  return NULL;
}

static const char *program_source(const char *name) {
  const embedded_file *file = program_files;
  while (strcmp(file->name, name) != 0)
    file++;
  return file->bytes;
}

void write_checker(FILE *out, const checker_style *style, bool witness) {
  fprintf(out,
          "/* A checker for exact-time and keys-doors mazes, from mazed " MAZED_VERSION
          ". It is C99, and C++.\n"
          " *\n"
          " *   cc -O2 -o checker checker.c\n"
          " *   ./checker %s\n"
          " *\n"
          " * Exit status: %s. */\n\n"
          "#define WITNESS %d /* 1: each YES must be followed by its moves */\n\n",
          style->arguments, style->verdicts, witness);
  /* The style's first line includes the part that all of them share. */
  fputs(program_source("checker.h"), out);
  fputs(strchr(program_source(style->source), '\n') + 1, out);
}

void write_input_validator(FILE *out, const input_limits *limits) {
  bool timed = limits->kind == MAZE_EXACT_TIME;
  fprintf(out,
          "/* An input validator, from mazed " MAZED_VERSION ".\n"
          " *\n"
          " *   cc -O2 -o validator validator.c\n"
          " *   ./validator < INPUT\n"
          " *\n"
          " * Exit status: 42 valid, 43 not. */\n\n"
          "#define CELLS \"%s\"\n#define GOAL '%c'\n"
          "#define MAX_SIDE %d\n#define MAX_TIME %d\n#define MAX_CASES %d\n\n%s",
          timed ? ".XSD" : ".XSGABCDEabcde", timed ? 'D' : 'G', limits->max_side, limits->max_time,
          limits->max_cases, program_source("input_validator.c"));
}
