/* The exact method where any one key opens a door and there are too many keys to order: a search over cells
 * and the letters held, whose cost does not depend on the number of keys. It goes level by level, so the
 * level is a lower bound, and the first treasure ends it. */
#include "core/keys/shortest/labels.h"
#include "core/keys/shortest/legs.h"

typedef struct {
  keys_quest *quest;
  label_rules rules;
  label_search search;
} letters_search;

static bool begin(void *state, keys_quest *quest) {
  letters_search *s = state;
  s->quest = quest;
  s->search.bfs = quest->bfs;
  if (!quest->one_a_letter || quest->key_count <= MOST_ORDERED_KEYS || !labels_open(&s->search, quest->bfs))
    return false;
  s->rules = (label_rules){.shut = ~quest->letters, .letters_lock = true};
  labels_begin(&s->search, &quest->bfs->start, 1, quest->letters, &s->rules);
  return true;
}

static void offer_way(letters_search *s, const label *way) {
  int32_t cells[CELL_LETTERS], first = CELL_LETTERS;
  for (; way->parent >= 0 && budget_spend(s->quest->budget, 1); way = &s->search.labels[way->parent])
    if (way->letters != s->search.labels[way->parent].letters)
      cells[--first] = way->cell;
  if (way->parent < 0)
    quest_offer(s->quest, cells + first, CELL_LETTERS - first);
}

static bool take_turn(void *state, uint64_t until) {
  letters_search *s = state;
  const label *way;
  while ((way = labels_next(&s->search, until)) && s->quest->bfs->cells[way->cell] != CELL_TREASURE) {
  }
  quest_raise_bound(s->quest, labels_are_exhausted(&s->search) && !way ? INT32_MAX : s->search.steps);
  if (way)
    offer_way(s, way);
  return !way && !s->search.failed;
}

static void finish(void *state) {
  labels_close(&((letters_search *)state)->search);
}

const quest_method key_letters_method = {"key letters", sizeof(letters_search), 1, begin, take_turn, finish};
