/* The exact method where any one key opens a door and there are too many keys to order: a search over cells
 * and the letters held, whose cost does not depend on the number of keys. It goes level by level, so the
 * level is a lower bound, and the first treasure ends it. */
#include "core/keys/shortest/labels.h"
#include "core/keys/shortest/orders/legs.h"

typedef struct {
  keys_search *search;
  label_rules rules;
  label_search walks;
} letters_search;

static bool begin(void *state, keys_search *search) {
  letters_search *s = state;
  s->search = search;
  s->walks.bfs = search->bfs;
  if (!labels_open(&s->walks, search->bfs))
    return false;
  s->rules = (label_rules){.shut = ~search->known->letters, .letters_lock = true};
  labels_begin(&s->walks, &search->bfs->start, 1, search->known->letters, &s->rules);
  return true;
}

static void offer_way(letters_search *s, const label *way) {
  int32_t cells[CELL_LETTERS], first = CELL_LETTERS;
  for (; way->parent >= 0 && budget_spend(s->search->budget, 1); way = &s->walks.labels[way->parent])
    if (way->letters != s->walks.labels[way->parent].letters)
      cells[--first] = way->cell;
  if (way->parent < 0)
    keys_search_offer(s->search, cells + first, CELL_LETTERS - first);
}

static method_outlook take_turn(void *state, uint64_t until) {
  letters_search *s = state;
  const label *way;
  while ((way = labels_next(&s->walks, until)) && s->search->bfs->cells[way->cell] != CELL_TREASURE) {
  }
  keys_search_raise_bound(s->search, labels_are_exhausted(&s->walks) && !way ? INT32_MAX : s->walks.steps);
  if (way)
    offer_way(s, way);
  return way || s->walks.failed ? METHOD_FINISHED : METHOD_GOING;
}

static void finish(void *state) {
  labels_close(&((letters_search *)state)->walks);
}

static uint64_t delay(const keys_knowledge *known) {
  return known->one_a_letter && known->key_count > MOST_ORDERED_KEYS ? 0 : KEYS_NEVER;
}

const keys_method key_letters_method = {"key letters", sizeof(letters_search), delay, begin, take_turn,
                                        finish};
