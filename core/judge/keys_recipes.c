/* Recipes for keys-doors. Among random walls a door is seldom the only way through, so most recipes are trees
 * of rooms. In "Sa A(b) B(G)" the first room holds the start and key a; door A leads to a room with key b,
 * and door B to the treasure. X( ) is a room behind a wall. The letters are shuffled and keys multiplied for
 * each case.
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

static const keys_recipe stress_recipes[] = {{"S X(G)", SIZE_LARGEST, true},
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
  int most_copies = a->cells < CELLS_FOR_COPIES ? 1 : attempt_between(a, 1, MOST_COPIES);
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
  return walls >= 0 || door != CELL_WALL;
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
        a->options->one_door ? 1 : attempt_between(a, 1, doors_left < spare ? doors_left : spare - 1);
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

bool propose_keys_case(attempt *a) {
  const keys_recipe *recipe = a->stress ? &stress_recipes[rng_below(&a->random, 2)]
                              : a->answer == MAZE_YES
                                  ? &yes_recipes[a->recipe % (sizeof yes_recipes / sizeof *yes_recipes)]
                                  : &no_recipes[a->recipe % (sizeof no_recipes / sizeof *no_recipes)];
  return attempt_begin(a, recipe->size) && (recipe->rooms ? carve_rooms(a, recipe) : scatter(a)) &&
         !(a->options->one_door && repeats_a_door(a)) && grid_finish(a->grid, NULL) == MAZE_OK;
}
