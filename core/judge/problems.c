#include "core/judge/problems.h"

#include "core/judge/recipes.h"
#include "core/kinds.h"

static const judge_problem problems[] = {
    /* HDU 1010. A file has enough cases to cost a search without parity some seconds. */
    {.name = "exact-time",
     .story = "exact-time",
     .title = "Right on Time",
     .kind = MAZE_EXACT_TIME,
     .goal = SOLVE_DECIDE,
     .has_time = true,
     .exponential = true,
     .limits = {.max_side = 6, .max_time = 49},
     .propose = propose_time_case,
     .yes_percent = 50,
     .test_files = 10,
     .cases_a_file = 50,
     .has_stress = true},

    {.name = "shortest",
     .story = "warehouse",
     .title = "The Quickest Delivery",
     .kind = MAZE_EXACT_TIME,
     .goal = SOLVE_SHORTEST,
     .limits = {.max_side = 19},
     .propose = propose_shortest_case,
     .yes_percent = 80,
     .test_files = 10,
     .cases_a_file = 20,
     .has_stress = true},

    {.name = "longest",
     .story = "warehouse",
     .title = "The Long Way Round",
     .kind = MAZE_EXACT_TIME,
     .goal = SOLVE_LONGEST,
     .exponential = true,
     .limits = {.max_side = 6},
     .propose = propose_longest_case,
     .yes_percent = 80,
     .test_files = 10,
     .cases_a_file = 20},

    /* A NO would be points for nothing. */
    {.name = "longest-scored",
     .story = "warehouse",
     .title = "The Grand Tour",
     .kind = MAZE_EXACT_TIME,
     .goal = SOLVE_LONGEST,
     .scored = true,
     .limits = {.max_side = 6},
     .propose = propose_scored_case,
     .yes_percent = 100,
     .test_files = 10,
     .cases_a_file = 4},

    /* POJ 2157. */
    {.name = "keys-doors",
     .story = "keys-doors",
     .title = "The Locked Vault",
     .kind = MAZE_KEYS_DOORS,
     .goal = SOLVE_DECIDE,
     .limits = {.max_side = 19, .max_cases = 10},
     .propose = propose_keys_case,
     .yes_percent = 50,
     .test_files = 20,
     .cases_a_file = 10,
     .has_stress = true},

    /* The limit on keys keeps it fair to a search over each cell with each set of keys. */
    {.name = "keys-shortest",
     .story = "keys-doors",
     .title = "A Race to the Vault",
     .kind = MAZE_KEYS_DOORS,
     .goal = SOLVE_SHORTEST,
     .limits = {.max_side = 19, .max_keys = 7},
     .propose = propose_keys_shortest_case,
     .yes_percent = 80,
     .test_files = 20,
     .cases_a_file = 10,
     .has_stress = true},
};

static const judge_problem *find_problem(maze_kind kind, solve_goal goal, bool scored) {
  for (size_t i = 0; i < sizeof problems / sizeof *problems; i++)
    if (problems[i].kind == kind && problems[i].goal == goal && problems[i].scored == scored)
      return &problems[i];
  return NULL;
}

const judge_problem *judge_problem_of(maze_kind kind, solve_goal goal) {
  return find_problem(kind, goal, false);
}

const judge_problem *judge_problem_scored(const judge_problem *problem) {
  return find_problem(problem->kind, problem->goal, true);
}

const char *judge_terminator(const judge_problem *problem) {
  return problem->has_time ? "0 0 0" : "0 0";
}

/* A key that opens nothing, or floor if every letter has a door. */
static char idle_key(const maze *grid) {
  for (int letter = 0; letter < kind_of(grid->kind)->key_letters; letter++)
    if (grid_find(grid, CELL_DOOR(letter), 0) < 0)
      return CELL_KEY(letter);
  return CELL_FLOOR;
}

bool judge_finish_grid(maze *grid, const judge_rules *rules) {
  grid->unlock = rules->unlock;
  grid->goal = rules->goal;
  grid->then_end = rules->then_end;
  int32_t treasure = grid_find(grid, CELL_TREASURE, 0);
  if (treasure >= 0 && !judge_rules_have_end(rules))
    grid->cells[treasure] = idle_key(grid);
  bool has_key = false;
  for (int32_t i = 0; rules->goal == GOAL_KEYS && i < grid->rows * grid->columns; i++)
    has_key |= cell_is_key(grid->cells[i]);
  return (has_key || rules->goal == GOAL_END) && grid_finish(grid, NULL) == MAZE_OK;
}
