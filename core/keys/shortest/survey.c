/* The survey leaves out what cannot matter.
 *
 * Opening every door can only shorten a way, so distances with all of them open are lower bounds. A key is of
 * no use if the way over it to a treasure is already as long as the first walk; nor is a letter that has no
 * door outside the dead ends, or that cannot do without such a key. */
#include "core/keys/shortest/knowledge.h"

#include "core/bits.h"
#include "core/keys/flood.h"
#include "core/keys/shortest/ways.h"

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

static bool list_keys(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  known->keys = budget_alloc(bfs->budget, (size_t)bfs->key_count, sizeof *known->keys);
  if (!known->keys)
    return false;
  for (int32_t cell = 0; (cell = bfs_find_key(bfs, cell + 1)) >= 0 && budget_spend(bfs->budget, 2);)
    known->keys[known->key_count++] = (useful_key){
        cell, bfs_place(bfs, cell), known->ends_anywhere ? 0 : NO_WAY, cell_letter(bfs->cells[cell])};
  return !bfs->budget->stopped;
}

static void measure_from_ends(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  bfs_begin_at_ends(bfs, known->letters);
  bfs->limit = known->steps;
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;)
    if (bfs_key(bfs, cell))
      known->keys[keys_knowledge_key_at(known, cell, bfs->budget)].to_goal = bfs->steps;
}

/* Sets the first bound and each letter's least steps. A key that is of no use gets NO_WAY as its way to the
 * goal. */
static void measure_from_start(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  int32_t to_end = known->ends_anywhere ? 0 : NO_WAY;
  bfs_begin(bfs, bfs->start, known->letters);
  for (int32_t cell; (cell = bfs_next(bfs)) >= 0;) {
    if (bfs_is_end(bfs, cell) && to_end == NO_WAY)
      to_end = bfs->steps;
    if (!bfs_key(bfs, cell))
      continue;
    useful_key *key = &known->keys[keys_knowledge_key_at(known, cell, bfs->budget)];
    int32_t steps = bfs->steps + key->to_goal, *least = &known->least_steps[key->letter];
    if (steps >= known->steps && !known->every_key)
      key->to_goal = NO_WAY;
    else if (++known->keys_of[key->letter] == 1 || (known->one_a_letter ? steps < *least : steps > *least))
      *least = steps;
  }
  if (!bfs->budget->stopped)
    keys_knowledge_raise_bound(known, to_end);
}

static void drop_useless_keys(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    int32_t needs = bfs_keys_to_open(bfs, letter);
    if (known->least_steps[letter] < needs)
      known->least_steps[letter] = needs;
    if (known->keys_of[letter] < needs || known->least_steps[letter] >= known->steps)
      known->letters &= ~letter_bit(letter);
  }
  int32_t kept = 0;
  for (int32_t i = 0; i < known->key_count && budget_spend(bfs->budget, 1); i++)
    if (known->letters & letter_bit(known->keys[i].letter) && known->keys[i].to_goal < NO_WAY &&
        bfs->trail[known->keys[i].cell])
      known->keys[kept++] = known->keys[i];
  known->key_count = kept;
}

static void find_necessary_letters(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  keys_flood flood;
  for (letter_set left = known->best->entered & known->letters & ~known->necessary; left; left &= left - 1) {
    letter_set letter = letter_bit(bits_lowest(left));
    if (!flood_run(&flood, bfs, known->letters & ~letter) && !bfs->budget->stopped)
      known->necessary |= letter;
  }
}

static void count_necessary_keys(keys_knowledge *known) {
  int32_t keys = 0;
  if (known->necessary & ~known->letters && !known->bfs->budget->stopped)
    keys_knowledge_raise_bound(known, known->steps);
  for (letter_set left = known->necessary; left; left &= left - 1) {
    keys += bfs_keys_to_open(known->bfs, bits_lowest(left));
    keys_knowledge_raise_bound(known, known->least_steps[bits_lowest(left)]);
  }
  keys_knowledge_raise_bound(known, keys);
}

/* Among corridors, that beats going to the nearest key by more than a local search makes up. */
static void try_going_round_a_tree(keys_knowledge *known) {
  keys_walk walk = {0};
  letter_set letters = known->every_key ? EVERY_LETTER : known->best->entered | known->necessary;
  if (walker_fetch(known->bfs, letters, known->necessary, FETCH_BY_TREE, &walk))
    keys_knowledge_take_walk(known, &walk);
  keys_walk_free(known->bfs->budget, &walk);
}

static bool is_over(const keys_knowledge *known) {
  return keys_knowledge_is_settled(known) || known->bfs->budget->stopped;
}

bool keys_survey(keys_knowledge *known) {
  keys_bfs *bfs = known->bfs;
  known->every_key = bfs->grid->goal == GOAL_KEYS;
  known->ends_anywhere = !grid_has_end(bfs->grid);
  known->one_a_letter = !known->every_key && bfs->grid->unlock == UNLOCK_ANY;
  keys_knowledge_raise_bound(known, known->every_key ? bfs->key_count : 1);
  if (bfs->key_count == 0) /* then the first walk went straight to the nearest end */
    keys_knowledge_raise_bound(known, known->steps);
  if (known->best->pickup_count > CELL_LETTERS && !known->one_a_letter)
    try_going_round_a_tree(known);
  if (is_over(known) || !list_keys(known))
    return false;
  bfs_begin(bfs, bfs->start, 0); /* so that no cell is walled up while it is in the queue */
  known->letters &= fill_dead_ends(bfs);
  if (!known->ends_anywhere)
    measure_from_ends(known);
  measure_from_start(known);
  if (known->every_key) {
    known->necessary = EVERY_LETTER;
  } else if (!is_over(known)) {
    drop_useless_keys(known);
    find_necessary_letters(known);
    count_necessary_keys(known);
  }
  return !is_over(known);
}
