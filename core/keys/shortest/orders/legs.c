/* One search from each point finds the legs that lead to it. First a flood without each letter shows what
 * lies behind its doors. That tells a search which doors must be open by then, and which cannot be.
 *
 * The legs also show which letters matter: those on legs from the start to the goal, those on legs that join
 * these to their keys, and so on. Between two such points any walk can take a leg instead, which is no longer
 * and needs no other door, so the remaining keys can be left lying. */
#include "core/keys/shortest/orders/legs.h"

#include "core/bits.h"
#include "core/keys/flood.h"
#include "core/keys/shortest/labels.h"

#include <assert.h>

/* The work that the legs to one point may take, before the table is left incomplete. */
enum { WORK_A_CELL = 30, SPARE_WORK = 1 << 16 };

typedef struct {
  leg leg;
  int32_t from;
} found_leg;

typedef struct {
  leg_table *table;
  letter_set open_before[MOST_POINTS], shut_before[MOST_POINTS];
  label_rules rules;
  label_search walks;
  found_leg *found;
  size_t found_count, found_room;
} leg_finder;

static void learn_what_lies_behind(leg_finder *f, int letter) {
  leg_table *table = f->table;
  keys_bfs *bfs = table->search->bfs;
  keys_flood flood;
  flood_everywhere(&flood, bfs, table->letters & ~letter_bit(letter));
  letter_set shut = ~flood.unlocked | letter_bit(letter);
  key_set behind = 0, keys = table->keys_of[letter];
  for (int other = 0; other < CELL_LETTERS; other++)
    f->rules.needs[other] |= shut & letter_bit(other) ? letter_bit(letter) : 0;
  for (int32_t key = 0; key < table->count; key++)
    if (!bfs->trail[table->keys[key]->cell]) {
      behind |= key_bit(key);
      f->open_before[key] |= letter_bit(letter);
    }
  if (bfs->grid->unlock == UNLOCK_ANY && table->search->known->every_key && keys & (keys - 1))
    return; /* another key may have opened it */
  for (; keys; keys &= keys - 1) {
    table->later[bits_lowest(keys)] = behind;
    f->shut_before[bits_lowest(keys)] = shut;
  }
}

/* The start's or a key's point, or -1. */
static int32_t point_at(const leg_table *table, int32_t cell) {
  char content = table->search->bfs->cells[cell];
  for (key_set left = cell_is_key(content) ? table->keys_of[cell_letter(content)] : 0; left; left &= left - 1)
    if (table->keys[bits_lowest(left)]->cell == cell)
      return bits_lowest(left);
  return content == CELL_START ? table->count : -1;
}

/* Keeps a way from a point. That is settled if no way can have fewer doors. False when out of memory. */
static bool keep(leg_finder *f, int32_t cell, leg way, int32_t to, key_set *unsettled) {
  int32_t from = point_at(f->table, cell);
  if (from < 0)
    return true;
  if (!BUDGET_RESERVE(f->table->search->budget, f->found, f->found_room, f->found_count + 1))
    return false;
  f->found[f->found_count++] = (found_leg){way, from};
  *unsettled &= way.doors == f->open_before[to] ? ~key_bit(from) : ~(key_set)0;
  return true;
}

/* False if the search could not be finished. */
static bool find_legs_to(leg_finder *f, int32_t to) {
  const leg_table *table = f->table;
  keys_bfs *bfs = table->search->bfs;
  key_set unsettled = (2 * key_bit(table->count) - 1) & ~(to < table->count ? table->later[to] : 0);
  f->found_count = 0;
  if (to == table->count && table->search->known->ends_anywhere)
    return true;
  f->rules.shut = ~table->letters | f->shut_before[to];
  if (to == table->count)
    bfs_begin_at_ends(bfs, ~f->rules.shut);
  else
    bfs_begin(bfs, table->keys[to]->cell, ~f->rules.shut);
  bool going = true;
  if (!table->is_complete) {
    for (int32_t cell; going && unsettled && (cell = bfs_next(bfs)) >= 0;)
      going = keep(f, cell, (leg){bfs->steps, f->open_before[to]}, to, &unsettled);
    return going && !bfs->budget->stopped;
  }
  uint64_t until = bfs->budget->work + WORK_A_CELL * (uint64_t)bfs->size + SPARE_WORK;
  labels_begin(&f->walks, bfs->queue, bfs->tail, f->open_before[to], &f->rules);
  for (const label *way; going && unsettled && (way = labels_next(&f->walks, until));)
    going = keep(f, way->cell, (leg){f->walks.steps, way->letters}, to, &unsettled);
  return going && (!unsettled || labels_are_exhausted(&f->walks));
}

/* Groups the legs found by where they come from. */
static bool store_legs(leg_finder *f, int32_t to) {
  leg_table *table = f->table;
  int32_t next[MOST_POINTS] = {0};
  if (!BUDGET_RESERVE(table->search->budget, table->legs, table->room,
                      table->leg_count + f->found_count + MOST_POINTS))
    return false;
  for (size_t i = 0; i < f->found_count; i++)
    next[f->found[i].from]++;
  for (int32_t from = 0; from <= table->count; from++) {
    table->first_leg[from][to] = (int32_t)table->leg_count;
    table->leg_count += (size_t)next[from];
    table->legs[table->leg_count++] =
        (leg){to == table->count && table->search->known->ends_anywhere ? 0 : NO_WAY, 0};
    next[from] = table->first_leg[from][to];
  }
  for (size_t i = 0; i < f->found_count; i++)
    table->legs[next[f->found[i].from]++] = f->found[i].leg;
  return true;
}

static letter_set doors_on_legs(const leg_table *table, int32_t from, int32_t to) {
  letter_set doors = 0;
  for (const leg *way = legs_between(table, from, to); way->doors; way++)
    doors |= way->doors;
  return doors;
}

/* Finds the legs to the goal, and to each key that turns out to matter. The others leave `keys_of`. */
static bool find_legs(leg_finder *f) {
  leg_table *table = f->table;
  letter_set letters = table->is_complete ? 0 : EVERY_LETTER;
  key_set points = key_bit(table->count), searched = 0;
  for (table->leg_count = 0; points != searched;) {
    int32_t to = searched ? bits_lowest(points & ~searched) : table->count;
    if (!find_legs_to(f, to) || !store_legs(f, to))
      return false;
    searched |= key_bit(to);
    for (key_set left = searched; left; left &= left - 1)
      letters |= doors_on_legs(table, to, bits_lowest(left)) | doors_on_legs(table, bits_lowest(left), to);
    for (int letter = 0; letter < CELL_LETTERS; letter++)
      points |= letters & letter_bit(letter) ? table->keys_of[letter] : 0;
  }
  table->letters &= letters;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    table->keys_of[letter] &= points;
  return true;
}

/* The steps from a cell with one way out to the first junction, key, end or start. */
static int32_t depth_of_dead_end(const keys_bfs *bfs, int32_t cell) {
  int32_t depth = 0;
  unsigned ways = bfs_ways(bfs->cells, cell, bfs->stride);
  while (sides_count(ways) == 1 && cell != bfs->exit && budget_spend(bfs->budget, 2)) {
    int side = sides_first(ways);
    cell += side_step(side, bfs->stride);
    depth++;
    bool is_corridor = bfs->cells[cell] == CELL_FLOOR || bfs_door(bfs, cell);
    ways = is_corridor ? bfs_ways(bfs->cells, cell, bfs->stride) & ~side_bit(side_opposite(side)) : 0;
  }
  return depth;
}

bool legs_open(leg_table *table, keys_search *search) {
  const keys_knowledge *known = search->known;
  assert(known->key_count <= MOST_ORDERED_KEYS);
  *table = (leg_table){.search = search, .letters = known->letters};
  for (const useful_key *key = known->keys; key < known->keys + known->key_count; key++) {
    table->keys_of[key->letter] |= key_bit(table->count);
    table->depth[table->count] = depth_of_dead_end(search->bfs, key->cell);
    table->keys[table->count++] = key;
  }
  leg_finder f = {.table = table, .walks.bfs = search->bfs};
  f.open_before[table->count] = search->known->every_key ? 0 : search->known->necessary;
  for (letter_set left = table->letters; left; left &= left - 1)
    learn_what_lies_behind(&f, bits_lowest(left));
  /* When every key matters, it is quicker to search only for the ways that are wanted. */
  table->is_complete = !search->known->every_key && labels_open(&f.walks, search->bfs);
  bool found = find_legs(&f);
  if (!found && table->is_complete && !search->budget->stopped) {
    table->is_complete = false;
    found = find_legs(&f);
  }
  labels_close(&f.walks);
  budget_free(search->budget, f.found);
  return found && !search->budget->stopped;
}

void legs_close(leg_table *table) {
  budget_free(table->search->budget, table->legs);
}

int32_t legs_steps(const leg_table *table, int32_t from, int32_t to, letter_set open, int32_t limit) {
  keys_search *search = table->search;
  int32_t least = legs_least_steps(table, from, to, open);
  if (table->is_complete || least > limit || least == 0)
    return least;
  int32_t from_cell = from == table->count ? search->bfs->start : table->keys[from]->cell;
  int32_t to_cell = to == table->count ? ANY_END : table->keys[to]->cell;
  return ways_find(&search->ways, from_cell, to_cell, open, limit).steps;
}

key_set legs_keys(const leg_table *table) {
  key_set keys = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    keys |= table->keys_of[letter];
  return keys;
}

letter_set legs_open_letters(const leg_table *table, key_set left) {
  bool any = table->search->bfs->grid->unlock == UNLOCK_ANY;
  letter_set open = 0;
  for (letter_set letters = table->letters; letters; letters &= letters - 1) {
    key_set keys = table->keys_of[bits_lowest(letters)];
    open |= (letter_set)(any ? (keys & ~left) != 0 : !(keys & left)) << bits_lowest(letters);
  }
  return open;
}
