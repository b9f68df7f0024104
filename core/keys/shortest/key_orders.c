/* The exact method: an A* search over the order of the keys. A state is the keys still left and the key last
 * picked up, and a move is the shortest leg that the doors allow. States are taken by rising estimate, so the
 * estimate in hand is a lower bound.
 *
 * Where a door needs all its keys, going to one of them is a promise to fetch the others: it would be
 * pointless otherwise, and passing over a key needs no move. A key is welcome if it adds nothing to what the
 * walk has promised. Holding one more such key never hurts, so a move may not pass one by, and a state is
 * dropped when another has got to its place as soon with one more.
 *
 * When there are too many keys, the letters that have most are left out. The bound then allows for them. */
#include "core/exact/bits.h"
#include "core/keys/shortest/estimate.h"

#include <assert.h>

/* Once in so many states it follows the best moves to their end, so that a limit finds it with a good walk.
 */
enum { STATES_A_DIVE = 512, LOOKUP_WORK = 8 };

/* Number 0 is no state. */
typedef struct {
  key_set left;
  int32_t steps;
  int32_t parent;
  int32_t next; /* in its bucket */
  uint8_t at;
  bool closed; /* its moves are made, or a shorter way has replaced it */
} state;

typedef struct {
  keys_quest *quest;
  leg_table table;
  estimator estimator;
  key_set required;
  int32_t other_walks; /* a bound on the walks that use a letter which was left out */

  state *states;
  size_t state_room;
  int32_t state_count;
  int32_t *slots; /* an open-addressed index of the states */
  size_t slot_count;
  int32_t *buckets; /* the open states, by their estimate less `base` */
  int32_t base, level;

  int32_t upper, goal_state; /* the shortest walk known, and its last state if the quest has not had it yet */
  uint32_t taken;
  bool failed;
} order_search;

static int32_t *slot_of(const order_search *s, key_set left, int32_t at) {
  uint64_t hash = ((left ^ left >> 29) * 64 + (uint64_t)at) * UINT64_C(0x9E3779B97F4A7C15);
  budget_spend(s->quest->budget, LOOKUP_WORK);
  for (size_t slot = (size_t)(hash >> 32);; slot++) {
    int32_t *found = &s->slots[slot & (s->slot_count - 1)];
    if (!*found || (s->states[*found].left == left && s->states[*found].at == at))
      return found;
  }
}

/* For the moves of one state. */
static bool make_room(order_search *s) {
  budget *b = s->quest->budget;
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
  int32_t *bucket = &s->buckets[(estimate > s->level ? estimate : s->level) - s->base];
  s->states[index].next = *bucket;
  *bucket = index;
}

/* Gives its number, or 0 if it was known by a way that is no longer. */
static int32_t add_state(order_search *s, state added, int64_t estimate) {
  int32_t *slot = slot_of(s, added.left, added.at);
  if (*slot && s->states[*slot].steps <= added.steps)
    return 0;
  s->states[*slot].closed = true;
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
  for (letter_set optional = s->table.letters & ~s->quest->necessary; optional; optional &= optional - 1) {
    key_set keys = s->table.keys_of[bits_lowest(optional)];
    view.promised |= keys & ~left ? keys & left : 0;
    view.welcome |= keys & (keys - 1) ? 0 : keys & left;
  }
  view.welcome |= s->quest->one_a_letter ? left : view.promised;
  return view;
}

static bool is_dominated(const order_search *s, const state *from, key_set welcome) {
  for (; welcome; welcome &= welcome - 1) {
    int32_t other = *slot_of(s, legs_left_after(&s->table, from->left, bits_lowest(welcome)), from->at);
    if (other && s->states[other].steps <= from->steps)
      return true;
  }
  return false;
}

static bool passes_welcome_key(const order_search *s, const outlook *view, const int32_t *steps, int32_t to) {
  for (key_set keys = s->table.heeds_doors ? view->welcome : 0; keys; keys &= keys - 1) {
    int32_t key = bits_lowest(keys);
    if (steps[key] < steps[to] && steps[key] + legs_steps(&s->table, key, to, view->open) <= steps[to])
      return true;
  }
  return false;
}

/* Gives the new state with the least estimate, or 0. */
static int32_t make_moves(order_search *s, int32_t index, const outlook *view) {
  const state from = s->states[index];
  const leg_table *table = &s->table;
  int32_t steps[MOST_POINTS], best = 0;
  int64_t least = INT64_MAX;
  s->states[index].closed = true;
  legs_measure(table, from.at, from.left | (view->promised ? 0 : key_bit(table->count)), view->open, steps);
  if (s->quest->budget->stopped)
    return 0;
  if (!view->promised && from.steps + steps[table->count] < s->upper) {
    s->upper = from.steps + steps[table->count];
    s->goal_state = index;
  }
  for (key_set keys = from.left; keys; keys &= keys - 1) {
    int32_t to = bits_lowest(keys);
    state next = {legs_left_after(table, from.left, to), from.steps + steps[to], index, .at = (uint8_t)to};
    int64_t rest = view->promised & key_bit(to) ? estimate_chain(&s->estimator, view->tree, to) : 0;
    if (next.steps + rest >= s->upper || next.steps >= s->upper)
      continue;
    budget_spend(s->quest->budget, (uint64_t)bits_count(from.left) / 2 + 2);
    if (passes_welcome_key(s, view, steps, to))
      continue;
    int32_t fetch = estimate_fetch(&s->estimator, to, next.left);
    int64_t estimate = next.steps + (fetch > rest ? fetch : rest);
    int32_t added = estimate < s->upper ? add_state(s, next, estimate) : 0;
    if (added && estimate < least) {
      least = estimate;
      best = added;
    }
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
  if (is_dominated(s, &from, view.welcome))
    return 0;
  s->failed = !make_room(s);
  return s->failed ? 0 : make_moves(s, index, &view);
}

static void offer_goal_state(order_search *s) {
  int32_t cells[MOST_ORDERED_KEYS], first = MOST_ORDERED_KEYS;
  for (const state *at = &s->states[s->goal_state]; at->parent; at = &s->states[at->parent])
    cells[--first] = s->table.keys[at->at]->cell;
  s->failed |= !quest_offer(s->quest, cells + first, MOST_ORDERED_KEYS - first);
  s->goal_state = 0;
}

static bool take_turn(void *context, uint64_t until) {
  order_search *s = context;
  budget *b = s->quest->budget;
  s->upper = s->quest->best->steps;
  while (s->level < s->upper && b->work < until && !s->failed && budget_spend(b, 1)) {
    int32_t *bucket = &s->buckets[s->level - s->base], index = *bucket;
    if (!index) {
      s->level++;
      continue;
    }
    *bucket = s->states[index].next;
    if (s->states[index].closed)
      continue;
    bool diving = s->taken++ % STATES_A_DIVE == 0;
    do
      index = expand(s, index, diving);
    while (index && diving);
  }
  int32_t bound = s->level < s->upper ? s->level : s->upper;
  if (s->goal_state)
    offer_goal_state(s);
  quest_raise_bound(s->quest, bound < s->other_walks ? bound : s->other_walks);
  return s->level < s->upper && !s->failed;
}

/* Leaves out letters until the keys are few enough. False if the necessary ones are too many. */
static bool choose_letters(order_search *s, letter_set *letters) {
  const keys_quest *quest = s->quest;
  *letters = quest->letters | quest->necessary;
  s->other_walks = INT32_MAX;
  for (int32_t keys = quest->key_count; keys > MOST_ORDERED_KEYS;) {
    int most = -1;
    for (letter_set left = *letters & ~quest->necessary; left; left &= left - 1)
      if (most < 0 || quest->keys_of[bits_lowest(left)] > quest->keys_of[most])
        most = bits_lowest(left);
    if (most < 0)
      return false;
    *letters &= ~letter_bit(most);
    keys -= quest->keys_of[most];
    s->other_walks = quest->least_steps[most] < s->other_walks ? quest->least_steps[most] : s->other_walks;
  }
  return true;
}

static bool begin(void *context, keys_quest *quest) {
  order_search *s = context;
  letter_set letters;
  s->quest = s->table.quest = quest;
  if (!choose_letters(s, &letters) || !legs_open(&s->table, quest, letters))
    return false;
  key_set keys = legs_keys(&s->table);
  for (key_set left = keys; left; left &= left - 1)
    s->required |= quest_requires(quest, s->table.keys[bits_lowest(left)]) ? key_bit(bits_lowest(left)) : 0;
  estimator_open(&s->estimator, &s->table, s->required);
  s->base = s->level = quest->bound;
  s->buckets = budget_zalloc(quest->budget, (size_t)(quest->best->steps - s->base), sizeof *s->buckets);
  s->state_count = 1;
  return s->buckets && make_room(s) && add_state(s, (state){.left = keys, .at = (uint8_t)s->table.count}, 0);
}

static void finish(void *context) {
  order_search *s = context;
  legs_close(&s->table);
  budget_free(s->quest->budget, s->states);
  budget_free(s->quest->budget, s->slots);
  budget_free(s->quest->budget, s->buckets);
}

const quest_method key_orders_method = {"key orders", sizeof(order_search), 1, begin, take_turn, finish};
