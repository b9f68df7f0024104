#include "core/text/sheet_reader.h"

#include "core/kinds.h"
#include "core/text/doubts.h"

static const char *likely_cause(bool default_letters, span found) {
  int32_t code = found.size ? utf8_read(found.bytes, span_end(found)).code : ' ';
  if (code == UTF8_INVALID)
    return " Save the text as UTF-8.";
  if (code == '\n' || code == '\r')
    return " Give each row as a string of its own.";
  if (code == '\\')
    return " If it stands for a line break, use a real one.";
  if (code >= 0xFF01 && code <= 0xFF5E)
    return " It is a full-width form: type the ASCII one.";
  if (code == '\t')
    return " Write spaces in its place.";
  if (code == '`')
    return " Remove the Markdown fence.";
  if (symbol_is_fragment(found))
    return " Remove any title, brackets or code, use one kind of separator, and write decimals with a point.";
  if (symbol_is_word(found))
    return " Name it in the legend, or remove it if it is a title.";
  if (code == ' ')
    return " Write floor as '.', or give wall alone, which makes all else floor.";
  if (symbol_is_number(found))
    return " Say in wall or floor which numbers are which.";
  char untimed = kind_of(kind_implied(false))->letters[(uint8_t)*found.bytes];
  if (default_letters && (untimed == CELL_TREASURE || cell_is_key(untimed)))
    return " For a keys-doors maze, mark a G and leave out time.";
  return "";
}

maze_status sheet_refuse_symbol(maze_kind kind, bool default_letters, span found, int32_t row, int32_t column,
                                grid_error *error) {
  char name[UTF8_NAME_SIZE] = "empty";
  if (found.size)
    utf8_name_text(found.bytes, found.size, name);
  return grid_refuse(error, "bad-character", row, column, "The cell at [%d,%d] is %s, but %s.%s", row, column,
                     name, default_letters ? kind_of(kind)->letters_prose : "the legend does not name it",
                     likely_cause(default_letters, found));
}

maze_status sheet_refuse_length(const maze *grid, int32_t row, size_t cells, grid_error *error) {
  bool is_short = cells < (size_t)grid->columns;
  const char *hint = row == 0 && cells == (size_t)grid->rows
                         ? " A header gives the rows first, then the columns."
                     : is_short ? " A row cannot go on in the next line."
                                : " Put each row on a line of its own.";
  return grid_refuse(error, is_short ? "short-row" : "long-row", row, -1,
                     "The row has %zu cell%s, but the header says %d.%s", cells, sentence_plural(cells),
                     grid->columns, hint);
}

/* A matrix has no empty values to lose at the end of a row, unless it has others. */
static bool fills_short_rows(const sheet_meaning *m) {
  bool matrix = m->rules.numeric || (m->written->by_cells && m->size.values);
  return m->rules.space_is_cell && (!matrix || m->size.spaces > 0);
}

static bool is_at(named_cell named, const maze *grid, int32_t row, int32_t column) {
  return named.given && (named.row == row || named.row == row - grid->rows) &&
         (named.column == column || named.column == column - grid->columns);
}

/* Where the start or the end is given as a cell, it may bear any character or number. */
static bool marks_an_end(const sheet_meaning *m, const maze *grid, span found, int32_t row, int32_t column) {
  return (is_at(m->letters.start, grid, row, column) || is_at(m->letters.end, grid, row, column)) &&
         !symbol_is_word(found) && utf8_is_printable(found.bytes, found.size);
}

static maze_status fill_row(sheet_meaning *m, sheet_cursor *cursor, maze *grid, grid_error *error) {
  int32_t row = (int32_t)cursor->rows - 1;
  size_t columns = (size_t)grid->columns, width = 0, marked = 0;
  char *cells = &grid->cells[(size_t)row * columns];
  bool spelled[2] = {false, false};
  bool spells = legend_has_symbols(&m->options->legend) || m->written->moving_ai;
  for (span found; sheet_next_symbol(cursor, &found); width++) {
    char cell = meaning_of(m, found);
    bool is_empty = cursor->split == SPLIT_VALUES && *found.bytes == ' ';
    if (!cell && !marks_an_end(m, grid, found, row, (int32_t)width))
      return sheet_refuse_symbol(m->kind, !spells, is_empty ? span_of("") : found, row, (int32_t)width,
                                 error);
    if (spells && (cell == CELL_FLOOR || cell == CELL_WALL) && !spelled[cell == CELL_WALL]) {
      spelled[cell == CELL_WALL] = true;
      symbol name = symbol_of(found);
      spelling_add(&m->letters.spelling, cell, &name);
    }
    if (width < columns)
      cells[width] = (char)(cell ? cell : CELL_FLOOR);
    marked = *found.bytes == ' ' ? marked : width + 1;
  }
  if (marked <= columns && fills_short_rows(m)) {
    if (width < columns)
      memset(cells + width, meaning_of(m, span_of(" ")), columns - width);
    return MAZE_OK;
  }
  if (width == columns)
    return MAZE_OK;
  if (m->written->header_rows)
    return sheet_refuse_length(grid, row, width, error);
  return grid_refuse(error, "unequal-rows", row, -1,
                     "Row %d has %zu cell%s, but row 0 has %zu: all rows must be equally long.%s", row, width,
                     sentence_plural(width), columns,
                     row == 1 && width == m->size.widest && m->size.rows > 2
                         ? " If row 0 is a title or a size, remove it."
                         : "");
}

static maze_status allocate(const sheet_meaning *m, maze **out, grid_error *error) {
  size_t rows = (size_t)m->written->header_rows, columns = (size_t)m->written->header_columns;
  if (!rows) {
    rows = m->size.rows;
    columns = fills_short_rows(m) ? m->size.widest : m->size.first_width;
  }
  if (rows && !columns)
    return grid_refuse(error, "empty-grid", 0, -1, "Row 0 has no cells: remove it or fill it in.");
  return options_alloc(m->options, m->kind, rows, columns, out, error);
}

static maze_status fill(sheet_meaning *m, maze **grid, grid_error *error) {
  maze_status status = MAZE_OK;
  sheet_cursor cursor = sheet_open(m->written, &m->rules);
  while (status == MAZE_OK && cursor.rows < (size_t)(*grid)->rows && sheet_next_row(&cursor))
    status = fill_row(m, &cursor, *grid, error);
  if (status == MAZE_OK && m->size.rows != (size_t)(*grid)->rows)
    return grid_refuse(error, m->size.rows < (size_t)(*grid)->rows ? "missing-rows" : "extra-rows",
                       (int32_t)cursor.rows, -1, "The header says %d row%s, but the grid has %zu.",
                       (*grid)->rows, sentence_plural((size_t)(*grid)->rows), m->size.rows);
  if (status != MAZE_OK)
    return status;
  (*grid)->doubt = doubts_find(m, *grid);
  return alphabet_finish(&m->letters, grid, error);
}

/* The cell at fault, the first surplus one of the row at fault or else its end, or the grid's beginning. */
static const char *place_of(const sheet_meaning *m, const maze *grid, const grid_error *error) {
  sheet_cursor cursor = sheet_open(m->written, &m->rules);
  int32_t row = error->row < 0 ? 0 : error->row;
  int32_t column = error->column >= 0                            ? error->column
                   : error->row >= 0 && grid && row < grid->rows ? grid->columns
                                                                 : 0;
  for (int32_t i = 0; i <= row; i++)
    if (!sheet_next_row(&cursor))
      return span_end(m->written->text);
  for (span found; column >= 0 && sheet_next_symbol(&cursor, &found);)
    column--;
  return cursor.place;
}

/* NULL bytes after the last. `rest` is what is left of a text. */
static span plain_row(const sheet *written, size_t index, span *rest) {
  if (written->rows)
    return index < written->count ? written->rows[index].text : (span){NULL, 0};
  return rest->size ? span_take_line(rest) : (span){NULL, 0};
}

/* The fast way, for rows of nothing but default letters. It leaves every refusal to the other. */
static bool read_plain_rows(const sheet *written, const text_options *options, maze **out) {
  size_t rows = 0, columns = 0;
  bool has_g = false;
  for (span rest = written->text, row; (row = plain_row(written, rows, &rest)).bytes; columns = row.size) {
    if (rows++ && row.size != columns)
      return false;
    has_g |= options->time_optional && (memchr(row.bytes, 'G', row.size) || memchr(row.bytes, 'g', row.size));
  }
  maze_kind kind = options_kind(options, has_g);
  bool good = options_alloc(options, kind, rows, columns, out, NULL) == MAZE_OK;
  const char *letters = kind_of(kind)->letters;
  span rest = written->text;
  for (size_t row = 0; good && row < rows; row++) {
    const char *bytes = plain_row(written, row, &rest).bytes;
    char *cells = &(*out)->cells[row * columns];
    for (size_t column = 0; column < columns; column++)
      good &= (cells[column] = letters[(uint8_t)bytes[column]]) != 0;
  }
  if (good && grid_finish(*out, NULL) == MAZE_OK)
    return true;
  maze_free(*out);
  *out = NULL;
  return false;
}

static maze_status read_any_form(const sheet *written, const text_options *options, maze **out,
                                 grid_error *error) {
  sheet_meaning m;
  maze_status status = meaning_find(&m, written, options, error);
  if (status == MAZE_OK)
    status = allocate(&m, out, error);
  if (*out)
    status = fill(&m, out, error);
  if (status == MAZE_BAD_INPUT && !written->rows)
    error->at = place_of(&m, *out, error);
  if (status != MAZE_OK) {
    maze_free(*out);
    *out = NULL;
  }
  return status;
}

maze_status sheet_read(const sheet *written, const text_options *options, maze **out, grid_error *error) {
  const maze_legend *legend = &options->legend;
  *out = NULL;
  bool plain = !written->header_rows && !legend_has_symbols(legend) && !legend_has_keys(legend);
  return plain && read_plain_rows(written, options, out) ? MAZE_OK
                                                         : read_any_form(written, options, out, error);
}
