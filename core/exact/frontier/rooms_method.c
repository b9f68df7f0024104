/* The bound for large rooms with few doors. Such a maze is too wide for the frontier method, and the matching
 * does not see that a walk must miss a room. But with each room as one junction, worth its colour count, the
 * maze is narrow. What counts as a room depends on the maze, so several styles are tried in turn, the
 * coarsest first. */
#include "core/exact/frontier/frontier.h"
#include "core/exact/method.h"

typedef struct {
  knowledge *known;
  budget *budget;
  const room_style *style;
  frontier *frontier; /* NULL between styles */
  int32_t least;      /* this style cannot rule out anything shorter, or it is not wanted */
} room_bound;

static uint64_t rooms_delay(const knowledge *known) {
  return 64 * (uint64_t)known->maze->region.cells + 100000;
}

static void *rooms_start(knowledge *known, budget *b) {
  room_bound *r = budget_alloc(b, 1, sizeof *r);
  if (r)
    *r = (room_bound){.known = known, .budget = b, .style = room_styles};
  return r;
}

static int32_t larger(int32_t a, int32_t b) {
  return a > b ? a : b;
}

/* Says whether the style may have more to give. */
static bool tighten(room_bound *r, uint64_t work) {
  knowledge *known = r->known;
  r->least = larger(r->least, larger(known->wanted.first, known->longest + 2));
  if (r->least > known->wanted.last)
    return false;
  frontier_ask(r->frontier, (maze_range){r->least, known->bound});
  frontier_status status = frontier_step(r->frontier, work);
  if (status == FRONTIER_BUSY || status == FRONTIER_STUCK)
    return status == FRONTIER_BUSY;
  knowledge_lower_bound(known, frontier_bound(r->frontier));
  knowledge_lower_bound(known, larger(frontier_ceiling(r->frontier), r->least - 2));
  r->least = larger(r->least, frontier_longest(r->frontier) + 2);
  return status == FRONTIER_GOING;
}

static method_outlook rooms_turn(void *self, uint64_t work) {
  room_bound *r = self;
  if (!r->frontier) {
    r->frontier = frontier_new(r->known->maze, r->known->graph,
                               (frontier_mode){.longest_only = true, .rooms = r->style}, r->budget);
    r->least = 0;
  }
  if (r->frontier && tighten(r, work))
    return frontier_outlook(r->frontier) == METHOD_CLOSING ? METHOD_GOING : frontier_outlook(r->frontier);
  frontier_free(r->frontier);
  r->frontier = NULL;
  return ++r->style < room_styles + ROOM_STYLE_COUNT ? METHOD_STALLED : METHOD_FINISHED;
}

static void rooms_finish(void *self) {
  room_bound *r = self;
  frontier_free(r->frontier);
  budget_free(r->budget, r);
}

const method rooms_method = {
    .name = "rooms",
    .proof =
        "Every way from room to room through the doors was tried. Each room counted for as many steps as its "
        "black and white chessboard cells allow.",
    .delay = rooms_delay,
    .start = rooms_start,
    .turn = rooms_turn,
    .finish = rooms_finish};
