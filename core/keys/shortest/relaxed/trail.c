/* Hierholzer's method finds a trail that goes along each link as often as it is used. */
#include "core/keys/shortest/relaxed/trail.h"

#include <string.h>

typedef struct {
  const relaxed_walk *walk;
  int32_t *first_end, *next_end; /* lists of the ends at each node; end e of link i is number 2i + e */
  uint8_t *uses_left;
  int32_t *nodes; /* a stack from the front, and the finished part of the trail from the back */
  int32_t length;
} trail;

/* The next node from `node` along a link that is not used up, or -1. */
static int32_t go_on(trail *t, int32_t node) {
  int32_t *end = &t->first_end[node];
  while (*end >= 0 && !t->uses_left[*end / 2])
    *end = t->next_end[*end];
  if (*end < 0)
    return -1;
  t->uses_left[*end / 2]--;
  return t->walk->ends[*end / 2][1 - *end % 2];
}

/* Gives the place in `nodes` at which the trail begins. */
static int32_t find_trail(trail *t) {
  const relaxed_walk *walk = t->walk;
  memset(t->first_end, -1, (size_t)walk->node_count * sizeof *t->first_end);
  memcpy(t->uses_left, walk->uses, (size_t)walk->link_count);
  for (int32_t end = 0; end < 2 * walk->link_count; end++) {
    int32_t *first = &t->first_end[walk->ends[end / 2][end % 2]];
    t->next_end[end] = *first;
    *first = end;
  }
  int32_t depth = 1, finished = t->length;
  for (t->nodes[0] = 0; depth > 0;) {
    int32_t next = go_on(t, t->nodes[depth - 1]);
    if (next >= 0)
      t->nodes[depth++] = next;
    else
      t->nodes[--finished] = t->nodes[--depth];
  }
  return finished;
}

/* Takes each stop when the trail first gets there, but the last one last. Gives how many there are. */
static int32_t list_keys(const relaxation *r, trail *t, int32_t from, int32_t *cells, int32_t *key_count) {
  int32_t *is_taken = memset(t->first_end, 0, (size_t)t->walk->node_count * sizeof *is_taken), stop_count = 0;
  for (int32_t place = from; place < t->length; place++) {
    int32_t node = t->nodes[place], stop = t->walk->stops ? t->walk->stops[node] : node;
    if (stop == NO_STOP || is_taken[node] || (node == t->nodes[t->length - 1] && place < t->length - 1))
      continue;
    is_taken[node] = true;
    stop_count++;
    for (int32_t key = r->stops[stop].first_key; key != NO_KEY; key = r->next_key[key])
      cells[(*key_count)++] = r->search->known->keys[key].cell;
  }
  return stop_count;
}

bool trail_offer(const relaxation *r, const relaxed_walk *walk) {
  budget *b = r->search->budget;
  size_t links = (size_t)walk->link_count;
  trail t = {.walk = walk, .length = 1};
  for (size_t i = 0; i < links; i++)
    t.length += walk->uses[i];
  t.first_end = budget_alloc(b, (size_t)walk->node_count, sizeof *t.first_end);
  t.next_end = budget_alloc(b, 2 * links, sizeof *t.next_end);
  t.uses_left = budget_alloc(b, links, sizeof *t.uses_left);
  t.nodes = budget_alloc(b, (size_t)t.length, sizeof *t.nodes);
  int32_t *cells = budget_alloc(b, (size_t)r->search->known->key_count, sizeof *cells), key_count = 0;
  bool is_whole = t.first_end && t.next_end && t.uses_left && t.nodes && cells &&
                  budget_spend(b, links + 4 * (uint64_t)t.length) &&
                  list_keys(r, &t, find_trail(&t), cells, &key_count) == r->stop_count;
  if (is_whole)
    keys_search_offer(r->search, cells, key_count);
  void *blocks[] = {t.first_end, t.next_end, t.uses_left, t.nodes, cells};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(b, blocks[i]);
  return is_whole;
}
