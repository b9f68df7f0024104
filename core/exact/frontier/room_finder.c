/* The junctions that are far from every wall form the cores of the rooms. The cores grow out to the walls,
 * and then each junction goes over to the room that most of its neighbours are in, which straightens the
 * doors. Any choice of rooms gives a true bound; a good one gives it sooner and tighter. */
#include "core/exact/frontier/room_finder.h"

enum { FAR = UINT8_MAX - 1, VOTES = 4, WORK_PER_JUNCTION = 4 };

enum { CLUTTER = 16, WIDE_ROOM_CELLS = 400 };

const room_style room_styles[ROOM_STYLE_COUNT] = {{1, 0}, {1, CLUTTER}, {2, 0}, {2, CLUTTER}, {4, 0}};

/* Lists the patch of walls around `first`, and marks it seen. Returns its size. */
static int32_t flood_walls(const region *r, int32_t first, uint8_t *seen, int32_t *patch, budget *b) {
  int32_t size = 1;
  seen[patch[0] = first] = 1;
  for (int32_t i = 0; i < size && budget_spend(b, 3); i++) {
    for (int side = 0; side < SIDES; side++) {
      int32_t beside = patch[i] + side_step(side, r->stride);
      const int32_t touching[] = {beside, beside + side_step((side + 1) % SIDES, r->stride)};
      for (int j = 0; j < 2; j++)
        if (touching[j] >= 0 && touching[j] < r->size && !r->open[touching[j]] && !seen[touching[j]])
          seen[patch[size++] = touching[j]] = 1;
    }
  }
  return size;
}

/* Makes `clearance` FAR on furniture. The patch that holds the border is never that. */
static bool clear_furniture(const region *r, int32_t clutter, uint8_t *clearance, budget *b) {
  uint8_t *seen = budget_zalloc(b, (size_t)r->size, 1);
  int32_t *patch = budget_alloc(b, (size_t)(r->size - r->cells), sizeof *patch);
  bool done = seen && patch;
  for (int32_t cell = 0; done && cell < r->size; cell++) {
    int32_t size = r->open[cell] || seen[cell] ? 0 : flood_walls(r, cell, seen, patch, b);
    for (int32_t i = 0; cell > 0 && size <= clutter && i < size; i++)
      clearance[patch[i]] = FAR;
    done = budget_spend(b, 1);
  }
  budget_free(b, seen);
  budget_free(b, patch);
  return done;
}

/* Lowers each cell's clearance to one more than that of the four neighbours behind it, going by `step`. */
static bool sweep_clearance(const region *r, uint8_t *clearance, int32_t step, budget *b) {
  const int32_t behind[] = {step, step * (r->stride - 1), step * r->stride, step * (r->stride + 1)};
  for (int32_t left = r->size, cell = step > 0 ? 0 : r->size - 1; left > 0; left--, cell += step) {
    for (int i = 0; i < 4 && clearance[cell]; i++)
      if (clearance[cell - behind[i]] < clearance[cell])
        clearance[cell] = (uint8_t)(clearance[cell - behind[i]] + 1);
    if (!budget_spend(b, 1))
      return false;
  }
  return true;
}

/* For each cell, the king's moves to the nearest wall. NULL when the budget runs out. */
static uint8_t *measure_clearance(const region *r, int32_t clutter, budget *b) {
  uint8_t *clearance = budget_alloc(b, (size_t)r->size, 1);
  for (int32_t cell = 0; clearance && cell < r->size; cell++, budget_spend(b, cell % 2 == 0))
    clearance[cell] = r->open[cell] * FAR;
  if (clearance && (!clutter || clear_furniture(r, clutter, clearance, b)) &&
      sweep_clearance(r, clearance, 1, b) && sweep_clearance(r, clearance, -1, b))
    return clearance;
  budget_free(b, clearance);
  return NULL;
}

typedef struct {
  const graph *graph;
  budget *budget;
  const uint8_t *clearance;
  uint8_t radius;
  int32_t *labels;
  int32_t *queue; /* every labelled junction */
  int32_t queued;
} room_finder;

/* The junction at the other end of the corridor on that side, or -1. */
static int32_t junction_beyond(const graph *g, int32_t at, int side) {
  int32_t index = g->junctions[at].corridors[side];
  return index == NO_CORRIDOR ? -1 : graph_across(g, index, at);
}

static bool is_core(const room_finder *f, int32_t at) {
  return f->clearance[f->graph->junctions[at].cell] > f->radius;
}

/* Hands a junction's label on to its neighbours that have none. */
static void pass_label_on(room_finder *f, int32_t at, bool cores_only) {
  for (int side = 0; side < SIDES; side++) {
    int32_t next = junction_beyond(f->graph, at, side);
    if (next >= 0 && f->labels[next] == NO_ROOM && (!cores_only || is_core(f, next)))
      f->labels[f->queue[f->queued++] = next] = f->labels[at];
  }
}

static void grow_rooms(room_finder *f) {
  for (int32_t at = 0; at < f->graph->junction_count; at++)
    f->labels[at] = NO_ROOM;
  for (int32_t at = 0, head = 0; at < f->graph->junction_count && budget_spend(f->budget, 1); at++) {
    if (f->labels[at] == NO_ROOM && is_core(f, at))
      f->labels[f->queue[f->queued++] = at] = at;
    for (; head < f->queued && budget_spend(f->budget, WORK_PER_JUNCTION); head++)
      pass_label_on(f, f->queue[head], true);
  }
  for (int32_t layer = 0, head = 0; layer <= 2 * f->radius; layer++)
    for (int32_t end = f->queued; head < end && budget_spend(f->budget, WORK_PER_JUNCTION); head++)
      pass_label_on(f, f->queue[head], false);
}

static int count_neighbours(const room_finder *f, int32_t at, int32_t label) {
  int count = 0;
  for (int side = 0; side < SIDES; side++) {
    int32_t next = junction_beyond(f->graph, at, side);
    count += next >= 0 && f->labels[next] == label;
  }
  return count;
}

/* Says whether any junction changed its room. A tie takes a junction in from outside all rooms. */
static bool vote(room_finder *f) {
  bool changed = false;
  for (int32_t at = 0; at < f->graph->junction_count && budget_spend(f->budget, WORK_PER_JUNCTION); at++) {
    for (int side = 0; side < SIDES; side++) {
      int32_t next = junction_beyond(f->graph, at, side), own = f->labels[at];
      if (next >= 0 && f->labels[next] != own &&
          count_neighbours(f, at, f->labels[next]) + (own == NO_ROOM) > count_neighbours(f, at, own)) {
        f->labels[at] = f->labels[next];
        changed = true;
      }
    }
  }
  return changed;
}

static bool is_much_narrower(const room_graph *g, size_t junctions_before) {
  for (int32_t i = 0; i < g->room_count; i++)
    if (g->rooms[i].capacity[0] >= WIDE_ROOM_CELLS)
      return true;
  return (size_t)g->graph.junction_count <= junctions_before / 4;
}

bool rooms_find(room_graph *g, const region *r, room_style style, budget *b) {
  size_t count = (size_t)g->graph.junction_count;
  uint8_t *clearance = measure_clearance(r, style.clutter, b);
  room_finder f = {.graph = &g->graph,
                   .budget = b,
                   .clearance = clearance,
                   .radius = style.radius,
                   .labels = budget_alloc(b, count, sizeof *f.labels),
                   .queue = budget_alloc(b, count, sizeof *f.queue)};
  bool done = clearance && f.labels && f.queue;
  if (done) {
    grow_rooms(&f);
    for (int i = 0; i < VOTES * style.radius && vote(&f);)
      i++;
    done = rooms_merge(g, f.labels, b) && is_much_narrower(g, count);
  }
  budget_free(b, clearance);
  budget_free(b, f.labels);
  budget_free(b, f.queue);
  return done;
}
