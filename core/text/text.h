/* The one reader of mazes:
 *
 *   bytes -> format -> sheet of symbols -> legend -> grid
 *
 * No symbol gets a meaning that nobody gave it, so a wrong reading fails by itself. Where a text could be
 * read in several ways, each is tried, and it is refused if two of them give different mazes. docs/mazes.md
 * has the rules. */
#ifndef CORE_TEXT_TEXT_H
#define CORE_TEXT_TEXT_H

#include "core/grid.h"
#include "core/span.h"

typedef struct text_format text_format;

/* What a reader is told apart from the text. All zeros is a fine default. */
typedef struct {
  size_t max_cells, max_cases; /* 0 for no limit */
  /* These complete a bare grid, and no header may contradict them. */
  bool has_kind, has_time;
  maze_kind kind;
  int32_t time;
  bool time_optional; /* a timed maze needs no time, so without `has_kind` the cells decide the kind */
  maze_legend legend;
  const text_format *own_format; /* one that core/ cannot hold, since it needs a library; or NULL */
  /* Either may be NULL. They are as in maze_limits, and each ends the reading with MAZE_OUT_OF_MEMORY. The
   * memory of the grids that are read stays reserved. */
  bool (*reserve)(void *context, ptrdiff_t bytes);
  bool (*should_stop)(void *context);
  void *context;
} text_options;

/* The kind of a problem, unless its header or its cells say otherwise. */
maze_kind text_options_kind(const text_options *options);

typedef struct {
  span text;
  bool of_values; /* its cells came one by one, and are joined by line feeds */
} text_row;

/* What is to be read: lines of text, or rows that came apart. */
typedef struct {
  span text; /* unless it has `rows` */
  const text_row *rows;
  size_t count;
  bool by_cells; /* the rows came a cell at a time, so no character in them is layout */
} text_source;

typedef struct {
  symbol name;
  size_t count;
  int32_t row, column; /* of the first */
  bool unnamed;
} counted_symbol;

enum { TEXT_DETAIL_SIZE = GRID_DETAIL_SIZE + 64, TEXT_MOST_SYMBOLS = 64 };

/* Fields to add to the legend, with which the text reads. Those that are empty are not suggested. */
typedef struct {
  char start[24], end[24], wall[24];
} text_suggestion;

typedef struct {
  grid_error fault;
  size_t case_number;            /* from 1; 0 where none applies */
  size_t line, column;           /* from 1, the column in characters; 0 where none applies */
  char detail[TEXT_DETAIL_SIZE]; /* valid UTF-8 that names the case, line and column itself */
  bool of_rooms;                 /* the fault's cell is a room */
  /* Where a legend could mend the fault: what the grid is made of, in the order of first appearance. */
  size_t symbol_count;
  counted_symbol symbols[TEXT_MOST_SYMBOLS];
  bool values; /* and not characters */
  text_suggestion suggested;
} text_error;

typedef struct {
  maze *grid;
  int32_t time; /* -1 where there is none */
  size_t line;  /* of its header, from 1 */
} text_case;

typedef struct {
  text_case *cases;
  size_t count, room;             /* no case for a text that is only a terminator */
  char warning[MAZE_DETAIL_SIZE]; /* ASCII, about the text as a whole, or empty; see also grid_warning */
} text_cases;

/* Reads what text_decode gave; `options` may be NULL. One bad case refuses the whole text and leaves nothing
 * to free. */
maze_status text_read(const char *text, size_t size, const text_options *options, text_cases *out,
                      text_error *error);

/* Reads what is known to be one grid. It may be a single row, and has a header only if `format` says so. */
maze_status text_read_grid(const text_source *source, const text_options *options, maze **out,
                           text_error *error);

/* A short cut for one grid and many pairs of ends. `read` was read with the legend `from`, from which `to`
 * differs only in its start and its end. Gives the maze that `to` would read, or NULL if that takes a reading
 * or memory ran out. */
maze *text_move_ends(const maze *read, const maze_legend *from, const maze_legend *to);

/* Frees the list and its grids. To keep a grid, set it to NULL in the list first. */
void text_cases_free(text_cases *list);

#endif
