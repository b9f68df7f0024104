/* Generated cases as judge text, in the strict format. */
#include "core/judge/generate.h"

#include "core/grid.h"
#include "core/kinds.h"

#include <stdio.h>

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
      put(w, grid_symbol(grid, grid->cells[row * grid->columns + column]).text);
    put(w, "\n");
  }
}

size_t generated_input(maze_kind kind, const generated_case *cases, size_t count, char *text) {
  writer w = {text, 0};
  for (size_t i = 0; i < count; i++)
    put_case(&w, &cases[i]);
  put(&w, kind_of(kind)->terminator);
  put(&w, "\n");
  return w.size;
}

size_t generated_output(const generated_case *cases, size_t count, char *text) {
  writer w = {text, 0};
  for (size_t i = 0; i < count; i++) {
    put(&w, maze_answer_name(cases[i].answer));
    if (cases[i].moves) {
      put(&w, " ");
      put(&w, cases[i].moves);
    }
    put(&w, "\n");
  }
  return w.size;
}
