/* Hopcroft and Tarjan's biconnected components, by a depth-first search from the start.
 *
 * A walk that enters a block through a cut cell cannot come back through it. So it can use only the blocks on
 * the way from the start to the exit, each once and in order, and its length is the sum of its lengths in
 * them. Within a block it alternates between the chessboard colours, so the scarcer colour bounds it. */
#include "core/exact/blocks.h"

#include "core/sides.h"

#include <assert.h>

enum { WORK_PER_STEP = 2 };

typedef struct {
  int32_t cell;
  int32_t low;      /* the earliest visit that an edge from this cell's subtree leads back to */
  unsigned untried; /* the sides that may still lead to an unseen cell */
} frame;

typedef struct {
  chain *chain;
  region *region;
  budget *budget;
  int32_t *visit;   /* when each cell was first seen, from 1 */
  int32_t *pending; /* seen cells that are in no block yet */
  int32_t pending_count;
  int32_t capacity; /* of chain->blocks */
  int32_t next_exit;
} block_search;

static int32_t bound_block(block part, const int32_t *cells, int32_t count) {
  int first = region_colour(part.entry);
  int32_t other = 0;
  for (int32_t i = 0; i < count; i++)
    other += region_colour(cells[i]) != first;
  return colour_bound(1 + count - other, other, region_colour(part.exit) == first);
}

static bool add_block(block_search *s, int32_t entry, const int32_t *cells, int32_t count) {
  chain *c = s->chain;
  block part = {.entry = entry, .exit = s->next_exit};
  s->next_exit = entry;
  if (count == 1) {
    c->bridges++;
    c->bound++;
    return true;
  }
  if (c->count == s->capacity) {
    s->capacity = 2 * s->capacity + 8;
    block *grown = budget_resize(s->budget, c->blocks, (size_t)s->capacity, sizeof *grown);
    if (!grown)
      return false;
    c->blocks = grown;
  }
  part.bound = bound_block(part, cells, count);
  for (int32_t i = 0; i < count && budget_spend(s->budget, 1); i++)
    s->visit[cells[i]] = -1 - c->count;
  assert(part.entry != part.exit && part.bound > 0);
  c->bound += part.bound;
  c->blocks[c->count++] = part;
  return true;
}

/* The pending cells from `first` on hang from `entry` alone: they count if the exit is below them. */
static bool close_block(block_search *s, int32_t entry, int32_t first, bool on_the_way) {
  int32_t end = s->pending_count;
  while (s->pending[--s->pending_count] != first)
    continue;
  const int32_t *cells = &s->pending[s->pending_count];
  int32_t count = end - s->pending_count;
  if (!on_the_way) {
    for (int32_t i = 0; i < count; i++)
      s->region->open[cells[i]] = 0;
    return true;
  }
  s->region->cells += count;
  return add_block(s, entry, cells, count);
}

/* The neighbours that have been seen by now are the only ones that can lower the cell's `low`. */
static inline frame visit_cell(const block_search *s, int32_t cell, int32_t clock) {
  uint32_t low = (uint32_t)clock - 1; /* one less, so that the 0 of an unseen cell wraps round */
  unsigned untried = 0;
  s->visit[cell] = clock;
  for (int side = 0; side < SIDES; side++) {
    int32_t next = cell + side_step(side, s->region->stride);
    uint32_t seen = (uint32_t)s->visit[next];
    low = seen - 1 < low ? seen - 1 : low;
    untried |= (unsigned)(s->region->open[next] & !seen) << side;
  }
  return (frame){cell, (int32_t)low + 1, untried};
}

/* An unseen neighbour of the frame's cell, or 0. */
static inline int32_t next_unseen(const block_search *s, frame *top) {
  while (top->untried) {
    int32_t next = top->cell + side_step(sides_first(top->untried), s->region->stride);
    top->untried &= top->untried - 1;
    if (!s->visit[next])
      return next;
  }
  return 0;
}

static bool search_blocks(block_search *s, frame *stack) {
  region *r = s->region;
  int32_t clock = 1, exit_visit = 0;
  frame *top = stack;
  *top = visit_cell(s, r->start, clock);
  r->cells = 1;
  while (budget_spend(s->budget, WORK_PER_STEP)) {
    int32_t next = next_unseen(s, top);
    if (next) {
      *++top = visit_cell(s, next, ++clock);
      s->pending[s->pending_count++] = next;
      exit_visit = next == r->exit ? clock : exit_visit;
    } else if (top == stack) {
      return true;
    } else {
      frame child = *top--;
      if (child.low < top->low)
        top->low = child.low;
      if (child.low >= s->visit[top->cell] &&
          !close_block(s, top->cell, child.cell, exit_visit >= s->visit[child.cell]))
        return false;
    }
  }
  return false;
}

bool chain_find(chain *c, region *r, budget *b) {
  *c = (chain){.owner = budget_zalloc(b, (size_t)r->size, sizeof *c->owner)};
  block_search s = {.chain = c, .region = r, .budget = b, .visit = c->owner, .next_exit = r->exit};
  s.pending = budget_alloc(b, (size_t)r->cells, sizeof *s.pending);
  frame *stack = budget_alloc(b, (size_t)r->cells, sizeof *stack);
  bool found = s.visit && s.pending && stack && search_blocks(&s, stack);
  budget_free(b, stack);
  budget_free(b, s.pending);
  if (!found) {
    chain_free(c, b);
    return false;
  }
  for (int32_t cell = 0; cell < r->size; cell++)
    r->open[cell] &= c->owner[cell] != 0;
  return true;
}

void chain_free(chain *c, budget *b) {
  budget_free(b, c->blocks);
  budget_free(b, c->owner);
  *c = (chain){0};
}
