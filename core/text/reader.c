#include "core/text/reader.h"

#include "core/kinds.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  SHEET_CELLS_A_CELL = 4,
  BYTES_A_GRID = 128 /* beside its cells: the struct, a spelling, its place in a list, and malloc's share */
};

bool reader_ask(reader *r) {
  r->stopped = r->stopped || (r->options.should_stop && r->options.should_stop(r->options.context));
  if (!r->stopped)
    r->unpolled = 0;
  return !r->stopped;
}

bool reader_reserve(const reader *r, ptrdiff_t bytes) {
  return !r->options.reserve || r->options.reserve(r->options.context, bytes);
}

size_t reader_sheet_limit(const reader *r) {
  return SHEET_CELLS_A_CELL * r->options.max_cells;
}

static ptrdiff_t bytes_of(const maze *grid) {
  return grid->rows * grid->columns + BYTES_A_GRID;
}

maze_status reader_alloc(reader *r, size_t rows, size_t columns, size_t max_cells, maze **out) {
  maze_status status = grid_alloc(r->options.kind, rows, columns, max_cells, out, r->fault);
  if (status == MAZE_BAD_INPUT)
    return grid_check_size(rows, columns, r->options.max_cells, r->fault); /* names the user's limit */
  /* No page of a large grid has been touched yet. */
  if (status != MAZE_OK || reader_reserve(r, bytes_of(*out)))
    return status;
  maze_free(*out);
  *out = NULL;
  return MAZE_OUT_OF_MEMORY;
}

void reader_free(const reader *r, maze *grid) {
  if (grid)
    reader_reserve(r, -bytes_of(grid));
  maze_free(grid);
}

maze_kind text_options_kind(const text_options *options) {
  return options->has_kind ? options->kind : kind_implied(options->has_time);
}

maze_kind reader_kind(const reader *r, bool has_g) {
  const text_options *told = &r->options;
  if (told->has_kind || told->has_time || !told->time_optional)
    return text_options_kind(told);
  bool has_treasure = has_g || told->legend.end;
  return kind_implied(!has_treasure && !r->legend.about_keys && !told->legend.unlock && !told->legend.goal);
}

maze_status reader_keep(reader *r, text_case found) {
  text_cases *list = r->cases;
  if (list->count == list->room) {
    size_t room = list->room ? 2 * list->room : 8;
    text_case *cases = realloc(list->cases, room * sizeof *cases);
    if (!cases) {
      reader_free(r, found.grid);
      return MAZE_OUT_OF_MEMORY;
    }
    list->cases = cases;
    list->room = room;
  }
  list->cases[list->count++] = found;
  return MAZE_OK;
}

maze_status reader_keep_bare(reader *r, maze *grid) {
  const text_options *told = &r->options;
  bool timed = kind_of(grid->kind)->timed;
  maze_status status = reader_keep(r, (text_case){grid, told->has_time ? told->time : -1, .line = 1});
  if (status != MAZE_OK || r->one_grid || !timed || told->has_time || told->time_optional)
    return status;
  return reader_refuse(r, r->source.text.bytes, READ_MISSING_TIME,
                       "An %s grid with no header needs the time as a parameter: add time or find.",
                       maze_kind_name(grid->kind));
}

maze_status reader_refuse(reader *r, const char *at, read_code code, const char *format, ...) {
  *r->fault = (grid_error){code, -1, -1, -1, -1, .at = at};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(r->fault->detail, sizeof r->fault->detail, format, arguments);
  va_end(arguments);
  return MAZE_BAD_INPUT;
}

maze_status reader_refuse_ambiguous(reader *r, const char *field, const char *sentence) {
  reader_clear_error(r);
  reader_refuse(r, NULL, READ_AMBIGUOUS, "%s", sentence);
  r->fault->field = field;
  return MAZE_BAD_INPUT;
}

void reader_clear_error(reader *r) {
  r->error->case_number = r->error->symbol_count = 0;
  r->error->of_rooms = false;
  r->error->suggested = (text_suggestion){0};
}
