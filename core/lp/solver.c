/* The primal-dual hybrid gradient method. In an iteration each value rises by its column's reduced gain at
 * the present prices, and then each price rises by how far its row is broken. That is two passes over the
 * terms and needs no matrix to be factored, so it suits a million columns, and cuts can be added between any
 * two runs.
 *
 * Step sizes come from the sums of the factors, as Pock and Chambolle have it. Those sums weigh each column
 * by how far it has moved lately, so a long cut takes large steps if most of its columns stand still. Within
 * a run each move is doubled, and pulled back towards the run's starting point by a share that dwindles
 * (Halpern's iteration), which damps the method's tendency to circle. Between runs, the side that has moved
 * further is given the larger steps. Nothing here needs to be exact: see lp.c. */
#include "core/lp/solver.h"

#include "core/lp/side.h"

#include <math.h>

/* A row with more terms than this is scaled down, or it would slow its columns for little. */
enum { SHORT_ROW = 4 };

/* A column that stands still has the least pace, and one that has moved by USUAL_MOVE a run has a pace of 1.
 */
static const float LEAST_PACE = 0.4F, USUAL_MOVE = 0.03F;
static const float NEW_MOVE_SHARE = 0.25F;
static const float NEGLIGIBLE =
    1e-9F; /* keeps averages from dwindling to subnormal numbers, which are slow */
static const float MOST_TILT = 16;

struct lp_run {
  lp *lp;
  side columns, rows;
  int32_t iteration, iterations;
};

/* Prices answer to where the values are heading. A plain last move leaves all within their bounds. */
static bool iterate(lp_run *run) {
  float pull = 1 / (float)(run->iteration + 2);
  blend moved = {2 * (1 - pull), pull - 1, pull}, ahead = {2, -1, 0};
  if (run->iteration + 1 == run->iterations)
    moved = (blend){1, 0, 0};
  if (!side_move(&run->columns, &run->rows, moved, ahead, run->lp->budget) ||
      !side_move(&run->rows, &run->columns, moved, moved, run->lp->budget))
    return false;
  run->iteration++;
  return true;
}

/* What a column has been given so far. */
typedef struct {
  int32_t terms;
  float weight;
} column_load;

static float pace_of(const lp *p, int32_t column) {
  return LEAST_PACE + (1 - LEAST_PACE) / USUAL_MOVE * p->moves[column];
}

static void load_row(lp_run *run, int32_t index, float balance, column_load *loads) {
  const lp *p = run->lp;
  const lp_row *row = &p->rows[index];
  float sum = 0, most = 1, weight = 0;
  for (int32_t t = row->first_term; t < row->first_term + row->term_count; t++) {
    float size = fabsf((float)p->terms[t].factor);
    sum += size;
    weight += size * pace_of(p, p->terms[t].column);
    most = size > most ? size : most;
  }
  float scale = balance / most;
  if (sum > SHORT_ROW * most)
    scale *= sqrtf(SHORT_ROW * most / sum);
  side_set_variable(&run->rows, index,
                    (variable){.value = p->prices[index],
                               .constant = (float)-row->limit,
                               .step = weight > 0 ? scale / weight : 0,
                               .lower = row->kind == LP_EQUAL ? -INFINITY : 0,
                               .upper = INFINITY});
  int32_t place = run->rows.places[index];
  for (int32_t t = 0; t < row->term_count; t++) {
    lp_term term = p->terms[row->first_term + t];
    int32_t column_place = run->columns.places[term.column];
    side_set_term(&run->rows, place, t, column_place, (float)term.factor);
    side_set_term(&run->columns, column_place, loads[term.column].terms++, place, (float)-term.factor);
    loads[term.column].weight += scale * fabsf((float)term.factor);
  }
}

static bool load(lp_run *run, float balance) {
  const lp *p = run->lp;
  column_load *loads = budget_zalloc(p->budget, (size_t)p->column_count, sizeof *loads);
  if (!loads)
    return false;
  for (int32_t i = 0; i < p->row_count && lp_spend(p, 2 + (uint64_t)p->rows[i].term_count); i++)
    load_row(run, i, balance, loads);
  for (int32_t c = 0; c < p->column_count && lp_spend(p, 1); c++)
    side_set_variable(&run->columns, c,
                      (variable){.value = p->values[c],
                                 .constant = (float)p->columns[c].gain,
                                 .step = pace_of(p, c) / (loads[c].weight > 0 ? loads[c].weight : balance),
                                 .lower = p->columns[c].lower,
                                 .upper = p->columns[c].upper});
  budget_free(p->budget, loads);
  return lp_spend(p, 0);
}

static bool make_room(lp_run *run) {
  const lp *p = run->lp;
  int32_t most = p->row_count > p->column_count ? p->row_count : p->column_count;
  int32_t *lengths = budget_zalloc(p->budget, (size_t)most, sizeof *lengths);
  if (!lengths)
    return false;
  for (int32_t t = 0; t < p->term_count && lp_spend(p, t % 4 == 0); t++)
    lengths[p->terms[t].column]++;
  bool done = side_init(&run->columns, lengths, p->column_count, p->budget);
  for (int32_t i = 0; i < p->row_count; i++)
    lengths[i] = p->rows[i].term_count;
  done = done && side_init(&run->rows, lengths, p->row_count, p->budget);
  budget_free(p->budget, lengths);
  return done;
}

lp_run *lp_run_begin(lp *p, int32_t iterations, float balance) {
  lp_run *run = lp_spend(p, 1) ? budget_alloc(p->budget, 1, sizeof *run) : NULL;
  if (run) {
    *run = (lp_run){.lp = p, .iterations = iterations};
    if (make_room(run) && load(run, balance * p->tilt))
      return run;
  }
  p->out_of_memory = true;
  lp_run_end(run);
  return NULL;
}

bool lp_run_continue(lp_run *run, uint64_t work) {
  const budget *b = run->lp->budget;
  for (uint64_t began = b->work; run->iteration < run->iterations && iterate(run);)
    if (b->work - began >= work)
      return run->iteration < run->iterations;
  return false;
}

/* Distances are measured in each side's own steps. Only square roots are taken, since other powers may round
 * differently from one library to the next. */
static void unload(const lp_run *run) {
  lp *p = run->lp;
  double by_values = 0, by_prices = 0;
  for (int32_t c = 0; c < p->column_count && lp_spend(p, c % 2 == 0); c++) {
    variable v = side_variable(&run->columns, c);
    float move = fabsf(v.value - p->values[c]);
    by_values += move * move / v.step;
    p->moves[c] += NEW_MOVE_SHARE * (move + NEGLIGIBLE - p->moves[c]);
    p->values[c] = v.value;
  }
  for (int32_t i = 0; i < p->row_count && lp_spend(p, i % 2 == 0); i++) {
    variable v = side_variable(&run->rows, i);
    float move = v.value - p->prices[i];
    by_prices += v.step > 0 ? move * move / v.step : 0;
    p->prices[i] = v.value;
  }
  if (by_values > 0 && by_prices > 0) {
    float tilt = p->tilt * (float)sqrt(sqrt(by_prices / by_values));
    p->tilt = fminf(fmaxf(tilt, 1 / MOST_TILT), MOST_TILT);
  }
}

void lp_run_end(lp_run *run) {
  if (!run)
    return;
  const lp *p = run->lp;
  if (run->iteration == run->iterations)
    unload(run);
  side_free(&run->columns, p->budget);
  side_free(&run->rows, p->budget);
  budget_free(p->budget, run);
}

void lp_solve(lp *p, int32_t iterations, float balance) {
  lp_run *run = lp_run_begin(p, iterations, balance);
  if (run)
    lp_run_continue(run, UINT64_MAX);
  lp_run_end(run);
}
