/* Decides keys-doors with one flood.
 *
 * Every step can be walked back and an open door never shuts, so all that matters is the set of cells that
 * can be reached, and it only grows. The flood stops at shut doors. When it has nowhere left to go, it opens
 * the letters of which it has seen enough keys, and goes on from their doors. When no letter opens, it holds
 * every cell that any walk can reach. Each cell is queued once. */
#include "core/keys/flood.h"

#include "core/bits.h"

#include <assert.h>
#include <stdio.h>

enum { TRAIL_TRACED = 0x04 };

static bool has_reached_goal(const keys_flood *flood) {
  const keys_bfs *bfs = flood->bfs;
  if (bfs->grid->goal == GOAL_KEYS && flood->key_count < bfs->key_count)
    return false;
  if (!grid_has_end(bfs->grid))
    return true;
  return flood->end >= 0 && !(bfs_door(bfs, flood->end) & ~(flood->unlocked | bfs->open));
}

/* Floods as far as the open doors allow, or to the goal. */
static bool flood_on(keys_flood *flood) {
  keys_bfs *bfs = flood->bfs;
  for (int32_t cell; !flood->stops_at_goal || !has_reached_goal(flood);) {
    if ((cell = bfs_next_uncounted(bfs)) < 0)
      return false;
    flood->waiting |= bfs_door(bfs, cell) & ~bfs->open;
    if (bfs_is_end(bfs, cell))
      flood->end = cell;
    if (!bfs_key(bfs, cell))
      continue;
    int letter = cell_letter(bfs->cells[cell]);
    flood->key_count++;
    if (++flood->keys_seen[letter] == 1)
      flood->first_key[letter] = cell;
    if (flood->keys_seen[letter] == bfs_keys_to_open(bfs, letter))
      flood->unlocked |= letter_bit(letter);
  }
  return true;
}

static void open_doors(keys_flood *flood, letter_set letters) {
  keys_bfs *bfs = flood->bfs;
  bfs->open |= letters;
  for (letter_set left = letters & flood->waiting; left; left &= left - 1) {
    char door = CELL_DOOR(bits_lowest(left));
    for (int32_t cell = 0; (cell = bfs_find(bfs, door, cell + 1)) >= 0 && budget_spend(bfs->budget, 4);)
      if (bfs->trail[cell])
        bfs_pass(bfs, cell);
    budget_spend(bfs->budget, (uint64_t)bfs->size / 64);
  }
  flood->waiting &= ~letters;
}

static bool flood_from_start(keys_flood *flood, letter_set allowed) {
  keys_bfs *bfs = flood->bfs;
  bfs_begin(bfs, bfs->start, 0);
  while (!flood_on(flood)) {
    if (!(flood->unlocked & allowed & flood->waiting) || bfs->budget->stopped)
      return false;
    open_doors(flood, flood->unlocked & allowed);
  }
  return true;
}

bool flood_run(keys_flood *flood, keys_bfs *bfs, letter_set allowed) {
  *flood = (keys_flood){.bfs = bfs, .stops_at_goal = true, .end = -1};
  return flood_from_start(flood, allowed);
}

void flood_everywhere(keys_flood *flood, keys_bfs *bfs, letter_set allowed) {
  *flood = (keys_flood){.bfs = bfs, .end = -1};
  flood_from_start(flood, allowed);
}

/* The doors on the flood's way to `cell`, as far back as no earlier call has gone. */
static letter_set trace_doors(keys_bfs *bfs, int32_t cell) {
  letter_set doors = 0;
  for (; cell != bfs->root && !(bfs->trail[cell] & TRAIL_TRACED); cell = bfs_parent(bfs, cell)) {
    bfs->trail[cell] |= TRAIL_TRACED;
    doors |= bfs_door(bfs, cell);
    budget_spend(bfs->budget, 1);
  }
  return doors;
}

/* The doors on the way to the treasure, those on the way to their keys, and so on. */
letter_set flood_needed_letters(keys_flood *flood) {
  keys_bfs *bfs = flood->bfs;
  if (bfs->grid->goal == GOAL_KEYS)
    return EVERY_LETTER;
  letter_set needed = trace_doors(bfs, flood->end);
  for (letter_set traced = 0; traced != needed;) {
    int letter = bits_lowest(needed & ~traced);
    traced |= letter_bit(letter);
    needed |= trace_doors(bfs, flood->first_key[letter]);
    for (int32_t key = 0;
         bfs->grid->unlock == UNLOCK_ALL && (key = bfs_find(bfs, CELL_KEY(letter), key + 1)) >= 0;)
      needed |= trace_doors(bfs, key);
  }
  return needed;
}

/* The first key of each letter that the flood has not seen, or 0. Gives the first of them all. */
static int32_t find_missing_keys(const keys_bfs *bfs, int32_t missing[CELL_LETTERS]) {
  int32_t first = 0;
  for (int32_t key = 0; (key = bfs_find_key(bfs, key + 1)) >= 0 && budget_spend(bfs->budget, 1);) {
    int32_t *of_letter = &missing[cell_letter(bfs->cells[key])];
    if (!bfs->trail[key] && !*of_letter)
      *of_letter = key;
    first = first ? first : *of_letter;
  }
  return first;
}

typedef struct {
  char text[sizeof "[-2147483648,-2147483648]"];
} cell_name;

/* For a sentence. The cell also joins the outcome's. */
static cell_name mention(const keys_bfs *bfs, int32_t cell, solve_outcome *outcome) {
  walk_cell place = bfs_place(bfs, cell);
  cell_name name;
  snprintf(name.text, sizeof name.text, "[%d,%d]", place.row, place.column);
  solve_point_at(outcome, place.row, place.column);
  return name;
}

static void explain_walls(const keys_flood *flood, solve_outcome *outcome) {
  const keys_bfs *bfs = flood->bfs;
  outcome->reason = MAZE_REASON_UNREACHABLE;
  int32_t missing[CELL_LETTERS] = {0};
  if (bfs->grid->goal == GOAL_KEYS && flood->key_count < bfs->key_count)
    snprintf(outcome->detail, sizeof outcome->detail,
             "Even with every door open, walls cut the key at %s off from the start.",
             mention(bfs, find_missing_keys(bfs, missing), outcome).text);
  else
    snprintf(outcome->detail, sizeof outcome->detail,
             "Even with every door open, walls shut the start in an area of %d cell%s with no %s.", bfs->tail,
             sentence_plural((size_t)bfs->tail), bfs->grid->then_end ? "end" : "treasure");
}

static const char *what_is_locked(const keys_bfs *bfs, int32_t goal) {
  if (bfs_key(bfs, goal))
    return "Some keys are locked away";
  return bfs->grid->then_end ? "Every way to the end is locked" : "Every way to a treasure is locked";
}

/* Names the first door on the way to `goal` that the flood `stuck` could not open. */
static void explain_lock(const keys_flood *stuck, const int32_t *missing, int32_t goal,
                         solve_outcome *outcome) {
  const keys_bfs *bfs = stuck->bfs;
  int32_t door = -1;
  for (int32_t cell = goal; cell != bfs->root; cell = bfs_parent(bfs, cell)) {
    door = bfs_door(bfs, cell) & ~stuck->unlocked ? cell : door;
    budget_spend(bfs->budget, 1);
  }
  assert(door >= 0);
  int letter = cell_letter(bfs->cells[door]);
  char *end = outcome->detail + sizeof outcome->detail, *at = outcome->detail;
  outcome->reason = MAZE_REASON_LOCKED;
  at += snprintf(at, (size_t)(end - at), "%s: door %s at %s ", what_is_locked(bfs, goal),
                 grid_symbol(bfs->grid, bfs->cells[door]).text, mention(bfs, door, outcome).text);
  int32_t more = bfs->keys[letter] - stuck->keys_seen[letter] - 1;
  if (bfs->keys[letter] == 0)
    snprintf(at, (size_t)(end - at), "has no key in the maze.");
  else if (more == 0)
    snprintf(at, (size_t)(end - at), "needs the key at %s, which cannot be reached.",
             mention(bfs, missing[letter], outcome).text);
  else
    snprintf(at, (size_t)(end - at), "needs the key at %s %s %d more that cannot be reached.",
             mention(bfs, missing[letter], outcome).text,
             bfs->grid->unlock == UNLOCK_ANY ? "or one of" : "and", more);
}

/* Floods on through the shut doors, to tell walls from locks. */
bool flood_explain_no(keys_flood *flood, solve_outcome *outcome) {
  keys_bfs *bfs = flood->bfs;
  const keys_flood stuck = *flood;
  int32_t missing[CELL_LETTERS] = {0}, first_missing = flood->waiting ? find_missing_keys(bfs, missing) : 0;
  open_doors(flood, EVERY_LETTER);
  bool locked = !bfs->budget->stopped && flood_on(flood);
  if (bfs->budget->stopped)
    return false;
  bool lacks_key = bfs->grid->goal == GOAL_KEYS && first_missing;
  if (locked)
    explain_lock(&stuck, missing, lacks_key ? first_missing : flood->end, outcome);
  else
    explain_walls(flood, outcome);
  if (bfs->budget->stopped)
    outcome->cell_count = 0;
  return !bfs->budget->stopped;
}
