/* The program's rows, and the bound that prices on them prove.
 *
 * Give each row any price, of 0 or more unless it is an equation. A column's reduced gain is its gain, less
 * the price of each row that it is in times its factor there. A solution's objective is then reduced gain
 * times value over the columns, plus price times the solution's sum over the rows. The first is at most what
 * the columns' bounds allow, and the second at most price times limit. This holds however the prices were
 * found, so they are rounded to whole multiples of 1 / LP_UNIT, and the sums are taken in integers: no bound
 * rests on floating point. */
#include "core/lp/lp.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float SLACK_KEPT = 0.1F;

/* While the sizes of all that lp_prove adds come to less, none of its sums can overflow. */
static const double MOST_WEIGHT = 0x1p62;
static const float MOST_PRICE = 0x1p30F;

bool lp_init(lp *p, int32_t column_count, budget *b) {
  *p = (lp){.budget = b, .tilt = 1};
  return lp_widen(p, column_count);
}

/* An array with an item for each column, and blank ones up to `count`. */
static void *widened(lp *p, void *array, int32_t count, size_t size) {
  void *wider = p->out_of_memory ? NULL : budget_zalloc(p->budget, (size_t)count, size);
  if (!wider) {
    p->out_of_memory = true;
    return array;
  }
  if (array)
    memcpy(wider, array, (size_t)p->column_count * size);
  budget_free(p->budget, array);
  return wider;
}

/* The old fingerprints then lie in the wrong slots, so a cut may come twice. */
bool lp_widen(lp *p, int32_t column_count) {
  p->columns = widened(p, p->columns, column_count, sizeof *p->columns);
  p->values = widened(p, p->values, column_count, sizeof *p->values);
  p->moves = widened(p, p->moves, column_count, sizeof *p->moves);
  p->place_of = widened(p, p->place_of, column_count, sizeof *p->place_of);
  p->fingerprints = widened(p, p->fingerprints, column_count, sizeof *p->fingerprints);
  if (!p->out_of_memory)
    p->column_count = column_count;
  return !p->out_of_memory;
}

void lp_free(lp *p) {
  void *blocks[] = {p->columns, p->moves, p->values,   p->rows,        p->prices,
                    p->terms,   p->notes, p->place_of, p->fingerprints};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(p->budget, blocks[i]);
}

void lp_add_term(lp *p, int32_t column, int32_t factor) {
  if (p->out_of_memory)
    return;
  if (!p->place_of[column]) {
    size_t place = (size_t)p->term_count + (size_t)p->terms_written;
    if (place == INT32_MAX || !BUDGET_RESERVE(p->budget, p->terms, p->term_capacity, place + 1)) {
      p->out_of_memory = true;
      return;
    }
    p->terms[place] = (lp_term){.column = column};
    p->place_of[column] = ++p->terms_written;
  }
  p->terms[p->term_count + p->place_of[column] - 1].factor += factor;
}

void lp_add_note(lp *p, int32_t note) {
  if (!p->keeps_notes || p->out_of_memory)
    return;
  size_t place = (size_t)p->note_count + (size_t)p->notes_written;
  if (place == INT32_MAX || !BUDGET_RESERVE(p->budget, p->notes, p->note_capacity, place + 1)) {
    p->out_of_memory = true;
    return;
  }
  p->notes[place] = note;
  p->notes_written++;
}

static float excess(const lp *p, const lp_row *row) {
  float sum = (float)-row->limit;
  for (int32_t t = row->first_term; t < row->first_term + row->term_count; t++)
    sum += (float)p->terms[t].factor * p->values[p->terms[t].column];
  return sum;
}

/* Whatever the order of the terms. Two cuts that share one lose a cut, and never a solution. */
static uint64_t fingerprint(const lp *p, const lp_row *row) {
  uint64_t sum = (uint64_t)row->limit;
  for (int32_t t = row->first_term; t < row->first_term + row->term_count; t++)
    sum += rng_next(&(rng){(uint64_t)p->terms[t].column << 32 ^ (uint32_t)p->terms[t].factor});
  return sum;
}

static uint64_t *slot_for(const lp *p, uint64_t print) {
  return &p->fingerprints[print % (uint64_t)p->column_count];
}

/* Gathers up what was written, without the terms that cancelled out. */
static lp_row close_row(lp *p, lp_row_kind kind, int32_t limit) {
  lp_row row = {.first_term = p->term_count,
                .first_note = p->note_count,
                .note_count = p->notes_written,
                .limit = limit,
                .kind = kind};
  for (int32_t t = row.first_term; t < row.first_term + p->terms_written; t++) {
    p->place_of[p->terms[t].column] = 0;
    if (p->terms[t].factor != 0)
      p->terms[row.first_term + row.term_count++] = p->terms[t];
  }
  budget_spend(p->budget, 2 * (uint64_t)p->terms_written);
  p->terms_written = p->notes_written = 0;
  return row;
}

bool lp_end_row(lp *p, lp_row_kind kind, int32_t limit) {
  if (p->out_of_memory)
    return false;
  lp_row row = close_row(p, kind, limit);
  if (kind == LP_CUT) {
    if (excess(p, &row) <= 0)
      return false;
    uint64_t print = fingerprint(p, &row);
    if (*slot_for(p, print) == print)
      return false;
    *slot_for(p, print) = print;
  }
  size_t count = (size_t)p->row_count + 1;
  p->out_of_memory = !BUDGET_RESERVE(p->budget, p->rows, p->row_capacity, count) ||
                     !BUDGET_RESERVE(p->budget, p->prices, p->price_capacity, count);
  if (p->out_of_memory)
    return false;
  p->prices[p->row_count] = 0;
  p->rows[p->row_count++] = row;
  p->term_count += row.term_count;
  p->note_count += row.note_count;
  return true;
}

/* Moves a row down to follow those kept so far. */
static void keep_row(lp *p, lp_row row, float price) {
  if (row.term_count > 0 && row.first_term != p->term_count)
    memmove(&p->terms[p->term_count], &p->terms[row.first_term], (size_t)row.term_count * sizeof *p->terms);
  if (row.note_count > 0 && row.first_note != p->note_count)
    memmove(&p->notes[p->note_count], &p->notes[row.first_note], (size_t)row.note_count * sizeof *p->notes);
  row.first_term = p->term_count;
  row.first_note = p->note_count;
  p->term_count += row.term_count;
  p->note_count += row.note_count;
  p->prices[p->row_count] = price;
  p->rows[p->row_count++] = row;
}

void lp_drop_slack_cuts(lp *p) {
  int32_t count = p->row_count;
  p->row_count = p->term_count = p->note_count = 0;
  for (int32_t i = 0; i < count && lp_spend(p, 1 + (uint64_t)p->rows[i].term_count / 4); i++) {
    const lp_row *row = &p->rows[i];
    if (row->kind != LP_CUT || p->prices[i] > 0 || excess(p, row) > -SLACK_KEPT)
      keep_row(p, *row, p->prices[i]);
    else
      *slot_for(p, fingerprint(p, row)) = 0;
  }
}

int64_t lp_whole_price(const lp *p, int32_t row) {
  float price = p->prices[row];
  bool is_allowed = price > 0 || p->rows[row].kind == LP_EQUAL;
  return is_allowed && fabsf(price) < MOST_PRICE ? (int64_t)(price * LP_UNIT) : 0;
}

/* The furthest that any value can be from 0, and at least 1. */
static double largest_value(const lp *p) {
  int largest = 1;
  for (const lp_column *c = p->columns; c < p->columns + p->column_count; c++) {
    largest = abs(c->lower) > largest ? abs(c->lower) : largest;
    largest = abs(c->upper) > largest ? abs(c->upper) : largest;
  }
  return largest;
}

/* False if a sum might overflow, or the budget runs out. */
static bool charge_rows(const lp *p, lp_account *accounts) {
  double weight = 0, most_weight = MOST_WEIGHT / largest_value(p);
  for (int32_t c = 0; c < p->column_count && lp_spend(p, c % 2 == 0); c++) {
    accounts[c] = (lp_account){.reduced_gain = (int64_t)p->columns[c].gain * LP_UNIT};
    weight += (double)llabs(accounts[c].reduced_gain);
  }
  for (int32_t i = 0; i < p->row_count && lp_spend(p, 1 + (uint64_t)p->rows[i].term_count / 2); i++) {
    int64_t price = lp_whole_price(p, i);
    const lp_row *row = &p->rows[i];
    if (price == 0 || row->term_count == 0)
      continue;
    const lp_term *terms = &p->terms[row->first_term];
    int64_t size = llabs(row->limit);
    for (int32_t t = 0; t < row->term_count; t++)
      size += llabs(terms[t].factor);
    weight += (double)llabs(price) * (double)size;
    if (weight >= most_weight)
      return false;
    accounts[terms->column].share += price * row->limit;
    for (int32_t t = 0; t < row->term_count; t++)
      accounts[terms[t].column].reduced_gain -= price * terms[t].factor;
  }
  return weight < most_weight && lp_spend(p, 0);
}

int64_t lp_prove(const lp *p, lp_account *accounts) {
  if (!lp_spend(p, 0) || !charge_rows(p, accounts))
    return LP_NO_BOUND;
  int64_t bound = 0;
  for (int32_t c = 0; c < p->column_count; c++) {
    int64_t gain = accounts[c].reduced_gain;
    accounts[c].share += gain * (gain > 0 ? p->columns[c].upper : p->columns[c].lower);
    bound += accounts[c].share;
  }
  return lp_spend(p, (uint64_t)p->column_count / 2) ? bound : LP_NO_BOUND;
}
