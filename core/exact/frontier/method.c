/* The frontier method in the search. It works on one range of times, and when that is settled takes the next.
 * The choice of range makes two methods of it:
 *
 *   - over the longest wanted times it can prune hard, and so reaches wider mazes;
 *   - over all of them it settles a narrow maze in one go. That runs only when every time is wanted. */
#include "core/exact/method.h"
#include "core/exact/frontier/frontier.h"
#include "core/grid.h"

typedef enum { LONGEST_TIMES, ALL_TIMES } range_choice;

typedef struct {
  knowledge *known;
  budget *budget;
  range_choice choice;
  frontier *frontier;
  maze_range range;
} probe;

/* The wanted times up to `last` that are above every feasible one up to there. */
static maze_range top_run(const knowledge *known, int32_t last) {
  int32_t first = last;
  while (first > known->wanted.first && knowledge_answer(known, first) != MAZE_YES)
    first -= known->maze->period;
  return knowledge_trim(known, (maze_range){first, last});
}

static maze_range choose_range(const knowledge *known, range_choice choice) {
  return choice == LONGEST_TIMES ? top_run(known, known->wanted.last) : known->wanted;
}

/* Drops from the range what has been settled since, and takes the next range when that was all. */
static void update_range(probe *p) {
  if (!range_is_empty(p->range))
    p->range =
        p->choice == LONGEST_TIMES ? top_run(p->known, p->range.last) : knowledge_trim(p->known, p->range);
  if (range_is_empty(p->range))
    p->range = choose_range(p->known, p->choice);
  frontier_ask(p->frontier, p->range);
}

/* False when the budget runs out. */
static bool record_findings(probe *p, bool complete) {
  knowledge *known = p->known;
  knowledge_lower_bound(known, frontier_bound(p->frontier));
  for (int32_t time = p->range.last; time >= p->range.first && !range_is_empty(known->wanted);
       time -= known->maze->period) {
    if (!budget_spend(p->budget, 2))
      return false;
    if (!frontier_found(p->frontier, time)) {
      if (complete || time > frontier_ceiling(p->frontier))
        knowledge_rule_out(known, time);
    } else if (!knowledge_wants_walk(known, time)) {
      knowledge_confirm(known, time);
    } else if (frontier_trace(p->frontier, time)) {
      frontier_moves(p->frontier, knowledge_take_walk(known, time));
    } else {
      return false;
    }
  }
  return true;
}

static method_outlook probe_turn(void *self, uint64_t work) {
  probe *p = self;
  if (p->choice == ALL_TIMES && p->known->wanted.first > p->known->longest)
    return METHOD_FINISHED; /* with no gaps below the longest walk, it would repeat the first */
  update_range(p);
  frontier_status status = frontier_step(p->frontier, work);
  if (status == FRONTIER_STUCK ||
      (status != FRONTIER_BUSY && !record_findings(p, status == FRONTIER_COMPLETE)))
    return METHOD_FINISHED;
  method_outlook outlook = frontier_outlook(p->frontier);
  return outlook == METHOD_CLOSING && p->known->goal == GOAL_EVERY_TIME ? METHOD_GOING : outlook;
}

static void probe_finish(void *self) {
  probe *p = self;
  frontier_free(p->frontier);
  budget_free(p->budget, p);
}

static void *probe_start(knowledge *known, range_choice choice, budget *b) {
  probe *p = budget_alloc(b, 1, sizeof *p);
  if (!p)
    return NULL;
  *p = (probe){.known = known, .budget = b, .choice = choice, .range = {1, 0}};
  bool longest_only = known->goal == GOAL_LONGEST;
  p->frontier = frontier_new(known->maze, longest_only ? known->graph : known->full_graph,
                             (frontier_mode){.longest_only = longest_only}, b);
  if (p->frontier)
    return p;
  probe_finish(p);
  return NULL;
}

static void *start_on_longest(knowledge *known, budget *b) {
  return probe_start(known, LONGEST_TIMES, b);
}

static void *start_on_all(knowledge *known, budget *b) {
  return probe_start(known, ALL_TIMES, b);
}

/* The more junctions, the dearer a plan is to make and the less likely it is to be narrow, unless the grid
 * is. */
static uint64_t probe_delay(const knowledge *known) {
  const maze *grid = known->grid;
  int32_t junctions = known->maze->junctions,
          most = 256 + (grid->rows < grid->columns ? grid->rows : grid->columns);
  return (uint64_t)junctions * (uint64_t)(junctions / 32 < most ? junctions / 32 : most);
}

static uint64_t delay_for_every_time(const knowledge *known) {
  return known->goal == GOAL_EVERY_TIME ? probe_delay(known) : METHOD_NEVER;
}

static const char proof[] =
    "The maze was cut into small pieces, and all the ways of crossing them were fitted "
    "together, piece by piece.";

const method frontier_method = {.name = "frontier",
                                .proof = proof,
                                .delay = probe_delay,
                                .start = start_on_longest,
                                .turn = probe_turn,
                                .finish = probe_finish};
const method frontier_all_method = {.name = "frontier-all",
                                    .proof = proof,
                                    .delay = delay_for_every_time,
                                    .start = start_on_all,
                                    .turn = probe_turn,
                                    .finish = probe_finish};
