/* With `wall` or `floor` alone nearly anything is a cell, even a title or what an editor left. */
#include "core/text/doubts.h"

#include "core/bits.h"

#include <stdlib.h>

static bool is_unnamed_mark(const sheet_meaning *m, span found) {
  return *found.bytes != ' ' && !alphabet_cell(&m->letters, found);
}

static bool has_two_unnamed_marks(const sheet_meaning *m) {
  symbol first = {""};
  for (sheet_cursor cursor = sheet_open(m->written, &m->rules); sheet_next_row(&cursor);)
    for (span found; sheet_next_symbol(&cursor, &found);) {
      if (!is_unnamed_mark(m, found))
        continue;
      if (first.text[0] && strcmp(first.text, symbol_of(found).text) != 0)
        return true;
      first = symbol_of(found);
    }
  return false;
}

/* A row with an unnamed mark that has several letters too, or no wall among rows of unequal length. */
static bool seems_a_title(const sheet_meaning *m, sheet_cursor row) {
  uint64_t letters = 0;
  bool unnamed = false, has_wall = false;
  for (span found; sheet_next_symbol(&row, &found);) {
    char cell = meaning_of(m, found);
    has_wall |= cell == CELL_WALL;
    unnamed |= is_unnamed_mark(m, found);
    if (is_unnamed_mark(m, found) || (!m->options->legend.keys && (cell_is_key(cell) || cell_is_door(cell))))
      letters |= letter_flag(ascii_lower(*found.bytes));
  }
  return unnamed && (bits_count(letters) > 2 || (!has_wall && m->size.narrowest != m->size.widest));
}

/* An unnamed letter that stands in both cases, or a small one among keys that are only the default ones. */
static bool has_forgotten_letter(const sheet_meaning *m) {
  bool small_one = false, default_keys = false;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    char small = (char)('a' + letter), capital = (char)('A' + letter);
    char cell = m->letters.letters[(uint8_t)small];
    if (!(m->size.letters & letter_flag(small)))
      continue;
    if (m->size.letters & letter_flag(capital) && !(cell && m->letters.letters[(uint8_t)capital]))
      return true;
    small_one |= !cell;
    default_keys |= cell_is_key(cell) && !m->options->legend.keys;
  }
  return small_one && default_keys;
}

static bool begins_with_punctuation(const sheet_meaning *m, sheet_cursor row) {
  span found;
  return sheet_next_symbol(&row, &found) && strchr("\"'|[({", *found.bytes) && is_unnamed_mark(m, found);
}

/* Whether the first symbols of a row or a column go 0, 1, 2 or A, B, C. The corner may be empty. */
typedef struct {
  size_t count;
  char last;
  bool broken;
} numbering;

enum { NUMBERS_LOOKED_AT = 8 }; /* so each is one digit */

static void numbering_add(numbering *n, span value) {
  if (n->broken || n->count == NUMBERS_LOOKED_AT || (!n->count && *value.bytes == ' '))
    return;
  symbol name = symbol_of(value);
  n->broken = name.text[1] || (n->count++ && name.text[0] != n->last + 1);
  n->last = name.text[0];
}

static bool numbering_is_labels(const numbering *n, const sheet_meaning *m) {
  return !n->broken && n->count > 2 && !m->letters.letters[(uint8_t)n->last];
}

/* As pandas and R write them, unless told not to, and as a listing has. */
static bool has_labels(const sheet_meaning *m) {
  numbering across = {0}, down = {0};
  for (sheet_cursor cursor = sheet_open(m->written, &m->rules); !down.broken && sheet_next_row(&cursor);) {
    span found;
    bool more = sheet_next_symbol(&cursor, &found);
    if (more)
      numbering_add(&down, found);
    for (; more && cursor.rows == 1; more = sheet_next_symbol(&cursor, &found))
      numbering_add(&across, found);
  }
  return numbering_is_labels(&across, m) || numbering_is_labels(&down, m);
}

static const char *doubt_of_edges(const sheet_meaning *m) {
  if (has_labels(m))
    return "The first row or column counts up, and was read as cells: remove it if it only numbers the "
           "others.";
  sheet_cursor cursor = sheet_open(m->written, &m->rules);
  sheet_next_row(&cursor);
  sheet_cursor first = cursor, last = cursor;
  while (sheet_next_row(&cursor))
    last = cursor;
  if (seems_a_title(m, first) || seems_a_title(m, last))
    return "The first or last line was read as cells: remove it if it is a title or a comment.";
  if (begins_with_punctuation(m, first) && begins_with_punctuation(m, last))
    return "The rows begin with a quote, a bracket or a bar, which was read as a cell: remove it if it is "
           "not.";
  return NULL;
}

static const char *doubt_of_marks(const sheet_meaning *m, const maze *grid) {
  if (!m->letters.other)
    return NULL;
  if (m->letters.other == CELL_FLOOR && grid_find(grid, CELL_WALL, 0) < 0 && has_two_unnamed_marks(m))
    return "No cell is a wall, so all that the legend does not name was read as floor.";
  const char *doubt = m->written->header_rows ? NULL : doubt_of_edges(m);
  if (doubt || !has_forgotten_letter(m))
    return doubt;
  return m->letters.other == CELL_FLOOR
             ? "Letters that the legend does not name were read as floor. Name any keys or walls among them."
             : "Letters that the legend does not name were read as walls. Name any keys or floor among them.";
}

/* Nothing else gives away a second maze when the start is given by its place. An empty line after every row
 * is only how the file was saved. */
static bool may_be_two_mazes(const sheet_meaning *m) {
  size_t rows = 0, gaps = 0;
  bool after_gap = false;
  for (span rest = m->written->text; m->letters.start.given && rest.size;) {
    bool empty = !symbol_trim(span_take_line(&rest)).size;
    gaps += rows && after_gap && !empty;
    rows += !empty;
    after_gap = empty;
  }
  return gaps && gaps + 1 < rows && rows == m->size.rows;
}

/* Written "# # #", they show that the spaces are only gaps. */
static bool has_three_walls_in_a_row(const maze *grid) {
  for (int32_t cell = 0; (cell = grid_find(grid, CELL_WALL, cell)) >= 0; cell++)
    if (cell % grid->columns + 2 < grid->columns && grid->cells[cell + 1] == CELL_WALL &&
        grid->cells[cell + 2] == CELL_WALL)
      return true;
  return false;
}

/* A margin of spaces matters if it moves a cell that was given by its place, or joins two gaps in the maze's
 * outer wall. */
static bool margin_matters(const sheet_meaning *m, const maze *grid) {
  const sheet_size *size = &m->size;
  bool top = size->top > 0, bottom = size->bottom < size->rows;
  bool left = size->left > 0, right = size->right < size->widest;
  const named_cell ends[] = {m->letters.start, m->letters.end};
  for (const named_cell *end = ends; end < ends + 2; end++)
    if (end->given && ((end->row < 0 ? bottom : top) || (end->column < 0 ? right : left)))
      return true;
  if (!(top || bottom || left || right) || meaning_of(m, span_of(" ")) != CELL_FLOOR)
    return false;
  int gaps = 0;
  for (size_t row = size->top; row < size->bottom; row++)
    for (size_t column = size->left; column < size->right; column++) {
      bool on_margin = (top && row == size->top) || (bottom && row + 1 == size->bottom) ||
                       (left && column == size->left) || (right && column + 1 == size->right);
      gaps += on_margin && grid->cells[row * (size_t)grid->columns + column] != CELL_WALL;
    }
  return gaps > 1;
}

static const char *doubt_of_spaces(const sheet_meaning *m, const maze *grid) {
  const sheet_size *size = &m->size;
  if (legend_mentions(&m->options->legend, " "))
    return NULL;
  if (size->narrowest < (size_t)grid->columns && !size->spaces)
    return "Some rows are short, and were filled out with spaces.";
  if (m->written->header_rows)
    return NULL;
  if (m->rules.skips_uneven_indent)
    return "Some rows are indented more than others, which was skipped. If the spaces are floor, give wall.";
  if (m->rules.split == SPLIT_SPACED && size->spaces && !has_three_walls_in_a_row(grid))
    return "Every other column is blank, and was read as a gap between cells. If those are cells, name the "
           "space in floor or wall.";
  if (!m->written->rows && (size->top + size->marked_rows < size->bottom || margin_matters(m, grid)))
    return "A row, or the first or last column, is nothing but spaces. They were read as cells: remove them "
           "if they are not.";
  return NULL;
}

const char *doubts_find(const sheet_meaning *m, const maze *grid) {
  if (!m->written->header_rows && may_be_two_mazes(m))
    return "An empty line between two rows was skipped. If it parts two mazes, give each a header.";
  const char *doubt = doubt_of_marks(m, grid);
  return doubt ? doubt : doubt_of_spaces(m, grid);
}
