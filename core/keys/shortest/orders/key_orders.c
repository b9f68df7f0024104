/* The exact method: an A* search over the order of the keys. A state is the keys still left and the key last
 * picked up, and a move is the shortest leg that the doors allow. States are taken by rising estimate, so the
 * estimate in hand is a lower bound.
 *
 * Where a door needs all its keys, going to one of them is a promise to fetch the others: it would be
 * pointless otherwise, and passing over a key needs no move. A key is welcome if it adds nothing to what the
 * walk has promised. Holding such a key sooner never hurts. So a move is skipped if a detour over a welcome
 * key costs no more than it saves later: any walk that begins with that move is no longer with the key taken
 * first. The key must also have a lower rank than the move's, so that these exchanges end at a move that is
 * made. */
#include "core/bits.h"
#include "core/keys/shortest/orders/estimate.h"

#include <assert.h>

/* Once in so many states it follows the best moves to their end, to have a good walk at a limit. */
enum { STATES_A_DIVE = 512 };

enum { LOOKUP_WORK = 8 };

/* A state makes at once the moves whose estimates are in this fraction of the gap. */
enum { MOVES_SHARE = 4 };

/* Number 0 is no state. */
typedef struct {
  key_set left;
  int32_t steps;
  int32_t parent;
  int32_t next; /* in its bucket */
  uint8_t at;
  bool replaced; /* by a shorter way */
  bool resumes;  /* its moves are made, up to the estimate that it waits for */
} state;

typedef struct {
  keys_search *search;
  leg_table table;
  estimator estimator;
  key_set required;

  state *states;
  size_t state_room;
  int32_t state_count;
  int32_t *slots; /* an open-addressed index of the states */
  size_t slot_count;
  int32_t *buckets; /* the open states, by their estimate less `base` */
  int32_t base, level;

  int32_t upper,
      goal_state; /* the shortest walk known, and its last state if the search has not had it yet */
  uint32_t taken;
  bool failed;
} order_search;

static int32_t *slot_of(const order_search *s, key_set left, int32_t at) {
  uint64_t hash = ((left ^ left >> 29) * 64 + (uint64_t)at) * UINT64_C(0x9E3779B97F4A7C15);
  budget_spend(s->search->budget, LOOKUP_WORK);
  for (size_t slot = (size_t)(hash >> 32);; slot++) {
    int32_t *found = &s->slots[slot & (s->slot_count - 1)];
    if (!*found || (s->states[*found].left == left && s->states[*found].at == at))
      return found;
  }
}

/* For the moves of one state. */
static bool make_room(order_search *s) {
  budget *b = s->search->budget;
  size_t count = (size_t)s->state_count + MOST_POINTS;
  if (count > INT32_MAX || !BUDGET_RESERVE(b, s->states, s->state_room, count))
    return false;
  if (2 * count <= s->slot_count)
    return true;
  budget_free(b, s->slots);
  s->slot_count = s->slot_count ? 2 * s->slot_count : 4 * MOST_POINTS;
  s->slots = budget_zalloc(b, s->slot_count, sizeof *s->slots);
  for (int32_t i = 1; s->slots && i < s->state_count && !b->stopped; i++)
    *slot_of(s, s->states[i].left, s->states[i].at) = i;
  return s->slots && !b->stopped;
}

static void enqueue(order_search *s, int32_t index, int64_t estimate) {
  assert(estimate < s->upper);
  int32_t *bucket = &s->buckets[(estimate > s->level ? estimate : s->level) - s->base];
  s->states[index].next = *bucket;
  *bucket = index;
}

/* Gives its number, or 0 if it was known by a way that is no longer. */
static int32_t add_state(order_search *s, state added, int64_t estimate) {
  int32_t *slot = slot_of(s, added.left, added.at);
  if (*slot && s->states[*slot].steps <= added.steps)
    return 0;
  s->states[*slot].replaced = true;
  *slot = s->state_count++;
  s->states[*slot] = added;
  enqueue(s, *slot, estimate);
  return *slot;
}

/* What the keys left in a state mean for its walk. */
typedef struct {
  letter_set open;
  key_set promised, welcome;
  int64_t tree; /* over the promised keys */
} outlook;

static outlook look_ahead(order_search *s, key_set left) {
  outlook view = {.open = legs_open_letters(&s->table, left), .promised = s->required & left};
  for (letter_set optional = s->table.letters & ~s->search->known->necessary; optional;
       optional &= optional - 1) {
    key_set keys = s->table.keys_of[bits_lowest(optional)];
    view.promised |= keys & ~left ? keys & left : 0;
    view.welcome |= keys & (keys - 1) ? 0 : keys & left;
  }
  view.welcome |= s->search->known->one_a_letter ? left : view.promised;
  return view;
}

/* The steps that any walk saves if it need not come for this key later: the way in and out of its dead end.
 * A walk that may end at the key saves only the way there from the key before. */
static int32_t saved_later(const order_search *s, const outlook *view, int32_t key) {
  int32_t steps = view->promised & key_bit(key) ? 2 * s->table.depth[key] : 0;
  if (!s->search->known->ends_anywhere)
    return steps;
  for (key_set others = view->promised & ~key_bit(key); steps && others; others &= others - 1) {
    int32_t from_other = legs_between(&s->table, bits_lowest(others), key)->steps;
    steps = from_other < steps ? from_other : steps;
  }
  return steps;
}

/* Of a key that is `steps` away. Any strict order would be sound; nearest dead end first skips most. */
static int64_t rank_of(const leg_table *table, int32_t key, int32_t steps) {
  return (int64_t)(steps - table->depth[key]) * 2 * MOST_POINTS + (table->depth[key] ? MOST_POINTS : 0) + key;
}

/* Whether it is as good to pick up a welcome key on the way to the key `to`. */
static bool passes_welcome_key(const order_search *s, const outlook *view, int32_t from, int32_t to,
                               int32_t steps) {
  const leg_table *table = &s->table;
  budget_spend(s->search->budget, (uint64_t)bits_count(view->welcome) / 2);
  for (key_set keys = view->welcome & ~key_bit(to); keys; keys &= keys - 1) {
    int32_t key = bits_lowest(keys), first = legs_between(table, from, key)->steps;
    int32_t second = legs_between(table, key, to)->steps;
    if (first + second > steps + 2 * table->depth[key]) /* the most that it could save */
      continue;
    int32_t limit = steps + saved_later(s, view, key);
    if (first + second > limit)
      continue;
    first = legs_steps(table, from, key, view->open, limit - second);
    if (first + second <= limit && rank_of(table, key, first) < rank_of(table, to, steps) &&
        first + legs_steps(table, key, to, view->open, limit - first) <= limit)
      return true;
  }
  return false;
}

static void try_goal(order_search *s, int32_t index, letter_set open) {
  const state *from = &s->states[index];
  int32_t steps =
      from->steps + legs_steps(&s->table, from->at, s->table.count, open, s->upper - from->steps - 1);
  if (steps < s->upper && !s->search->budget->stopped) {
    s->upper = steps;
    s->goal_state = index;
  }
}

/* A move that is not made yet. */
typedef struct {
  int32_t to;
  int32_t rest;     /* no walk on from there is shorter */
  int32_t estimate; /* of the whole walk, while the move's own steps are only a lower bound */
} move;

/* Lists the moves that may lead to a shorter walk, and are not made yet. */
static int32_t list_moves(order_search *s, const state *from, const outlook *view, move *moves) {
  int32_t count = 0;
  for (key_set keys = from->left; keys && budget_spend(s->search->budget, 2); keys &= keys - 1) {
    int32_t to = bits_lowest(keys),
            steps = from->steps + legs_least_steps(&s->table, from->at, to, view->open);
    int64_t rest = view->promised & key_bit(to) ? estimate_chain(&s->estimator, view->tree, to) : 0;
    if (steps + rest >= s->upper)
      continue;
    int32_t fetch = estimate_fetch(&s->estimator, to, legs_left_after(&s->table, from->left, to));
    rest = fetch > rest ? fetch : rest;
    if (steps + rest < s->upper && (!from->resumes || steps + rest >= s->level))
      moves[count++] = (move){to, (int32_t)rest, steps + (int32_t)rest};
  }
  return count;
}

/* Makes only the more promising moves, since each may take a search. The state then waits for the estimate of
 * the next. Gives the best new state, or 0. */
static int32_t make_moves(order_search *s, int32_t index, const outlook *view, bool diving) {
  const state from = s->states[index];
  move moves[MOST_ORDERED_KEYS];
  int32_t count = list_moves(s, &from, view, moves), lowest = s->upper, postponed = s->upper, best = 0,
          least = s->upper;
  for (int32_t i = 0; i < count; i++)
    lowest = moves[i].estimate < lowest ? moves[i].estimate : lowest;
  lowest = lowest > s->level ? lowest : s->level;
  for (const move *m = moves; m < moves + count && budget_spend(s->search->budget, 2); m++) {
    if (m->estimate > lowest + (s->upper - lowest) / MOVES_SHARE) {
      postponed = m->estimate < postponed ? m->estimate : postponed;
      continue;
    }
    int32_t limit = s->upper - from.steps - m->rest - 1;
    int32_t steps = legs_steps(&s->table, from.at, m->to, view->open, limit);
    if (steps > limit || passes_welcome_key(s, view, from.at, m->to, steps))
      continue;
    state next = {legs_left_after(&s->table, from.left, m->to), from.steps + steps, index,
                  .at = (uint8_t)m->to};
    int32_t added = add_state(s, next, next.steps + m->rest);
    if (added && next.steps + m->rest < least) {
      least = next.steps + m->rest;
      best = added;
    }
  }
  if (postponed < s->upper && !diving) {
    s->states[index].resumes = true;
    enqueue(s, index, postponed);
  }
  return best;
}

/* A state's first estimate comes from its parent's tree. If its own is higher, it waits unless `diving`. */
static int32_t expand(order_search *s, int32_t index, bool diving) {
  const state from = s->states[index];
  outlook view = look_ahead(s, from.left);
  if (view.promised) {
    view.tree = estimate_tree(&s->estimator, view.promised);
    int64_t estimate = from.steps + estimate_approach(&s->estimator, view.tree, from.at, view.promised);
    if (estimate >= s->upper)
      return 0;
    if (estimate > s->level && !diving) {
      enqueue(s, index, estimate);
      return 0;
    }
  }
  if (!view.promised && !from.resumes)
    try_goal(s, index, view.open);
  s->failed = s->failed || !make_room(s);
  return s->failed ? 0 : make_moves(s, index, &view, diving);
}

static void offer_goal_state(order_search *s) {
  int32_t cells[MOST_ORDERED_KEYS], first = MOST_ORDERED_KEYS;
  for (const state *at = &s->states[s->goal_state]; at->parent; at = &s->states[at->parent])
    cells[--first] = s->table.keys[at->at]->cell;
  s->failed |= !keys_search_offer(s->search, cells + first, MOST_ORDERED_KEYS - first);
  s->goal_state = 0;
}

static method_outlook take_turn(void *context, uint64_t until) {
  order_search *s = context;
  budget *b = s->search->budget;
  s->upper = s->search->steps;
  while (s->level < s->upper && b->work < until && !s->failed && budget_spend(b, 1)) {
    int32_t *bucket = &s->buckets[s->level - s->base], index = *bucket;
    if (!index) {
      s->level++;
      continue;
    }
    *bucket = s->states[index].next;
    if (s->states[index].replaced)
      continue;
    for (int32_t next = s->taken++ % STATES_A_DIVE ? 0 : index; next;)
      next = expand(s, next, true);
    expand(s, index, false);
  }
  int32_t bound = s->level < s->upper ? s->level : s->upper;
  if (s->goal_state)
    offer_goal_state(s);
  keys_search_raise_bound(s->search, bound);
  if (s->level >= s->upper || s->failed)
    return METHOD_FINISHED;
  return s->table.count <= FEW_KEYS ? METHOD_CLOSING : METHOD_GOING;
}

static bool begin(void *context, keys_search *search) {
  order_search *s = context;
  s->search = s->table.search = search;
  if (!legs_open(&s->table, search))
    return false;
  key_set keys = legs_keys(&s->table);
  for (key_set left = keys; left; left &= left - 1)
    s->required |= keys_knowledge_requires(search->known, s->table.keys[bits_lowest(left)])
                       ? key_bit(bits_lowest(left))
                       : 0;
  estimator_open(&s->estimator, &s->table, s->required);
  s->base = s->level = search->bound;
  s->buckets = budget_zalloc(search->budget, (size_t)(search->steps - s->base), sizeof *s->buckets);
  s->upper = search->steps;
  s->state_count = 1;
  return s->buckets && make_room(s) && add_state(s, (state){.left = keys, .at = (uint8_t)s->table.count}, 0);
}

static void finish(void *context) {
  order_search *s = context;
  legs_close(&s->table);
  budget_free(s->search->budget, s->states);
  budget_free(s->search->budget, s->slots);
  budget_free(s->search->budget, s->buckets);
}

static uint64_t delay(const keys_knowledge *known) {
  return known->key_count > MOST_ORDERED_KEYS ? KEYS_NEVER : 0;
}

const keys_method key_orders_method = {"key orders", sizeof(order_search), delay, begin, take_turn, finish};
