/* The record of the search, and the survey that leaves out what cannot matter.
 *
 * Opening every door can only shorten a way, so distances with all of them open are lower bounds. A key is of
 * no use if the way over it to a treasure is already as long as the first walk; nor is a letter that has no
 * door outside the dead ends, or that cannot do without such a key. */
#include "core/keys/shortest/search.h"

#include "core/bits.h"
#include "core/keys/flood.h"

#include <assert.h>

int32_t keys_search_key_at(const keys_search *search, int32_t cell) {
  int32_t low = 0;
  for (int32_t count = search->key_count; count > 1; count -= count / 2) {
    budget_spend(search->budget, 1);
    low += search->keys[low + count / 2].cell <= cell ? count / 2 : 0;
  }
  return low < search->key_count && search->keys[low].cell == cell ? low : -1;
}

static void report_progress(const keys_search *search) {
  const solve_question *question = search->question;
  if (question->on_progress)
    question->on_progress(question->context, &(solve_progress){.steps = search->best->steps,
                                                               .moves = search->best->moves,
                                                               .bound = search->bound});
}

static void keep_if_best(keys_search *search) {
  assert(search->spare.steps >= search->bound);
  if (search->spare.steps < search->best->steps) {
    keys_walk beaten = *search->best;
    *search->best = search->spare;
    search->spare = beaten;
    report_progress(search);
  }
}

bool keys_search_offer(keys_search *search, const int32_t *cells, int32_t count) {
  bool built = walker_follow(search->bfs, cells, count, &search->spare);
  if (built)
    keep_if_best(search);
  return built;
}

void keys_search_raise_bound(keys_search *search, int64_t bound) {
  if (bound <= search->bound)
    return;
  search->bound = bound < search->best->steps ? (int32_t)bound : search->best->steps;
  report_progress(search);
}

/* Walls up each dead end that holds no key or treasure. Gives the doors that are left. */
static letter_set fill_dead_ends(keys_bfs *bfs) {
  for (int32_t first = 0; first < bfs->size && budget_spend(bfs->budget, 1); first++)
    for (int32_t cell = first; bfs->cells[cell] == CELL_FLOOR || bfs_door(bfs, cell);) {
      unsigned ways = bfs_ways(bfs->cells, cell, bfs->stride);
      if (sides_count(ways) != 1 || cell == bfs->exit || !budget_spend(bfs->budget, 2))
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

static bool list_keys(keys_search *search) {
  keys_bfs *bfs = search->bfs;
  search->keys = budget_alloc(search->budget, (size_t)bfs->key_count, sizeof *search->keys);
  if (!search->keys)
    return false;
  for (int32_t cell = 0; (cell = bfs_find_key(bfs, cell + 1)) >= 0 && budget_spend(search->budget, 2);)
    search->keys[search->key_count++] =
        (useful_key){cell, search->ends_anywhere ? 0 : NO_WAY, cell_letter(bfs->cells[cell])};
  return !search->budget->stopped;
}

static void measure_from_ends(keys_search *search) {
  keys_bfs *bfs = search->bfs;
  bfs_begin_at_ends(bfs, search->letters);
  bfs->limit = search->best->steps;
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;)
    if (bfs_key(bfs, cell))
      search->keys[keys_search_key_at(search, cell)].to_goal = bfs->steps;
}

/* Sets the first bound and each letter's least steps. A key that is of no use gets NO_WAY as its way to the
 * goal. */
static void measure_from_start(keys_search *search) {
  keys_bfs *bfs = search->bfs;
  int32_t to_end = search->ends_anywhere ? 0 : NO_WAY;
  bfs_begin(bfs, bfs->start, search->letters);
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;) {
    if (bfs_is_end(bfs, cell) && to_end == NO_WAY)
      to_end = bfs->steps;
    if (!bfs_key(bfs, cell))
      continue;
    useful_key *key = &search->keys[keys_search_key_at(search, cell)];
    int32_t steps = bfs->steps + key->to_goal, *least = &search->least_steps[key->letter];
    if (steps >= search->best->steps && !search->every_key)
      key->to_goal = NO_WAY;
    else if (++search->keys_of[key->letter] == 1 || (search->one_a_letter ? steps < *least : steps > *least))
      *least = steps;
  }
  if (!search->budget->stopped)
    keys_search_raise_bound(search, to_end);
}

static void drop_useless_keys(keys_search *search) {
  keys_bfs *bfs = search->bfs;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    int32_t needs = bfs_keys_to_open(bfs, letter);
    if (search->least_steps[letter] < needs)
      search->least_steps[letter] = needs;
    if (search->keys_of[letter] < needs || search->least_steps[letter] >= search->best->steps)
      search->letters &= ~letter_bit(letter);
  }
  int32_t kept = 0;
  for (int32_t i = 0; i < search->key_count && budget_spend(search->budget, 1); i++)
    if (search->letters & letter_bit(search->keys[i].letter) && search->keys[i].to_goal < NO_WAY &&
        bfs->trail[search->keys[i].cell])
      search->keys[kept++] = search->keys[i];
  search->key_count = kept;
}

static void find_necessary_letters(keys_search *search) {
  keys_flood flood;
  int32_t keys = 0;
  for (letter_set left = search->best->entered & search->letters; left; left &= left - 1) {
    int letter = bits_lowest(left);
    if (!flood_run(&flood, search->bfs, search->letters & ~letter_bit(letter)) && !search->budget->stopped) {
      search->necessary |= letter_bit(letter);
      keys += bfs_keys_to_open(search->bfs, letter);
      keys_search_raise_bound(search,
                              keys > search->least_steps[letter] ? keys : search->least_steps[letter]);
    }
  }
}

bool keys_search_survey(keys_search *search) {
  keys_bfs *bfs = search->bfs;
  search->ways.bfs = bfs;
  search->every_key = bfs->grid->goal == GOAL_KEYS;
  search->ends_anywhere = !grid_has_end(bfs->grid);
  search->one_a_letter = !search->every_key && bfs->grid->unlock == UNLOCK_ANY;
  keys_search_raise_bound(search, search->every_key ? bfs->key_count : 1);
  /* Among corridors, going round a tree beats going to the nearest key, by more than annealing makes up. */
  if (search->best->pickup_count > CELL_LETTERS && !search->one_a_letter &&
      walker_fetch(bfs, search->every_key ? EVERY_LETTER : search->best->entered, FETCH_BY_TREE,
                   &search->spare))
    keep_if_best(search);
  if (keys_search_is_over(search) || !list_keys(search))
    return false;
  bfs_begin(bfs, bfs->start, 0); /* so that no cell is walled up while it is in the queue */
  search->letters = fill_dead_ends(bfs);
  if (!search->ends_anywhere)
    measure_from_ends(search);
  measure_from_start(search);
  if (search->every_key) {
    search->necessary = EVERY_LETTER;
  } else if (!keys_search_is_over(search)) {
    drop_useless_keys(search);
    find_necessary_letters(search);
  }
  return !keys_search_is_over(search);
}

void keys_search_close(keys_search *search) {
  budget_free(search->budget, search->keys);
  ways_close(search->budget, &search->ways);
  keys_walk_free(search->budget, &search->spare);
}
