/* The longest walk as a linear program. Each corridor has a use from 0 to 1, where a walk has 0 or 1, and the
 * sum of its steps times its use is to be as large as possible. The uses at a junction add up to at most two,
 * or one at an end. Further rows, the cuts, come and go while the program is being solved. */
#ifndef CORE_EXACT_BOUNDS_LP_H
#define CORE_EXACT_BOUNDS_LP_H

#include "core/exact/graph.h"

typedef struct {
  int32_t corridor;
  float factor; /* a whole number */
} lp_term;

/* The sum of its terms' factors times their corridors' uses is at most the limit. */
typedef struct {
  int32_t term_count; /* its terms follow those of the cut before, and all lie in one block */
  int32_t limit;
} lp_cut;

/* One number that the solver is moving: a corridor's use, or a row's price. */
typedef struct {
  float value;
  float anchor; /* its value when the run began */
  float step;
} lp_variable;

typedef struct {
  const graph *graph;
  budget *budget;
  lp_variable *uses;   /* for each corridor; they break the rows a little until the solver has converged */
  lp_variable *prices; /* for each junction, and then for each cut */
  lp_cut *cuts;
  lp_term *terms;
  size_t cut_count, term_count, price_capacity, cut_capacity, term_capacity;

  /* The cut being written: its terms follow the others. */
  int32_t *place_of; /* for each corridor, its term's place in that cut from 1, or 0 */
  int32_t written;
  bool out_of_memory;
  uint64_t *fingerprints; /* of recent cuts, a slot for each corridor */
} lp;

/* Every price begins at 0. False when out of memory; lp_free is due either way. */
bool lp_init(lp *p, const graph *g, budget *b);
void lp_free(lp *p);

static inline float lp_use(const lp *p, int32_t c) {
  return p->uses[c].value;
}

/* Half the uses at a junction: for a walk, 1 if it passes there and 0 if not. */
float lp_visit(const lp *p, int32_t j);

/* These add to the cut being written. A corridor may come more than once. */
void lp_add_term(lp *p, int32_t c, int32_t factor);
void lp_add_junction(lp *p, int32_t j);

/* Every walk must satisfy the cut. It is kept if it is new and the present uses break it. */
void lp_end_cut(lp *p, int32_t limit);

/* Drops the cuts that have no price and room to spare. */
void lp_drop_slack_cuts(lp *p);

/* Lowers each block's entry in `bounds`, in steps times LP_UNIT, to what the present prices prove. */
enum { LP_UNIT = 1 << 20 };
void lp_prove(lp *p, int64_t *bounds);

static inline bool lp_spend(const lp *p, uint64_t work) {
  return budget_spend(p->budget, work) && !p->out_of_memory;
}

#endif
