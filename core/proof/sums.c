/* A sum's terms are sorted by price, so that each price is written once and neighbours merge into ranges. */
#include "core/proof/sums.h"

#include <stdlib.h>

enum { WORK_PER_ROW = 20 };

typedef struct {
  int32_t block, price;
  char letter;
  int32_t number;
} term;

typedef struct {
  term *terms;
  size_t count;
  int32_t *numbers; /* room for those of all terms */
} term_list;

static int compare_terms(const void *first, const void *second) {
  const term *a = first, *b = second;
  if (a->block != b->block)
    return a->block - b->block;
  if (a->price != b->price)
    return a->price - b->price;
  return a->letter != b->letter ? b->letter - a->letter : a->number - b->number;
}

/* The draft is cut short if there is no memory for it. */
static term_list new_terms(int32_t most, draft *d) {
  term_list list = {.terms = budget_alloc(d->budget, (size_t)most, sizeof *list.terms),
                    .numbers = budget_alloc(d->budget, (size_t)most, sizeof *list.numbers)};
  d->is_cut_short |= !list.terms || !list.numbers;
  return list;
}

static void sort_terms(term_list *list) {
  if (list->count > 0)
    qsort(list->terms, list->count, sizeof *list->terms, compare_terms);
}

/* Writes the facts of the priced cuts. With no `wanted`, all rows count, and as if they were in one block. */
static term_list list_terms(const numbering *n, const lp *p, int32_t unit, const bool *wanted, draft *d) {
  term_list list = new_terms(p->row_count, d);
  fact_writer facts;
  d->is_cut_short |= !facts_init(&facts, n, d);
  for (int32_t row = 0; row < p->row_count && !d->is_cut_short && budget_spend(d->budget, WORK_PER_ROW);
       row++) {
    int32_t price = (int32_t)(lp_whole_price(p, row) / (LP_UNIT / unit));
    if (price == 0 || p->rows[row].term_count == 0)
      continue;
    int32_t place = n->block_of[n->graph.corridors[p->terms[p->rows[row].first_term].column].ends[0]];
    if (wanted && !wanted[place])
      continue;
    int32_t index = wanted ? numbering_block(n, place) : 0;
    if (row < n->graph.junction_count)
      list.terms[list.count++] = (term){index, price, 'j', n->junctions[row]};
    else
      list.terms[list.count++] = (term){index, price, 'f', facts_write_cut(&facts, p, row)};
  }
  facts_free(&facts);
  sort_terms(&list);
  return list;
}

static void free_terms(const term_list *list, budget *b) {
  budget_free(b, list->terms);
  budget_free(b, list->numbers);
}

static bool is_alike(const term *a, const term *b) {
  return a->block == b->block && a->price == b->price && a->letter == b->letter;
}

/* Writes the terms of one block, from its first on, and returns the place of the next block's first. */
static size_t write_sum(const term_list *list, size_t first, draft *d) {
  size_t end = first;
  for (int32_t price = 1; end < list->count && list->terms[end].block == list->terms[first].block;) {
    const term *next = &list->terms[end];
    size_t count = 0;
    for (; end < list->count && is_alike(&list->terms[end], next); end++)
      list->numbers[count++] = list->terms[end].number;
    if (next->price != price)
      draft_write(d, " x%d", next->price);
    price = next->price;
    draft_write_list(d, next->letter, list->numbers, count);
  }
  return end;
}

static void write_bounds(const term_list *list, int32_t multiple, draft *d) {
  for (size_t first = 0; first < list->count;) {
    draft_write(d, "bound %d %d", list->terms[first].block, multiple);
    first = write_sum(list, first, d);
    draft_write(d, "\n");
  }
}

void sums_write_bottleneck(const numbering *n, const bool *scarce, draft *d) {
  const graph *g = &n->graph;
  term_list list = new_terms(g->junction_count, d);
  for (int32_t j = 0; j < g->junction_count && !d->is_cut_short && budget_spend(d->budget, WORK_PER_ROW); j++)
    if (scarce[g->junctions[j].cell])
      list.terms[list.count++] = (term){numbering_block(n, n->block_of[j]), 1, 'j', n->junctions[j]};
  sort_terms(&list);
  write_bounds(&list, n->stride, d);
  free_terms(&list, d->budget);
}

void sums_write_bounds(const numbering *n, const lp *p, int32_t unit, const bool *wanted, draft *d) {
  term_list list = list_terms(n, p, unit, wanted, d);
  write_bounds(&list, unit * n->stride, d);
  free_terms(&list, d->budget);
}

void sums_write_sweep(const numbering *n, const lp *p, int32_t unit, draft *d) {
  term_list list = list_terms(n, p, unit, NULL, d);
  draft_write(d, "sweep %d", unit * n->stride);
  write_sum(&list, 0, d);
  free_terms(&list, d->budget);
}
