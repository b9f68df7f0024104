/* A bare grid: rows with no header, in characters or in values. */
#include "core/text/plain.h"
#include "core/text/rows.h"

static format_claim claims_grid(const reader *r) {
  (void)r;
  return CLAIM_MAYBE;
}

/* Excel's first line "sep=;" says what the field does. */
static void take_separator_line(reader *r, span *text) {
  span rest = skip_space(*text), line = span_take_line(&rest);
  size_t size = strlen("sep=");
  if (line.size < size || !span_is(span_take(&line, size), "sep="))
    return;
  *text = rest;
  if (line.size && !r->legend.has_separator) {
    r->legend.has_separator = true;
    r->legend.separator = symbol_of(take_character(&line));
  }
}

static span without_empty_ends(span text) {
  while (text.size && span_at_line_end(text))
    span_take(&text, 1);
  while (text.size && (span_last(text) == '\n' || span_last(text) == '\r'))
    text.size--;
  return text;
}

/* A text of one line is more likely a file that lost its line breaks than a maze of one row. */
static maze_status refuse_one_line(reader *r, span line) {
  static const char advice[] = "Begin each case on a new line with \"rows columns [time]\".";
  span rest = line;
  for (span next = rest; next.size && legend_knows(&r->legend, take_character(&next));)
    rest = next;
  if (!line.size)
    return reader_refuse(r, line.bytes, READ_NO_CASES, "The text is empty. %s", advice);
  if (!rest.size || r->legend.has_symbols)
    return reader_refuse(
        r, line.bytes, READ_ONE_LINE_GRID,
        "A grid with no header needs two lines or more. If it really is one row, give it a header.");
  char name[UTF8_NAME_SIZE];
  utf8_name(rest.bytes, span_end(rest), name);
  return reader_refuse(r, rest.bytes, READ_NO_CASES,
                       "The text has no header, and no line of only cells: here is %s. %s", name, advice);
}

static bool has_two_rows(const reader *r, span text) {
  bool spaces_count = r->legend.rest || r->legend.mentions[' '];
  if (!spaces_count)
    text = skip_space(text);
  span_take_line(&text);
  return (spaces_count ? text : skip_space(text)).size > 0;
}

static maze_status read_grid(reader *r) {
  written_grid written = {.source = r->source};
  span *text = &written.source.text;
  if (!r->source.rows) {
    take_separator_line(r, text);
    *text = without_empty_ends(*text);
    if (!r->one_grid && !has_two_rows(r, *text))
      return refuse_one_line(r, skip_space(r->source.text));
  }
  maze *grid = r->one_grid ? NULL : plain_read_grid(r); /* one grid has been tried so already */
  maze_status status = grid ? MAZE_OK : rows_read(r, &written, &grid);
  return status == MAZE_OK ? reader_keep_bare(r, grid) : status;
}

const text_format grid_format = {claims_grid, read_grid};
