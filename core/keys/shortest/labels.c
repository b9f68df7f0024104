#include "core/keys/shortest/labels.h"

/* In the budget's steps: the cost of a label, and the rivals that one step compares. */
enum { LABEL_WORK = 3, RIVALS_A_STEP = 2 };

bool labels_open(label_search *search, const keys_bfs *bfs) {
  *search = (label_search){.bfs = bfs};
  search->newest = budget_zalloc(bfs->budget, (size_t)bfs->size, sizeof *search->newest);
  return search->newest;
}

void labels_close(label_search *search) {
  budget_free(search->bfs->budget, search->newest);
  budget_free(search->bfs->budget, search->labels);
}

void labels_begin(label_search *search, const int32_t *cells, int32_t count, letter_set letters,
                  const label_rules *rules) {
  budget *b = search->bfs->budget;
  for (int32_t i = 0; i < search->count && budget_spend(b, i % 4 == 0); i++)
    search->newest[search->labels[i].cell] = 0;
  search->rules = rules;
  search->head = search->count = search->steps = 0;
  search->failed = !BUDGET_RESERVE(b, search->labels, search->room, (size_t)count);
  for (int32_t i = 0; i < count && !search->failed; i++) {
    search->labels[i] = (label){cells[i], letters, -1, -1};
    search->newest[cells[i]] = search->level_end = ++search->count;
    search->failed = !budget_spend(b, 1);
  }
}

/* Whether a label of `cell` that is after `last` and before `end` has a subset of `letters`. */
static bool is_beaten(const label_search *search, int32_t cell, letter_set letters, int32_t last, int32_t end,
                      uint64_t *compared) {
  for (int32_t i = search->newest[cell] - 1; i > last; i = search->labels[i].rival, ++*compared)
    if (i < end && !(search->labels[i].letters & ~letters))
      return true;
  return false;
}

/* Only junctions compare their ways: a corridor keeps what the one before it let through. */
static void extend(label_search *search, int32_t index, uint64_t *compared) {
  const keys_bfs *bfs = search->bfs;
  const label_rules *rules = search->rules;
  const label from = search->labels[index], *parent = from.parent >= 0 ? &search->labels[from.parent] : NULL;
  int32_t behind = parent && !(parent->letters & ~from.letters) ? parent->cell : -1;
  for (unsigned ways = bfs_ways(bfs->cells, from.cell, bfs->stride); ways; ways &= ways - 1) {
    int32_t cell = from.cell + side_step(sides_first(ways), bfs->stride);
    if (cell == behind)
      continue;
    letter_set letters = from.letters;
    bool is_floor = bfs->cells[cell] == CELL_FLOOR;
    if (!is_floor) {
      letter_set door = bfs_door(bfs, cell), locked = rules->letters_lock ? letters : 0;
      if (door & (rules->shut | locked))
        continue;
      letters = (letters | (door ? rules->needs[cell_letter(bfs->cells[cell])] : 0)) &
                ~(bfs_key(bfs, cell) & locked);
    }
    int32_t rival = search->newest[cell] - 1;
    if (rival >= 0 && is_beaten(search, cell, letters, -1, search->count, compared))
      continue;
    search->labels[search->count++] = (label){cell, letters, index, rival};
    if (!is_floor || rival >= 0 || sides_count(bfs_ways(bfs->cells, cell, bfs->stride)) > 2)
      search->newest[cell] = search->count;
  }
}

const label *labels_next(label_search *search, uint64_t until) {
  budget *b = search->bfs->budget;
  while (search->head < search->count && b->work < until && !search->failed) {
    if (search->count > INT32_MAX - SIDES ||
        !BUDGET_RESERVE(b, search->labels, search->room, (size_t)search->count + SIDES)) {
      search->failed = true;
      break;
    }
    if (search->head == search->level_end) {
      search->level_end = search->count;
      search->steps++;
    }
    int32_t index = search->head++;
    const label *way = &search->labels[index];
    uint64_t compared = 0;
    bool alive = !is_beaten(search, way->cell, way->letters, index, search->level_end, &compared);
    if (alive)
      extend(search, index, &compared);
    search->failed = !budget_spend(b, LABEL_WORK + compared / RIVALS_A_STEP);
    if (alive && search->bfs->cells[way->cell] != CELL_FLOOR)
      return way;
  }
  return NULL;
}
