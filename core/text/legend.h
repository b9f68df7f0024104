/* A legend's fields, parsed once for all the grids of a text. */
#ifndef CORE_TEXT_LEGEND_H
#define CORE_TEXT_LEGEND_H

#include "core/text/symbol.h"

/* The fields that name symbols. */
typedef enum { ROLE_WALL, ROLE_FLOOR, ROLE_START, ROLE_END, ROLE_KEYS, ROLE_DOORS, ROLE_COUNT } role;
extern const char *const role_names[ROLE_COUNT];

/* How a grid is written, which decides whether "12" or "in" names two characters or one value. */
typedef enum { NOTATION_CHARACTERS, NOTATION_NUMBERS, NOTATION_WORDS, NOTATION_COUNT } notation;

typedef struct {
  uint8_t count;
  symbol_id ids[128];
} symbol_list;

/* A start or an end that is given by its row and column. */
typedef struct {
  bool given;
  int32_t row, column; /* from the far side if negative */
} named_cell;

typedef enum { FORMAT_ANY, FORMAT_GRID, FORMAT_JUDGE, FORMAT_ROOMS } format_field;

typedef struct {
  bool given[ROLE_COUNT];
  symbol_table symbols;
  symbol_list named[NOTATION_COUNT][ROLE_COUNT];
  bool mentions[SYMBOL_IDS]; /* some field holds this character, other than between the items of a list */
  named_cell start, end;
  char other; /* CELL_FLOOR, CELL_WALL or 0 */
  char rest;  /* what an unnamed symbol may be: `other`, or the one of wall and floor that is not given */
  unlock_rule unlock;
  goal_rule goal;
  bool has_symbols;       /* a field gives some symbol its meaning */
  const char *about_keys; /* the name of a field that only a kind with keys has use for, or NULL */
  bool has_separator;
  symbol separator; /* empty for "none" */
  format_field format;
  int32_t scale; /* 0 if it is not given */
} text_legend;

maze_status legend_parse(const maze_legend *fields, text_legend *legend, grid_error *error);

/* Given if the field is two numbers. One that is not whole, or too large, is outside any grid. */
named_cell legend_cell(const char *field);

/* Whether a character is a blank, a default letter of any kind, or one that a field holds. */
bool legend_knows(const text_legend *legend, span character);

/* Whether it has no field at all. */
bool legend_is_empty(const maze_legend *fields);

/* Refuses with READ_BAD_LEGEND, and blames the field. */
maze_status legend_refuse(grid_error *error, const char *field, const char *format, ...) SENTENCE_FORMAT(3);

#endif
