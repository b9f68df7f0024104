/* A walk's steps are links between neighbouring cells, with at most two at any cell and one at each end. The
 * largest such set of links, connected or not, is therefore at least as large as any walk.
 *
 * Every link joins a black cell to a white one, so that set is a maximum flow. From each black cell with room
 * for a link, a breadth-first search alternately adds and removes links until it meets a white cell with
 * room. When no such path is left, the set is the largest. No later path can enter the cells of a failed
 * search and leave again, so they are never searched twice. */
#include "core/exact/bounds/matching.h"

#include "core/exact/method.h"
#include "core/sides.h"

enum { WORK_PER_CELL = 3, HOPELESS = INT32_MAX };

typedef struct {
  uint8_t links;     /* a bit for each side */
  uint8_t room;      /* for more links */
  uint8_t side_back; /* in the search that last saw it */
} linked_cell;

typedef struct {
  knowledge *known;
  const region *region;
  budget *budget;
  linked_cell *cells;
  int32_t *seen; /* the last search that saw each cell, or HOPELESS */
  int32_t *queue;
  int32_t search, next_cell, link_count;
  bool seeded;
} matching;

static void matching_finish(void *state) {
  matching *s = state;
  budget_free(s->budget, s->cells);
  budget_free(s->budget, s->seen);
  budget_free(s->budget, s->queue);
  budget_free(s->budget, s);
}

static matching *matching_new(const region *r, knowledge *known, budget *b) {
  matching *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (matching){.known = known,
                  .region = r,
                  .budget = b,
                  .cells = budget_alloc(b, (size_t)r->size, sizeof *s->cells),
                  .seen = budget_alloc(b, (size_t)r->size, sizeof *s->seen),
                  .queue = budget_alloc(b, (size_t)r->cells, sizeof *s->queue)};
  if (s->cells && s->seen && s->queue)
    return s;
  matching_finish(s);
  return NULL;
}

static void *matching_start(knowledge *known, budget *b) {
  return matching_new(&known->maze->region, known, b);
}

/* Links or unlinks a cell and its neighbour, and returns the neighbour. */
static int32_t toggle(matching *s, int32_t cell, int side) {
  int32_t next = cell + side_step(side, s->region->stride);
  s->cells[cell].links ^= (uint8_t)side_bit(side);
  s->cells[next].links ^= (uint8_t)side_bit(side_opposite(side));
  return next;
}

static void count_link(matching *s, int32_t first, int32_t second) {
  s->cells[first].room--;
  s->cells[second].room--;
  s->link_count++;
}

/* Linking greedily, upward first, leaves little for the searches to do. */
static bool seed(matching *s) {
  const region *r = s->region;
  for (int32_t cell = 0; cell < r->size && budget_spend(s->budget, 1); cell++) {
    s->seen[cell] = r->open[cell] ? 0 : HOPELESS;
    s->cells[cell] = (linked_cell){.room = cell == r->start || cell == r->exit ? 1 : 2 * r->open[cell]};
    for (int side = SIDE_UP; side >= SIDE_LEFT && s->cells[cell].room; side--)
      if (s->cells[cell + side_step(side, s->region->stride)].room)
        count_link(s, cell, toggle(s, cell, side));
  }
  return !s->budget->stopped;
}

/* A white cell with room that can be reached from `from`, or 0. */
static int32_t search_from(matching *s, int32_t from, int32_t *queued) {
  s->seen[s->queue[(*queued)++] = from] = ++s->search;
  for (int32_t head = 0; head < *queued && budget_spend(s->budget, WORK_PER_CELL); head++) {
    int32_t cell = s->queue[head];
    const linked_cell *here = &s->cells[cell];
    bool white = cell != from && !(here->links >> here->side_back & 1);
    for (int side = 0; side < SIDES; side++) {
      int32_t next = cell + side_step(side, s->region->stride);
      if ((here->links >> side & 1) != white || s->seen[next] >= s->search)
        continue;
      s->cells[next].side_back = (uint8_t)side_opposite(side);
      if (!white && s->cells[next].room)
        return next;
      s->seen[s->queue[(*queued)++] = next] = s->search;
    }
  }
  return 0;
}

static void add_link_from(matching *s, int32_t from) {
  int32_t queued = 0, cell = search_from(s, from, &queued);
  if (!cell) {
    while (queued > 0)
      s->seen[s->queue[--queued]] = HOPELESS;
    return;
  }
  count_link(s, from, cell);
  while (cell != from)
    cell = toggle(s, cell, s->cells[cell].side_back);
}

/* Among the cells of the failed searches the white ones ran out, and elsewhere the black ones. */
static bool *mark_scarce_cells(const matching *s) {
  const region *r = s->region;
  bool *scarce = budget_alloc(s->budget, (size_t)r->size, sizeof *scarce);
  for (int32_t cell = 0; scarce && cell < r->size && budget_spend(s->budget, 1); cell++)
    scarce[cell] = (s->seen[cell] == HOPELESS) == region_colour(cell);
  return scarce;
}

/* Goes on until the budget's count is `stop_at`, and says whether the set is then the largest. */
static bool add_links(matching *s, uint64_t stop_at) {
  const region *r = s->region;
  s->seeded = s->seeded || seed(s);
  while (budget_spend(s->budget, 1) && s->next_cell < r->size && s->budget->work < stop_at) {
    int32_t cell = s->next_cell;
    if (s->cells[cell].room && s->seen[cell] != HOPELESS && region_colour(cell) == 0)
      add_link_from(s, cell);
    else
      s->next_cell++;
  }
  return !s->budget->stopped && s->next_cell == r->size;
}

bool *matching_find(const region *r, int32_t *link_count, budget *b) {
  matching *s = matching_new(r, NULL, b);
  if (!s)
    return NULL;
  bool *scarce = add_links(s, UINT64_MAX) ? mark_scarce_cells(s) : NULL;
  *link_count = s->link_count;
  matching_finish(s);
  if (!b->stopped)
    return scarce;
  budget_free(b, scarce);
  return NULL;
}

static method_outlook matching_turn(void *state, uint64_t work) {
  matching *s = state;
  if (!add_links(s, s->budget->work + work))
    return METHOD_GOING;
  knowledge_lower_bound(s->known, s->link_count);
  s->known->new_hints.scarce = mark_scarce_cells(s);
  return METHOD_FINISHED;
}

static uint64_t matching_delay(const knowledge *known) {
  return 12 * (uint64_t)known->maze->region.cells + 1000;
}

const method matching_method = {
    .name = "matching",
    .proof =
        "A walk steps into a cell once and out once. Under that rule alone, as many steps as possible were "
        "drawn in the maze, even ones that do not join up.",
    .delay = matching_delay,
    .start = matching_start,
    .turn = matching_turn,
    .finish = matching_finish};
