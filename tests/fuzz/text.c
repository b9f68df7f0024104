/* Fuzzes the judge-text reader. What it accepts must read the same once it is written out cleanly. */
#include "core/text/decode.h"
#include "tests/fuzz/fuzz.h"

static void check_error(const text_error *error) {
  REQUIRE(error->fault.code && error->detail[0]);
  for (span rest = span_of(error->detail); rest.size;) {
    size_t size = utf8_character_size(rest.bytes, rest.size);
    REQUIRE(size > 0);
    rest = (span){rest.bytes + size, rest.size - size};
  }
}

static void check_round_trip(const text_case *read) {
  const maze *grid = read->grid;
  size_t rows = (size_t)grid->rows, columns = (size_t)grid->columns;
  enum { HEADER_SIZE = 48 };
  char *clean = malloc(HEADER_SIZE + rows * (columns + 1));
  REQUIRE(clean);
  size_t size = (size_t)snprintf(clean, HEADER_SIZE, "%zu %zu", rows, columns);
  if (grid->kind == MAZE_EXACT_TIME)
    size += (size_t)snprintf(clean + size, HEADER_SIZE - size, " %d", read->time);
  for (size_t row = 0; row < rows; row++, size += columns) {
    clean[size++] = '\n';
    for (size_t column = 0; column < columns; column++)
      clean[size + column] = cell_character(grid->cells[row * columns + column]);
  }
  text_cases again;
  text_error error;
  REQUIRE(text_read(clean, size, NULL, &again, &error) == MAZE_OK && again.count == 1);
  const maze *same = again.cases[0].grid;
  REQUIRE(again.cases[0].time == read->time && same->kind == grid->kind && same->start == grid->start);
  REQUIRE(same->columns == grid->columns && same->rows == grid->rows);
  REQUIRE(memcmp(same->cells, grid->cells, rows * columns) == 0);
  text_cases_free(&again);
  free(clean);
}

static void read_with(const decoded_text *text, text_options options) {
  options.max_cells = 1 << 16;
  text_cases list;
  text_error error;
  maze_status status = text_read(text->bytes, text->size, &options, &list, &error);
  if (status != MAZE_OK) {
    REQUIRE(status == MAZE_BAD_INPUT);
    check_error(&error);
    return;
  }
  for (size_t i = 0; i < list.count; i++)
    check_round_trip(&list.cases[i]);
  text_cases_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  decoded_text text;
  text_error error;
  if (text_decode((const char *)data, size, &text, &error) != MAZE_OK) {
    check_error(&error);
    return 0;
  }
  read_with(&text, (text_options){0});
  read_with(&text, (text_options){.has_time = true, .time = 5, .max_cases = 3});
  free(text.storage);
  return 0;
}
