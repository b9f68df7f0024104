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
#include "core/keys/route.h"
#include "core/sentence.h"

#include <stdio.h>

typedef struct {
  keys_field field;
  letter_set open;
  int32_t keys[KEYS_LETTERS], keys_seen[KEYS_LETTERS];
  letter_set doors_before_keys[KEYS_LETTERS];
  keys_plan plan;
} keys_flood;

static void flood_pass(keys_flood *s, int32_t cell) {
  s->field.trail[cell] |= (uint8_t)field_door(&s->field, cell);
  field_expand(&s->field, cell);
}

/* Floods as far as the open doors allow. Returns the first treasure met, or -1. */
static int32_t flood_on(keys_flood *s) {
  keys_field *f = &s->field;
  int32_t cell;
  while ((cell = field_next(f)) >= 0 && f->cells[cell] != 'G') {
    if (field_key(f, cell)) {
      s->keys_seen[f->cells[cell] - 'a']++;
      s->doors_before_keys[f->cells[cell] - 'a'] |= f->trail[cell] & TRAIL_NOTE;
    }
    if (!(field_door(f, cell) & ~s->open))
      flood_pass(s, cell);
  }
  return cell;
}

static void flood_pass_waiting(keys_flood *s, char door) {
  keys_field *f = &s->field;
  int32_t cell = field_find(f, door, 0);
  for (; cell >= 0 && budget_spend(f->budget, 4); cell = field_find(f, door, cell + 1))
    if (f->trail[cell])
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
  field_begin(&s->field, s->field.start);
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    s->keys[letter] = field_count(&s->field, (char)('a' + letter));
  for (;;) {
    int32_t treasure = flood_on(s);
    letter_set complete = 0;
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      if (s->keys[letter] > 0 && s->keys_seen[letter] == s->keys[letter])
        complete |= 1U << letter;
    if (treasure >= 0 || complete == s->open || s->field.budget->stopped)
      return treasure;
    s->plan.stages[s->plan.stage_count++] = complete & ~s->open;
    flood_unlock(s, complete & ~s->open);
  }
}

/* The doors on the way to the treasure, those on the way to their keys, and so on. */
static letter_set flood_needed_letters(const keys_flood *s, int32_t treasure) {
  letter_set needed = s->field.trail[treasure] & TRAIL_NOTE;
  for (int stage = s->plan.stage_count - 1; stage >= 0; stage--)
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      if ((needed & s->plan.stages[stage]) >> letter & 1)
        needed |= s->doors_before_keys[letter];
  return needed;
}

/* What the flood lacked of one letter. */
typedef struct {
  int32_t count, first;
} missing_keys;

static missing_keys flood_missing_keys(const keys_flood *s, int letter) {
  const keys_field *f = &s->field;
  int32_t key = field_find(f, (char)('a' + letter), 0);
  while (key >= 0 && f->trail[key])
    key = field_find(f, (char)('a' + letter), key + 1);
  return (missing_keys){s->keys[letter] - s->keys_seen[letter], key};
}

static void flood_explain_door(const keys_flood *s, int32_t door, missing_keys missing, char *detail) {
  int32_t stride = s->field.stride, keys = s->keys[s->field.cells[door] - 'A'];
  size_t used =
      (size_t)snprintf(detail, MAZE_DETAIL_SIZE, "Every way to a treasure is locked: door %c at [%d,%d] ",
                       s->field.cells[door], door / stride - 1, door % stride - 1);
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
  const keys_field *f = &s->field;
  missing_keys missing[KEYS_LETTERS];
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    missing[letter] = flood_missing_keys(s, letter);
  letter_set shut = EVERY_LETTER & ~s->open;
  flood_unlock(s, shut);
  int32_t treasure = flood_on(s);
  if (f->budget->stopped)
    return false;
  if (treasure < 0) {
    result->reason = MAZE_REASON_UNREACHABLE;
    snprintf(result->detail, sizeof result->detail,
             "Even with every door open, walls shut the start in an area of %d cell%s with no treasure.",
             f->tail, sentence_plural((size_t)f->tail));
    return true;
  }
  int32_t door = treasure; /* back to the first shut door on the way */
  while (f->trail[field_parent(f, door)] & shut)
    door = field_parent(f, door);
  result->reason = MAZE_REASON_LOCKED;
  flood_explain_door(s, door, missing[f->cells[door] - 'A'], result->detail);
  return true;
}

static maze_answer flood_decide(keys_flood *s, bool witness, solve_outcome *result) {
  int32_t treasure = flood_by_stages(s);
  if (treasure < 0)
    return !s->field.budget->stopped && flood_explain_no(s, result) ? MAZE_NO : MAZE_UNKNOWN;
  s->plan.needed = flood_needed_letters(s, treasure);
  return !witness || route_build(&s->field, s->plan, result) ? MAZE_YES : MAZE_UNKNOWN;
}

void keys_solve(const maze *grid, const solve_question *question, budget *b, solve_outcome *result) {
  keys_flood s = {0};
  if (field_open(&s.field, grid, b))
    result->answer = flood_decide(&s, question->witness, result);
  field_close(&s.field);
  if (result->answer != MAZE_UNKNOWN)
    return;
  result->reason = budget_failure(b);
  snprintf(result->detail, sizeof result->detail, "%s ran out while searching the %d x %d maze.",
           result->reason == MAZE_REASON_MEMORY ? "Memory" : "Time", grid->rows, grid->columns);
}
