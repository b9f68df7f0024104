/* The primal-dual hybrid gradient method. In an iteration each value rises by its column's reduced gain at
 * the present prices, and then each price rises by how far its row is broken. That is two passes over the
 * terms and needs no matrix to be factored, so it suits a million columns, and cuts can be added between any
 * two runs.
 *
 * Step sizes come from the sums of the factors, as Pock and Chambolle have it. Within a run each move is
 * doubled, and pulled back towards the run's starting point by a share that dwindles (Halpern's iteration),
 * which damps the method's tendency to circle. Nothing here needs to be exact: see lp.c. */
#include "core/lp/solver.h"

#include "core/lp/matrix.h"

#include <math.h>

/* A row with more terms than this is scaled down, or it would slow its columns for little. */
enum { SHORT_ROW = 4 };

/* The variables of one bundle: values, or prices. Each moves by its step times its slope, which is its
 * constant plus its line of the matrix times the other side's variables. */
typedef struct {
  float now[LANES], anchor[LANES];
  float constant[LANES], step[LANES];
  float lower[LANES], upper[LANES];
} bundle;

typedef struct {
  matrix matrix;
  bundle *bundles;
  float *shown; /* what the other side reads, by place */
} side;

struct lp_run {
  lp *lp;
  side columns, rows;
  int32_t iteration, iterations;
};

/* How a variable moves towards its target, and what it shows: each a weight on the target, on where it is
 * now and on where the run began. */
typedef struct {
  float target, now, anchor;
} blend;

typedef struct {
  side *side;
  const float *others;
  blend moved, shown;
} pass;

static inline __attribute__((always_inline)) void move_bundles(const pass *p, int32_t from, int32_t to) {
  typedef float floats __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));
  const matrix *m = &p->side->matrix;
  const float *others = p->others;
  const blend moved = p->moved, shown = p->shown;
  for (int32_t i = from; i < to; i++) {
    bundle *v = &p->side->bundles[i];
    floats slope = *(floats *)v->constant, now = *(floats *)v->now, anchor = *(floats *)v->anchor;
    for (const matrix_terms *t = &m->terms[m->first[i]]; t < &m->terms[m->first[i + 1]]; t++) {
      const int32_t *at = t->indices;
      slope +=
          *(const floats *)t->factors * (floats){others[at[0]], others[at[1]], others[at[2]], others[at[3]],
                                                 others[at[4]], others[at[5]], others[at[6]], others[at[7]]};
    }
    floats target = now + *(floats *)v->step * slope;
    for (int lane = 0; lane < LANES; lane++) {
      target[lane] = target[lane] > v->lower[lane] ? target[lane] : v->lower[lane];
      target[lane] = target[lane] < v->upper[lane] ? target[lane] : v->upper[lane];
    }
    *(floats *)v->now = moved.target * target + moved.now * now + moved.anchor * anchor;
    *(floats *)&p->side->shown[(size_t)i * LANES] =
        shown.target * target + shown.now * now + shown.anchor * anchor;
  }
}

static void move_plainly(const pass *p, int32_t from, int32_t to) {
  move_bundles(p, from, to);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void move_with_avx2(const pass *p, int32_t from, int32_t to) {
  move_bundles(p, from, to);
}
#endif

static void move_slice(const pass *p, int32_t from, int32_t to) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    move_with_avx2(p, from, to);
    return;
  }
#endif
  move_plainly(p, from, to);
}

static bool make_pass(const pass *p, budget *b) {
  const matrix *m = &p->side->matrix;
  int32_t count = m->size / LANES, slice = SLICE_LINES / LANES;
  for (int32_t from = 0; from < count; from += slice) {
    int32_t to = count - from < slice ? count : from + slice;
    move_slice(p, from, to);
    if (!budget_spend(b, (uint64_t)(to - from + m->first[to] - m->first[from]) / 2 + 1))
      return false;
  }
  return true;
}

/* Prices answer to where the values are heading. A plain last move leaves all within their bounds. */
static bool iterate(lp_run *run) {
  float pull = 1 / (float)(run->iteration + 2);
  blend moved = {2 * (1 - pull), pull - 1, pull}, ahead = {2, -1, 0};
  if (run->iteration + 1 == run->iterations)
    moved = (blend){1, 0, 0};
  if (!make_pass(&(pass){&run->columns, run->rows.shown, moved, ahead}, run->lp->budget) ||
      !make_pass(&(pass){&run->rows, run->columns.shown, moved, moved}, run->lp->budget))
    return false;
  run->iteration++;
  return true;
}

static bool side_init(side *s, const int32_t *lengths, int32_t count, budget *b) {
  if (!matrix_init(&s->matrix, lengths, count, b))
    return false;
  s->bundles = budget_zalloc(b, (size_t)s->matrix.size / LANES, sizeof *s->bundles);
  s->shown = budget_zalloc(b, (size_t)s->matrix.size, sizeof *s->shown);
  return s->bundles && s->shown;
}

static void side_free(side *s, budget *b) {
  matrix_free(&s->matrix, b);
  budget_free(b, s->bundles);
  budget_free(b, s->shown);
}

typedef struct {
  float start, constant, step, lower, upper;
} variable;

static void set_variable(side *s, int32_t line, variable v) {
  uint32_t place = (uint32_t)s->matrix.places[line], lane = place % LANES;
  bundle *to = &s->bundles[place / LANES];
  to->now[lane] = to->anchor[lane] = s->shown[place] = v.start;
  to->constant[lane] = v.constant;
  to->step[lane] = v.step;
  to->lower[lane] = v.lower;
  to->upper[lane] = v.upper;
}

static float variable_now(const side *s, int32_t line) {
  uint32_t place = (uint32_t)s->matrix.places[line];
  return s->bundles[place / LANES].now[place % LANES];
}

/* What a column has been given so far. */
typedef struct {
  int32_t terms;
  float weight;
} column_load;

static void load_row(lp_run *run, int32_t index, float balance, column_load *loads) {
  const lp *p = run->lp;
  const lp_row *row = &p->rows[index];
  float sum = 0, most = 1;
  for (int32_t t = 0; t < row->term_count; t++) {
    float size = fabsf((float)p->terms[row->first_term + t].factor);
    sum += size;
    most = size > most ? size : most;
  }
  float scale = (sum > SHORT_ROW * most ? sqrtf(SHORT_ROW * most / sum) : 1) / most;
  set_variable(&run->rows, index,
               (variable){.start = p->prices[index],
                          .constant = (float)-row->limit,
                          .step = sum > 0 ? balance * scale / sum : 0,
                          .lower = row->kind == LP_EQUAL ? -INFINITY : 0,
                          .upper = INFINITY});
  int32_t place = run->rows.matrix.places[index];
  for (int32_t t = 0; t < row->term_count; t++) {
    lp_term term = p->terms[row->first_term + t];
    int32_t column_place = run->columns.matrix.places[term.column];
    matrix_set(&run->rows.matrix, place, t, column_place, (float)term.factor);
    matrix_set(&run->columns.matrix, column_place, loads[term.column].terms++, place, (float)-term.factor);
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
    set_variable(&run->columns, c,
                 (variable){.start = p->values[c],
                            .constant = (float)p->columns[c].gain,
                            .step = 1 / (balance * (loads[c].weight > 0 ? loads[c].weight : 1)),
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
    if (make_room(run) && load(run, balance))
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

void lp_run_end(lp_run *run) {
  if (!run)
    return;
  lp *p = run->lp;
  if (run->iteration == run->iterations) {
    for (int32_t c = 0; c < p->column_count && lp_spend(p, c % 4 == 0); c++)
      p->values[c] = variable_now(&run->columns, c);
    for (int32_t i = 0; i < p->row_count && lp_spend(p, i % 4 == 0); i++)
      p->prices[i] = variable_now(&run->rows, i);
  }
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
