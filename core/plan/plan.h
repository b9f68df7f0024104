/* The order in which junctions are joined into ever larger parts: a binary tree, searched for narrow cuts. */
#ifndef CORE_PLAN_PLAN_H
#define CORE_PLAN_PLAN_H

#include "core/graph.h"
#include "core/random.h"

/* No part is ever wider, even while the search is under way. */
enum { PLAN_MAX_WIDTH = 44, NO_PART = -1 };

typedef struct {
  int32_t halves[2]; /* NO_PART for a single junction */
  int32_t width;
  int32_t ports[PLAN_MAX_WIDTH + 1]; /* the corridors that leave the part; the last is scratch */
} part;

typedef struct {
  part *parts; /* the junctions first, under their own indices; the whole graph last */
  int32_t count;
  int32_t first_movable, end_movable; /* the parts that annealing may rearrange */
  uint64_t *marks, mark;              /* for each corridor, the last `mark` that was put on it */
  rng random;
  part *before; /* while it is annealed, the movable parts as they were */
  double cost_before;
  uint64_t rounds, rounds_left;
} plan;

/* Makes a first plan. Of the graph, which must have a junction, it reads only the two counts and the
 * corridors' ends, so a junction may have up to PLAN_MAX_WIDTH corridors. Loops are no ports. False when the
 * graph is too wide for any plan, or when the budget runs out. */
bool plan_cluster(plan *p, const graph *g, budget *b);
void plan_free(plan *p, budget *b);

/* Prepares to improve the plan, cooling over about `work` steps. False when out of memory. */
bool anneal_begin(plan *p, uint64_t work, budget *b);

/* Goes on for about `work` steps, and says whether it has cooled. The plan is then no worse than it was. */
bool anneal_on(plan *p, uint64_t work, budget *b);

/* The most ports that any part has. */
int32_t plan_width(const plan *p);

/* About the work of one pass over the plan. */
double plan_cost(const plan *p);

/* How many corridors run between two parts. */
static inline int32_t plan_shared(plan *p, const part *a, const part *b) {
  uint64_t mark = ++p->mark;
  int32_t shared = 0;
  for (int32_t i = 0; i < a->width; i++)
    p->marks[a->ports[i]] = mark;
  for (int32_t i = 0; i < b->width; i++)
    shared += p->marks[b->ports[i]] == mark;
  return shared;
}

/* Makes part `whole` the union of two others, which must fit in PLAN_MAX_WIDTH. */
void plan_unite(plan *p, int32_t whole, int32_t first, int32_t second);

#endif
