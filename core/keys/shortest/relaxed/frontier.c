/* Solves the relaxation exactly where the maze is narrow, however many keys it has. A plan joins the
 * junctions into ever larger parts that few corridors leave, and each part gets a table of all that a walk
 * can do inside it (fragments.h). The cost grows several times over with each further corridor, so the plan
 * is first improved for as long as that promises to pay. */
#include "core/keys/shortest/relaxed/fragments.h"
#include "core/keys/shortest/relaxed/trail.h"
#include "core/plan/plan.h"

#include <assert.h>

enum { MOST_JUNCTIONS = 100000, LITTLE_WORK = 1 << 21, MUCH_WORK = 1 << 26 };

/* A plan is annealed until its joins should take no more than ANNEALING_SHARE times the last annealing. */
enum { FIRST_ANNEALING_A_PART = 400, ANNEALING_SHARE = 6, MOST_ANNEALINGS = 8 };

/* With each further corridor, a join pairs about so many times the fragments. */
static const double PAIRS_A_PORT = 3.6;

typedef struct {
  keys_search *search;
  relaxation relaxed;
  graph graph;
  plan plan;
  uint64_t annealing_work; /* of the last annealing */
  int annealings;
  bool is_annealing;

  fragment_table *tables; /* for each part */
  int32_t *order;         /* the parts, each before its halves */
  int32_t parts_left;     /* in that order, that have no table yet */
  fragment_join *join;
} frontier_search;

/* About the work of the joins. */
static double expected_work(const plan *p) {
  double work = 0;
  for (const part *whole = &p->parts[p->first_movable]; whole < &p->parts[p->end_movable]; whole++) {
    double pairs = 1;
    for (int32_t i = (whole->width + p->parts[whole->halves[0]].width + p->parts[whole->halves[1]].width) / 2;
         i > 0; i--)
      pairs *= PAIRS_A_PORT;
    work += pairs;
  }
  return work;
}

static bool lay_out(frontier_search *s) {
  budget *b = s->search->budget;
  s->order = budget_alloc(b, (size_t)s->plan.count, sizeof *s->order);
  s->tables = s->order ? budget_zalloc(b, (size_t)s->plan.count, sizeof *s->tables) : NULL;
  if (!s->tables)
    return false;
  s->order[s->parts_left++] = s->plan.count - 1;
  for (int32_t i = 0; i < s->parts_left; i++)
    for (int side = 0; side < 2 && s->plan.parts[s->order[i]].halves[0] != NO_PART; side++)
      s->order[s->parts_left++] = s->plan.parts[s->order[i]].halves[side];
  return true;
}

/* The first annealing narrows a plan by much, and each later one by about a corridor. */
static int32_t widest_with_hope(int annealings) {
  int32_t width = MOST_PORTS + MOST_ANNEALINGS - 1 - annealings;
  return annealings == 0 ? width * 3 / 2 : width;
}

/* Each annealing is twice as long as the last. False if the plan stays too wide. */
static bool improve_plan(frontier_search *s, uint64_t until) {
  budget *b = s->search->budget;
  while (!s->tables && b->work < until && !b->stopped) {
    if (s->is_annealing) {
      s->is_annealing = !anneal_on(&s->plan, until - b->work, b);
      continue;
    }
    int32_t width = plan_width(&s->plan);
    bool is_done = s->annealings == MOST_ANNEALINGS ||
                   expected_work(&s->plan) <= ANNEALING_SHARE * (double)s->annealing_work;
    if (is_done && width <= MOST_PORTS)
      return lay_out(s);
    if (s->annealings == MOST_ANNEALINGS || width > widest_with_hope(s->annealings))
      return false;
    s->annealings++;
    s->annealing_work *= 2;
    s->is_annealing = true;
    if (!anneal_begin(&s->plan, s->annealing_work, b))
      return false;
  }
  return !b->stopped;
}

static join_status fill_tables(frontier_search *s, uint64_t until) {
  for (; s->parts_left > 0; s->parts_left--) {
    int32_t index = s->order[s->parts_left - 1];
    const int32_t *halves = s->plan.parts[index].halves;
    if (halves[0] == NO_PART) {
      if (!fragments_of_junction(&s->tables[index], &s->relaxed, &s->graph, index))
        return JOIN_FAILED;
      continue;
    }
    if (!s->join)
      s->join = fragments_join(&s->tables[index], &s->tables[halves[0]], &s->tables[halves[1]], &s->relaxed,
                               &s->graph);
    join_status status = s->join ? fragments_go_on(s->join, until) : JOIN_FAILED;
    if (status != JOIN_DONE)
      return status;
    fragments_free_join(s->join);
    s->join = NULL;
  }
  return JOIN_DONE;
}

/* Reads from the whole down which fragment each part has, and from the junctions' how corridors are used. */
static void trace_uses(const frontier_search *s, int32_t *chosen, uint8_t *uses) {
  for (const int32_t *index = s->order; index < s->order + s->plan.count; index++) {
    const fragment_table *table = &s->tables[*index];
    const fragment *f = &table->fragments[chosen[*index]];
    const int32_t *halves = s->plan.parts[*index].halves;
    for (int side = 0; side < 2 && halves[0] != NO_PART; side++)
      chosen[halves[side]] = f->halves[side];
    for (int32_t place = 0; place < table->width; place++)
      uses[table->ports[place]] = (uint8_t)fragment_uses(f, place);
  }
}

static void offer_walk(const frontier_search *s) {
  budget *b = s->search->budget;
  const graph *g = &s->graph;
  int32_t *chosen = budget_zalloc(b, (size_t)s->plan.count, sizeof *chosen);
  int32_t *stops = budget_alloc(b, (size_t)g->junction_count, sizeof *stops);
  int32_t(*ends)[2] = budget_alloc(b, (size_t)g->corridor_count, sizeof *ends);
  uint8_t *uses = budget_zalloc(b, (size_t)g->corridor_count, sizeof *uses);
  if (chosen && stops && ends && uses && budget_spend(b, 8 * (uint64_t)s->plan.count)) {
    trace_uses(s, chosen, uses);
    for (int32_t i = 0; i < g->junction_count; i++)
      stops[i] = s->relaxed.stop_at[g->junctions[i].cell];
    for (int32_t i = 0; i < 2 * g->corridor_count; i++)
      ends[i / 2][i % 2] = g->corridors[i / 2].ends[i % 2];
    trail_offer(&s->relaxed, &(relaxed_walk){g->junction_count, g->corridor_count, stops,
                                             (const int32_t(*)[2])ends, uses});
  }
  void *blocks[] = {chosen, stops, ends, uses};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(b, blocks[i]);
}

/* Branch and cut settles most boards sooner than a frontier that is nearly too wide. */
static method_outlook outlook(const frontier_search *s) {
  if (s->search->known->key_count <= FEW_KEYS)
    return METHOD_STALLED;
  double work = expected_work(&s->plan);
  if (work < LITTLE_WORK)
    return METHOD_CLOSING;
  return work < MUCH_WORK ? METHOD_GOING : METHOD_STALLED;
}

static method_outlook take_turn(void *state, uint64_t until) {
  frontier_search *s = state;
  if (!improve_plan(s, until))
    return METHOD_FINISHED;
  join_status status = s->tables ? fill_tables(s, until) : JOIN_BUSY;
  if (status == JOIN_BUSY)
    return outlook(s);
  if (status == JOIN_FAILED)
    return METHOD_FINISHED;
  const fragment_table *whole = &s->tables[s->plan.count - 1];
  assert(whole->width == 0 && whole->count <= 1);
  int64_t steps = whole->count ? s->relaxed.fixed_steps + whole->fragments->steps : NO_WAY;
  if (steps < s->search->steps)
    offer_walk(s);
  keys_search_raise_bound(s->search, steps);
  return METHOD_FINISHED;
}

static bool begin(void *state, keys_search *search) {
  frontier_search *s = state;
  s->search = search;
  if (!relaxation_open(&s->relaxed, search))
    return false;
  graph_floor floor = relaxation_floor(&s->relaxed);
  int32_t start = search->bfs->start;
  /* With a single stop, the walk never leaves its dead ends. */
  graph_section all = {start, NO_EXIT, s->relaxed.stop_count > 1 ? graph_open_sides(&floor, start) : 0, 0};
  if (graph_count_junctions(floor, search->budget) > MOST_JUNCTIONS ||
      !graph_make(&s->graph, floor, &all, 1, search->budget) ||
      !plan_cluster(&s->plan, &s->graph, search->budget))
    return false;
  s->annealing_work = FIRST_ANNEALING_A_PART * (uint64_t)(s->plan.end_movable - s->plan.first_movable);
  return true;
}

static void finish(void *state) {
  frontier_search *s = state;
  budget *b = s->search->budget;
  fragments_free_join(s->join);
  for (int32_t i = 0; s->tables && i < s->plan.count; i++)
    budget_free(b, s->tables[i].fragments);
  budget_free(b, s->tables);
  budget_free(b, s->order);
  plan_free(&s->plan, b);
  graph_free(&s->graph, b);
  relaxation_close(&s->relaxed);
}

static uint64_t delay(const keys_knowledge *known) {
  return keys_search_delay(known, 8);
}

const keys_method keys_frontier_method = {"frontier", sizeof(frontier_search), delay, begin, take_turn,
                                          finish};
