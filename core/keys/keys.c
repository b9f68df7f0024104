/* Decides keys-doors with one flood.
 *
 * Every step can be walked back and an open door never shuts, so all that matters is the set of cells that
 * can be reached, and it only grows. The flood stops at shut doors. When it has nowhere left to go, it opens
 * the letters whose keys it has all seen and goes on from their doors. When no letter opens, it holds every
 * cell that any walk can reach. Each cell is queued once.
 *
 * A cell's note in the trail is the set of doors on the flood's way to it. */
#include "core/keys/keys.h"

#include "core/grid.h"
#include "core/keys/witness.h"
#include "core/sentence.h"

#include <stdio.h>

typedef struct {
  keys_bfs bfs;
  letter_set open;
  int32_t keys[KEYS_LETTERS], keys_seen[KEYS_LETTERS];
  letter_set doors_before_keys[KEYS_LETTERS];
  key_stages stages;
} keys_flood;

static void flood_pass(keys_flood *s, int32_t cell) {
  s->bfs.trail[cell] |= (uint8_t)bfs_door(&s->bfs, cell);
  bfs_expand(&s->bfs, cell);
}

/* Floods as far as the open doors allow. Returns the first treasure met, or -1. */
static int32_t flood_on(keys_flood *s) {
  keys_bfs *bfs = &s->bfs;
  int32_t cell;
  while ((cell = bfs_next(bfs)) >= 0 && bfs->cells[cell] != 'G') {
    if (bfs_key(bfs, cell)) {
      s->keys_seen[bfs->cells[cell] - 'a']++;
      s->doors_before_keys[bfs->cells[cell] - 'a'] |= bfs->trail[cell] & TRAIL_NOTE;
    }
    if (!(bfs_door(bfs, cell) & ~s->open))
      flood_pass(s, cell);
  }
  return cell;
}

static void flood_pass_waiting(keys_flood *s, char door) {
  keys_bfs *bfs = &s->bfs;
  int32_t cell = bfs_find(bfs, door, 0);
  for (; cell >= 0 && budget_spend(bfs->budget, 4); cell = bfs_find(bfs, door, cell + 1))
    if (bfs->trail[cell])
      flood_pass(s, cell);
}

/* Lets the flood through the doors of `letters` at which it has stopped. */
static void flood_unlock(keys_flood *s, letter_set letters) {
  s->open |= letters;
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    if (letters >> letter & 1)
      flood_pass_waiting(s, (char)('A' + letter));
}

static int32_t flood_by_stages(keys_flood *s) {
  bfs_begin(&s->bfs, s->bfs.start);
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    s->keys[letter] = bfs_count(&s->bfs, (char)('a' + letter));
  for (;;) {
    int32_t treasure = flood_on(s);
    letter_set complete = 0;
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      if (s->keys[letter] > 0 && s->keys_seen[letter] == s->keys[letter])
        complete |= 1U << letter;
    if (treasure >= 0 || complete == s->open || s->bfs.budget->stopped)
      return treasure;
    s->stages.letters[s->stages.count++] = complete & ~s->open;
    flood_unlock(s, complete & ~s->open);
  }
}

/* The doors on the way to the treasure, those on the way to their keys, and so on. */
static letter_set flood_needed_letters(const keys_flood *s, int32_t treasure) {
  letter_set needed = s->bfs.trail[treasure] & TRAIL_NOTE;
  for (int stage = s->stages.count - 1; stage >= 0; stage--)
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      if ((needed & s->stages.letters[stage]) >> letter & 1)
        needed |= s->doors_before_keys[letter];
  return needed;
}

/* What the flood lacked of one letter. */
typedef struct {
  int32_t count, first;
} missing_keys;

static missing_keys flood_missing_keys(const keys_flood *s, int letter) {
  const keys_bfs *bfs = &s->bfs;
  int32_t key = bfs_find(bfs, (char)('a' + letter), 0);
  while (key >= 0 && bfs->trail[key])
    key = bfs_find(bfs, (char)('a' + letter), key + 1);
  return (missing_keys){s->keys[letter] - s->keys_seen[letter], key};
}

static void flood_explain_door(const keys_flood *s, int32_t door, missing_keys missing, char *detail) {
  int32_t stride = s->bfs.stride, keys = s->keys[s->bfs.cells[door] - 'A'];
  size_t used =
      (size_t)snprintf(detail, MAZE_DETAIL_SIZE, "Every way to a treasure is locked: door %c at [%d,%d] ",
                       s->bfs.cells[door], door / stride - 1, door % stride - 1);
  int32_t row = missing.first / stride - 1, column = missing.first % stride - 1;
  if (keys == 0)
    snprintf(detail + used, MAZE_DETAIL_SIZE - used, "has no key in the maze.");
  else if (missing.count == 1)
    snprintf(detail + used, MAZE_DETAIL_SIZE - used, "needs the key at [%d,%d], which cannot be reached.",
             row, column);
  else
    snprintf(detail + used, MAZE_DETAIL_SIZE - used,
             "needs the key at [%d,%d] and %d more that cannot be reached.", row, column, missing.count - 1);
}

/* Floods on through the shut doors, to tell walls from locks. False when the budget stops it. */
static bool flood_explain_no(keys_flood *s, solve_outcome *result) {
  const keys_bfs *bfs = &s->bfs;
  missing_keys missing[KEYS_LETTERS];
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    missing[letter] = flood_missing_keys(s, letter);
  letter_set shut = EVERY_LETTER & ~s->open;
  flood_unlock(s, shut);
  int32_t treasure = flood_on(s);
  if (bfs->budget->stopped)
    return false;
  if (treasure < 0) {
    result->reason = MAZE_REASON_UNREACHABLE;
    snprintf(result->detail, sizeof result->detail,
             "Even with every door open, walls shut the start in an area of %d cell%s with no treasure.",
             bfs->tail, sentence_plural((size_t)bfs->tail));
    return true;
  }
  int32_t door = treasure; /* back to the first shut door on the way */
  while (bfs->trail[bfs_parent(bfs, door)] & shut)
    door = bfs_parent(bfs, door);
  result->reason = MAZE_REASON_LOCKED;
  flood_explain_door(s, door, missing[bfs->cells[door] - 'A'], result->detail);
  return true;
}

static maze_answer flood_decide(keys_flood *s, bool witness, solve_outcome *result) {
  int32_t treasure = flood_by_stages(s);
  if (treasure < 0)
    return !s->bfs.budget->stopped && flood_explain_no(s, result) ? MAZE_NO : MAZE_UNKNOWN;
  s->stages.needed = flood_needed_letters(s, treasure);
  return !witness || witness_build(&s->bfs, s->stages, result) ? MAZE_YES : MAZE_UNKNOWN;
}

void keys_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  keys_flood s = {0};
  if (bfs_open(&s.bfs, grid, b))
    result->answer = flood_decide(&s, question->witness, result);
  bfs_close(&s.bfs);
  if (result->answer != MAZE_UNKNOWN)
    return;
  result->reason = budget_failure(b);
  snprintf(result->detail, sizeof result->detail, "%s ran out while searching the %d x %d maze.",
           result->reason == MAZE_REASON_MEMORY ? "Memory" : "Time", grid->rows, grid->columns);
}
