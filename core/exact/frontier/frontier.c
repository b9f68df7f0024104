/* Dynamic programming over the frontier between a piece of the maze and the rest.
 *
 * A walk shows the rest of the maze only which corridors it leaves a piece by, and how those are linked
 * inside. So one state, with a set of lengths, stands for all walks that look alike there. Pieces are joined
 * in pairs, along a tree (plan.c), up to the blocks; and the blocks' sets are then summed by the same join.
 * The table of the whole holds exactly the lengths that some walk has, which proves both YES and NO.
 *
 * What makes it fast is never to build most states. Cheap bounds (bounds.c) say how much the rest of the maze
 * could add, and a state that would still fall short is dropped. Each exact table tightens the bounds for all
 * the others, so the tree is toured again and again with a growing effort:
 *
 *   - a proving tour keeps only the tables that it can finish;
 *   - a guessing tour finishes every table by keeping just its best states. It finds a walk far sooner
 *     where many tie, but proves no NO, so it is taken back afterwards. */
#include "core/exact/frontier/frontier.h"

#include "core/exact/frontier/tour.h"
#include "core/exact/frontier/trace.h"

enum {
  FIRST_ANNEAL_PER_JUNCTION = 256,
  LONGEST_ANNEAL = 1 << 30, /* a plan that is still too wide after this will stay so */
  FIRST_EFFORT = 1024,
  EFFORT_GROWTH = 4,
};

typedef enum { STAGE_DRAFT, STAGE_ANNEAL, STAGE_BOUND, STAGE_PROVE, STAGE_GUESS } stage;

struct frontier {
  const reduction *maze; /* the caller's, or `near` */
  reduction near;
  budget *budget;
  maze_range wanted;
  int32_t bound;
  stage next;
  graph graph;
  plan plan;
  uint64_t anneal_work;
  piece *pieces;
  uint64_t effort;
  join_scratch scratch;
  bool *traced; /* for each corridor, whether the walk takes it */
};

frontier *frontier_new(const reduction *m, int32_t least, int32_t most, budget *b) {
  frontier *f = budget_alloc(b, 1, sizeof *f);
  if (f)
    *f = (frontier){
        .maze = m, .budget = b, .wanted = {least, most}, .bound = m->chain.bound, .effort = FIRST_EFFORT};
  return f;
}

void frontier_free(frontier *f) {
  if (!f)
    return;
  budget_free(f->budget, f->traced);
  join_scratch_free(&f->scratch, f->budget);
  pieces_free(f->pieces, f->plan.count, f->budget);
  plan_free(&f->plan, f->budget);
  graph_free(&f->graph, f->budget);
  reduction_free(&f->near, f->budget);
  budget_free(f->budget, f);
}

bool frontier_raise(frontier *f, int32_t least) {
  if (least < f->wanted.first)
    return false;
  f->wanted.first = least;
  return true;
}

static join_terms terms_of(const frontier *f) {
  int32_t bridges = f->maze->chain.bridges;
  return (join_terms){
      .least = f->wanted.first - bridges, .most = f->wanted.last - bridges, .effort = f->effort};
}

/* Planning goes on until it has cost about as much as a pass over the plan would. */
static bool choose_after_planning(frontier *f) {
  bool fits = plan_width(&f->plan) <= PIECE_MAX_WIDTH;
  f->next = fits && plan_cost(&f->plan) <= (double)f->anneal_work ? STAGE_BOUND : STAGE_ANNEAL;
  return fits || f->anneal_work < LONGEST_ANNEAL;
}

static bool draft(frontier *f) {
  const reduction *m = f->maze;
  if (f->wanted.last - m->shortest < (m->chain.bound - m->shortest) / 4) {
    if (!reduce_further(&f->near, m, f->wanted.last, f->budget))
      return false;
    m = f->maze = &f->near;
  }
  if (!graph_contract(&f->graph, m, f->budget))
    return false;
  if (m->chain.count == 0)
    return true;
  f->anneal_work = FIRST_ANNEAL_PER_JUNCTION * (uint64_t)f->graph.junction_count;
  return plan_draft(&f->plan, &f->graph, f->budget) && choose_after_planning(f);
}

static bool anneal(frontier *f) {
  plan_anneal(&f->plan, f->anneal_work, f->budget);
  f->anneal_work *= 2;
  return !f->budget->stopped && choose_after_planning(f);
}

static bool bound(frontier *f) {
  f->pieces = pieces_lay_out(&f->plan, &f->graph, f->budget);
  if (!f->pieces || !tour_begin(f->pieces, f->plan.count, &f->graph, f->budget))
    return false;
  int32_t longest = f->pieces->inside[0] + f->maze->chain.bridges;
  if (f->maze != &f->near && longest < f->bound)
    f->bound = longest;
  f->next = STAGE_PROVE;
  return true;
}

static bool prove(frontier *f) {
  tour_forget_guess(f->pieces, f->plan.count, f->budget);
  f->next = STAGE_GUESS;
  return tour_pieces(f->pieces, terms_of(f), &f->scratch, f->budget);
}

static bool guess(frontier *f) {
  join_terms terms = terms_of(f);
  terms.guessing = true;
  terms.effort /= 2;
  f->effort *= EFFORT_GROWTH;
  f->next = STAGE_PROVE;
  return tour_pieces(f->pieces, terms, &f->scratch, f->budget);
}

frontier_status frontier_step(frontier *f) {
  static bool (*const stages[])(frontier *) = {draft, anneal, bound, prove, guess};
  stage now = f->next;
  if (!stages[now](f))
    return FRONTIER_STUCK;
  if (f->maze->chain.count == 0)
    return FRONTIER_COMPLETE;
  bool proved = (now == STAGE_BOUND || now == STAGE_PROVE) &&
                (f->pieces->table.runs || f->pieces->inside[0] < terms_of(f).least);
  return proved ? FRONTIER_COMPLETE : FRONTIER_GOING;
}

bool frontier_found(const frontier *f, int32_t length) {
  length -= f->maze->chain.bridges;
  if (f->maze->chain.count == 0)
    return length == 0;
  const table *whole = f->pieces ? &f->pieces->table : NULL;
  return whole && whole->state_count > 0 && lengths_has(table_lengths(whole, whole->states), length);
}

bool frontier_trace(frontier *f, int32_t length) {
  const chain *c = &f->maze->chain;
  budget_free(f->budget, f->traced);
  f->traced = budget_zalloc(f->budget, (size_t)f->graph.corridor_count, sizeof *f->traced);
  return f->traced && (c->count == 0 ||
                       trace_corridors(f->pieces, f->plan.count, length - c->bridges, f->traced, f->budget));
}

void frontier_moves(const frontier *f, char *moves) {
  graph_moves(&f->graph, f->traced, moves);
}

int32_t frontier_bound(const frontier *f) {
  return f->bound;
}
