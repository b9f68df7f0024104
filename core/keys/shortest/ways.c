/* A way that was found with some doors open serves for any other set that has its doors, and none of the shut
 * ones that might have shortened it. */
#include "core/keys/shortest/ways.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_WAYS = 1 << 8, MOST_WAYS = 1 << 20, LOOKUP_WORK = 6 };

static bool may_enter(const keys_bfs *bfs, int32_t cell, letter_set open) {
  return bfs->cells[cell] != CELL_WALL && !(bfs_door(bfs, cell) & ~open);
}

leg way_straight(const keys_bfs *bfs, int32_t from, int32_t to, letter_set open) {
  walk_cell a = bfs_place(bfs, from), b = bfs_place(bfs, to);
  int32_t left[] = {abs(b.row - a.row), abs(b.column - a.column)};
  const int32_t step[] = {b.row > a.row ? bfs->stride : -bfs->stride, b.column > a.column ? 1 : -1};
  leg way = {left[0] + left[1], 0};
  while (from != to && budget_spend(bfs->budget, 1)) {
    int axis = left[1] > left[0];
    if (!may_enter(bfs, from + step[axis], open))
      axis = !axis;
    if (left[axis] == 0 || !may_enter(bfs, from + step[axis], open))
      break;
    left[axis]--;
    from += step[axis];
    way.doors |= bfs_door(bfs, from);
  }
  return from == to ? way : (leg){way.steps, NOT_FOUND};
}

leg way_of_search(const keys_bfs *bfs, int32_t cell, letter_set met) {
  leg way = {bfs->steps, 0};
  for (; met && cell != bfs->root && budget_spend(bfs->budget, 1); cell = bfs_parent(bfs, cell))
    way.doors |= bfs_door(bfs, cell);
  return way;
}

static known_way search(keys_bfs *bfs, int32_t from, int32_t to, letter_set open, int32_t limit) {
  known_way found = {.ends = {from, to}, .way = {limit + 1, NOT_FOUND}};
  int32_t through[CELL_LETTERS], cell; /* a bound on the ways through each letter's shut doors */
  letter_set met = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    through[letter] = NO_WAY;
  bfs_begin(bfs, from, open);
  bfs->limit = limit;
  while ((cell = bfs_next(bfs)) >= 0 && cell != to && (to != ANY_END || !bfs_is_end(bfs, cell))) {
    met |= bfs_door(bfs, cell) & open;
    if (bfs_door(bfs, cell) & ~open) {
      int32_t steps =
          bfs->steps + (to == ANY_END ? 1 : way_without_walls(bfs_place(bfs, cell), bfs_place(bfs, to)));
      int32_t *least = &through[cell_letter(bfs->cells[cell])];
      *least = steps < *least ? steps : *least;
    }
  }
  if (cell >= 0)
    found.way = way_of_search(bfs, cell, met);
  else if (bfs->steps <= limit)
    found.way.steps = NO_WAY;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    found.shortcuts |= through[letter] < found.way.steps ? letter_bit(letter) : 0;
  return found;
}

static int32_t *chain_of(const way_memory *memory, const int32_t ends[2]) {
  uint64_t pair = ((uint64_t)ends[0] + 1) * ((uint64_t)ends[1] + 1) + (uint64_t)(ends[0] ^ ends[1]);
  return &memory->chains[pair * UINT64_C(0x9E3779B97F4A7C15) >> 32 & (memory->room - 1)];
}

static void link_way(way_memory *memory, size_t index) {
  int32_t *chain = chain_of(memory, memory->ways[index].ends);
  memory->ways[index].next = *chain;
  *chain = (int32_t)index + 1;
}

/* Doubles the room or, when it cannot, forgets everything. */
static void make_room(way_memory *memory) {
  budget *b = memory->bfs->budget;
  size_t room = memory->room ? 2 * memory->room : FEWEST_WAYS;
  known_way *ways =
      room <= MOST_WAYS ? budget_resize(b, memory->ways, room, sizeof *ways + sizeof *memory->chains) : NULL;
  if (ways)
    *memory = (way_memory){memory->bfs, ways, (int32_t *)(ways + room), memory->count, room};
  else
    memory->count = 0;
  if (memory->room)
    memset(memory->chains, 0, memory->room * sizeof *memory->chains);
  for (size_t i = 0; i < memory->count && budget_spend(b, 2); i++)
    link_way(memory, i);
}

leg ways_find(way_memory *memory, int32_t from, int32_t to, letter_set open, int32_t limit) {
  budget *b = memory->bfs->budget;
  leg best = {NO_WAY, NOT_FOUND};
  int32_t least = 0;
  budget_spend(b, LOOKUP_WORK);
  for (int32_t i = memory->room ? *chain_of(memory, (int32_t[]){from, to}) : 0; i;
       i = memory->ways[i - 1].next) {
    const known_way *known = &memory->ways[i - 1];
    budget_spend(b, 1);
    if ((known->ends[0] != from || known->ends[1] != to) && (known->ends[0] != to || known->ends[1] != from))
      continue;
    if (!(known->shortcuts & open) && known->way.steps > least)
      least = known->way.steps;
    if (!(known->way.doors & ~open) && known->way.steps < best.steps)
      best = known->way;
    if (least == best.steps)
      return best;
    if (least > limit)
      return (leg){least, NOT_FOUND};
  }
  /* A little further than is asked saves searching again and again. */
  known_way found = search(memory->bfs, from, to, open, limit + limit / 4 + 2);
  if (memory->count == memory->room)
    make_room(memory);
  if (memory->room) {
    memory->ways[memory->count] = found;
    link_way(memory, memory->count++);
  }
  return found.way;
}

void ways_close(budget *b, way_memory *memory) {
  budget_free(b, memory->ways);
}
