/* A map of the Moving AI benchmarks: four lines that give its type and size, and its rows. */
#include "core/text/rows.h"

#include <stdlib.h>

static const char letters[SYMBOL_IDS] = {
    ['.'] = CELL_FLOOR, ['G'] = CELL_FLOOR, ['S'] = CELL_FLOOR, ['@'] = CELL_WALL,
    ['O'] = CELL_WALL,  ['T'] = CELL_WALL,  ['W'] = CELL_WALL};

/* Takes a line that begins with `word`, and gives what follows the word; else NULL bytes. */
static span take_keyword_line(span *text, const char *word) {
  span rest = skip_space(*text);
  if (rest.size < strlen(word) || !span_is(span_take(&rest, strlen(word)), word))
    return (span){NULL, 0};
  *text = rest;
  return trim(span_take_line(text));
}

static bool take_side(span *text, const char *word, int32_t *side) {
  span number = take_keyword_line(text, word);
  char *end;
  symbol digits = symbol_of(number);
  long value = strtol(digits.text, &end, 10);
  if (!*end && value > 0 && value <= INT32_MAX)
    *side = (int32_t)value;
  return number.bytes;
}

/* Above a judge's header, the same words are a title. */
static format_claim claims_map(const reader *r) {
  span text = r->source.text, type = take_keyword_line(&text, "type");
  bool is_map = (span_is(type, "octile") || span_is(type, "tile")) && !span_at_digit(skip_space(text));
  return is_map ? CLAIM_SURE : CLAIM_NONE;
}

static maze_status read_map(reader *r) {
  written_grid written = {.source = r->source, .letters = letters};
  span *text = &written.source.text;
  take_keyword_line(text, "type");
  while (take_side(text, "height", &written.rows) || take_side(text, "width", &written.columns))
    continue;
  if (!written.rows || !written.columns || !take_keyword_line(text, "map").bytes) {
    return reader_refuse(
        r, text->bytes, READ_BAD_HEADER,
        "A Moving AI map goes on with the lines \"height ROWS\", \"width COLUMNS\" and \"map\".");
  }
  maze *grid;
  maze_status status = rows_read(r, &written, &grid);
  return status == MAZE_OK ? reader_keep_bare(r, grid) : status;
}

const text_format moving_ai_format = {claims_map, read_map};
