#include "core/text/options.h"

#include "core/kinds.h"
#include "core/text/legend.h"

/* Beside its cells: the struct, a legend's spelling, its place in a list, and malloc's own share. */
enum { BYTES_A_GRID = 128 };

maze_kind options_kind(const text_options *options, bool has_g) {
  if (options->has_kind)
    return options->kind;
  if (options->has_time || !options->time_optional)
    return kind_implied(options->has_time);
  const maze_legend *legend = &options->legend;
  bool has_treasure =
      legend->end || (has_g && !legend_mentions(legend, "G") && !legend_mentions(legend, "g"));
  return kind_implied(!has_treasure && !legend_has_keys(legend));
}

maze_status options_alloc(const text_options *options, maze_kind kind, size_t rows, size_t columns,
                          maze **out, grid_error *error) {
  maze_status status = grid_alloc(kind, rows, columns, options->max_cells, out, error);
  /* No page of a large grid has been touched yet. */
  if (status != MAZE_OK || !options->reserve ||
      options->reserve(options->context, rows * columns + BYTES_A_GRID))
    return status;
  maze_free(*out);
  *out = NULL;
  return MAZE_OUT_OF_MEMORY;
}
