/* A round trip cannot show that a title became a short cut. So known mazes are given what people leave in
 * their files, and each must read as the maze that it was, at once or by what is suggested, or be refused. */
#include "core/random.h"
#include "core/text/text.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_SIDE = 9, TEXT_SIZE = 2048, FLOOR = 0, WALL, START, END };

/* Its ends are the two gaps of its frame. */
typedef struct {
  int32_t rows, columns;
  char cells[LONGEST_SIDE][LONGEST_SIDE];
} known_maze;

typedef struct {
  const char *symbols[4]; /* by FLOOR, WALL, START and END */
  const char *between;
  maze_legend legend;
} style;

static const style styles[] = {
    {{".", "#", "S", "G"}, "", {.wall = "#"}},
    {{" ", "#", "S", "G"}, "", {.wall = "#"}},
    {{" ", "*", "A", "B"}, "", {.wall = "*", .start = "A", .end = "B"}},
    {{" ", "\u2588", "S", "E"}, "", {.floor = " ", .wall = "\u2588", .end = "E"}},
    {{".", "#", "S", "G"}, " ", {.floor = "."}},
    {{" ", "#", "S", "G"}, " ", {.wall = "#"}},
    {{"0", "1", "P", "E"}, "", {.wall = "1", .start = "P", .end = "E"}},
    {{"0", "1", "2", "3"}, " ", {.wall = "1", .start = "2", .end = "3"}},
    {{"0", "-1", "S", "G"}, ",", {.wall = "-1"}},
    {{"", "M", "S", "G"}, ",", {.wall = "M"}},
    {{"", "X", "S", "G"}, "\t", {.wall = "X"}},
};

typedef enum {
  CLEAN,
  MARGIN,
  TITLE,
  FOOTER,
  RULER,
  SIZES,
  LABELS,
  STRAY,
  SECOND_MAZE,
  CLUTTER_COUNT
} clutter;

static known_maze random_maze(rng *r) {
  known_maze m = {.rows = 4 + rng_below(r, LONGEST_SIDE - 3)};
  m.columns = 5 + rng_below(r, LONGEST_SIDE - 4);
  for (int32_t row = 0; row < m.rows; row++)
    for (int32_t column = 0; column < m.columns; column++)
      m.cells[row][column] =
          row % (m.rows - 1) == 0 || column % (m.columns - 1) == 0 || rng_below(r, 3) == 0 ? WALL : FLOOR;
  m.cells[1][1] = m.cells[1][2] = FLOOR;
  m.cells[0][1] = START;
  m.cells[rng_below(r, 2) ? 0 : m.rows - 1][m.columns - 2] = END;
  return m;
}

static void write_rows(FILE *out, const known_maze *m, const style *s, clutter extra, rng *r) {
  static const char *const strays[] = {"<", "v", "O", "?", "7", "C", "\u2192"};
  for (int32_t row = 0; row < m->rows; row++) {
    if (extra == LABELS)
      fprintf(out, "%d%s", row, *s->between ? s->between : " ");
    for (int i = 0; extra == MARGIN && i < 2; i++)
      fputs(*s->between == '\t' || *s->between == ',' ? s->between : " ", out);
    for (int32_t column = 0; column < m->columns; column++) {
      bool stray = extra == STRAY && row == 1 && column == 1;
      fprintf(out, "%s%s", column ? s->between : "",
              stray ? strays[rng_below(r, 7)] : s->symbols[(int)m->cells[row][column]]);
    }
    fputs(extra == MARGIN && rng_below(r, 2) ? " \n" : "\n", out);
  }
}

static void write_text(char text[TEXT_SIZE], const known_maze *m, const style *s, clutter extra, rng *r) {
  static const char *const titles[] = {"Level 1", "My maze", "maze:", "-----", "# hard", "12", "```", "x,y"};
  FILE *out = fmemopen(text, TEXT_SIZE, "w");
  if (extra == TITLE || extra == MARGIN)
    fprintf(out, "%s\n", extra == TITLE ? titles[rng_below(r, 8)] : "  ");
  for (int32_t column = 0; extra == RULER && column < m->columns; column++)
    fprintf(out, "%d%s", column, column + 1 < m->columns ? s->between : "\n");
  if (extra == SIZES)
    fprintf(out, "%d%s%d\n", m->rows, *s->between ? s->between : " ", m->columns);
  write_rows(out, m, s, extra, r);
  if (extra == FOOTER || extra == SECOND_MAZE)
    fprintf(out, "%s\n", extra == FOOTER ? titles[rng_below(r, 8)] : "");
  if (extra == SECOND_MAZE)
    write_rows(out, m, s, extra, r);
  fclose(out);
}

/* The ends may be swapped, where nothing said which is which. */
static bool is_same(const maze *grid, const known_maze *m) {
  if (grid->rows != m->rows || grid->columns != m->columns)
    return false;
  for (int32_t cell = 0; cell < m->rows * m->columns; cell++) {
    char read = grid->cells[cell], known = m->cells[cell / m->columns][cell % m->columns];
    if ((read == CELL_WALL) != (known == WALL) || (read == CELL_FLOOR) != (known == FLOOR))
      return false;
  }
  return true;
}

/* Gives whether it was read, and fails if it was misread. */
static bool read_or_refuse(const char *text, maze_legend legend, const known_maze *m) {
  text_options options = {.time_optional = true, .legend = legend};
  text_cases list;
  text_error error, again;
  if (text_read(text, strlen(text), &options, &list, &error) != MAZE_OK) {
    const text_suggestion *fields = &error.suggested;
    if (!*fields->start && !*fields->end && !*fields->wall)
      return false;
    options.legend.start = *fields->start ? fields->start : legend.start;
    options.legend.end = *fields->end ? fields->end : legend.end;
    options.legend.wall = *fields->wall ? fields->wall : legend.wall;
    assert_int_equal(text_read(text, strlen(text), &options, &list, &again), MAZE_OK);
  }
  if (list.count != 1 || !is_same(list.cases[0].grid, m))
    fail_msg("misread, with the wall %s:\n%s", options.legend.wall, text);
  text_cases_free(&list);
  return true;
}

TEST(clutter_never_changes_a_maze) {
  rng r = {1};
  int by_suggestion = 0;
  for (int round = 0; round < 6000; round++) {
    known_maze m = random_maze(&r);
    const style *s = &styles[rng_below(&r, sizeof styles / sizeof *styles)];
    clutter extra = (clutter)rng_below(&r, CLUTTER_COUNT);
    char text[TEXT_SIZE];
    write_text(text, &m, s, extra, &r);
    if (!read_or_refuse(text, s->legend, &m) && extra <= MARGIN)
      fail_msg("refused:\n%s", text);
    if (!strchr(text, 'C')) /* with no legend, it is a door */
      by_suggestion += read_or_refuse(text, (maze_legend){0}, &m);
  }
  assert_true(by_suggestion > 1000);
}

typedef struct {
  int polls, stop_at;
  ptrdiff_t reserved;
} caller;

static bool should_stop(void *its_caller) {
  caller *c = its_caller;
  return ++c->polls >= c->stop_at;
}

static bool reserve(void *its_caller, ptrdiff_t bytes) {
  ((caller *)its_caller)->reserved += bytes;
  return true;
}

TEST(a_long_reading_stops_when_it_is_told_to_and_gives_its_memory_back) {
  enum { ROWS = 1 << 15, WIDTH = 64 };
  char *text = malloc(ROWS * 3 + WIDTH + 1), *end = text;
  end += sprintf(end, "%*s", WIDTH, "S#G");
  for (size_t row = 0; row < ROWS; row++)
    end += sprintf(end, "\n# ");
  maze_status status = MAZE_OUT_OF_MEMORY;
  caller c = {0};
  while (status != MAZE_OK) {
    c = (caller){.stop_at = c.stop_at + 1};
    text_options options = {.legend.wall = "#",
                            .legend.floor = " ",
                            .reserve = reserve,
                            .should_stop = should_stop,
                            .context = &c};
    text_cases list;
    text_error error;
    status = text_read(text, ROWS * 3 + WIDTH, &options, &list, &error);
    assert_true(status == MAZE_OK ? c.polls < c.stop_at : status == MAZE_OUT_OF_MEMORY && c.reserved == 0);
    text_cases_free(&list);
  }
  assert_in_range(c.polls, 16, 64); /* about one for every 2^17 cells */
  free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(clutter_never_changes_a_maze),
      cmocka_unit_test(a_long_reading_stops_when_it_is_told_to_and_gives_its_memory_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
