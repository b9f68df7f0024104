/* A round moves the solution towards the optimum, and the next begins by adding cuts: rules that every walk
 * obeys and the solution breaks. Later rounds are longer and look for larger cuts. */
#include "core/exact/bounds/relaxation.h"

#include "core/exact/bounds/cuts.h"

#include <math.h>

enum { FIRST_ITERATIONS = 64, MOST_ITERATIONS = 400 };
enum { LEAST_REACH = 48, LEAST_FACE_REACH = 24, LEAST_DOMINO_SIZE = 4 };
enum { MOST_CORRIDORS_COLOURED = 1 << 17 };
enum { FIRST_FAR_ROUND = 16, FIRST_DOMINO_ROUND = 3, ROUNDS_A_FULL_SEARCH = 8 };
static const float LEAST_MOVE = 0.06F;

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
  *r = (relaxation){.graph = g,
                    .searched_uses = budget_zalloc(b, (size_t)g->corridor_count, sizeof *r->searched_uses),
                    .iterations = FIRST_ITERATIONS};
  lp *p = &r->lp;
  if (!lp_init(p, g->corridor_count, b) || !r->searched_uses || !dual_graph_trace(&r->dual, g, b))
    return false;
  int64_t steps = 0;
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, 1); c++) {
    p->columns[c] = (lp_column){.gain = g->corridors[c].steps, .upper = (int16_t)(g->corridors[c].steps > 0)};
    p->values[c] = (float)p->columns[c].upper / 2;
    steps += g->corridors[c].steps;
  }
  r->balance = (float)steps / (float)g->corridor_count;
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 3); j++) {
    FOR_EACH_CORRIDOR (c, g, j)
      lp_add_term(p, c, 1);
    if (lp_end_row(p, LP_AT_MOST, junction_capacity(&g->junctions[j])))
      p->prices[j] = first_price(g, j, scarce);
  }
  return lp_spend(p, 0);
}

void relaxation_free(relaxation *r) {
  lp_run_end(r->run);
  budget_free(r->lp.budget, r->searched_uses);
  face_colours_free(&r->colours, r->lp.budget);
  lp_free(&r->lp);
  dual_graph_free(&r->dual, r->lp.budget);
}

static int32_t at_most(int32_t value, int32_t most) {
  return value < most ? value : most;
}

/* Wide searches cost more and find what narrow ones cannot, so they come the more rarely the wider they are:
 * `rarity` is 2 in every second round, 4 in every fourth, and so on. */
static cut_effort effort_in(int32_t round) {
  int32_t rarity = at_most(round & -round, 1024);
  cut_effort effort = {.reach = LEAST_REACH * rarity, .face_reach = LEAST_FACE_REACH * rarity};
  if (round >= FIRST_FAR_ROUND)
    effort.reach *= rarity;
  if (round >= FIRST_DOMINO_ROUND)
    effort.domino_size = at_most(LEAST_DOMINO_SIZE * rarity, DOMINO_MOST_JUNCTIONS);
  if (rarity < ROUNDS_A_FULL_SEARCH)
    effort.least_move = LEAST_MOVE;
  return effort;
}

bool relaxation_advance(relaxation *r, uint64_t work) {
  if (!r->run) {
    if (r->round > 0) {
      lp_drop_slack_cuts(&r->lp);
      cuts_add(r, effort_in(r->round));
      face_colours_add_cuts(&r->colours);
    }
    /* Prices that move faster than this still converge, but jitter, and the bound is the worse for it. */
    r->lp.tilt = fminf(r->lp.tilt, 1);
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

bool relaxation_colour_faces(relaxation *r) {
  if (r->colours.lp || r->graph->corridor_count > MOST_CORRIDORS_COLOURED)
    return false;
  face_colours_add(&r->colours, r->graph, &r->dual, &r->lp);
  return true;
}

bool relaxation_prove(relaxation *r, int64_t *block_bounds) {
  const graph *g = r->graph;
  lp *p = &r->lp;
  lp_account *accounts = budget_alloc(p->budget, (size_t)p->column_count, sizeof *accounts);
  p->out_of_memory |= !accounts;
  bool is_proved = accounts && lp_prove(p, accounts) != LP_NO_BOUND;
  /* A block's corridors begin with its return corridor, the only one of no steps. */
  for (int32_t c = 0, index = -1; is_proved && c < g->corridor_count; c++) {
    if (g->corridors[c].steps == 0)
      block_bounds[++index] = 0;
    block_bounds[index] += accounts[c].share;
  }
  for (int32_t c = g->corridor_count; is_proved && c < p->column_count; c++)
    block_bounds[r->colours.block] += accounts[c].share;
  budget_free(p->budget, accounts);
  return is_proved;
}
