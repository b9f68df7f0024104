/* The witness for keys-doors: stage by stage, fetch the keys of the needed letters, then go to the nearest
 * treasure. With no letter needed, that is the shortest door-free walk.
 *
 * Going always to the nearest key makes short, natural walks, but one search a key can be quadratic. So once
 * those searches have used an allowance that is linear in the cells, one search finds all the keys of a
 * stage, and the walk goes round the part of its tree that leads to them, using each edge at most twice.
 *
 * Fresh searches may find a way round a door that the flood went through. The keys of a letter that was never
 * used were fetched for nothing, so the walk is then built again without it: at most once a letter. */
#include "core/keys/route.h"

#include <stdlib.h>
#include <string.h>

/* The allowance, in searches of the whole field. Six cover open rooms with a key in every 100 cells, where
 * the tree's tour is seven times as long. */
enum { ROUTE_NEAREST_ALLOWANCE = 6 };

/* Notes in the trail: the way to the last cell found, and the ways from there to the others. */
enum { ROUTE_TRUNK = 1, ROUTE_BRANCH = 2 };

typedef struct {
  keys_field *field;
  int32_t at;
  letter_set open, entered;
  int32_t keys_left[KEYS_LETTERS];
  int64_t searched;
  char *moves;
  size_t steps, room;
} keys_route;

static bool route_grow(keys_route *r) {
  size_t room = r->room ? 2 * r->room : 256;
  char *moves = room <= INT32_MAX ? budget_resize(r->field->budget, r->moves, room, 1) : NULL;
  if (!moves)
    return false;
  r->moves = moves;
  r->room = room;
  return true;
}

static bool route_step(keys_route *r, int move) {
  keys_field *f = r->field;
  if (!budget_spend(f->budget, 2) || (r->steps == r->room && !route_grow(r)))
    return false;
  r->moves[r->steps++] = "UDLR"[move];
  r->at += f->offsets[move];
  r->entered |= field_door(f, r->at);
  if (field_key(f, r->at)) {
    r->keys_left[f->cells[r->at] - 'a']--;
    f->cells[r->at] = '.';
  }
  return true;
}

/* Notes the way back from `cell` to the root, or to a cell that has this note or the trunk's. */
static void route_mark(keys_route *r, int32_t cell, uint8_t note) {
  keys_field *f = r->field;
  for (; cell != r->at && !(f->trail[cell] & (note | ROUTE_TRUNK)); cell = field_parent(f, cell))
    f->trail[cell] |= note;
}

/* The move to a child of the current cell that has `note`, or -1. */
static int route_child(const keys_route *r, uint8_t note) {
  const keys_field *f = r->field;
  for (int move = 0; move < 4; move++) {
    int32_t next = r->at + f->offsets[move];
    if (f->trail[next] & note && field_move_into(f, next) == move)
      return move;
  }
  return -1;
}

/* Walks the trunk to its end, going out and back along each branch on the way. */
static bool route_tour(keys_route *r) {
  keys_field *f = r->field;
  for (int32_t depth = 0;;) {
    int move = route_child(r, ROUTE_BRANCH);
    if (move >= 0) {
      depth++;
    } else if (depth > 0) {
      depth--;
      f->trail[r->at] &= (uint8_t)~ROUTE_BRANCH;
      move = field_move_into(f, r->at) ^ 1;
    } else {
      move = route_child(r, ROUTE_TRUNK);
    }
    if (move < 0)
      return true;
    if (!route_step(r, move))
      return false;
  }
}

/* Visits the nearest `count` keys of `letters`; or, with no letters, the nearest treasure. */
static bool route_visit(keys_route *r, letter_set letters, int32_t count) {
  keys_field *f = r->field;
  field_begin(f, r->at);
  int32_t cell;
  for (int32_t found = 0; (cell = field_next(f)) >= 0;) {
    bool wanted = letters ? field_key(f, cell) & letters : f->cells[cell] == 'G';
    if (wanted && ++found == count)
      break;
    if (!(field_door(f, cell) & ~r->open))
      field_expand(f, cell);
  }
  if (cell < 0)
    return false;
  r->searched += f->tail;
  route_mark(r, cell, ROUTE_TRUNK);
  for (int32_t i = 0; count > 1 && i < f->head; i++)
    if (field_key(f, f->queue[i]) & letters)
      route_mark(r, f->queue[i], ROUTE_BRANCH);
  return route_tour(r);
}

static bool route_fetch_keys(keys_route *r, letter_set letters) {
  for (;;) {
    int32_t left = 0;
    for (int letter = 0; letter < KEYS_LETTERS; letter++)
      left += letters >> letter & 1 ? r->keys_left[letter] : 0;
    if (left == 0)
      return true;
    bool nearest = r->searched < ROUTE_NEAREST_ALLOWANCE * (int64_t)r->field->size;
    if (!route_visit(r, letters, nearest ? 1 : left))
      return false;
  }
}

static bool route_follow(keys_route *r, const keys_plan *plan) {
  keys_field *f = r->field;
  *r = (keys_route){.field = f, .at = f->start, .moves = r->moves, .room = r->room};
  for (int letter = 0; letter < KEYS_LETTERS; letter++)
    r->keys_left[letter] = field_count(f, (char)('a' + letter));
  for (int stage = 0; stage < plan->stage_count; stage++) {
    letter_set letters = plan->stages[stage] & plan->needed;
    if (!route_fetch_keys(r, letters))
      return false;
    r->open |= letters;
  }
  return route_visit(r, 0, 1);
}

bool route_build(keys_field *f, keys_plan plan, solve_outcome *result) {
  keys_route r = {.field = f};
  bool built = route_follow(&r, &plan);
  while (built && r.entered != plan.needed) {
    plan.needed = r.entered;
    field_restore(f);
    built = route_follow(&r, &plan);
  }
  result->moves = built && r.moves ? malloc(r.steps + 1) : NULL;
  if (result->moves) {
    memcpy(result->moves, r.moves, r.steps);
    result->moves[r.steps] = '\0';
    result->steps = (int32_t)r.steps;
  }
  budget_free(f->budget, r.moves);
  return result->moves != NULL;
}
