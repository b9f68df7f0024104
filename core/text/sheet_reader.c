/* A sheet is walked twice: to measure it and learn its notation, and then to fill in the cells. */
#include "core/text/sheet_reader.h"

#include "core/kinds.h"
#include "core/sentence.h"

typedef struct {
  size_t rows, first_width, widest, narrowest;
  size_t symbols, words, spaces;
  bool values, has_g;
} sheet_size;

typedef struct {
  const sheet *written;
  const text_options *options;
  layout rules;
  sheet_size size;
  maze_kind kind;
  alphabet letters;
} sheet_reader;

static sheet_size measure(const sheet *written, const layout *rules) {
  sheet_size size = {.narrowest = SIZE_MAX};
  for (sheet_cursor cursor = sheet_open(written, rules); sheet_next_row(&cursor);) {
    size_t width = 0;
    for (span found; sheet_next_symbol(&cursor, &found); width++) {
      size.words += found.size > 1 && symbol_is_word(found);
      size.spaces += *found.bytes == ' ';
      size.has_g |= found.size == 1 && ascii_lower(*found.bytes) == 'g';
    }
    size.first_width = size.rows++ ? size.first_width : width;
    size.widest = width > size.widest ? width : size.widest;
    size.narrowest = width < size.narrowest ? width : size.narrowest;
    size.symbols += width;
    size.values |= cursor.split >= SPLIT_NUMBERS;
  }
  return size;
}

static maze_status prepare(sheet_reader *r, grid_error *error) {
  r->size = measure(r->written, &r->rules);
  r->kind = options_kind(r->options, r->size.has_g);
  notation written = r->written->moving_ai ? NOTATION_MOVING_AI
                     : r->size.words       ? NOTATION_WORDS
                     : r->size.values      ? NOTATION_VALUES
                                           : NOTATION_CHARACTERS;
  return alphabet_make(&r->letters, &r->options->legend, r->kind, written, error);
}

static const char *likely_cause(maze_kind kind, bool default_letters, span found) {
  int32_t code = found.size ? utf8_read(found.bytes, span_end(found)).code : ' ';
  if (code == UTF8_INVALID)
    return " Save the text as UTF-8.";
  if (code == '\n' || code == '\r')
    return " Give each row as a string of its own.";
  if (code == '\\')
    return " If it stands for a line break, use a real one.";
  if (code >= 0xFF01 && code <= 0xFF5E)
    return " It is a full-width form: type the ASCII one.";
  if (symbol_is_word(found))
    return " If commas, semicolons or tabs are not meant to part values, name them in the legend.";
  if (code == ' ')
    return " Write floor as '.', or give wall alone, which makes all else floor.";
  if (symbol_is_number(found))
    return " Say in wall or floor which numbers are which.";
  if (kind_of(kind)->timed && default_letters && kind_of(kind_implied(false))->letters[(uint8_t)*found.bytes])
    return " For a keys-doors maze, leave out time.";
  return "";
}

maze_status sheet_refuse_symbol(maze_kind kind, bool default_letters, span found, int32_t row, int32_t column,
                                grid_error *error) {
  char name[UTF8_NAME_SIZE] = "empty";
  if (found.size)
    utf8_name_text(found.bytes, found.size, name);
  return grid_refuse(error, "bad-character", row, column, "The cell at [%d,%d] is %s, but %s.%s", row, column,
                     name, default_letters ? kind_of(kind)->letters_prose : "the legend does not name it",
                     likely_cause(kind, default_letters, found));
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
static bool fills_short_rows(const sheet_reader *r) {
  bool matrix = r->rules.numeric || (r->written->by_cells && r->size.values);
  return r->rules.space_is_cell && (!matrix || r->size.spaces > 0);
}

static bool is_at(named_cell named, const maze *grid, int32_t row, int32_t column) {
  return named.given && (named.row == row || named.row == row - grid->rows) &&
         (named.column == column || named.column == column - grid->columns);
}

/* A control character is never a cell, and a word among characters or numbers is more likely a title. */
static char cell_of(const sheet_reader *r, span found) {
  const alphabet *a = &r->letters;
  char cell = found.size == 1 ? a->letters[(uint8_t)*found.bytes] : alphabet_cell(a, found);
  if (cell || !utf8_is_printable(found.bytes, found.size))
    return cell;
  return (char)(2 * r->size.words <= r->size.symbols && symbol_is_word(found) ? 0 : a->other);
}

static maze_status fill_row(sheet_reader *r, sheet_cursor *cursor, maze *grid, grid_error *error) {
  int32_t row = (int32_t)cursor->rows - 1;
  size_t columns = (size_t)grid->columns, width = 0, marked = 0;
  char *cells = &grid->cells[(size_t)row * columns];
  bool spelled[2] = {false, false};
  bool spells = legend_has_symbols(&r->options->legend) || r->written->moving_ai;
  for (span found; sheet_next_symbol(cursor, &found); width++) {
    char cell = cell_of(r, found);
    bool is_empty = cursor->split == SPLIT_VALUES && *found.bytes == ' ';
    if (!cell && !is_at(r->letters.start, grid, row, (int32_t)width) &&
        !is_at(r->letters.end, grid, row, (int32_t)width))
      return sheet_refuse_symbol(r->kind, !spells, is_empty ? span_of("") : found, row, (int32_t)width,
                                 error);
    if (spells && (cell == CELL_FLOOR || cell == CELL_WALL) && !spelled[cell == CELL_WALL]) {
      spelled[cell == CELL_WALL] = true;
      symbol name = symbol_of(found);
      spelling_add(&r->letters.spelling, cell, &name);
    }
    if (width < columns)
      cells[width] = (char)(cell ? cell : CELL_FLOOR);
    marked = *found.bytes == ' ' ? marked : width + 1;
  }
  if (marked <= columns && fills_short_rows(r)) {
    if (width < columns)
      memset(cells + width, cell_of(r, span_of(" ")), columns - width);
    grid->filled_out |= width < columns && !r->size.spaces && !legend_mentions(&r->options->legend, " ");
    return MAZE_OK;
  }
  if (width == columns)
    return MAZE_OK;
  if (r->written->header_rows)
    return sheet_refuse_length(grid, row, width, error);
  return grid_refuse(error, "unequal-rows", row, -1,
                     "Row %d has %zu cell%s, but row 0 has %zu: all rows must be equally long.", row, width,
                     sentence_plural(width), columns);
}

static maze_status allocate(const sheet_reader *r, maze **out, grid_error *error) {
  size_t rows = (size_t)r->written->header_rows, columns = (size_t)r->written->header_columns;
  if (!rows) {
    rows = r->size.rows;
    columns = fills_short_rows(r) ? r->size.widest : r->size.first_width;
  }
  if (rows && !columns)
    return grid_refuse(error, "empty-grid", 0, -1, "Row 0 has no cells: remove it or fill it in.");
  return options_alloc(r->options, r->kind, rows, columns, out, error);
}

static maze_status fill(sheet_reader *r, maze **grid, grid_error *error) {
  maze_status status = MAZE_OK;
  sheet_cursor cursor = sheet_open(r->written, &r->rules);
  while (status == MAZE_OK && cursor.rows < (size_t)(*grid)->rows && sheet_next_row(&cursor))
    status = fill_row(r, &cursor, *grid, error);
  if (status == MAZE_OK && r->size.rows != (size_t)(*grid)->rows)
    return grid_refuse(error, r->size.rows < (size_t)(*grid)->rows ? "missing-rows" : "extra-rows",
                       (int32_t)cursor.rows, -1, "The header says %d row%s, but the grid has %zu.",
                       (*grid)->rows, sentence_plural((size_t)(*grid)->rows), r->size.rows);
  return status == MAZE_OK ? alphabet_finish(&r->letters, grid, error) : status;
}

/* The cell at fault, the first surplus one of the row at fault or else its end, or the grid's beginning. */
static const char *place_of(const sheet_reader *r, const maze *grid, const grid_error *error) {
  sheet_cursor cursor = sheet_open(r->written, &r->rules);
  int32_t row = error->row < 0 ? 0 : error->row;
  int32_t column = error->column >= 0                            ? error->column
                   : error->row >= 0 && grid && row < grid->rows ? grid->columns
                                                                 : 0;
  for (int32_t i = 0; i <= row; i++)
    if (!sheet_next_row(&cursor))
      return span_end(r->written->text);
  for (span found; column >= 0 && sheet_next_symbol(&cursor, &found);)
    column--;
  return cursor.place;
}

/* The fast way, for rows of nothing but default letters. It leaves every refusal to the other. */
static bool read_plain_rows(const sheet *written, const text_options *options, maze **out) {
  bool has_g = false;
  for (size_t row = 0; options->time_optional && row < written->count; row++) {
    span text = written->rows[row].text;
    has_g |= memchr(text.bytes, 'G', text.size) || memchr(text.bytes, 'g', text.size);
  }
  maze_kind kind = options_kind(options, has_g);
  size_t columns = written->rows[0].text.size;
  for (size_t row = 0; row < written->count; row++)
    if (written->rows[row].text.size != columns)
      return false;
  bool good = options_alloc(options, kind, written->count, columns, out, NULL) == MAZE_OK;
  const char *letters = kind_of(kind)->letters;
  for (size_t row = 0; good && row < written->count; row++) {
    const char *bytes = written->rows[row].text.bytes;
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
  sheet_reader r = {.written = written, .options = options, .rules = layout_of(written, &options->legend)};
  maze_status status = prepare(&r, error);
  if (status == MAZE_OK)
    status = allocate(&r, out, error);
  if (status == MAZE_OK)
    status = fill(&r, out, error);
  if (status == MAZE_BAD_INPUT && !written->rows)
    error->at = place_of(&r, *out, error);
  if (status != MAZE_OK) {
    maze_free(*out);
    *out = NULL;
  }
  return status;
}

maze_status sheet_read(const sheet *written, const text_options *options, maze **out, grid_error *error) {
  const maze_legend *legend = &options->legend;
  *out = NULL;
  bool plain = written->count && !legend_has_symbols(legend) && !legend_has_keys(legend);
  return plain && read_plain_rows(written, options, out) ? MAZE_OK
                                                         : read_any_form(written, options, out, error);
}

static void count_symbol(const sheet_reader *r, span found, int32_t row, int32_t column,
                         sheet_census *census) {
  symbol name = symbol_of(found);
  census_entry *entry = census->symbols, *end = entry + census->count;
  while (entry < end && memcmp(&entry->name, &name, sizeof name) != 0)
    entry++;
  if (!name.text[0] || entry == census->symbols + CENSUS_MOST_SYMBOLS)
    return;
  if (entry == end)
    census->symbols[census->count++] =
        (census_entry){.name = name, .cell = cell_of(r, found), .first = {row, column}};
  entry->count++;
  entry->last[0] = row;
  entry->last[1] = column;
}

bool sheet_take_census(const sheet *written, const text_options *options, sheet_census *census) {
  sheet_reader r = {.written = written, .options = options, .rules = layout_of(written, &options->legend)};
  grid_error error;
  if (prepare(&r, &error) != MAZE_OK)
    return false;
  /* Blanks that leave rows of unequal length are not layout. */
  if (r.rules.split == SPLIT_LOOSE && !r.rules.numeric && r.size.narrowest != r.size.widest)
    r.rules.split = SPLIT_AS_TYPED;
  *census = (sheet_census){.kind = r.kind, .moving_ai = written->moving_ai, .values = r.size.values};
  for (sheet_cursor cursor = sheet_open(written, &r.rules); sheet_next_row(&cursor);) {
    int32_t column = 0;
    for (span found; sheet_next_symbol(&cursor, &found); census->cells++)
      count_symbol(&r, found, (int32_t)cursor.rows - 1, column++, census);
  }
  census->skipped_blanks = r.rules.split == SPLIT_LOOSE && !r.rules.numeric &&
                           memchr(written->text.bytes, ' ', written->text.size);
  return true;
}
