/* Two bounds on the rest of a walk. One is the priced spanning tree of prices.h, over the keys that it must
 * still pick up. The other serves where it has a choice: it must take some leg to the goal or a worse way,
 * and so must fetch the keys of that leg's doors. */
#include "core/keys/shortest/estimate.h"

#include "core/exact/bits.h"

#include <string.h>

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

/* Prim's method. It also counts each key's links. */
int64_t estimate_tree(estimator *e, key_set keys) {
  int32_t outside[MOST_ORDERED_KEYS], count = 0, last_key = bits_lowest(keys);
  int64_t nearest[MOST_ORDERED_KEYS], cost = 0; /* a cost, times MOST_POINTS, plus the key that it leads to */
  for (; keys; keys &= keys - 1, count++) {
    int32_t key = outside[count] = bits_lowest(keys);
    nearest[count] = INT64_MAX;
    cost -= 2 * e->points[key].price;
    e->points[key].surplus = -2;
    last_key = e->end_cost[key] < e->end_cost[last_key] ? key : last_key;
  }
  budget_spend(e->table->quest->budget, (uint64_t)(count * count) / 8 + 4);
  e->points[last_key].surplus++;
  for (int32_t newest = count ? outside[--count] : 0; count > 0;) {
    int32_t next = 0;
    int64_t cheapest = INT64_MAX;
    for (int32_t i = 0; i < count; i++) {
      nearest[i] = least(nearest[i], e->link_cost[newest][outside[i]] * MOST_POINTS + newest);
      next = nearest[i] < cheapest ? i : next;
      cheapest = least(cheapest, nearest[i]);
    }
    int32_t joined = (int32_t)((uint64_t)cheapest % MOST_POINTS);
    newest = outside[next];
    cost += e->link_cost[joined][newest];
    e->points[joined].surplus++;
    e->points[newest].surplus++;
    outside[next] = outside[--count];
    nearest[next] = nearest[count];
  }
  return cost + e->end_cost[last_key];
}

/* To the first of `keys`, while all other keys may be held. */
static int64_t cost_of_approach(const estimator *e, int32_t from, key_set keys, int32_t *first) {
  letter_set open = legs_open_letters(e->table, keys);
  int64_t cheapest = INT64_MAX;
  for (; keys; keys &= keys - 1) {
    int32_t key = bits_lowest(keys);
    int64_t cost = (int64_t)legs_steps(e->table, from, key, open) * COST_OF_STEP + e->points[key].price;
    *first = cost < cheapest ? key : *first;
    cheapest = least(cheapest, cost);
  }
  return cheapest;
}

int64_t estimate_approach(const estimator *e, int64_t tree, int32_t from, key_set keys) {
  int32_t first = 0;
  return steps_for_cost(tree + cost_of_approach(e, from, keys, &first));
}

/* The letters that may be open before the walk first gets to `key`. */
static letter_set open_without(const leg_table *table, key_set keys, int32_t key) {
  letter_set open = 0;
  for (letter_set before = EVERY_LETTER; open != before;) {
    before = open;
    for (key_set left = keys & ~key_bit(key); left; left &= left - 1)
      if (legs_steps(table, table->count, bits_lowest(left), open) < NO_WAY)
        keys &= ~key_bit(bits_lowest(left));
    open = legs_open_letters(table, keys);
  }
  return open;
}

static void charge_prices(estimator *e, key_set keys, const priced_point *old) {
  for (key_set rows = keys; rows; rows &= rows - 1) {
    int32_t a = bits_lowest(rows);
    int64_t rise = e->points[a].price - old[a].price;
    e->end_cost[a] += rise;
    for (int32_t b = 0; b < e->table->count; b++) {
      e->link_cost[a][b] += rise;
      e->link_cost[b][a] += rise;
    }
  }
}

static void choose_prices(estimator *e, key_set required) {
  const leg_table *table = e->table;
  priced_point old[MOST_ORDERED_KEYS], best[MOST_ORDERED_KEYS] = {0};
  price_ascent ascent = {.patience = 2 + bits_count(required) / 2};
  for (bool rising = true; rising && !table->quest->budget->stopped;) {
    int32_t first = 0;
    int64_t cost = cost_of_approach(e, table->count, required, &first) + estimate_tree(e, required);
    e->points[first].surplus++;
    memcpy(old, e->points, sizeof old);
    if (cost > ascent.best)
      memcpy(best, e->points, sizeof best);
    rising = prices_adjust(&ascent, e->points, table->count, cost, table->quest->best->steps);
    if (!rising)
      memcpy(e->points, best, sizeof best);
    charge_prices(e, required, old);
  }
}

void estimator_open(estimator *e, const leg_table *table, key_set required) {
  key_set keys = legs_keys(table);
  e->table = table;
  letter_set open[MOST_ORDERED_KEYS];
  for (key_set left = keys; left; left &= left - 1)
    open[bits_lowest(left)] = open_without(table, keys, bits_lowest(left));
  for (key_set rows = keys; rows; rows &= rows - 1) {
    int32_t a = bits_lowest(rows);
    bool may_be_last = true;
    for (key_set columns = keys; columns; columns &= columns - 1) {
      int32_t b = bits_lowest(columns);
      bool a_first = legs_steps(table, table->count, a, open[b]) < NO_WAY;
      bool b_first = legs_steps(table, table->count, b, open[a]) < NO_WAY;
      int64_t steps = least(a_first ? legs_steps(table, a, b, open[b]) : NO_WAY,
                            b_first ? legs_steps(table, b, a, open[a]) : NO_WAY);
      e->link_cost[a][b] = steps * COST_OF_STEP;
      may_be_last &= b_first || a == b || !(required & key_bit(b));
    }
    e->end_cost[a] =
        (int64_t)(may_be_last ? legs_between(table, a, table->count)->steps : NO_WAY) * COST_OF_STEP;
  }
  if (bits_count(required) > 4)
    choose_prices(e, required);
}

int32_t estimate_fetch(const estimator *e, int32_t from, key_set left) {
  const leg_table *table = e->table;
  if (table->quest->every_key)
    return 0;
  letter_set open = legs_open_letters(table, left);
  bool any = table->quest->one_a_letter;
  int32_t fetch[CELL_LETTERS], best = NO_WAY;
  letter_set known = 0;
  for (const leg *way = legs_between(table, from, table->count); way->steps < best; way++) {
    int32_t steps = way->steps;
    for (letter_set shut = way->doors & ~open; shut && steps < best; shut &= shut - 1) {
      int letter = bits_lowest(shut);
      if (!(known & letter_bit(letter))) {
        fetch[letter] = any ? NO_WAY : 0;
        for (key_set keys = table->keys_of[letter] & left; keys; keys &= keys - 1) {
          int32_t key = bits_lowest(keys), over = legs_between(table, from, key)->steps +
                                                  legs_between(table, key, table->count)->steps;
          fetch[letter] = (over < fetch[letter]) == any ? over : fetch[letter];
        }
        known |= letter_bit(letter);
      }
      steps = fetch[letter] > steps ? fetch[letter] : steps;
    }
    best = steps < best ? steps : best;
    if (!way->doors)
      break;
  }
  return best;
}
