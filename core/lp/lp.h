/* A linear program with whole-number data, whose rows come and go while it is being solved. Each column has
 * a value between two bounds, and the sum of gain times value is to be as large as possible. To minimise a
 * cost, negate it. Each row limits a sum of factors times values, and has a price. */
#ifndef CORE_LP_LP_H
#define CORE_LP_LP_H

#include "core/budget.h"

typedef struct {
  int32_t gain;
  int16_t lower, upper;
} lp_column;

typedef struct {
  int32_t column, factor;
} lp_term;

typedef enum {
  LP_AT_MOST,
  LP_EQUAL, /* its price may be negative */
  LP_CUT,   /* at most; it is kept only if it is new and broken, and may be dropped when it is slack */
} lp_row_kind;

typedef struct {
  int32_t first_term, term_count; /* no column comes twice, and no factor is 0 */
  int32_t first_note, note_count;
  int32_t limit;
  lp_row_kind kind;
} lp_row;

/* Between two runs of the solver, the caller may change the columns, the values and the prices. A run starts
 * from the values and prices that it finds. */
typedef struct {
  budget *budget;
  bool keeps_notes;   /* false unless the caller sets it */
  bool out_of_memory; /* once set, every function here does nothing */

  int32_t column_count;
  lp_column *columns;
  float *values; /* they break the rows a little until the solver has converged */

  int32_t row_count; /* rows keep their order, so those before the first cut also keep their numbers */
  lp_row *rows;
  float *prices;
  lp_term *terms;
  int32_t *notes;
  int32_t term_count, note_count;

  /* What the solver has learnt from its runs so far. */
  float *moves; /* for each column, how far its value goes in a run */
  float tilt;   /* a factor on the balance that it is given */

  size_t row_capacity, price_capacity, term_capacity, note_capacity;
  int32_t terms_written, notes_written; /* of the row being written; they follow the others */
  int32_t *place_of;                    /* for each column, its term's place in that row from 1, or 0 */
  uint64_t *fingerprints;               /* of recent cuts, a slot for each column */
} lp;

/* Columns and values begin as 0, for the caller to fill in. False when out of memory; lp_free is due either
 * way. */
bool lp_init(lp *p, int32_t column_count, budget *b);
void lp_free(lp *p);

/* Adds columns, as lp_init does, until there are so many. False when out of memory. */
bool lp_widen(lp *p, int32_t column_count);

/* Adds to the row being written. A column may come more than once. */
void lp_add_term(lp *p, int32_t column, int32_t factor);

/* Keeps a number with the row being written, if the program keeps notes. They say where the row came from. */
void lp_add_note(lp *p, int32_t note);

/* Ends the row, with a price of 0, and says whether it was kept. */
bool lp_end_row(lp *p, lp_row_kind kind, int32_t limit);

/* Drops the cuts that have no price and room to spare. */
void lp_drop_slack_cuts(lp *p);

/* Exact amounts are whole multiples of 1 / LP_UNIT. */
enum { LP_UNIT = 1 << 20 };

/* A row's price as lp_prove takes it, times LP_UNIT. It is 0 if the price is of no use. */
int64_t lp_whole_price(const lp *p, int32_t row);

/* What the present prices prove about one column, times LP_UNIT. */
typedef struct {
  /* Its gain, less price times factor for each row. A solution in which the column stands d from its better
   * bound falls short of the program's bound by at least d times the size of this. */
  int64_t reduced_gain;
  /* Its part of the bound: the reduced gain at the better bound, and price times limit for each row whose
   * first term it is. So columns that share no row with the rest have a bound of their own. */
  int64_t share;
} lp_account;

#define LP_NO_BOUND INT64_MAX

/* An exact bound on the objective, times LP_UNIT, whatever the prices are. It also fills in an account for
 * each column. LP_NO_BOUND, with accounts of no use, when the budget runs out or the prices are absurd. */
int64_t lp_prove(const lp *p, lp_account *accounts);

/* Counts work. False means stop now. */
static inline bool lp_spend(const lp *p, uint64_t work) {
  return budget_spend(p->budget, work) && !p->out_of_memory;
}

#endif
