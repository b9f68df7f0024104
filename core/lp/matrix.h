/* A sparse matrix, laid out for vector instructions. Its lines are a program's rows, or else its columns.
 * They go in bundles of LANES, whose terms are interleaved, so each lane adds up one line in that line's own
 * order, and every processor gets the same bits. Within each slice the lines are sorted by length, so that
 * few terms are padding. */
#ifndef CORE_LP_MATRIX_H
#define CORE_LP_MATRIX_H

#include "core/budget.h"

enum { LANES = 8, SLICE_LINES = 2048 };

/* A term of each line in a bundle. Padding has a factor of 0. */
typedef struct {
  int32_t indices[LANES];
  float factors[LANES];
} matrix_terms;

typedef struct {
  int32_t size;    /* the lines, and empty ones that fill the last bundle */
  int32_t *places; /* for each line, where it stands once sorted */
  int32_t *first;  /* bundle i has the terms from first[i] up to first[i + 1] */
  matrix_terms *terms;
} matrix;

/* Makes room for lines of these lengths, with every factor 0. False when the budget runs out; matrix_free is
 * due either way. */
bool matrix_init(matrix *m, const int32_t *lengths, int32_t count, budget *b);
void matrix_free(matrix *m, budget *b);

/* Sets a term of the line at `place`. */
static inline void matrix_set(matrix *m, int32_t place, int32_t term, int32_t index, float factor) {
  matrix_terms *terms = &m->terms[m->first[(uint32_t)place / LANES] + term];
  terms->indices[(uint32_t)place % LANES] = index;
  terms->factors[(uint32_t)place % LANES] = factor;
}

#endif
