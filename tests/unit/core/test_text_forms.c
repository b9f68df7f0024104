/* The judge-text reader on random mazes in random mixtures of forms: each must read as it was written, and a
 * slip in a row or a header must be refused. */
#include "core/grid.h"
#include "core/random.h"
#include "core/text/text.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_SIDE = 6, MOST_CASES = 3 };

typedef struct {
  int32_t rows, columns, time;
  char cells[LONGEST_SIDE * LONGEST_SIDE];
} sample;

typedef struct {
  const char *line_end, *indent, *trailer, *between_cells;
  bool ellipses, terminator;
} form;

typedef enum { NO_SLIP, SWAPPED_HEADER, LOST_CELL, EXTRA_CELL, EARLY_BREAK, SLIP_COUNT } slip;

static const char *pick(rng *r, const char *const *choices, size_t count) {
  return choices[rng_below(r, (int32_t)count)];
}

static form random_form(rng *r) {
  static const char *const line_ends[] = {"\n", "\r\n", "\r", "\n\n", " ", ""};
  static const char *const blanks[] = {"", "", "", "", " ", "\t", "\u00A0", "\u3000 "};
  form f = {.line_end = pick(r, line_ends, 6)};
  f.indent = pick(r, blanks, 8);
  f.trailer = pick(r, blanks, 8);
  f.between_cells = pick(r, blanks, 8);
  f.ellipses = rng_below(r, 2);
  f.terminator = rng_below(r, 2);
  return f;
}

static sample random_sample(rng *r) {
  sample s = {.rows = 1 + rng_below(r, LONGEST_SIDE)};
  s.columns = s.rows == 1 ? 2 + rng_below(r, LONGEST_SIDE - 1) : 1 + rng_below(r, LONGEST_SIDE);
  s.time = rng_below(r, 2) ? rng_below(r, 50) : -1;
  int32_t cells = s.rows * s.columns, start = rng_below(r, cells);
  for (int32_t cell = 0; cell < cells; cell++)
    s.cells[cell] = ".....XaD"[rng_below(r, s.time < 0 ? 8 : 6)];
  s.cells[start] = 'S';
  s.cells[(start + 1 + rng_below(r, cells - 1)) % cells] = s.time < 0 ? 'G' : 'D';
  return s;
}

static void write_row(FILE *out, const form *f, const char *cells, int32_t count) {
  fputs(f->indent, out);
  for (int32_t i = 0; i < count; i++) {
    fputs(i ? f->between_cells : "", out);
    if (f->ellipses && i + 3 <= count && memcmp(cells + i, "...", 3) == 0) {
      fputs("…", out);
      i += 2;
    } else {
      fputc(cells[i], out);
    }
  }
  fprintf(out, "%s%s", f->trailer, f->line_end);
}

static void write_sample(FILE *out, const form *f, const sample *s, slip mistake) {
  bool swap = mistake == SWAPPED_HEADER;
  fprintf(out, "%s%d %d", f->indent, swap ? s->columns : s->rows, swap ? s->rows : s->columns);
  if (s->time >= 0)
    fprintf(out, " %d", s->time);
  fprintf(out, "%s%s", f->trailer, f->line_end);
  int32_t first = s->columns - (mistake == LOST_CELL || mistake == EARLY_BREAK),
          moved = mistake == EARLY_BREAK;
  fputs(mistake == EXTRA_CELL ? "X" : "", out);
  write_row(out, f, s->cells, first);
  for (int32_t row = 1; row < s->rows; row++, moved = 0)
    write_row(out, f, s->cells + row * s->columns - moved, s->columns + moved);
}

static maze_status write_and_read(const form *f, const sample *samples, int32_t count, slip mistake,
                                  text_cases *list, char text[4096]) {
  FILE *out = fmemopen(text, 4096, "w");
  for (int32_t i = 0; i < count; i++)
    write_sample(out, f, &samples[i], i == 0 ? mistake : NO_SLIP);
  fputs(f->terminator ? "0 0 0" : "", out);
  fclose(out);
  text_error error;
  return text_read(text, strlen(text), NULL, list, &error);
}

TEST(mixed_forms_read_as_written) {
  rng r = {1};
  for (int round = 0; round < 30000; round++) {
    form f = random_form(&r);
    sample samples[MOST_CASES];
    int32_t count = 1 + rng_below(&r, MOST_CASES);
    for (int32_t i = 0; i < count; i++)
      samples[i] = random_sample(&r);
    char text[4096];
    text_cases list;
    if (write_and_read(&f, samples, count, NO_SLIP, &list, text) != MAZE_OK)
      fail_msg("refused:\n%s", text);
    assert_int_equal(list.count, count);
    assert_string_equal(list.warning, "");
    for (int32_t i = 0; i < count; i++) {
      assert_int_equal(list.cases[i].time, samples[i].time);
      assert_int_equal(list.cases[i].grid->rows, samples[i].rows);
      assert_int_equal(list.cases[i].grid->columns, samples[i].columns);
      for (int32_t cell = 0; cell < samples[i].rows * samples[i].columns; cell++)
        assert_int_equal(cell_character(list.cases[i].grid->cells[cell]), samples[i].cells[cell]);
    }
    text_cases_free(&list);
  }
}

/* Whether the slip leaves any trace in the text. */
static bool slip_shows(const form *f, const sample *s, slip mistake) {
  bool has_lines = strpbrk(f->line_end, "\r\n"), rows_apart = *f->line_end && !*f->between_cells;
  if (mistake == LOST_CELL || mistake == EXTRA_CELL)
    return true;
  if (s->rows == 1 || s->columns == 1 || (mistake == SWAPPED_HEADER && s->rows == s->columns))
    return false;
  return has_lines || (rows_apart && !(mistake == EARLY_BREAK && s->columns == 2 && s->rows == 2));
}

TEST(slips_are_refused) {
  rng r = {2};
  int tried = 0;
  for (int round = 0; round < 30000; round++) {
    form f = random_form(&r);
    sample samples[2];
    samples[0] = random_sample(&r);
    samples[1] = random_sample(&r);
    slip mistake = (slip)(1 + rng_below(&r, SLIP_COUNT - 1));
    if (!slip_shows(&f, samples, mistake))
      continue;
    char text[4096];
    text_cases list;
    if (write_and_read(&f, samples, 2, mistake, &list, text) != MAZE_BAD_INPUT)
      fail_msg("accepted:\n%s", text);
    tried++;
  }
  assert_true(tried > 15000);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(mixed_forms_read_as_written),
      cmocka_unit_test(slips_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
