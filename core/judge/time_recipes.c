/* Recipes for the mazes without keys. A random time is nearly always refuted by distance or parity, which
 * tests little. So an exact-time recipe draws a maze, lists its feasible times, and picks a time at one of
 * the list's edges. A recipe for the shortest or the longest walk only draws. */
#include "core/judge/difficulty.h"
#include "core/judge/recipes.h"
#include "core/judge/rooms.h"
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
  ENDS_EXIT_SHUT,    /* D is walled in, and the rest is open to a search that goes every way */
  ENDS_IN_CORRIDORS, /* joined, and the walls are carved rather than scattered, so the way winds */
} ends_choice;

typedef struct {
  int32_t least_walls, most_walls; /* percent */
  ends_choice ends;
  size_choice size;
} maze_recipe;

typedef struct {
  int32_t (*pick)(attempt *a, const survey *s); /* a time, or 0 if the maze has none of the sort */
  bool lists_times;
  maze_recipe maze;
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
    {pick_longest, true, {10, 30, ENDS_JOINED, SIZE_ANY}},
    {pick_every_cell, false, {0, 15, ENDS_JOINED, SIZE_ANY}},
    {pick_after_gap, true, {20, 35, ENDS_JOINED, SIZE_ANY}},
    {pick_feasible, true, {5, 30, ENDS_JOINED, SIZE_ANY}},
    {pick_longest, true, {10, 25, ENDS_JOINED, SIZE_LARGEST}},
    {pick_shortest, false, {15, 40, ENDS_JOINED, SIZE_ANY}},
    {pick_longest, true, {0, 30, ENDS_JOINED, SIZE_SMALL}},
};

static const time_recipe no_recipes[] = {
    {pick_past_longest, true, {12, 25, ENDS_JOINED, SIZE_LARGEST}},
    {pick_in_gap, true, {20, 35, ENDS_JOINED, SIZE_ANY}},
    {pick_past_longest, true, {15, 30, ENDS_START_POCKET, SIZE_ANY}},
    {pick_wrong_parity, false, {0, 10, ENDS_JOINED, SIZE_ANY}},
    {pick_past_longest, true, {15, 30, ENDS_EXIT_POCKET, SIZE_ANY}},
    {pick_too_soon, false, {20, 40, ENDS_JOINED, SIZE_ANY}},
    {pick_past_longest, true, {0, 30, ENDS_JOINED, SIZE_SMALL}},
    {pick_plausible, false, {20, 40, ENDS_PARTED, SIZE_ANY}},
    {pick_in_gap, true, {20, 35, ENDS_JOINED, SIZE_LARGEST}},
    {pick_past_longest, true, {10, 30, ENDS_JOINED, SIZE_ANY}},
    {pick_too_late, false, {12, 30, ENDS_JOINED, SIZE_ANY}},
};

static const time_recipe stress_recipe = {pick_wrong_parity, false, {0, 0, ENDS_EXIT_CORNER, SIZE_LARGEST}};

static const maze_recipe shortest_recipes[] = {
    {25, 45, ENDS_IN_CORRIDORS, SIZE_LARGEST}, {15, 40, ENDS_JOINED, SIZE_ANY},
    {15, 35, ENDS_IN_CORRIDORS, SIZE_ANY},     {25, 38, ENDS_JOINED, SIZE_LARGEST},
    {35, 50, ENDS_IN_CORRIDORS, SIZE_ANY},     {0, 30, ENDS_JOINED, SIZE_SMALL},
};

static const maze_recipe longest_recipes[] = {
    {12, 25, ENDS_JOINED, SIZE_LARGEST}, {15, 30, ENDS_START_POCKET, SIZE_ANY},
    {5, 30, ENDS_JOINED, SIZE_ANY},      {15, 30, ENDS_EXIT_POCKET, SIZE_ANY},
    {20, 30, ENDS_JOINED, SIZE_LARGEST}, {0, 15, ENDS_JOINED, SIZE_ANY},
};

static const maze_recipe scored_recipes[] = {
    {8, 15, ENDS_JOINED, SIZE_LARGEST},
    {15, 22, ENDS_JOINED, SIZE_LARGEST},
    {22, 30, ENDS_JOINED, SIZE_LARGEST},
    {20, 30, ENDS_IN_CORRIDORS, SIZE_LARGEST},
};

static const maze_recipe parted_recipes[] = {{20, 45, ENDS_PARTED, SIZE_ANY},
                                             {15, 35, ENDS_EXIT_SHUT, SIZE_ANY}};

static const maze_recipe shut_stress_recipe = {0, 0, ENDS_EXIT_SHUT, SIZE_LARGEST};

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

static int32_t pick_corner(attempt *a) {
  int32_t corner = rng_below(&a->random, 4), columns = a->grid->columns;
  return (corner & 1 ? a->cells - columns : 0) + (corner & 2 ? columns - 1 : 0);
}

/* Gives how many walls it took. */
static int32_t wall_round(maze *grid, int32_t cell) {
  int32_t beside[4] = {0};
  int count = neighbours(grid, cell, beside);
  for (int i = 0; i < count; i++)
    grid->cells[beside[i]] = CELL_WALL;
  return count;
}

/* These two build the walls, `walls` in all, and give the place of the first end, or -1. */
static int32_t scatter_walls(attempt *a, ends_choice ends, int32_t walls) {
  char *cells = a->grid->cells;
  int32_t end = ends == ENDS_EXIT_CORNER ? pick_corner(a) : rng_below(&a->random, a->cells);
  int32_t pocket = end, beside[4] = {0};
  if (ends == ENDS_START_POCKET || ends == ENDS_EXIT_POCKET) {
    pocket = beside[rng_below(&a->random, neighbours(a->grid, end, beside))];
    walls -= wall_round(a->grid, pocket) - 1;
  } else if (ends == ENDS_EXIT_SHUT) {
    walls -= wall_round(a->grid, end);
    if (walls < 0 && a->options->wall_percent == GENERATE_ANY_WALLS)
      walls = 0;
  }
  cells[end] = cells[pocket] = CELL_START; /* That keeps the walls off them. */
  bool built = attempt_scatter(a, CELL_WALL, walls);
  cells[end] = cells[pocket] = CELL_FLOOR;
  return built ? end : -1;
}

static int32_t carve_walls(attempt *a, int32_t walls) {
  static const room_tree one_room = {.rooms = {{.items = {CELL_START}}}, .count = 1};
  int32_t end = rooms_carve(a, &one_room, walls) ? grid_find(a->grid, CELL_START, 0) : -1;
  if (end >= 0)
    a->grid->cells[end] = CELL_FLOOR;
  return end;
}

/* One of the queue's cells but its first, whose distance from the first suits the difficulty; or -1. The
 * queue is in the order of that distance. */
static int32_t pick_reached(attempt *a, const int32_t *queue, int32_t count, const int32_t *visits) {
  const generate_options *options = a->options;
  int32_t first = 1, last = count - 1;
  while (a->answer == MAZE_YES && last >= first && visits[queue[last]] - 1 > options->max_steps)
    last--;
  int32_t spared = a->may_approach ? 1 : 0; /* the farthest cell, from which the rest can be approached */
  while (options->problem->goal == SOLVE_SHORTEST && first <= last - spared &&
         visits[queue[first]] - 1 < options->min_steps)
    first++;
  return first <= last ? queue[attempt_between(a, first, last)] : -1;
}

/* A cell that `end` can reach, or for ends that are parted one that it cannot. -1 if there is none. */
static int32_t pick_other_end(attempt *a, int32_t end, ends_choice ends, survey *s) {
  bool parted = ends == ENDS_PARTED || ends == ENDS_EXIT_SHUT;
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

  bool roomy = !a->failure && (!a->reject_dull || ends == ENDS_EXIT_SHUT || 2 * reached > s->open);
  if (roomy && !parted) {
    other = pick_reached(a, queue, reached, visits);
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

static bool draw_maze(attempt *a, const maze_recipe *recipe, survey *s) {
  if (!attempt_begin(a, recipe->size))
    return false;
  int32_t walls = attempt_walls(a, recipe->least_walls, recipe->most_walls);
  int32_t most_walls = a->cells - 1 - a->options->min_steps;
  if (a->options->wall_percent == GENERATE_ANY_WALLS && a->answer == MAZE_YES && walls > most_walls)
    walls = most_walls;
  if (walls < 0)
    return false;
  ends_choice ends = recipe->ends;
  bool exit_first = ends == ENDS_EXIT_POCKET || ends == ENDS_EXIT_CORNER || ends == ENDS_EXIT_SHUT;
  int32_t end = ends == ENDS_IN_CORRIDORS ? carve_walls(a, walls) : scatter_walls(a, ends, walls);
  if (end < 0)
    return false;
  for (int32_t i = 0; i < a->cells; i++)
    s->open += a->grid->cells[i] == CELL_FLOOR;
  int32_t other = pick_other_end(a, end, ends, s);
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

/* A feasible time that suits the difficulty, or 0. */
static int32_t pick_allowed(attempt *a, const survey *s) {
  for (size_t i = 0; i < s->times.feasible_count; i++) {
    maze_range range = s->times.feasible[i];
    int32_t most = range.last < a->options->max_steps ? range.last : a->options->max_steps;
    int32_t time = most - (most - range.first) % 2;
    if (most >= range.first && time >= a->options->min_steps)
      return time;
  }
  return 0;
}

/* A NO keeps to the difficulty too while it can, so that a time does not give its answer away. */
bool propose_time_case(attempt *a) {
  const time_recipe *recipe = a->answer == MAZE_YES ? RECIPE_FOR(a, yes_recipes) : RECIPE_FOR(a, no_recipes);
  if (a->stress)
    recipe = &stress_recipe;
  survey s = {0};
  if (draw_maze(a, &recipe->maze, &s) && (!recipe->lists_times || list_times(a, &s)))
    a->time = recipe->pick(a, &s);
  if (a->time > 0 && !a->stress && !difficulty_allows_steps(a->options, a->time)) {
    if (a->reject_dull)
      a->time = 0;
    else if (a->answer == MAZE_YES)
      a->time = pick_allowed(a, &s);
  }
  maze_time_list_free(&s.times);
  return a->time > 0 && is_fair_to_textbook(a);
}

static bool draw_for_answer(attempt *a, const maze_recipe *for_yes, survey *s) {
  const maze_recipe *recipe = a->answer == MAZE_YES ? for_yes : RECIPE_FOR(a, parted_recipes);
  return draw_maze(a, a->stress ? &shut_stress_recipe : recipe, s);
}

/* Unless the walls are in the way, the answer is a sum of two differences. */
bool propose_shortest_case(attempt *a) {
  survey s = {0};
  return draw_for_answer(a, RECIPE_FOR(a, shortest_recipes), &s) &&
         !(a->reject_dull && s.shortest == s.straight);
}

bool propose_longest_case(attempt *a) {
  survey s = {0};
  return draw_for_answer(a, RECIPE_FOR(a, longest_recipes), &s) && is_fair_to_textbook(a);
}

bool propose_scored_case(attempt *a) {
  survey s = {0};
  return draw_for_answer(a, RECIPE_FOR(a, scored_recipes), &s);
}
