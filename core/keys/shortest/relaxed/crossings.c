/* How often must a walk cross a bridge? Let it do for nothing all that it can on one side, cross, do all that
 * it can there, and so on. No walk does with fewer crossings. Taking away two crossings of a bridge that has
 * more than two leaves a walk over the same cells, so those beyond the first or second can be added to any
 * bound that ignores doors.
 *
 * Keys of one letter that have the same needs form a class, and only the classes on each side matter. One
 * depth-first search finds the bridges, by Tarjan's low points, and the classes beyond each. */
#include "core/keys/shortest/relaxed/precedence.h"

#include "core/bits.h"

typedef uint64_t class_set;

/* The first classes are each letter's keys that need nothing. They also take the keys that find no room. */
enum { MOST_CLASSES = 64, CELL_WORK = 3 };

typedef struct {
  int32_t cell;
  int32_t low;       /* the earliest cell next to any that was reached from here */
  int32_t first_key; /* how many keys were met before */
  unsigned sides;    /* still to be tried */
  class_set before, beyond;
} visit;

typedef struct {
  int32_t key;
  int64_t change; /* from the extra steps of the key that was met before it */
} met_key;

typedef struct {
  const precedence *order;
  graph_floor floor;
  budget *budget;

  int32_t class_count;
  letter_set needs[MOST_CLASSES];
  class_set of_letter[CELL_LETTERS];
  int32_t keys_unmet[MOST_CLASSES];
  class_set met, unmet;

  int32_t *number; /* of each cell in the order met, from 1 */
  int32_t cell_count;
  visit *path;
  size_t depth, path_room;
  met_key *keys;
  int32_t key_count;

  class_set last_sides[2]; /* of the last bridge, which the next often shares */
  int32_t last_crossings;
} bridge_search;

static int32_t class_of(bridge_search *s, int32_t key) {
  int letter = s->order->search->known->keys[key].letter;
  for (class_set left = s->of_letter[letter]; left; left &= left - 1)
    if (s->needs[bits_lowest(left)] == s->order->needs[key])
      return bits_lowest(left);
  if (s->class_count == MOST_CLASSES)
    return letter;
  s->needs[s->class_count] = s->order->needs[key];
  s->of_letter[letter] |= (class_set)1 << s->class_count;
  return s->class_count++;
}

/* The letters that are open once these classes are held wholly, and those in part. */
static letter_set open_letters(const bridge_search *s, class_set left, class_set touched) {
  bool any = s->order->search->bfs->grid->unlock == UNLOCK_ANY;
  letter_set open = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    if (any ? s->of_letter[letter] & touched : !(s->of_letter[letter] & left))
      open |= letter_bit(letter);
  return open;
}

static int32_t least_crossings(const bridge_search *s, class_set near, class_set far) {
  class_set left[2] = {near, far}, touched = 0;
  int32_t crossings = 0;
  while ((left[0] | left[1]) && crossings < 2 * MOST_CLASSES && budget_spend(s->budget, CELL_LETTERS)) {
    letter_set open = open_letters(s, left[0] | left[1], touched);
    class_set *here = &left[crossings % 2], free = 0;
    for (class_set rest = *here; rest; rest &= rest - 1)
      if (!(s->needs[bits_lowest(rest)] & ~open))
        free |= rest & -rest;
    *here &= ~free;
    touched |= free;
    crossings += !free;
  }
  return crossings;
}

/* The keys beyond the bridge are those met since. A walk that finishes there crosses an odd number of times.
 */
static void count_bridge(bridge_search *s, const visit *far) {
  class_set near = far->before | s->unmet;
  if (near != s->last_sides[0] || far->beyond != s->last_sides[1]) {
    s->last_sides[0] = near;
    s->last_sides[1] = far->beyond;
    s->last_crossings = least_crossings(s, near, far->beyond);
  }
  int32_t odd = s->last_crossings | 1, even = s->last_crossings + s->last_crossings % 2;
  int32_t extra_beyond = odd - 1, extra_elsewhere = even - 2;
  s->keys[0].change += extra_elsewhere;
  s->keys[far->first_key].change += extra_beyond - extra_elsewhere;
  s->keys[s->key_count].change -= extra_beyond - extra_elsewhere;
}

static bool enter(bridge_search *s, int32_t cell, unsigned sides) {
  if (!BUDGET_RESERVE(s->budget, s->path, s->path_room, s->depth + 1))
    return false;
  visit *here = &s->path[s->depth++];
  s->number[cell] = ++s->cell_count;
  *here = (visit){cell, s->cell_count, s->key_count, sides, .before = s->met};
  const keys_knowledge *known = s->order->search->known;
  int32_t key = bfs_key(s->order->search->bfs, cell) ? keys_knowledge_key_at(known, cell, s->budget) : -1;
  if (key >= 0 && keys_knowledge_requires(known, &known->keys[key])) {
    int32_t class = class_of(s, key);
    here->beyond = (class_set)1 << class;
    s->met |= here->beyond;
    if (--s->keys_unmet[class] == 0)
      s->unmet &= ~here->beyond;
    s->keys[s->key_count++].key = key;
  }
  return budget_spend(s->budget, CELL_WORK);
}

static void leave(bridge_search *s) {
  const visit *far = &s->path[--s->depth];
  if (s->depth == 0)
    return;
  visit *near = &s->path[s->depth - 1];
  near->beyond |= far->beyond;
  if (far->low < near->low)
    near->low = far->low;
  if (far->low == s->number[far->cell] && far->beyond)
    count_bridge(s, far);
}

static bool search_bridges(bridge_search *s, int32_t start) {
  bool going = enter(s, start, graph_open_sides(&s->floor, start));
  while (going && s->depth > 0) {
    visit *here = &s->path[s->depth - 1];
    if (!here->sides) {
      leave(s);
      continue;
    }
    int side = sides_first(here->sides);
    int32_t next = here->cell + side_step(side, s->floor.stride);
    here->sides &= ~side_bit(side);
    if (!s->number[next])
      going = enter(s, next, graph_open_sides(&s->floor, next) & ~side_bit(side_opposite(side)));
    else if (s->number[next] < here->low)
      here->low = s->number[next];
  }
  return going && !s->budget->stopped;
}

bool precedence_count_crossings(const precedence *p, graph_floor floor, int32_t *extra_steps) {
  const keys_knowledge *known = p->search->known;
  budget *b = p->search->budget;
  if (!p->needed)
    return true;
  bridge_search s = {.order = p, .floor = floor, .budget = b, .class_count = CELL_LETTERS};
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    s.of_letter[letter] = (class_set)1 << letter;
  for (int32_t key = 0; key < known->key_count && budget_spend(b, 2); key++)
    if (keys_knowledge_requires(known, &known->keys[key])) {
      int32_t class = class_of(&s, key);
      s.keys_unmet[class]++;
      s.unmet |= (class_set)1 << class;
    }
  s.number = budget_zalloc(b, (size_t)floor.size, sizeof *s.number);
  s.keys = budget_zalloc(b, (size_t)known->key_count + 1, sizeof *s.keys);
  bool done = s.number && s.keys && search_bridges(&s, p->search->bfs->start);
  int64_t extra = 0;
  for (int32_t i = 0; done && i < s.key_count; i++) {
    extra += s.keys[i].change;
    extra_steps[s.keys[i].key] = extra < NO_WAY ? (int32_t)extra : NO_WAY;
  }
  budget_free(b, s.number);
  budget_free(b, s.keys);
  budget_free(b, s.path);
  return done;
}
