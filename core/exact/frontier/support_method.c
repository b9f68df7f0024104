/* The frontier method on the linear program's support. Where the program lays long lines side by side, and is
 * in doubt only at their ends, the corridors that it uses make a narrow maze, however wide the whole is. The
 * longest walk there may join all the lines in a way that no small edit would find. It proves nothing about
 * the whole.
 *
 * The corridors within a margin of the doubtful ones are kept too. The margin grows from try to try, until a
 * try takes too long. Then it begins again, from what the program has come to by then. */
#include "core/exact/frontier/frontier.h"

#include <string.h>

enum { FAR = UINT8_MAX, WIDEST_MARGIN = 16, MOST_JUNCTIONS = 6000, LEAST_ALLOWANCE = 1 << 24 };

typedef struct {
  knowledge *known;
  budget *budget;
  uint8_t *cells; /* the floor of `graph` */
  graph graph;
  frontier *frontier; /* NULL between tries */
  int32_t margin;     /* in corridors */
  uint64_t work, last_gain;
  uint64_t end_of_try; /* in its own work */
} support;

static bool is_doubtful(const knowledge *known, int32_t c) {
  uint8_t use = known->hints.uses[c];
  return use >= NEXT_TO_NO_USE && use <= UINT8_MAX - NEXT_TO_NO_USE;
}

static bool may_be_narrow(const support *s) {
  int32_t doubtful = 0, c = 0;
  for (; c < s->known->graph->corridor_count && doubtful <= MOST_JUNCTIONS; c++)
    doubtful += is_doubtful(s->known, c);
  return budget_spend(s->budget, (uint64_t)c / 4) && doubtful <= MOST_JUNCTIONS;
}

/* For each junction, how many corridors lie between it and a doubtful one or an end, or FAR past the margin.
 */
static uint8_t *measure_from_doubt(const support *s) {
  const graph *g = s->known->graph;
  uint8_t *distance = budget_alloc(s->budget, (size_t)g->junction_count, 1);
  if (!distance)
    return NULL;
  memset(distance, FAR, (size_t)g->junction_count);
  for (int32_t layer = 0; layer < s->margin; layer++) {
    for (int32_t c = 0; c < g->corridor_count && budget_spend(s->budget, 1); c++) {
      const int32_t *ends = g->corridors[c].ends;
      bool reached = layer == 0 ? is_doubtful(s->known, c) || !g->corridors[c].steps
                                : distance[ends[0]] == layer - 1 || distance[ends[1]] == layer - 1;
      for (int end = 0; end < 2 && reached; end++)
        if (distance[ends[end]] == FAR)
          distance[ends[end]] = (uint8_t)layer;
    }
  }
  return distance;
}

static bool begin_try(support *s) {
  const knowledge *known = s->known;
  const graph *g = known->graph;
  uint8_t *distance = measure_from_doubt(s);
  if (!distance)
    return false;
  memcpy(s->cells, g->floor.cells, (size_t)g->floor.size);
  for (int32_t c = 0; c < g->corridor_count && budget_spend(s->budget, 2); c++) {
    const int32_t *ends = g->corridors[c].ends;
    bool in_margin = distance[ends[0]] != FAR && distance[ends[1]] != FAR;
    if (g->corridors[c].steps && known->hints.uses[c] < NEXT_TO_NO_USE && !in_margin)
      graph_close(g, c, s->cells);
  }
  budget_free(s->budget, distance);
  if (!graph_contract_within(&s->graph, known->maze, s->cells, s->budget) ||
      s->graph.junction_count > MOST_JUNCTIONS)
    return false;
  s->frontier = frontier_new(known->maze, &s->graph, (frontier_mode){.longest_only = true}, s->budget);
  s->end_of_try = s->work + s->work / 2 + LEAST_ALLOWANCE;
  return s->frontier;
}

static void end_try(support *s) {
  frontier_free(s->frontier);
  s->frontier = NULL;
  graph_free(&s->graph, s->budget);
}

static frontier_status go_on(support *s, uint64_t work) {
  knowledge *known = s->known;
  if (!s->frontier && !(may_be_narrow(s) && begin_try(s)))
    return FRONTIER_STUCK;
  frontier_ask(s->frontier, (maze_range){known->longest + known->maze->period, known->bound});
  frontier_status status = frontier_step(s->frontier, work);
  if (status == FRONTIER_BUSY || status == FRONTIER_STUCK)
    return status;
  int32_t steps = frontier_longest(s->frontier);
  if (steps > known->longest && frontier_trace(s->frontier, steps)) {
    frontier_moves(s->frontier, knowledge_take_walk(known, steps));
    s->last_gain = s->work;
  }
  return status;
}

static method_outlook support_turn(void *self, uint64_t work) {
  support *s = self;
  if (s->known->wanted.last <= s->known->longest)
    return METHOD_FINISHED;
  if (!s->known->hints.uses)
    return METHOD_RESIGNED;
  uint64_t began = s->budget->work;
  frontier_status status = go_on(s, work);
  s->work += s->budget->work - began;
  if (status == FRONTIER_COMPLETE) {
    end_try(s);
    s->margin = (s->margin + 1) % WIDEST_MARGIN;
  } else if (status == FRONTIER_STUCK || s->work > s->end_of_try) {
    end_try(s);
    s->margin = 0;
    return METHOD_RESIGNED;
  }
  if (s->last_gain && s->work < 2 * s->last_gain)
    return METHOD_GOING;
  return s->work < 4 * s->last_gain + 4 * (uint64_t)LEAST_ALLOWANCE ? METHOD_STALLED : METHOD_RESIGNED;
}

static void support_finish(void *self) {
  support *s = self;
  end_try(s);
  budget_free(s->budget, s->cells);
  budget_free(s->budget, s);
}

static void *support_start(knowledge *known, budget *b) {
  support *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (support){.known = known, .budget = b, .cells = budget_alloc(b, (size_t)known->maze->region.size, 1)};
  if (s->cells)
    return s;
  support_finish(s);
  return NULL;
}

/* The program needs some rounds before its solution is worth this much trust. */
static uint64_t support_delay(const knowledge *known) {
  return known->maze->chain.count ? 2000 * (uint64_t)known->maze->junctions + 8000000 : METHOD_NEVER;
}

const method support_method = {.name = "support",
                               .delay = support_delay,
                               .start = support_start,
                               .turn = support_turn,
                               .finish = support_finish};
