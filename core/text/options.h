/* What a reader is told apart from the text. All zeros is a fine default. */
#ifndef CORE_TEXT_OPTIONS_H
#define CORE_TEXT_OPTIONS_H

#include "core/grid.h"

typedef struct {
  size_t max_cells, max_cases; /* 0 for no limit */
  /* These complete a bare grid, and no header may contradict them. */
  bool has_kind, has_time;
  maze_kind kind;
  int32_t time;
  bool time_optional; /* a timed maze needs no time, so without `has_kind` the cells decide the kind */
  maze_legend legend;
  /* If set, asked before the memory of each grid is taken. */
  bool (*reserve)(void *context, size_t bytes);
  void *context;
} text_options;

/* The kind of a grid with no time in its header. `has_g` is whether a cell is G or g. */
maze_kind options_kind(const text_options *options, bool has_g);

/* grid_alloc, within the options' limits. */
maze_status options_alloc(const text_options *options, maze_kind kind, size_t rows, size_t columns,
                          maze **out, grid_error *error);

#endif
