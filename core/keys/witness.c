/* The witness for keys-doors: stage by stage, fetch the keys of the needed letters, then go to the nearest
 * treasure. With no letter needed, that is the shortest door-free walk.
 *
 * Going always to the nearest key makes short, natural walks, but one search a key can be quadratic. So once
 * those searches have used an allowance that is linear in the cells, one search finds all the keys of a
 * stage, and the walk goes round the part of its tree that leads to them, using each edge at most twice.
 *
 * Fresh searches may find a way round a door that the flood went through. The keys of a letter that was never
 * used were fetched for nothing, so the walk is then built again without it: at most once a letter. */
#include "core/keys/witness.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The allowance, in searches of the whole maze. Six cover open rooms with a key in every 100 cells, where
 * the tree's tour is seven times as long. */
enum { NEAREST_ALLOWANCE = 6 };

/* Notes in the trail: the way to the last cell found, and the ways from there to the others. */
enum { TRUNK = 1, BRANCH = 2 };

typedef struct {
  keys_bfs *bfs;
  int32_t at;
  letter_set open, entered;
  int32_t keys_left[KEYS_LETTERS];
  int64_t searched;
  char *moves;
  size_t steps, room;
} walker;

static bool walker_grow(walker *w) {
  size_t room = w->room ? 2 * w->room : 256;
  char *moves = room <= INT32_MAX ? budget_resize(w->bfs->budget, w->moves, room, 1) : NULL;
  if (!moves)
    return false;
  w->moves = moves;
  w->room = room;
  return true;
}

static bool walker_step(walker *w, int move) {
  keys_bfs *bfs = w->bfs;
  if (!budget_spend(bfs->budget, 2) || (w->steps == w->room && !walker_grow(w)))
    return false;
  w->moves[w->steps++] = side_letter(move);
  w->at += side_step(move, bfs->stride);
  assert(bfs->cells[w->at] != 'X' && !(bfs_door(bfs, w->at) & ~w->open));
  w->entered |= bfs_door(bfs, w->at);
  if (bfs_key(bfs, w->at)) {
    w->keys_left[bfs->cells[w->at] - 'a']--;
    bfs->cells[w->at] = '.';
  }
  return true;
}

/* Notes the way back from `cell` to the root, or to a cell that has this note or the trunk's. */
static void walker_mark(walker *w, int32_t cell, uint8_t note) {
  keys_bfs *bfs = w->bfs;
  for (; cell != w->at && !(bfs->trail[cell] & (note | TRUNK)); cell = bfs_parent(bfs, cell))
    bfs->trail[cell] |= note;
}

/* The move to a child of the current cell that has `note`, or -1. */
static int walker_child(const walker *w, uint8_t note) {
  const keys_bfs *bfs = w->bfs;
  for (int move = 0; move < SIDES; move++) {
    int32_t next = w->at + side_step(move, bfs->stride);
    if (bfs->trail[next] & note && bfs_move_into(bfs, next) == move)
      return move;
  }
  return -1;
}

/* Walks the trunk to its end, going out and back along each branch on the way. */
static bool walker_tour(walker *w) {
  keys_bfs *bfs = w->bfs;
  for (int32_t depth = 0;;) {
    int move = walker_child(w, BRANCH);
    if (move >= 0) {
      depth++;
    } else if (depth > 0) {
      depth--;
      bfs->trail[w->at] &= (uint8_t)~BRANCH;
      move = side_opposite(bfs_move_into(bfs, w->at));
    } else {
      move = walker_child(w, TRUNK);
    }
    if (move < 0)
      return true;
    if (!walker_step(w, move))
      return false;
  }
}

/* Visits the nearest `count` keys of `letters`; or, with no letters, the nearest treasure. */
static bool walker_visit(walker *w, letter_set letters, int32_t count) {
  keys_bfs *bfs = w->bfs;
  bfs_begin(bfs, w->at);
  int32_t cell;
  for (int32_t found = 0; (cell = bfs_next(bfs)) >= 0;) {
    bool wanted = letters ? bfs_key(bfs, cell) & letters : bfs->cells[cell] == 'G';
    if (wanted && ++found == count)
      break;
    if (!(bfs_door(bfs, cell) & ~w->open))
      bfs_expand(bfs, cell);
  }
  assert(cell >= 0 || bfs->budget->stopped);
  if (cell < 0)
    return false;
  w->searched += bfs->tail;
  walker_mark(w, cell, TRUNK);
  for (int32_t i = 0; count > 1 && i < bfs->head; i++)
    if (bfs_key(bfs, bfs->queue[i]) & letters)
      walker_mark(w, bfs->queue[i], BRANCH);
  return walker_tour(w);
}

static bool walker_fetch_keys(walker *w, letter_set letters) {
  for (;;) {
    int32_t left = 0;
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      left += letters >> letter & 1 ? w->keys_left[letter] : 0;
    if (left == 0)
      return true;
    bool nearest = w->searched < NEAREST_ALLOWANCE * (int64_t)w->bfs->size;
    if (!walker_visit(w, letters, nearest ? 1 : left))
      return false;
  }
}

static bool walker_follow(walker *w, const key_stages *stages) {
  keys_bfs *bfs = w->bfs;
  *w = (walker){.bfs = bfs, .at = bfs->start, .moves = w->moves, .room = w->room};
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    w->keys_left[letter] = bfs_count(bfs, (char)('a' + letter));
  for (int stage = 0; stage < stages->count; stage++) {
    letter_set letters = stages->letters[stage] & stages->needed;
    if (!walker_fetch_keys(w, letters))
      return false;
    w->open |= letters;
  }
  return walker_visit(w, 0, 1);
}

bool witness_build(keys_bfs *bfs, key_stages stages, solve_outcome *result) {
  walker w = {.bfs = bfs};
  bool built = walker_follow(&w, &stages);
  while (built && w.entered != stages.needed) {
    stages.needed = w.entered;
    bfs_restore(bfs);
    built = walker_follow(&w, &stages);
  }
  result->moves = built && w.moves ? malloc(w.steps + 1) : NULL;
  if (result->moves) {
    memcpy(result->moves, w.moves, w.steps);
    result->moves[w.steps] = '\0';
    result->steps = (int32_t)w.steps;
  }
  budget_free(bfs->budget, w.moves);
  return result->moves != NULL;
}
