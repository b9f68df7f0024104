/* Recipes for exact-time. A random time is nearly always refuted by distance or parity, which tests little.
 * So a recipe draws a maze, lists its feasible times, and picks a time at one of the list's edges. */
#include "core/judge/attempt.h"
#include "core/judge/recipes.h"
#include "core/judge/textbook.h"

#include <stdlib.h>

/* What a recipe may know of its maze when it picks the time. */
typedef struct {
  int32_t open;         /* cells that are not walls */
  int32_t straight;     /* the distance from S to D if there were no walls */
  int32_t shortest;     /* -1 when there is no walk */
  maze_time_list times; /* only for recipes that ask for it */
} survey;

typedef enum {
  ENDS_JOINED,
  ENDS_PARTED,
  ENDS_START_POCKET, /* a dead end beside S: two more steps for a search that forgets to mark S */
  ENDS_EXIT_POCKET,  /* one beside D: two more for a search that walks through D */
  ENDS_EXIT_CORNER,  /* where D is least in the way, and leaves the most walks to try */
} ends_choice;

typedef struct {
  int32_t (*pick)(attempt *a, const survey *s); /* a time, or 0 if the maze has none of the sort */
  bool lists_times;
  int32_t least_walls, most_walls; /* percent */
  ends_choice ends;
  size_choice size;
} time_recipe;

static int32_t pick_shortest(attempt *a, const survey *s) {
  (void)a;
  return s->shortest;
}

static int32_t longest(const survey *s) {
  return s->times.feasible[s->times.feasible_count - 1].last;
}

static int32_t pick_longest(attempt *a, const survey *s) {
  return a->reject_dull && longest(s) == s->shortest ? 0 : longest(s);
}

/* A walk over every open cell, which a bound that is off by one refuses. */
static int32_t pick_every_cell(attempt *a, const survey *s) {
  (void)a;
  return (s->open - 1 - s->shortest) % 2 ? 0 : s->open - 1;
}

static int32_t pick_feasible(attempt *a, const survey *s) {
  maze_range range = s->times.feasible[rng_below(&a->random, (int32_t)s->times.feasible_count)];
  return range.first + 2 * attempt_between(a, 0, (range.last - range.first) / 2);
}

static int32_t pick_after_gap(attempt *a, const survey *s) {
  int32_t ranges = (int32_t)s->times.feasible_count;
  return ranges > 1 ? s->times.feasible[attempt_between(a, 1, ranges - 1)].first : 0;
}

static int32_t pick_in_gap(attempt *a, const survey *s) {
  int32_t after = pick_after_gap(a, s);
  return after ? after - 2 : 0;
}

/* The first time proved too long, provided that counting the open cells does not show it. */
static int32_t pick_past_longest(attempt *a, const survey *s) {
  (void)a;
  int32_t time = longest(s) + 2;
  for (size_t i = 0; i < s->times.undecided_count; i++)
    if (s->times.undecided[i].first <= time && time <= s->times.undecided[i].last)
      time = s->times.undecided[i].last + 2;
  return time < s->open ? time : 0;
}

/* Enough steps but for the walls. */
static int32_t pick_too_soon(attempt *a, const survey *s) {
  (void)a;
  return s->shortest > s->straight ? s->shortest - 2 : 0;
}

static int32_t pick_plausible(attempt *a, const survey *s) {
  return s->straight < s->open ? s->straight + 2 * attempt_between(a, 0, (s->open - 1 - s->straight) / 2) : 0;
}

/* Just short of the open cells, so that nothing but parity cuts a search short. */
static int32_t pick_wrong_parity(attempt *a, const survey *s) {
  (void)a;
  return s->open - 1 - (s->open - s->shortest) % 2;
}

static int32_t pick_too_late(attempt *a, const survey *s) {
  int32_t first = s->open + (s->open - s->shortest) % 2, most = generate_limits(a->options).max_time;
  return first <= most ? first + 2 * attempt_between(a, 0, (most - first) / 2) : 0;
}

static const time_recipe yes_recipes[] = {
    {pick_longest, true, 10, 30, ENDS_JOINED, SIZE_ANY},
    {pick_every_cell, false, 0, 15, ENDS_JOINED, SIZE_ANY},
    {pick_after_gap, true, 20, 35, ENDS_JOINED, SIZE_ANY},
    {pick_feasible, true, 5, 30, ENDS_JOINED, SIZE_ANY},
    {pick_longest, true, 10, 25, ENDS_JOINED, SIZE_LARGEST},
    {pick_shortest, false, 15, 40, ENDS_JOINED, SIZE_ANY},
    {pick_longest, true, 0, 30, ENDS_JOINED, SIZE_SMALL},
};

static const time_recipe no_recipes[] = {
    {pick_past_longest, true, 12, 25, ENDS_JOINED, SIZE_LARGEST},
    {pick_in_gap, true, 20, 35, ENDS_JOINED, SIZE_ANY},
    {pick_past_longest, true, 15, 30, ENDS_START_POCKET, SIZE_ANY},
    {pick_wrong_parity, false, 0, 10, ENDS_JOINED, SIZE_ANY},
    {pick_past_longest, true, 15, 30, ENDS_EXIT_POCKET, SIZE_ANY},
    {pick_too_soon, false, 20, 40, ENDS_JOINED, SIZE_ANY},
    {pick_past_longest, true, 0, 30, ENDS_JOINED, SIZE_SMALL},
    {pick_plausible, false, 20, 40, ENDS_PARTED, SIZE_ANY},
    {pick_in_gap, true, 20, 35, ENDS_JOINED, SIZE_LARGEST},
    {pick_past_longest, true, 10, 30, ENDS_JOINED, SIZE_ANY},
    {pick_too_late, false, 12, 30, ENDS_JOINED, SIZE_ANY},
};

static const time_recipe stress_recipe = {pick_wrong_parity, false, 0, 0, ENDS_EXIT_CORNER, SIZE_LARGEST};

/* Writes the cells beside `cell`, and returns how many there are. */
static int neighbours(const maze *grid, int32_t cell, int32_t beside[4]) {
  int32_t row = cell / grid->columns, column = cell % grid->columns;
  int count = 0;
  if (row > 0)
    beside[count++] = cell - grid->columns;
  if (row + 1 < grid->rows)
    beside[count++] = cell + grid->columns;
  if (column > 0)
    beside[count++] = cell - 1;
  if (column + 1 < grid->columns)
    beside[count++] = cell + 1;
  return count;
}

/* Builds the walls, `walls` in all, and keeps them off `end` and its pocket. */
static bool build_walls(attempt *a, int32_t end, bool with_pocket, int32_t walls) {
  char *cells = a->grid->cells;
  int32_t pocket = end, beside[4] = {0};
  if (with_pocket) {
    pocket = beside[rng_below(&a->random, neighbours(a->grid, end, beside))];
    int count = neighbours(a->grid, pocket, beside);
    for (int i = 0; i < count; i++)
      cells[beside[i]] = CELL_WALL;
    walls -= count - 1;
  }
  cells[end] = cells[pocket] = CELL_START;
  bool built = attempt_scatter(a, CELL_WALL, walls);
  cells[end] = cells[pocket] = CELL_FLOOR;
  return built;
}

/* A cell that `end` can reach, or with `parted` one that it cannot. -1 if there is none. */
static int32_t pick_other_end(attempt *a, int32_t end, bool parted, survey *s) {
  int32_t *queue = attempt_alloc(a, 2 * (size_t)a->cells, sizeof *queue);
  if (!queue)
    return -1;
  int32_t *visits = queue + a->cells; /* the cells on a shortest walk from `end`; 0 where there is none */
  int32_t reached = 0, other = -1, beside[4];
  queue[reached++] = end;
  visits[end] = 1;
  for (int32_t next = 0; next < reached && attempt_spend(a, 4); next++)
    for (int i = neighbours(a->grid, queue[next], beside); i--;)
      if (a->grid->cells[beside[i]] == CELL_FLOOR && !visits[beside[i]]) {
        visits[beside[i]] = visits[queue[next]] + 1;
        queue[reached++] = beside[i];
      }

  bool roomy = !a->failure && (!a->reject_dull || 2 * reached > s->open);
  if (roomy && !parted && reached > 1) {
    other = queue[attempt_between(a, 1, reached - 1)];
  } else if (roomy && parted && reached < s->open) {
    for (int32_t skip = rng_below(&a->random, s->open - reached); skip >= 0;) {
      other++;
      skip -= a->grid->cells[other] == CELL_FLOOR && !visits[other];
    }
  }
  s->shortest = other < 0 ? -1 : visits[other] - 1;
  budget_free(&a->budget, queue);
  return other;
}

static int32_t pick_corner(attempt *a) {
  int32_t corner = rng_below(&a->random, 4), columns = a->grid->columns;
  return (corner & 1 ? a->cells - columns : 0) + (corner & 2 ? columns - 1 : 0);
}

static bool draw_maze(attempt *a, const time_recipe *recipe, survey *s) {
  if (!attempt_begin(a, recipe->size))
    return false;
  int32_t walls = attempt_walls(a, recipe->least_walls, recipe->most_walls);
  bool exit_first = recipe->ends == ENDS_EXIT_POCKET || recipe->ends == ENDS_EXIT_CORNER;
  int32_t end = recipe->ends == ENDS_EXIT_CORNER ? pick_corner(a) : rng_below(&a->random, a->cells);
  s->open = a->cells - walls;
  if (!build_walls(a, end, recipe->ends == ENDS_START_POCKET || recipe->ends == ENDS_EXIT_POCKET, walls))
    return false;
  int32_t other = pick_other_end(a, end, recipe->ends == ENDS_PARTED, s);
  if (other < 0)
    return false;
  a->grid->cells[end] = exit_first ? CELL_EXIT : CELL_START;
  a->grid->cells[other] = exit_first ? CELL_START : CELL_EXIT;
  int32_t columns = a->grid->columns;
  s->straight = abs(end / columns - other / columns) + abs(end % columns - other % columns);
  return grid_finish(a->grid, NULL) == MAZE_OK;
}

static bool list_times(attempt *a, survey *s) {
  maze_limits limits = attempt_solver_limits(a);
  maze_status status = maze_times(a->grid, &limits, &s->times);
  return attempt_solver_returned(a, status, s->times.reason) && s->times.feasible_count;
}

bool propose_time_case(attempt *a) {
  const time_recipe *recipe = a->stress ? &stress_recipe
                              : a->answer == MAZE_YES
                                  ? &yes_recipes[a->recipe % (sizeof yes_recipes / sizeof *yes_recipes)]
                                  : &no_recipes[a->recipe % (sizeof no_recipes / sizeof *no_recipes)];
  survey s = {0};
  if (draw_maze(a, recipe, &s) && (!recipe->lists_times || list_times(a, &s)))
    a->time = recipe->pick(a, &s);
  maze_time_list_free(&s.times);
  return a->time > 0 && is_fair_to_textbook(a);
}
