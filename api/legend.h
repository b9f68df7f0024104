/* The fields of a legend, in the order of maze_legend. Each is a JSON field, a query parameter and a flag. */
#ifndef API_LEGEND_H
#define API_LEGEND_H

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

#endif
