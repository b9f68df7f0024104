/* The first walk fetches the keys of the needed letters, through their doors only, until it can get to the
 * goal. With no letter needed, that is the shortest door-free walk.
 *
 * Going always to the nearest key makes short, natural walks, but one search a key can be quadratic. So once
 * those searches have used an allowance that is linear in the cells, one search finds all the keys in reach,
 * and the walk goes round the part of its tree that leads to them, using each edge at most twice. That opens
 * a letter or ends the walk.
 *
 * Fresh searches may find a way round a door that the flood went through. The keys of a letter that was never
 * used were fetched for nothing, so the walk is then built again without it: at most once a letter. */
#include "core/keys/walker.h"

#include <assert.h>

/* The allowance, in searches of the whole maze. Six cover open rooms with a key in every 100 cells, where
 * the tree's tour is seven times as long. */
enum { NEAREST_ALLOWANCE = 6 };

/* Notes in the trail: the way to the last cell found, and the ways from there to the others. */
enum { TRAIL_TRUNK = 0x04, TRAIL_BRANCH = 0x08 };

typedef struct {
  keys_bfs *bfs; /* in whose cells a key turns to floor until the walk is built */
  keys_walk *walk;
  int32_t at;
  int32_t keys_held[CELL_LETTERS];
  letter_set unlocked, promised;
} walker;

void keys_walk_free(budget *b, keys_walk *walk) {
  budget_free(b, walk->moves);
  budget_free(b, walk->pickups);
}

static walker walker_begin(keys_bfs *bfs, keys_walk *walk) {
  walk->steps = walk->pickup_count = 0;
  walk->entered = walk->doors_after_keys = 0;
  return (walker){.bfs = bfs, .walk = walk, .at = bfs->start};
}

static void put_keys_back(const walker *w) {
  for (int32_t i = 0; i < w->walk->pickup_count; i++)
    w->bfs->cells[w->walk->pickups[i].cell] = w->walk->pickups[i].key;
}

static bool may_finish(const walker *w) {
  if (w->bfs->grid->goal == GOAL_KEYS)
    return w->walk->pickup_count == w->bfs->key_count;
  return !(w->promised & ~w->unlocked);
}

static bool has_arrived(const walker *w) {
  return may_finish(w) && (!grid_has_end(w->bfs->grid) || bfs_is_end(w->bfs, w->at));
}

static bool pick_up(walker *w) {
  keys_bfs *bfs = w->bfs;
  keys_walk *walk = w->walk;
  if (!BUDGET_RESERVE(bfs->budget, walk->pickups, walk->pickup_room, (size_t)walk->pickup_count + 1))
    return false;
  char key = bfs->cells[w->at];
  walk->pickups[walk->pickup_count++] = (key_pickup){w->at, walk->steps, walk->doors_after_keys, key};
  walk->doors_after_keys = 0;
  if (++w->keys_held[cell_letter(key)] == bfs_keys_to_open(bfs, cell_letter(key)))
    w->unlocked |= bfs_key(bfs, w->at);
  bfs->cells[w->at] = w->at == bfs->exit ? CELL_TREASURE : CELL_FLOOR;
  return true;
}

static bool take_step(walker *w, int move) {
  keys_bfs *bfs = w->bfs;
  keys_walk *walk = w->walk;
  if (!budget_spend(bfs->budget, 2) || walk->steps == INT32_MAX / 2 ||
      !BUDGET_RESERVE(bfs->budget, walk->moves, walk->move_room, (size_t)(walk->steps | 0xFF) + 1))
    return false;
  walk->moves[walk->steps++] = side_letter(move);
  w->at += side_step(move, bfs->stride);
  letter_set door = bfs_door(bfs, w->at);
  assert(bfs->cells[w->at] != CELL_WALL && !(door & ~w->unlocked));
  walk->entered |= door;
  walk->doors_after_keys |= door;
  return !bfs_key(bfs, w->at) || pick_up(w);
}

/* Notes the way back from `cell` to the root, or to a cell that has this note or the trunk's. */
static void mark_way(keys_bfs *bfs, int32_t cell, uint8_t note) {
  for (; cell != bfs->root && !(bfs->trail[cell] & (note | TRAIL_TRUNK)); cell = bfs_parent(bfs, cell)) {
    bfs->trail[cell] |= note;
    budget_spend(bfs->budget, 1);
  }
}

/* The move to a child of the current cell that has `note`, or -1. */
static int move_to_child(const walker *w, uint8_t note) {
  for (int move = 0; move < SIDES; move++) {
    int32_t next = w->at + side_step(move, w->bfs->stride);
    if (w->bfs->trail[next] & note && bfs_move_into(w->bfs, next) == move)
      return move;
  }
  return -1;
}

/* Walks the trunk to its end, going out and back along each branch on the way. */
static bool walk_marks(walker *w) {
  for (int32_t depth = 0; !has_arrived(w);) {
    int move = move_to_child(w, TRAIL_BRANCH);
    if (move >= 0) {
      depth++;
    } else if (depth > 0) {
      depth--;
      w->bfs->trail[w->at] &= (uint8_t)~TRAIL_BRANCH;
      move = side_opposite(bfs_move_into(w->bfs, w->at));
    } else if ((move = move_to_child(w, TRAIL_TRUNK)) < 0) {
      break;
    }
    if (!take_step(w, move))
      return false;
  }
  return true;
}

/* Goes to the nearest key of `wanted`, or with `all` to each one in reach; but first to an end, if it may
 * finish. */
static bool visit_keys(walker *w, letter_set open, letter_set wanted, bool all) {
  keys_bfs *bfs = w->bfs;
  bfs_begin(bfs, w->at, open);
  int32_t last = -1;
  for (int32_t cell; (all || last < 0) && (cell = bfs_next_uncounted(bfs)) >= 0;) {
    bool finishes = bfs_is_end(bfs, cell) && may_finish(w);
    all &= !finishes;
    if (finishes || bfs_key(bfs, cell) & wanted)
      last = cell;
  }
  if (bfs->budget->stopped || last < 0)
    return false;
  mark_way(bfs, last, TRAIL_TRUNK);
  for (int32_t i = 0; all && i < bfs->tail && budget_spend(bfs->budget, 1); i++)
    if (bfs_key(bfs, bfs->queue[i]) & wanted)
      mark_way(bfs, bfs->queue[i], TRAIL_BRANCH);
  return walk_marks(w);
}

static bool fetch_once(keys_bfs *bfs, letter_set letters, letter_set promised, fetch_order order,
                       keys_walk *walk) {
  walker w = walker_begin(bfs, walk);
  w.promised = promised;
  bool every_key = bfs->grid->goal == GOAL_KEYS, one_a_letter = !every_key && bfs->grid->unlock == UNLOCK_ANY;
  int64_t allowance = order == FETCH_NEAREST ? NEAREST_ALLOWANCE * (int64_t)bfs->size : 0;
  bool going = true;
  for (int64_t searched = 0; going && !has_arrived(&w); searched += bfs->tail)
    going = visit_keys(&w, w.unlocked & letters, every_key ? letters : letters & ~w.unlocked,
                       !one_a_letter && searched >= allowance);
  put_keys_back(&w);
  return going;
}

bool walker_fetch(keys_bfs *bfs, letter_set letters, letter_set promised, fetch_order order,
                  keys_walk *walk) {
  for (; fetch_once(bfs, letters, promised, order, walk); letters = walk->entered | promised)
    if (bfs->grid->goal == GOAL_KEYS || (walk->entered | promised) == letters)
      return true;
  return false;
}

static bool visit_key(walker *w, int32_t key) {
  keys_bfs *bfs = w->bfs;
  bfs_begin(bfs, w->at, w->unlocked);
  for (int32_t cell = -1; cell != key;) {
    if ((cell = bfs_next_uncounted(bfs)) < 0)
      return false;
  }
  mark_way(bfs, key, TRAIL_TRUNK);
  return walk_marks(w);
}

bool walker_follow(keys_bfs *bfs, const int32_t *keys, int32_t count, keys_walk *walk) {
  walker w = walker_begin(bfs, walk);
  bool going = true;
  for (int32_t i = 0; going && i < count && !has_arrived(&w); i++)
    if (bfs_key(bfs, keys[i]) & (bfs->grid->goal == GOAL_KEYS ? EVERY_LETTER : ~w.unlocked))
      going = visit_key(&w, keys[i]);
  going = going && (has_arrived(&w) || visit_keys(&w, w.unlocked, 0, false));
  put_keys_back(&w);
  return going;
}
