/* One search from each point finds its legs.
 *
 * They also show which letters matter: those on legs from the start to the goal, those on legs that join
 * these to their keys, and so on. Between two such points any walk can take a leg instead, which is no longer
 * and needs no other door, so the remaining keys can be left lying. */
#include "core/keys/shortest/legs.h"

#include "core/exact/bits.h"
#include "core/keys/shortest/labels.h"

#include <assert.h>

/* The work that the legs of one point may take, before doors are given up. */
enum { WORK_A_CELL = 100, SPARE_WORK = 1 << 19 };

typedef struct {
  leg leg;
  int32_t to;
} found_leg;

typedef struct {
  leg_table *table;
  label_search search;
  found_leg *found;
  size_t found_count, found_room, leg_count;
} leg_finder;

static int32_t cell_of(const leg_table *table, int32_t point) {
  return point == table->count ? table->quest->bfs->start : table->keys[point]->cell;
}

/* The point of a treasure's or key's cell, or -1. */
static int32_t point_at(const leg_table *table, int32_t cell) {
  char content = table->quest->bfs->cells[cell];
  for (key_set left = cell_is_key(content) ? table->keys_of[cell_letter(content)] : 0; left; left &= left - 1)
    if (table->keys[bits_lowest(left)]->cell == cell)
      return bits_lowest(left);
  return content == CELL_TREASURE ? table->count : -1;
}

/* Several treasures are one point, so ways to them have not yet been compared. */
static bool is_new_way_to_goal(const leg_finder *f, letter_set doors) {
  budget_spend(f->table->quest->budget, f->found_count / 4);
  for (size_t i = 0; i < f->found_count; i++)
    if (f->found[i].to == f->table->count && !(f->found[i].leg.doors & ~doors))
      return false;
  return true;
}

/* False if the search could not be finished. */
static bool search_from(leg_finder *f, int32_t from) {
  leg_table *table = f->table;
  keys_quest *quest = table->quest;
  uint64_t until = quest->budget->work + WORK_A_CELL * (uint64_t)quest->bfs->size + SPARE_WORK;
  labels_begin(&f->search, cell_of(table, from), 0,
               (label_rules){.shut = ~table->letters, .counted = table->heeds_doors ? EVERY_LETTER : 0});
  f->found_count = 0;
  key_set unsettled = (key_bit(table->count) - 1) | (quest->every_key ? 0 : key_bit(table->count));
  for (const label *way; unsettled && (way = labels_next(&f->search, until));) {
    int32_t to = point_at(table, way->cell);
    if (to < 0 || (to == table->count && !is_new_way_to_goal(f, way->letters)))
      continue;
    if (!BUDGET_RESERVE(quest->budget, f->found, f->found_room, f->found_count + 1))
      return false;
    f->found[f->found_count++] = (found_leg){{f->search.steps, way->letters}, to};
    if (!way->letters) /* nothing can beat that */
      unsettled &= ~key_bit(to);
  }
  return !unsettled || labels_are_exhausted(&f->search);
}

/* Groups the legs found by where they lead. */
static bool store_legs(leg_finder *f, int32_t from) {
  leg_table *table = f->table;
  int32_t *first = table->first_leg[from], next[MOST_POINTS] = {0};
  if (!BUDGET_RESERVE(table->quest->budget, table->legs, table->room,
                      f->leg_count + f->found_count + MOST_POINTS))
    return false;
  for (size_t i = 0; i < f->found_count; i++)
    next[f->found[i].to]++;
  for (int32_t to = 0; to <= table->count; to++) {
    first[to] = (int32_t)f->leg_count;
    f->leg_count += (size_t)next[to];
    table->legs[f->leg_count++] = (leg){to == table->count && table->quest->every_key ? 0 : NO_WAY, 0};
    next[to] = first[to];
  }
  for (size_t i = 0; i < f->found_count; i++)
    table->legs[next[f->found[i].to]++] = f->found[i].leg;
  return true;
}

static letter_set doors_on_legs(const leg_table *table, int32_t from, int32_t to) {
  letter_set doors = 0;
  for (const leg *way = legs_between(table, from, to); way->doors; way++)
    doors |= way->doors;
  return doors;
}

/* Finds the legs of the start, and of each key that turns out to matter. Drops the other keys from `keys_of`.
 */
static bool find_legs(leg_finder *f) {
  leg_table *table = f->table;
  letter_set letters = table->quest->every_key || !table->heeds_doors ? EVERY_LETTER : 0;
  key_set points = key_bit(table->count), searched = 0;
  for (f->leg_count = 0; points != searched;) {
    int32_t from = searched ? bits_lowest(points & ~searched) : table->count;
    if (!search_from(f, from) || !store_legs(f, from))
      return false;
    searched |= key_bit(from);
    for (key_set left = searched; left; left &= left - 1)
      letters |=
          doors_on_legs(table, from, bits_lowest(left)) | doors_on_legs(table, bits_lowest(left), from);
    for (int letter = 0; letter < CELL_LETTERS; letter++)
      points |= letters & letter_bit(letter) ? table->keys_of[letter] : 0;
  }
  table->letters &= letters;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    table->keys_of[letter] &= points;
  return true;
}

bool legs_open(leg_table *table, keys_quest *quest, letter_set letters) {
  *table = (leg_table){.quest = quest, .letters = letters & quest->letters, .heeds_doors = true};
  for (const quest_key *key = quest->keys; key < quest->keys + quest->key_count; key++)
    if (letters & letter_bit(key->letter)) {
      assert(table->count < MOST_ORDERED_KEYS);
      table->keys_of[key->letter] |= key_bit(table->count);
      table->keys[table->count++] = key;
    }
  leg_finder f = {.table = table};
  bool opened = labels_open(&f.search, quest->bfs), found = opened && find_legs(&f);
  if (opened && !found && !quest->budget->stopped) {
    table->heeds_doors = f.search.failed = false;
    found = find_legs(&f);
  }
  labels_close(&f.search);
  budget_free(quest->budget, f.found);
  return found;
}

void legs_close(leg_table *table) {
  budget_free(table->quest->budget, table->legs);
}

void legs_measure(const leg_table *table, int32_t from, key_set points, letter_set open, int32_t *steps) {
  key_set unknown = table->heeds_doors ? 0 : points & ~(table->quest->every_key ? key_bit(table->count) : 0);
  for (; points; points &= points - 1) {
    int32_t to = bits_lowest(points);
    steps[to] = unknown & key_bit(to) ? NO_WAY : legs_steps(table, from, to, open);
  }
  keys_bfs *bfs = table->quest->bfs;
  if (unknown)
    bfs_begin(bfs, cell_of(table, from), open);
  for (int32_t cell; unknown && (cell = bfs_next(bfs)) >= 0;) {
    int32_t to = point_at(table, cell);
    if (to >= 0 && unknown & key_bit(to)) {
      steps[to] = bfs->steps;
      unknown &= ~key_bit(to);
    }
  }
}

key_set legs_keys(const leg_table *table) {
  key_set keys = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    keys |= table->keys_of[letter];
  return keys;
}

letter_set legs_open_letters(const leg_table *table, key_set left) {
  bool any = table->quest->bfs->grid->unlock == UNLOCK_ANY;
  letter_set open = 0;
  for (letter_set letters = table->letters; letters; letters &= letters - 1) {
    key_set keys = table->keys_of[bits_lowest(letters)];
    open |= (letter_set)(any ? (keys & ~left) != 0 : !(keys & left)) << bits_lowest(letters);
  }
  return open;
}
