#include "core/text/sheet.h"

#include <assert.h>

void sheet_open(const reader *r, sheet *s) {
  *s = (sheet){.symbols = r->legend.symbols};
}

void sheet_close(const reader *r, sheet *s) {
  reader_free(r, s->grid);
  s->grid = NULL;
}

/* A word such as "[0", "0 1 0" or "S.#" is a piece of a program's output or of a drawing, and not one cell.
 */
static bool is_fragment(span value) {
  bool punctuated = false, drawn = false, mixed = false;
  for (const char *at = value.bytes; at < span_end(value); at++) {
    punctuated |= strchr(" \t,;'\"`()[]{}<>=", *at) != NULL;
    drawn |= *at == '.' || (*at == '#' && at > value.bytes);
    mixed |= *at != *value.bytes;
  }
  return (punctuated || drawn) && mixed && is_word(value);
}

symbol_id sheet_add_symbol(const reader *r, sheet *s, span written) {
  symbol name = symbol_of(written);
  symbol_id id = symbol_find(&s->symbols, &name);
  bool is_control = id < ' ' || id == SYMBOL_SURPLUS;
  if (!id || (is_control && !r->legend.mentions[id]) || memchr(written.bytes, '\0', written.size)) {
    if (!name.text[0] || !utf8_is_printable(written.bytes, written.size) || is_fragment(written))
      return SYMBOL_NONE;
    id = symbol_add(&s->symbols, &name);
  }
  s->has_words = s->has_words || is_word(written);
  return id;
}

static const char *advice_for(span written) {
  int32_t code = utf8_read(written.bytes, span_end(written)).code;
  if (is_word(written))
    return " Remove any title, brackets or code, use one kind of separator, and write decimals with a point.";
  if (code == UTF8_INVALID)
    return " Save the text as UTF-8.";
  if (code == '\n' || code == '\r')
    return " Give each row as a string of its own.";
  return code == '\t' ? " Write spaces in its place." : "";
}

maze_status sheet_refuse_symbol(reader *r, span written, int32_t row, int32_t column) {
  char name[UTF8_NAME_SIZE];
  utf8_name_text(written.bytes, written.size, name);
  return grid_refuse(r->fault, READ_BAD_CHARACTER, row, column,
                     "The cell at [%d,%d] is %s, which is no symbol.%s", row, column, name,
                     advice_for(written));
}

void sheet_count(sheet *s) {
  memset(s->counts, 0, sizeof s->counts);
  const char *end = s->grid->cells + s->grid->rows * s->grid->columns;
  symbol_id *next = s->occurring;
  for (const char *cell = s->grid->cells; cell < end; cell++)
    if (s->counts[(symbol_id)*cell]++ == 0)
      *next++ = (symbol_id)*cell;
  *next = SYMBOL_NONE;
}

walk_cell sheet_first(const sheet *s, symbol_id id) {
  int32_t cell = grid_find(s->grid, (char)id, 0);
  assert(cell >= 0);
  walk_cell place = {cell / s->grid->columns, cell % s->grid->columns};
  return s->rooms ? room_beside(place) : place;
}

walk_cell sheet_written_place(const sheet *s, walk_cell seen) {
  if (s->rooms)
    seen = (walk_cell){2 * seen.row + 1, 2 * seen.column + 1};
  return (walk_cell){s->origin.row + seen.row, s->origin.column + seen.column};
}

sheet_box sheet_bounds(const sheet *s, const bool set[SYMBOL_IDS]) {
  int32_t top = -1, bottom = -1, left = s->grid->columns, right = 0;
  for (int32_t row = 0; row < s->grid->rows; row++) {
    int32_t first = 0, last = s->grid->columns - 1;
    while (first <= last && !set[sheet_at(s, row, first)])
      first++;
    if (first > last)
      continue;
    while (!set[sheet_at(s, row, last)])
      last--;
    top = top < 0 ? row : top;
    bottom = row;
    left = first < left ? first : left;
    right = last > right ? last : right;
  }
  return top < 0 ? (sheet_box){0} : (sheet_box){top, left, bottom - top + 1, right - left + 1};
}

void sheet_crop(const reader *r, sheet *s, sheet_box box) {
  maze *grid = s->grid;
  if (box.rows == grid->rows && box.columns == grid->columns)
    return;
  for (int32_t row = 0; row < box.rows; row++)
    memmove(&grid->cells[row * box.columns], &grid->cells[(box.top + row) * grid->columns + box.left],
            (size_t)box.columns);
  reader_reserve(r, box.rows * box.columns - grid->rows * grid->columns);
  grid->rows = box.rows;
  grid->columns = box.columns;
  s->origin = (walk_cell){s->origin.row + box.top, s->origin.column + box.left};
  sheet_count(s);
}
