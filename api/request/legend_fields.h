/* The fields of a legend, in the order of maze_legend. Each is a JSON field, a query parameter and a flag. */
#ifndef API_REQUEST_LEGEND_FIELDS_H
#define API_REQUEST_LEGEND_FIELDS_H

#include "api/operation.h"

/* X(name, its argument in --help, its help) */
#define LEGEND_FIELDS(X)                                                                                    \
  X(wall, "CHARS", "the characters or values of walls (default: Xx#); alone, the one symbol left is floor") \
  X(floor, "CHARS", "those of the floor (default: .); alone, the one symbol left is wall")                  \
  X(start, "MARK", "the start's characters, or its cell as ROW,COLUMN; -1 is the last (default: Ss)")       \
  X(end, "MARK", "the same for the exit or the treasures (default: Dd or Gg)")                              \
  X(keys, "CHARS", "up to 26 keys, such as a-z (default: a-e)")                                             \
  X(doors, "CHARS", "their doors, in the same order (default: the capitals of the keys)")                   \
  X(unlock, "RULE", "a door needs all the keys of its letter, or any one (default: all)")                   \
  X(goal, "RULE", "reach the end, or pick up all the keys and then reach any --end (default: end)")         \
  X(other, "CELL", "floor or wall: what every symbol is that nothing else names")                           \
  X(separator, "CHAR", "what parts the cells of a row: none, space, tab or one character")                  \
  X(format, "FORMAT", "grid (no header), judge (cases with headers) or rooms (walls between cells)")        \
  X(scale, "PIXELS", "the side of a cell in a PNG (default: 1)")

enum { LEGEND_FIELD_COUNT = sizeof(maze_legend) / sizeof(const char *) };

/* They follow the last of an operation's own fields, with no comma. */
/* clang-format off */
#define AND_LEGEND_FIELD(field, argument, help) , {.name = #field, .in_query = true}
/* clang-format on */
#define AND_LEGEND_FIELDS LEGEND_FIELDS(AND_LEGEND_FIELD)

/* `fields` begins at the first of them. The strings last until the operation's `open` returns. */
bool api_read_legend(api_call *call, const api_field *fields, maze_legend *legend, api_error *error);

/* The one of that name, which must be among `fields`. */
const api_field *api_legend_field(const api_field *fields, const char *name);

#endif
