/* Recipes for keys-doors. Among random walls a door is seldom the only way through, so most recipes are trees
 * of rooms. In "Sa A(b) B(G)" the first room holds the start and key a; door A leads to a room with key b,
 * and door B to the treasure. X( ) is a room behind a wall. A door with no brackets stands
 * anywhere in its room, and may be a short cut. The letters are shuffled for each case, and keys multiplied
 * unless the problem limits them.
 *
 * Like the original problem's, a maze has at most five doors, unless too few walls are allowed to part its
 * rooms. */
#include "core/judge/recipes.h"
#include "core/judge/rooms.h"

#include <assert.h>
#include <string.h>

enum { LETTERS = 5, MOST_COPIES = 3, CELLS_FOR_COPIES = 40 };

typedef struct {
  const char *rooms; /* NULL scatters everything at random */
  size_choice size;
  bool hall;
} keys_recipe;

static const keys_recipe yes_recipes[] = {
    {"Sa A(b) B(c) C(d) D(e) E(G)", SIZE_ANY, false}, /* a flood for each door, and back each time */
    {"Sc A(b) A(B(G)) C(a)", SIZE_ANY, false},        /* two doors wait for one key */
    {"Sab B(a) A(G)", SIZE_ANY, false},               /* the last key lies in a dead end */
    {NULL, SIZE_ANY, false},
    {"Sa A(b B(c C(d D(e E(G)))))", SIZE_ANY, false},
    {"Sb A(c) A(c) A(C(G)) B(a)", SIZE_ANY, false},
    {"Sa A(G) B(b) X(c)", SIZE_ANY, false}, /* keys that nobody needs are out of reach */
    {"Sb A(G) B(c) C(a)", SIZE_LARGEST, true},
    {NULL, SIZE_SMALL, false},
};

static const keys_recipe no_recipes[] = {
    {"Sa A(aG)", SIZE_ANY, false},   /* a key behind its own door */
    {"Sa X(A(G))", SIZE_ANY, false}, /* all the keys, for a door out of reach */
    {"Sa A(b) B(c) C(d) D(e) E(eG)", SIZE_ANY, false},
    {NULL, SIZE_SMALL, false},
    {"Sab B(a) A(G) X(a)", SIZE_ANY, false}, /* one key of several is walled in */
    {"Sa A(aG)", SIZE_LARGEST, true},
    {"Sab A(b) B(a) A(G)", SIZE_ANY, false}, /* two doors wait for each other */
    {"Sab B(b A(G))", SIZE_ANY, false},
    {NULL, SIZE_ANY, false},
    {"Sa A(b) B() X(G)", SIZE_ANY, false},
    {"S X(G)", SIZE_ANY, false},
};

/* A shortest walk has to choose: among orders of the keys, among ways, and which keys to leave lying. */
static const keys_recipe shortest_recipes[] = {
    {"Saaaa A(G)", SIZE_ANY, false},
    {"Saabcd A(G) B() C()", SIZE_ANY, false},
    {"Saabb A(B(G))", SIZE_LARGEST, false},
    {"SGab AAABB", SIZE_ANY, false},
    {"Sab A(cc) B(c) C(G)", SIZE_ANY, false},
    {NULL, SIZE_ANY, false},
    {"Sa A(b) B(c) C(d) D(e) E(G)", SIZE_ANY, false},
    {"Saaab A(G) B(a)", SIZE_LARGEST, false},
    {"Sc A(b) A(B(G)) C(a)", SIZE_ANY, false},
    {"Sabc A(B(C(G)))", SIZE_ANY, false},
    {"Sa A(G) B(b) X(c)", SIZE_ANY, false},
    {NULL, SIZE_SMALL, false},
};

/* Their answers turn on the rules. */
static const keys_recipe rule_recipes[] = {
    {"Saa A(ab) B(bG)", SIZE_ANY, false},   /* only any one key can open these doors */
    {"Sc C(G) A(b) B(a)", SIZE_ANY, false}, /* the treasure is in reach, but not every key */
    {"Sc A(bG) B(a) C()", SIZE_ANY, false},
    {"SGab A(cc) B(d)", SIZE_ANY, false}, /* a walk for every key passes the treasure */
};

static const keys_recipe stress_recipes[] = {{"Sa X(G)", SIZE_LARGEST, true},
                                             {"Sa A(aG)", SIZE_LARGEST, true}};

static void shuffle_letters(attempt *a, int letters[LETTERS]) {
  for (int i = 0; i < LETTERS; i++) {
    int other = rng_below(&a->random, i + 1);
    letters[i] = i;
    letters[i] = letters[other];
    letters[other] = i;
  }
}

static room_tree read_tree(attempt *a, const keys_recipe *recipe) {
  room_tree tree = {.count = 1, .hall = recipe->hall};
  int letters[LETTERS], room = 0;
  shuffle_letters(a, letters);
  bool multiplies = a->cells >= CELLS_FOR_COPIES && !a->options->problem->limits.max_keys;
  int most_copies = multiplies ? attempt_between(a, 1, MOST_COPIES) : 1;
  for (const char *p = recipe->rooms; *p; p++) {
    char *end = strchr(tree.rooms[room].items, '\0');
    if (p[1] == '(') {
      char door = (char)(*p == CELL_WALL ? CELL_WALL : CELL_DOOR(letters[cell_letter(*p)]));
      assert(tree.count < TREE_MAX_ROOMS);
      tree.rooms[tree.count] = (room_node){.parent = room, .door = door};
      room = tree.count++;
    } else if (*p == ')') {
      room = tree.rooms[room].parent;
    } else if (cell_is_key(*p)) {
      memset(end, CELL_KEY(letters[cell_letter(*p)]), (size_t)attempt_between(a, 1, most_copies));
    } else if (*p == CELL_START || *p == CELL_TREASURE) {
      *end = *p;
    } else if (*p >= 'A' && *p < 'A' + LETTERS) {
      *end = CELL_DOOR(letters[cell_letter(*p)]);
    }
  }
  return tree;
}

/* Where the options allow fewer walls than part the rooms, more of the last door stand in for the rest. */
static bool trade_walls_for_doors(attempt *a, const room_tree *tree, int32_t walls) {
  char door = tree->rooms[tree->count - 1].door;
  for (int32_t cell = 0; cell < a->cells; cell++)
    if (a->grid->cells[cell] == CELL_WALL && walls-- <= 0)
      a->grid->cells[cell] = door;
  return walls >= 0 || cell_is_door(door);
}

static bool carve_rooms(attempt *a, const keys_recipe *recipe) {
  room_tree tree = read_tree(a, recipe);
  int32_t walls = recipe->hall ? attempt_walls(a, 0, 0) : attempt_walls(a, 15, 50);
  return rooms_carve(a, &tree, walls) &&
         (a->options->wall_percent == GENERATE_ANY_WALLS || trade_walls_for_doors(a, &tree, walls));
}

static bool scatter(attempt *a) {
  int32_t walls = attempt_walls(a, 10, 50), spare = a->cells - walls - 2;
  if (!attempt_scatter(a, CELL_WALL, walls) || !attempt_scatter(a, CELL_START, 1) ||
      !attempt_scatter(a, CELL_TREASURE, 1))
    return false;
  int letters[LETTERS];
  shuffle_letters(a, letters);
  for (int32_t i = 0, doors_left = LETTERS; doors_left && spare >= 2 && rng_below(&a->random, 6); i++) {
    int32_t doors =
        a->options->rules.one_door ? 1 : attempt_between(a, 1, doors_left < spare ? doors_left : spare - 1);
    int32_t keys = attempt_between(a, 1, MOST_COPIES < spare - doors ? MOST_COPIES : spare - doors);
    if (!attempt_scatter(a, CELL_DOOR(letters[i]), doors) || !attempt_scatter(a, CELL_KEY(letters[i]), keys))
      return false;
    doors_left -= doors;
    spare -= doors + keys;
  }
  return true;
}

static bool repeats_a_door(const attempt *a) {
  for (int letter = 0; letter < LETTERS; letter++) {
    int32_t first = grid_find(a->grid, CELL_DOOR(letter), 0);
    if (first >= 0 && grid_find(a->grid, CELL_DOOR(letter), first + 1) >= 0)
      return true;
  }
  return false;
}

static bool has_too_many_keys(const attempt *a) {
  int32_t most = a->options->problem->limits.max_keys, keys = 0;
  for (int32_t cell = 0; most && cell < a->cells; cell++)
    keys += cell_is_key(a->grid->cells[cell]);
  return keys > most;
}

static int door_letters(const keys_recipe *recipe) {
  int count = 0;
  for (int letter = 0; letter < LETTERS; letter++)
    count += !recipe->rooms || strchr(recipe->rooms, 'A' + letter);
  return count;
}

static const keys_recipe *choose_recipe(attempt *a, const keys_recipe *for_yes) {
  if (a->stress)
    return &stress_recipes[rng_below(&a->random, sizeof stress_recipes / sizeof *stress_recipes)];
  if (!judge_rules_are_original(&a->options->rules) && rng_below(&a->random, 3) == 0)
    return &rule_recipes[rng_below(&a->random, sizeof rule_recipes / sizeof *rule_recipes)];
  return a->answer == MAZE_YES ? for_yes : RECIPE_FOR(a, no_recipes);
}

static bool propose(attempt *a, const keys_recipe *for_yes) {
  const keys_recipe *recipe = choose_recipe(a, for_yes);
  const judge_rules *rules = &a->options->rules;
  if (a->answer == MAZE_YES && door_letters(recipe) < a->options->min_doors)
    return false;
  return attempt_begin(a, recipe->size) && (recipe->rooms ? carve_rooms(a, recipe) : scatter(a)) &&
         !(rules->one_door && repeats_a_door(a)) && judge_finish_grid(a->grid, rules) &&
         !has_too_many_keys(a);
}

bool propose_keys_case(attempt *a) {
  return propose(a, RECIPE_FOR(a, yes_recipes));
}

bool propose_keys_shortest_case(attempt *a) {
  return propose(a, RECIPE_FOR(a, shortest_recipes));
}
