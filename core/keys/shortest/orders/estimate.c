/* Two bounds on the rest of a walk. One is the priced spanning tree of held_karp.h, over the keys that it
 * must still pick up. Doors can make a link cheaper one way round than the other, so a key has one price for
 * arriving and one for leaving. The other bound serves where the walk has a choice: it must take some leg to
 * the goal or a worse way, and so must fetch the keys of that leg's doors. */
#include "core/keys/shortest/orders/estimate.h"

#include "core/bits.h"

#include <string.h>

/* With so few, trying their orders is quicker than finding prices. */
enum { KEYS_WITHOUT_PRICES = 6 };

static int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static int64_t cost_of_link(const estimator *e, int32_t from, int32_t to) {
  int64_t arriving = to < e->table->count ? e->points[to][ARRIVING].price : 0;
  return (int64_t)e->steps[from][to] * COST_OF_STEP + e->points[from][LEAVING].price + arriving;
}

/* Prim's method. Sets `joined` for each key but one to a neighbour in the tree, and `last` to the key by
 * which it leaves for the goal. */
static int64_t grow_tree(const estimator *e, key_set keys, int32_t *joined, int32_t *last) {
  int32_t outside[MOST_ORDERED_KEYS], count = 0;
  int64_t nearest[MOST_ORDERED_KEYS]; /* a cost, times MOST_POINTS, plus the key that it leads to */
  int64_t cost = 0, end_cost = INT64_MAX;
  for (; keys; keys &= keys - 1, count++) {
    int32_t key = outside[count] = bits_lowest(keys);
    nearest[count] = INT64_MAX;
    cost -= e->points[key][ARRIVING].price + e->points[key][LEAVING].price;
    *last = cost_of_link(e, key, e->table->count) < end_cost ? key : *last;
    end_cost = least(end_cost, cost_of_link(e, key, e->table->count));
  }
  budget_spend(e->table->search->budget, (uint64_t)(count * count) / 5 + 4);
  for (int32_t newest = count ? outside[--count] : 0; count > 0;) {
    int32_t next = 0;
    int64_t cheapest = INT64_MAX;
    for (int32_t i = 0; i < count; i++) {
      nearest[i] = least(nearest[i], e->link_cost[newest][outside[i]] * MOST_POINTS + newest);
      next = nearest[i] < cheapest ? i : next;
      cheapest = least(cheapest, nearest[i]);
    }
    newest = outside[next];
    joined[newest] = (int32_t)((uint64_t)cheapest % MOST_POINTS);
    cost += e->link_cost[joined[newest]][newest];
    outside[next] = outside[--count];
    nearest[next] = nearest[count];
  }
  return cost + end_cost;
}

int64_t estimate_tree(estimator *e, key_set keys) {
  recent_tree *recent = &e->recent[(keys * UINT64_C(0x9E3779B97F4A7C15) >> 40) % RECENT_TREES];
  int32_t joined[MOST_ORDERED_KEYS], last = 0;
  if (recent->keys != keys)
    *recent = (recent_tree){keys, grow_tree(e, keys, joined, &last)};
  return recent->cost;
}

/* To the first of `keys`, while all other keys may be held. */
static int64_t cost_of_approach(const estimator *e, int32_t from, key_set keys, int32_t *first) {
  letter_set open = legs_open_letters(e->table, keys);
  int64_t cheapest = INT64_MAX;
  for (; keys; keys &= keys - 1) {
    int32_t key = bits_lowest(keys);
    int64_t cost =
        (int64_t)legs_least_steps(e->table, from, key, open) * COST_OF_STEP + e->points[key][ARRIVING].price;
    *first = cost < cheapest ? key : *first;
    cheapest = least(cheapest, cost);
  }
  return cheapest;
}

int64_t estimate_approach(const estimator *e, int64_t tree, int32_t from, key_set keys) {
  int32_t first = 0;
  return steps_for_cost(tree + cost_of_approach(e, from, keys, &first));
}

static void price_links(estimator *e, key_set keys) {
  budget_spend(e->table->search->budget, (uint64_t)(bits_count(keys) * bits_count(keys)) / 4);
  for (key_set rows = keys; rows; rows &= rows - 1)
    for (key_set columns = rows; columns; columns &= columns - 1) {
      int32_t a = bits_lowest(rows), b = bits_lowest(columns);
      e->link_cost[a][b] = e->link_cost[b][a] = least(cost_of_link(e, a, b), cost_of_link(e, b, a));
    }
}

/* The bound on the whole walk at the present prices. It sets each price's surplus. */
static int64_t try_prices(estimator *e, key_set required) {
  int32_t joined[MOST_ORDERED_KEYS] = {0}, first = 0, last = 0;
  for (int32_t key = 0; key < e->table->count; key++) {
    joined[key] = key;
    e->points[key][ARRIVING].surplus = e->points[key][LEAVING].surplus = required & key_bit(key) ? -1 : 0;
  }
  price_links(e, required);
  int64_t cost =
      grow_tree(e, required, joined, &last) + cost_of_approach(e, e->table->count, required, &first);
  e->points[first][ARRIVING].surplus++;
  e->points[last][LEAVING].surplus++;
  for (int32_t key = 0; key < e->table->count; key++)
    if (joined[key] != key) {
      bool leaves = cost_of_link(e, key, joined[key]) == e->link_cost[key][joined[key]];
      e->points[key][leaves ? LEAVING : ARRIVING].surplus++;
      e->points[joined[key]][leaves ? ARRIVING : LEAVING].surplus++;
    }
  return cost;
}

static void choose_prices(estimator *e, key_set required) {
  const keys_search *search = e->table->search;
  priced_point best[MOST_ORDERED_KEYS][LINK_ENDS] = {0};
  price_ascent ascent = {.budget = search->budget, .patience = 2 + bits_count(required) / 2};
  for (bool rising = true; rising && !search->budget->stopped;) {
    int64_t cost = try_prices(e, required);
    if (cost > ascent.best)
      memcpy(best, e->points, sizeof best);
    rising = held_karp_adjust(&ascent, (priced_point *)e->points, LINK_ENDS * e->table->count, cost,
                              search->steps);
  }
  memcpy(e->points, best, sizeof best);
}

/* For a walk that picks up no `required` key between the key `from` and the key or goal `to`. */
static int32_t steps_straight_to(const leg_table *table, key_set required, int32_t from, int32_t to) {
  key_set between = table->later[from] & required;
  bool possible = to == table->count ? !between : !(table->later[to] & key_bit(from));
  for (; between && possible; between &= between - 1)
    possible = !(table->later[bits_lowest(between)] & key_bit(to));
  return possible ? legs_between(table, from, to)->steps : NO_WAY;
}

void estimator_open(estimator *e, const leg_table *table, key_set required) {
  key_set keys = legs_keys(table);
  e->table = table;
  for (key_set rows = keys; rows; rows &= rows - 1)
    for (key_set columns = keys | key_bit(table->count); columns; columns &= columns - 1)
      e->steps[bits_lowest(rows)][bits_lowest(columns)] =
          steps_straight_to(table, required, bits_lowest(rows), bits_lowest(columns));
  if (bits_count(required) > KEYS_WITHOUT_PRICES)
    choose_prices(e, required);
  price_links(e, keys);
}

int32_t estimate_fetch(const estimator *e, int32_t from, key_set left) {
  const leg_table *table = e->table;
  if (table->search->known->every_key)
    return 0;
  letter_set open = legs_open_letters(table, left);
  bool any = table->search->known->one_a_letter;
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
