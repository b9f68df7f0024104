/* The rule `faces` is sound if every walk can give its variables values that leave no balance negative. A
 * wrong balance shows in a proof only when many cancel, which random lines never do. So this program works
 * the values out for real walks, inside a checker of its own that it enters at the last line's side
 * condition. */
#include "tests/unit/proof/claims.h"

#include <stdio.h>

#define require(k, holds, detail) ((void)(holds), inspect(k))
static void inspect(void *running);
#include "core/proof/checker.c" // NOLINT(bugprone-suspicious-include)

enum { MOST_JUNCTIONS = 64, MOST_DARTS = SIDES * MOST_JUNCTIONS, WALKS_A_MAZE = 12, LAST_LINE = 5 };
enum { MOST_VALUES = 2 * MOST_JUNCTIONS + 2 * VARIABLES_A_DART * MOST_DARTS };

static rng dice = {1};
static int32_t walks_tried;

typedef struct {
  checker *k;
  int32_t block;
  bool values[MOST_VALUES]; /* of the corridors, and then of the variables */
  bool is_visited[MOST_JUNCTIONS];
  bool is_reached[MOST_DARTS + 1]; /* by a face's number, as is the colour */
  int colours[MOST_DARTS + 1];
} witness;

static bool wander(witness *w, int32_t j) {
  w->is_visited[j] = true;
  if (w->k->junctions[j].cell == w->k->blocks[w->block].exit)
    return true;
  for (int32_t turn = 0, first = rng_below(&dice, SIDES); turn < SIDES; turn++) {
    int32_t dart = SIDES * j + (first + turn) % SIDES, next = far_dart(w->k, dart) / SIDES;
    if (!w->is_visited[next] && wander(w, next))
      return w->values[corridor_at(w->k, dart)] = true;
  }
  return w->is_visited[j] = false;
}

static bool *value_at(witness *w, int32_t dart, int which) {
  return &w->values[w->k->first_variable + VARIABLES_A_DART * dart + which];
}

static bool is_idle_home(const witness *w, int32_t dart) {
  return !w->is_visited[dart / SIDES] && w->k->junctions[dart / SIDES].home == corridor_at(w->k, dart);
}

/* Spreads from a face over the corridors that are neither taken nor an idle junction's way home. */
static void colour_faces(witness *w, int32_t face) {
  const checker *k = w->k;
  w->is_reached[face] = true;
  for (int32_t dart = 0; dart < SIDES * k->junction_count; dart++) {
    int32_t c = corridor_at(k, dart), far = far_dart(k, dart), next = face_at(k, far);
    if (face_at(k, dart) != face || w->is_reached[next] || w->values[c] || is_idle_home(w, dart) ||
        is_idle_home(w, far))
      continue;
    w->colours[next] = w->colours[face] ^ k->corridors[c].on_sample;
    *value_at(w, next - 1, HAS) = w->colours[next];
    *value_at(w, far, OUT + w->colours[next]) = true;
    colour_faces(w, next);
  }
}

static void try_walk(checker *k) {
  witness w = {.k = k, .block = k->junctions[k->root / SIDES].block};
  assert_true(wander(&w, w.block));
  colour_faces(&w, face_at(k, k->root));
  for (int32_t j = 0; j < k->junction_count; j++)
    if (k->junctions[j].block == w.block && !w.is_visited[j])
      *value_at(&w, SIDES * j, IDLE + w.colours[face_at(k, SIDES * j)]) = true;
  for (int32_t item = 0; item < 2 * BALANCE_KINDS * SIDES * k->junction_count; item++) {
    clear_sum(k);
    add_balance(k, item, 1);
    int64_t amount = k->constant;
    for (int32_t i = 0; i < k->summed_count; i++)
      amount += w.values[k->summed[i]] * k->corridors[k->summed[i]].factor;
    assert_true(amount >= 0);
  }
  walks_tried++;
}

/* The proof has had `faces` twice, and a fact from the first time must not speak of the second's variables.
 */
static void inspect(void *running) {
  checker *k = running;
  if (k->verdict.line < LAST_LINE)
    return;
  assert_true(k->junction_count <= MOST_JUNCTIONS);
  assert_true(k->first_variable >= k->corridor_count + VARIABLES_A_DART * SIDES * k->junction_count);
  for (int i = 0; i < WALKS_A_MAZE; i++)
    try_walk(k);
  refuse(k, CHECKER_FAULT, "Inspected.");
}

TEST(every_walk_keeps_every_balance) {
  for (int round = 0; round < 400; round++) {
    maze *grid = round % 4 ? timed_small(&dice) : small_rooms(&dice);
    char text[80];
    snprintf(text, sizeof text, "mazed-proof 1\ncolours\nfaces 0\nfaces %d\nloop\n", rng_below(&dice, 24));
    assert_true(verdict_of(grid, (maze_claim){MAZE_CLAIM_NO_WALK, 0}, text).reason == MAZE_REASON_NONE);
    maze_free(grid);
  }
  assert_true(walks_tried > 100 * WALKS_A_MAZE);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_walk_keeps_every_balance)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
