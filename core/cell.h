/* The cells of a maze, a byte each, whatever alphabet it was written in. */
#ifndef CORE_CELL_H
#define CORE_CELL_H

#include <stdbool.h>

enum { CELL_FLOOR = '.', CELL_WALL = 'X', CELL_START = 'S', CELL_EXIT = 'D', CELL_TREASURE = 'G' };

/* A key and its door share a letter, which is a number below this. */
enum { CELL_LETTERS = 26 };

/* A door is its capital with the top bit set, which keeps it apart from the cells above. */
#define CELL_KEY(letter) ((char)('a' + (letter)))
#define CELL_DOOR(letter) ((char)(0x80 | ('A' + (letter))))

static inline bool cell_is_key(char cell) {
  return (cell & 0xE0) == 0x60;
}

static inline bool cell_is_door(char cell) {
  return cell & 0x80;
}

/* Of a key or a door. */
static inline int cell_letter(char cell) {
  return (cell & 0x1F) - 1;
}

/* How it is written by default. Four doors look like the exit, the treasure, the start and a wall. */
static inline char cell_character(char cell) {
  return (char)(cell & 0x7F);
}

#endif
