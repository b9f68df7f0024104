/* One side of the solver's work, laid out for vector instructions: the columns with their values, or the rows
 * with their prices. Either is a line, with a variable and some terms. The variable's slope is its constant,
 * plus each term's factor times a variable of the other side. */
#ifndef CORE_LP_SIDE_H
#define CORE_LP_SIDE_H

#include "core/budget.h"

enum { LANES = 8 };

/* Lines go in bundles of LANES, and this is one term of each. Padding has a factor of 0. */
typedef struct {
  int32_t places[LANES]; /* on the other side */
  float factors[LANES];
} bundle_term;

typedef struct {
  float now[LANES], anchor[LANES];
  float constant[LANES], step[LANES];
  float lower[LANES], upper[LANES];
} bundle;

typedef struct {
  int32_t *places; /* for each line, LANES times its bundle plus its lane */
  int32_t bundle_count;
  bundle *bundles;
  int32_t *first; /* bundle i has the terms from first[i] up to first[i + 1] */
  bundle_term *terms;
  float *shown;         /* for each place, what the other side reads */
  bool may_use_vectors; /* which changes no result */
} side;

/* Makes room for lines with these numbers of terms. False when the budget runs out; side_free is due either
 * way. */
bool side_init(side *s, const int32_t *lengths, int32_t count, budget *b);
void side_free(side *s, budget *b);

typedef struct {
  float value, constant, step, lower, upper;
} variable;

static inline void side_set_variable(side *s, int32_t line, variable v) {
  uint32_t place = (uint32_t)s->places[line], lane = place % LANES;
  bundle *to = &s->bundles[place / LANES];
  to->now[lane] = to->anchor[lane] = s->shown[place] = v.value;
  to->constant[lane] = v.constant;
  to->step[lane] = v.step;
  to->lower[lane] = v.lower;
  to->upper[lane] = v.upper;
}

static inline variable side_variable(const side *s, int32_t line) {
  uint32_t place = (uint32_t)s->places[line], lane = place % LANES;
  const bundle *at = &s->bundles[place / LANES];
  return (variable){at->now[lane], at->constant[lane], at->step[lane], at->lower[lane], at->upper[lane]};
}

static inline void side_set_term(side *s, int32_t place, int32_t term, int32_t other_place, float factor) {
  bundle_term *to = &s->terms[s->first[(uint32_t)place / LANES] + term];
  to->places[(uint32_t)place % LANES] = other_place;
  to->factors[(uint32_t)place % LANES] = factor;
}

/* Weights on three points. A variable's target is one step up its slope, within its bounds, and its anchor is
 * where it started. */
typedef struct {
  float target, now, anchor;
} blend;

/* Moves every variable to one blend, and shows another. False when the budget runs out. */
bool side_move(side *s, const side *other, blend moved, blend shown, budget *b);

#endif
