/* A round moves the solution towards the optimum, and the next begins by adding cuts: rules that every walk
 * obeys and the solution breaks. Later rounds are longer and look for larger cuts. */
#include "core/exact/bounds/relaxation.h"

#include "core/exact/bounds/cuts.h"
#include "core/exact/bounds/dominoes.h"

enum { FIRST_ITERATIONS = 48, MOST_ITERATIONS = 400, LEAST_REACH = 32 };

float relaxation_visit(const relaxation *r, int32_t j) {
  float sum = 0;
  FOR_EACH_CORRIDOR (c, r->graph, j)
    sum += relaxation_use(r, c);
  return sum / 2;
}

void relaxation_add_junction(relaxation *r, int32_t j) {
  FOR_EACH_CORRIDOR (c, r->graph, j)
    lp_add_term(&r->lp, c, 1);
}

void relaxation_note_set(relaxation *r, const int32_t *junctions, int32_t size) {
  lp_add_note(&r->lp, size);
  for (int32_t i = 0; r->lp.keeps_notes && i < size; i++)
    lp_add_note(&r->lp, junctions[i]);
}

/* Prices that make an even corridor's gain 0, tilted towards the junctions that the matching found scarce.
 * Without the tilt, a small surplus of one colour takes thousands of iterations to show in the prices. */
static float first_price(const graph *g, int32_t j, const bool *scarce) {
  float steps = 0, count = 0;
  FOR_EACH_CORRIDOR (c, g, j) {
    steps += (float)g->corridors[c].steps;
    count++;
  }
  float even = steps / count / 2;
  if (!scarce)
    return even;
  return scarce[g->junctions[j].cell] ? even + 0.5F : even - 0.5F;
}

bool relaxation_init(relaxation *r, const graph *g, const bool *scarce, budget *b) {
  *r = (relaxation){.graph = g, .iterations = FIRST_ITERATIONS};
  lp *p = &r->lp;
  if (!lp_init(p, g->corridor_count, b) || !dual_graph_trace(&r->dual, g, b))
    return false;
  int64_t steps = 0;
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, 1); c++) {
    p->columns[c] = (lp_column){.gain = g->corridors[c].steps, .upper = g->corridors[c].steps > 0};
    p->values[c] = (float)p->columns[c].upper / 2;
    steps += g->corridors[c].steps;
  }
  r->balance = (float)steps / (float)g->corridor_count;
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 3); j++) {
    relaxation_add_junction(r, j);
    if (lp_end_row(p, LP_AT_MOST, junction_capacity(&g->junctions[j])))
      p->prices[j] = first_price(g, j, scarce);
  }
  return lp_spend(p, 0);
}

void relaxation_free(relaxation *r) {
  lp_run_end(r->run);
  lp_free(&r->lp);
  dual_graph_free(&r->dual, r->lp.budget);
}

static int32_t at_most(int32_t value, int32_t most) {
  return value < most ? value : most;
}

/* The search for loops reaches 4 times as far in every second round, 16 times in every fourth, and so on. */
static void add_cuts(relaxation *r) {
  int32_t rarity = at_most(r->round & -r->round, 1024);
  lp_drop_slack_cuts(&r->lp);
  loop_cuts_add(r, LEAST_REACH * rarity * rarity);
  parity_cuts_add(r, r->round < FIRST_DOMINO_ROUND ? 0 : at_most(r->round, DOMINO_MOST_JUNCTIONS));
}

bool relaxation_advance(relaxation *r, uint64_t work) {
  if (!r->run) {
    if (r->round > 0)
      add_cuts(r);
    r->run = lp_run_begin(&r->lp, r->iterations, r->balance);
  }
  if (!r->run || lp_run_continue(r->run, work))
    return false;
  lp_run_end(r->run);
  r->run = NULL;
  r->round++;
  r->iterations = at_most(r->iterations + r->iterations / 16, MOST_ITERATIONS);
  return lp_spend(&r->lp, 0);
}

bool relaxation_prove(relaxation *r, int64_t *block_bounds) {
  const graph *g = r->graph;
  lp *p = &r->lp;
  lp_account *accounts = budget_alloc(p->budget, (size_t)g->corridor_count, sizeof *accounts);
  p->out_of_memory |= !accounts;
  bool is_proved = accounts && lp_prove(p, accounts) != LP_NO_BOUND;
  /* A block's corridors begin with its return corridor, the only one of no steps. */
  for (int32_t c = 0, index = -1; is_proved && c < g->corridor_count; c++) {
    if (g->corridors[c].steps == 0)
      block_bounds[++index] = 0;
    block_bounds[index] += accounts[c].share;
  }
  budget_free(p->budget, accounts);
  return is_proved;
}
