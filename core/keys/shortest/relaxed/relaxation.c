/* Cut a walk at the last key that every walk must pick up. Before that it visits all the others, through
 * doors that can be open by then, and treating those as floor can only shorten it. What follows is no shorter
 * than the way from that key to an end with every door open. That is the price of finishing there, together
 * with the crossings of bridges that the doors force.
 *
 * Dead ends are counted exactly and cut off: a walk goes in and out again, unless it finishes there. So in a
 * maze without loops, only the start is left. */
#include "core/keys/shortest/relaxed/relaxation.h"

#include "core/keys/shortest/relaxed/precedence.h"

enum { CELLS_A_STEP = 4 };

static bool lay_floor(relaxation *r, letter_set shut) {
  const keys_bfs *bfs = r->search->bfs;
  for (int32_t row = 0; row < bfs->size; row += bfs->stride) {
    for (int32_t cell = row; cell < row + bfs->stride; cell++) {
      bool is_wall = bfs->cells[cell] == CELL_WALL || bfs_door(bfs, cell) & shut;
      r->cells[cell] = is_wall ? GRAPH_WALL : GRAPH_FLOOR;
      r->stop_at[cell] = NO_STOP;
    }
    if (!budget_spend(bfs->budget, (uint64_t)bfs->stride / CELLS_A_STEP + 1))
      return false;
  }
  return true;
}

static void add_stop(relaxation *r, relaxed_stop stop) {
  r->cells[stop.cell] = GRAPH_KEPT;
  r->stop_at[stop.cell] = r->stop_count;
  r->stops[r->stop_count++] = stop;
}

static bool place_stops(relaxation *r, const precedence *order) {
  const keys_knowledge *known = r->search->known;
  int32_t *extra_steps = budget_zalloc(r->search->budget, (size_t)known->key_count, sizeof *extra_steps);
  bool counted = extra_steps && precedence_count_crossings(order, relaxation_floor(r), extra_steps);
  add_stop(r, (relaxed_stop){r->search->bfs->start, NO_WAY, NO_KEY, NO_KEY});
  for (int32_t i = 0; counted && i < known->key_count && budget_spend(r->search->budget, 2); i++) {
    const useful_key *key = &known->keys[i];
    if (!keys_knowledge_requires(known, key))
      continue;
    int32_t finish = key->to_goal + extra_steps[i];
    if (finish > NO_WAY || order->never_last & letter_bit(key->letter))
      finish = NO_WAY;
    r->next_key[i] = NO_KEY;
    add_stop(r, (relaxed_stop){key->cell, finish, i, i});
  }
  budget_free(r->search->budget, extra_steps);
  return counted;
}

/* The keys of the better place to finish come last. */
static void merge_stops(relaxation *r, relaxed_stop *into, const relaxed_stop *from) {
  if (into->first_key == NO_KEY) {
    *into = *from;
  } else if (from->finish < into->finish) {
    r->next_key[into->last_key] = from->first_key;
    into->last_key = from->last_key;
    into->finish = from->finish;
  } else {
    r->next_key[from->last_key] = into->first_key;
    into->first_key = from->first_key;
  }
}

/* Moves the stop at the tip of a dead end one step out. */
static void move_stop(relaxation *r, int32_t tip, int32_t next) {
  relaxed_stop *stop = &r->stops[r->stop_at[tip]];
  r->fixed_steps += 2;
  stop->cell = next;
  if (stop->finish < NO_WAY)
    stop->finish--;
  if (r->stop_at[next] == NO_STOP)
    r->stop_at[next] = r->stop_at[tip];
  else
    merge_stops(r, &r->stops[r->stop_at[next]], stop);
  r->cells[next] = GRAPH_KEPT;
  r->stop_at[tip] = NO_STOP;
}

static void cut_dead_ends(relaxation *r) {
  const keys_bfs *bfs = r->search->bfs;
  graph_floor floor = relaxation_floor(r);
  for (int32_t first = 0; first < bfs->size && budget_spend(bfs->budget, first % 2 == 0); first++)
    for (int32_t cell = first; cell != bfs->start && r->cells[cell] != GRAPH_WALL;) {
      unsigned ways = graph_open_sides(&floor, cell);
      if (sides_count(ways) != 1 || !budget_spend(bfs->budget, 2))
        break;
      int32_t next = cell + side_step(sides_first(ways), bfs->stride);
      if (r->stop_at[cell] != NO_STOP)
        move_stop(r, cell, next);
      r->cells[cell] = GRAPH_WALL;
      cell = next;
    }
}

static void drop_merged_stops(relaxation *r) {
  int32_t count = r->stop_count;
  r->stop_count = 0;
  for (int32_t i = 0; i < count && budget_spend(r->search->budget, 1); i++)
    if (r->stop_at[r->stops[i].cell] == i)
      add_stop(r, r->stops[i]);
}

bool relaxation_open(relaxation *r, keys_search *search) {
  budget *b = search->budget;
  size_t size = (size_t)search->bfs->size, keys = (size_t)search->known->key_count;
  *r = (relaxation){.search = search,
                    .cells = budget_alloc(b, size, sizeof *r->cells),
                    .stop_at = budget_alloc(b, size, sizeof *r->stop_at),
                    .stops = budget_alloc(b, keys + 1, sizeof *r->stops),
                    .next_key = budget_alloc(b, keys, sizeof *r->next_key)};
  precedence order;
  bool placed = precedence_open(&order, search) && r->cells && r->stop_at && r->stops && r->next_key &&
                lay_floor(r, order.shut) && place_stops(r, &order);
  precedence_close(&order);
  if (!placed)
    return false;
  cut_dead_ends(r);
  drop_merged_stops(r);
  return !b->stopped;
}

void relaxation_close(relaxation *r) {
  void *blocks[] = {r->cells, r->stop_at, r->stops, r->next_key};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(r->search->budget, blocks[i]);
}
