/* Generated cases as judge text, in the strict format. */
#include "core/judge/generate.h"

#include "core/judge/grade.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char *text; /* NULL only measures */
  size_t size;
} writer;

static void put(writer *w, const char *text) {
  for (; *text; text++, w->size++)
    if (w->text)
      w->text[w->size] = *text;
}

static void put_case(writer *w, const generated_case *made) {
  const maze *grid = made->grid;
  char header[40];
  snprintf(header, sizeof header, made->time < 0 ? "%d %d\n" : "%d %d %d\n", grid->rows, grid->columns,
           made->time);
  put(w, header);
  for (int32_t row = 0; row < grid->rows; row++) {
    for (int32_t column = 0; column < grid->columns; column++)
      put(w, (char[]){cell_character(grid->cells[row * grid->columns + column]), '\0'});
    put(w, "\n");
  }
}

size_t generated_input(const generate_options *options, const generated_case *cases, size_t count,
                       char *text) {
  writer w = {text, 0};
  for (size_t i = 0; i < count; i++)
    put_case(&w, &cases[i]);
  put(&w, judge_terminator(options->problem));
  put(&w, "\n");
  return w.size;
}

size_t generated_output(const generate_options *options, const generated_case *cases, size_t count,
                        char *text) {
  writer w = {text, 0};
  for (size_t i = 0; i < count; i++) {
    char answer[GRADE_WORD_SIZE];
    grade_quote_truth(options->problem->goal, &cases[i].truth, answer);
    put(&w, answer);
    if (options->witness && cases[i].truth.moves) {
      put(&w, " ");
      put(&w, cases[i].truth.moves);
    }
    put(&w, "\n");
  }
  return w.size;
}

char *generated_text(generated_writer *write, const generate_options *options, const generated_case *cases,
                     size_t count) {
  char *text = malloc(write(options, cases, count, NULL) + 1);
  if (text)
    text[write(options, cases, count, text)] = '\0';
  return text;
}
