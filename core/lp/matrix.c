#include "core/lp/matrix.h"

/* Lengths below this are sorted exactly, and the rest by their leading bits. */
enum { EXACT_LENGTHS = 32, CLASSES = EXACT_LENGTHS / 2 * 29 };

static int length_class(int32_t length) {
  int halvings = 0;
  while (length >> halvings >= EXACT_LENGTHS)
    halvings++;
  return halvings * EXACT_LENGTHS / 2 + (length >> halvings);
}

/* A counting sort, which leaves lines of one length in their order. Each bundle's length goes in `first`. */
static void sort_slice(matrix *m, const int32_t *lengths, int32_t from, int32_t to) {
  int32_t next[CLASSES + 1] = {from};
  for (int32_t line = from; line < to; line++)
    next[length_class(lengths[line]) + 1]++;
  for (int i = 0; i < CLASSES; i++)
    next[i + 1] += next[i];
  for (int32_t line = from; line < to; line++) {
    m->places[line] = next[length_class(lengths[line])]++;
    int32_t *longest = &m->first[m->places[line] / LANES + 1];
    *longest = lengths[line] > *longest ? lengths[line] : *longest;
  }
}

bool matrix_init(matrix *m, const int32_t *lengths, int32_t count, budget *b) {
  int32_t bundles = (count + LANES - 1) / LANES;
  *m = (matrix){.size = bundles * LANES,
                .places = budget_alloc(b, (size_t)count, sizeof *m->places),
                .first = budget_zalloc(b, (size_t)bundles + 1, sizeof *m->first)};
  if (!m->places || !m->first)
    return false;
  for (int32_t from = 0; from < count; from += SLICE_LINES) {
    int32_t to = count - from < SLICE_LINES ? count : from + SLICE_LINES;
    sort_slice(m, lengths, from, to);
    if (!budget_spend(b, (uint64_t)(to - from)))
      return false;
  }
  for (int32_t i = 0; i < bundles; i++)
    m->first[i + 1] += m->first[i];
  m->terms = budget_zalloc(b, (size_t)m->first[bundles], sizeof *m->terms);
  return m->terms != NULL;
}

void matrix_free(matrix *m, budget *b) {
  budget_free(b, m->places);
  budget_free(b, m->first);
  budget_free(b, m->terms);
}
