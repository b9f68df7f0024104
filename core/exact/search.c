/* The methods of the exact-time engine, put on a schedule. Each works on a view of its own, which is
 * refreshed before its turn and merged after the round. */
#include "core/exact/search.h"

#include <assert.h>
#include <stdio.h>

/* A turn must be worth the copying of a view, which grows with the maze. */
enum { SHORTEST_TURN = 4096, CELLS_PER_STEP_OF_A_TURN = 16 };

/* A second graph pays if it lacks so many corridors, and one in so many of them all. */
enum { LEAST_THINNED = 64, THINNED_SHARE = 32 };

const method *const search_methods[] = {
    &bitboard_method,
    &greedy_method,
    &builder_method,
    &frontier_method,
    &frontier_all_method,
    &matching_method,
    &cutting_planes_method,
    &rooms_method,
    &support_method,
    &detours_method,
    NULL,
};

typedef struct {
  const method *method;
  knowledge view;
  void *self;                      /* NULL before its first turn */
  int32_t longest, bound, settled; /* what it added to what is known; 0 for nothing */
} entrant;

typedef struct {
  knowledge *known;
  const solve_question *question;
  const method *last; /* whose turn was merged last */
  entrant entrants[SOLVE_MAX_METHODS];
} search;

bool search_reduce(reduction *m, const maze *grid, const solve_question *question, budget *b) {
  uint64_t began = b->work;
  if (!reduce(m, grid, b))
    return false;
  solve_report(question, "reduction", b->work - began, b->peak_memory,
               "kept %d of %d cells, with a bound of %d", m->region.cells, m->floor_cells, m->chain.bound);
  return true;
}

static void report_progress(const knowledge *known, const solve_question *question) {
  if (question->on_progress)
    question->on_progress(
        question->context,
        &(solve_progress){.steps = known->longest,
                          .moves = known->moves,
                          .bound = known->bound,
                          .undecided = known->goal == GOAL_EVERY_TIME ? known->open_count : 0});
}

/* A method stops at the end of each of its stages. It goes on here, so that its core is not left idle. */
static method_outlook fill_turn(entrant *e, uint64_t work, budget *b) {
  uint64_t end = b->work + work;
  hints latest = {0};
  method_outlook outlook, before = METHOD_FINISHED;
  do {
    outlook = e->method->turn(e->self, end - b->work);
    hints_move(&latest, &e->view.new_hints, b);
    if (range_is_empty(e->view.wanted))
      outlook = METHOD_CONCLUDED;
    if (outlook <= METHOD_RESIGNED || outlook == METHOD_CONCLUDED || outlook < before)
      break;
    before = outlook;
  } while (budget_spend(b, 1) && b->work < end);
  e->view.new_hints = latest;
  return outlook;
}

static method_outlook take_turn(void *its_search, size_t index, uint64_t work, budget *b) {
  search *s = its_search;
  entrant *e = &s->entrants[index];
  if (!e->self && !knowledge_open_view(&e->view, s->known, b))
    return METHOD_FINISHED;
  knowledge_refresh(&e->view, s->known);
  if (!e->self)
    e->self = e->method->start(&e->view, b);
  if (!e->self)
    return METHOD_FINISHED;
  return fill_turn(e, work, b);
}

static bool merge(void *its_search, size_t index, budget *b) {
  search *s = its_search;
  entrant *e = &s->entrants[index];
  knowledge *known = s->known;
  if (!e->self)
    return true;
  const knowledge before = *known;
  knowledge_merge(known, &e->view, b);
  s->last = e->method;
  if (known->contradicted)
    return false;
  if (known->longest != before.longest)
    e->longest = known->longest;
  if (known->bound != before.bound)
    e->bound = known->bound;
  e->settled += before.open_count - known->open_count;
  if (known->open_count != before.open_count)
    report_progress(known, s->question);
  return !range_is_empty(known->wanted);
}

static void finish(void *its_search, size_t index, budget *b) {
  entrant *e = &((search *)its_search)->entrants[index];
  if (e->self)
    e->method->finish(e->self);
  knowledge_close_view(&e->view, b);
}

static void report_entrant(const entrant *e, const schedule_slot *slot, const solve_question *question) {
  char walk[40] = "", bound[40] = "";
  if (e->longest)
    snprintf(walk, sizeof walk, ", found a walk of %d", e->longest);
  if (e->bound)
    snprintf(bound, sizeof bound, ", lowered the bound to %d", e->bound);
  solve_report(question, e->method->name, slot->work, slot->peak_memory, "settled %d time%s%s%s", e->settled,
               sentence_plural((size_t)e->settled), walk, bound);
}

/* Runs those of the methods that open the search, or all the others. */
static void run_methods(search *s, const method *const *methods, bool opening, budget *b) {
  schedule turns = {.context = s, .take_turn = take_turn, .merge = merge, .finish = finish};
  turns.shortest_turn = SHORTEST_TURN + (uint64_t)s->known->maze->region.cells / CELLS_PER_STEP_OF_A_TURN;
  for (; *methods; methods++) {
    uint64_t delay = (*methods)->opens == opening ? (*methods)->delay(s->known) : METHOD_NEVER;
    if (delay == METHOD_NEVER)
      continue;
    assert(turns.count < SOLVE_MAX_METHODS);
    s->entrants[turns.count] = (entrant){.method = *methods};
    turns.slots[turns.count++].clock = delay;
  }
  schedule_run(&turns, b);
  for (size_t i = 0; i < turns.count && s->question->statistics; i++)
    if (turns.slots[i].work)
      report_entrant(&s->entrants[i], &turns.slots[i], s->question);
}

static void run_on_graphs(search *s, const method *const *methods, budget *b) {
  knowledge *known = s->known;
  const budget before = *b;
  graph g;
  thin_graph thin;
  if (!graph_contract(&g, known->maze, b))
    return;
  if (graph_thin(&thin, &g, known->maze, LEAST_THINNED + g.corridor_count / THINNED_SHARE, b)) {
    solve_report(s->question, "graph", b->work - before.work, b->memory - before.memory,
                 "%d junctions, of which a longest walk needs %d", g.junction_count,
                 thin.graph.junction_count);
    known->full_graph = &g;
    known->graph = thin.cells ? &thin.graph : &g;
    run_methods(s, methods, false, b);
    known->full_graph = known->graph = NULL;
  }
  thin_graph_free(&thin, b);
  graph_free(&g, b);
}

const method *search_run(const method *const *methods, knowledge *known, const solve_question *question,
                         budget *b) {
  search s = {.known = known, .question = question};
  report_progress(known, question);
  if (!range_is_empty(known->wanted))
    run_methods(&s, methods, true, b);
  if (!range_is_empty(known->wanted))
    run_on_graphs(&s, methods, b);
  return s.last;
}
