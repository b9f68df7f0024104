/* The record of the search, and the survey that leaves out what cannot matter.
 *
 * Opening every door can only shorten a way, so distances with all of them open are lower bounds. A key is of
 * no use if the way over it to a treasure is already as long as the first walk; nor is a letter that has no
 * door outside the dead ends, or that cannot do without such a key. */
#include "core/keys/shortest/quest.h"

#include "core/bits.h"
#include "core/keys/flood.h"

#include <assert.h>

int32_t quest_key_at(const keys_quest *quest, int32_t cell) {
  int32_t low = 0;
  for (int32_t count = quest->key_count; count > 1; count -= count / 2) {
    budget_spend(quest->budget, 1);
    low += quest->keys[low + count / 2].cell <= cell ? count / 2 : 0;
  }
  return low < quest->key_count && quest->keys[low].cell == cell ? low : -1;
}

static void report_progress(const keys_quest *quest) {
  const solve_question *question = quest->question;
  if (question->on_progress)
    question->on_progress(
        question->context,
        &(solve_progress){.steps = quest->best->steps, .moves = quest->best->moves, .bound = quest->bound});
}

static void keep_if_best(keys_quest *quest) {
  assert(quest->spare.steps >= quest->bound);
  if (quest->spare.steps < quest->best->steps) {
    keys_walk beaten = *quest->best;
    *quest->best = quest->spare;
    quest->spare = beaten;
    report_progress(quest);
  }
}

bool quest_offer(keys_quest *quest, const int32_t *cells, int32_t count) {
  bool built = walker_follow(quest->bfs, cells, count, &quest->spare);
  if (built)
    keep_if_best(quest);
  return built;
}

void quest_raise_bound(keys_quest *quest, int64_t bound) {
  if (bound <= quest->bound)
    return;
  quest->bound = bound < quest->best->steps ? (int32_t)bound : quest->best->steps;
  report_progress(quest);
}

/* Walls up each dead end that holds no key or treasure. Gives the doors that are left. */
static letter_set fill_dead_ends(keys_bfs *bfs) {
  for (int32_t first = 0; first < bfs->size && budget_spend(bfs->budget, 1); first++)
    for (int32_t cell = first; bfs->cells[cell] == CELL_FLOOR || bfs_door(bfs, cell);) {
      unsigned ways = bfs_ways(bfs->cells, cell, bfs->stride);
      if (sides_count(ways) != 1 || !budget_spend(bfs->budget, 2))
        break;
      bfs->cells[cell] = CELL_WALL;
      bfs->trail[cell] = TRAIL_SEEN;
      cell += side_step(sides_first(ways), bfs->stride);
    }
  letter_set doors = 0;
  for (int letter = 0; letter < CELL_LETTERS && budget_spend(bfs->budget, (uint64_t)bfs->size / 64); letter++)
    if (bfs->keys[letter] && bfs_find(bfs, CELL_DOOR(letter), 0) >= 0)
      doors |= letter_bit(letter);
  return doors;
}

static bool list_keys(keys_quest *quest) {
  keys_bfs *bfs = quest->bfs;
  quest->keys = budget_alloc(quest->budget, (size_t)bfs->key_count, sizeof *quest->keys);
  if (!quest->keys)
    return false;
  for (int32_t cell = 0; (cell = bfs_find_key(bfs, cell + 1)) >= 0 && budget_spend(quest->budget, 2);)
    quest->keys[quest->key_count++] =
        (quest_key){cell, quest->every_key ? 0 : NO_WAY, cell_letter(bfs->cells[cell])};
  return !quest->budget->stopped;
}

static void measure_from_treasures(keys_quest *quest) {
  keys_bfs *bfs = quest->bfs;
  bfs_begin_at_treasures(bfs, quest->letters);
  bfs->limit = quest->best->steps;
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;)
    if (bfs_key(bfs, cell))
      quest->keys[quest_key_at(quest, cell)].to_goal = bfs->steps;
}

/* Sets the first bound and each letter's least steps. A key that is of no use gets NO_WAY as its way to the
 * goal. */
static void measure_from_start(keys_quest *quest) {
  keys_bfs *bfs = quest->bfs;
  int32_t to_treasure = quest->every_key ? 0 : NO_WAY;
  bfs_begin(bfs, bfs->start, quest->letters);
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;) {
    if (bfs->cells[cell] == CELL_TREASURE && to_treasure == NO_WAY)
      to_treasure = bfs->steps;
    if (!bfs_key(bfs, cell))
      continue;
    quest_key *key = &quest->keys[quest_key_at(quest, cell)];
    int32_t steps = bfs->steps + key->to_goal, *least = &quest->least_steps[key->letter];
    if (steps >= quest->best->steps && !quest->every_key)
      key->to_goal = NO_WAY;
    else if (++quest->keys_of[key->letter] == 1 || (quest->one_a_letter ? steps < *least : steps > *least))
      *least = steps;
  }
  if (!quest->budget->stopped)
    quest_raise_bound(quest, to_treasure);
}

static void drop_useless_keys(keys_quest *quest) {
  keys_bfs *bfs = quest->bfs;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    int32_t needs = bfs_keys_to_open(bfs, letter);
    if (quest->least_steps[letter] < needs)
      quest->least_steps[letter] = needs;
    if (quest->keys_of[letter] < needs || quest->least_steps[letter] >= quest->best->steps)
      quest->letters &= ~letter_bit(letter);
  }
  int32_t kept = 0;
  for (int32_t i = 0; i < quest->key_count && budget_spend(quest->budget, 1); i++)
    if (quest->letters & letter_bit(quest->keys[i].letter) && quest->keys[i].to_goal < NO_WAY &&
        bfs->trail[quest->keys[i].cell])
      quest->keys[kept++] = quest->keys[i];
  quest->key_count = kept;
}

static void find_necessary_letters(keys_quest *quest) {
  keys_flood flood;
  int32_t keys = 0;
  for (letter_set left = quest->best->entered & quest->letters; left; left &= left - 1) {
    int letter = bits_lowest(left);
    if (!flood_run(&flood, quest->bfs, quest->letters & ~letter_bit(letter)) && !quest->budget->stopped) {
      quest->necessary |= letter_bit(letter);
      keys += bfs_keys_to_open(quest->bfs, letter);
      quest_raise_bound(quest, keys > quest->least_steps[letter] ? keys : quest->least_steps[letter]);
    }
  }
}

bool quest_survey(keys_quest *quest) {
  keys_bfs *bfs = quest->bfs;
  quest->ways.bfs = bfs;
  quest->every_key = bfs->grid->goal == GOAL_KEYS;
  quest->one_a_letter = !quest->every_key && bfs->grid->unlock == UNLOCK_ANY;
  quest_raise_bound(quest, quest->every_key ? bfs->key_count : 1);
  /* Among corridors, going round a tree beats going to the nearest key, by more than annealing makes up. */
  if (quest->best->pickup_count > CELL_LETTERS && !quest->one_a_letter &&
      walker_fetch(bfs, quest->every_key ? EVERY_LETTER : quest->best->entered, FETCH_BY_TREE, &quest->spare))
    keep_if_best(quest);
  if (quest_is_over(quest) || !list_keys(quest))
    return false;
  bfs_begin(bfs, bfs->start, 0); /* so that no cell is walled up while it is in the queue */
  quest->letters = fill_dead_ends(bfs);
  if (!quest->every_key)
    measure_from_treasures(quest);
  measure_from_start(quest);
  if (quest->every_key) {
    quest->necessary = EVERY_LETTER;
  } else if (!quest_is_over(quest)) {
    drop_useless_keys(quest);
    find_necessary_letters(quest);
  }
  return !quest_is_over(quest);
}

void quest_free(const keys_quest *quest, void *const *blocks, size_t count) {
  enum { BYTES_A_STEP = 256 };
  for (budget *b = quest->budget; count > 0;) {
    size_t held = b->memory;
    budget_free(b, blocks[--count]);
    budget_spend(b, (held - b->memory) / BYTES_A_STEP);
  }
}

void quest_close(keys_quest *quest) {
  budget_free(quest->budget, quest->keys);
  ways_close(quest->budget, &quest->ways);
  keys_walk_free(quest->budget, &quest->spare);
}
