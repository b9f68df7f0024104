/* A sum's terms are sorted by price, so that each price is written once and neighbours merge into ranges. */
#include "core/proof/sums.h"

#include "core/exact/bounds/cuts.h"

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

/* A proof counts a junction's sides from the top. */
static int32_t dart_number(const numbering *n, int32_t j, int32_t side) {
  return SIDES * n->junctions[j] + (side + SIDES - SIDE_UP) % SIDES;
}

/* The term for a row of face_colours.h. An equation with a price below 0 is negated. */
static term balance_term(const numbering *n, const int32_t *notes, int32_t price) {
  int32_t kind = notes[1] + (price < 0 ? ROW_OF_IDLENESS + 1 : 0), darts = SIDES * n->graph.junction_count;
  return (term){n->block_of[notes[2]], abs(price), 'b',
                (2 * kind + notes[4]) * darts + dart_number(n, notes[2], notes[3])};
}

/* Its block is a place in the chain, and a fact has no number yet. */
static term term_of(const numbering *n, const lp *p, int32_t row, int32_t price) {
  if (row < n->graph.junction_count)
    return (term){n->block_of[row], price, 'j', n->junctions[row]};
  const int32_t *notes = &p->notes[p->rows[row].first_note];
  if (notes[0] == PART_FACE_COLOURS)
    return balance_term(n, notes, price);
  int32_t c = p->terms[p->rows[row].first_term].column;
  return (term){n->block_of[n->graph.corridors[c].ends[0]], price, 'f', 0};
}

/* Writes the facts of the priced cuts. With no `wanted`, all rows count, and as if they were in one block. */
static term_list list_terms(const numbering *n, const relaxation *r, int32_t unit, const bool *wanted,
                            draft *d) {
  const lp *p = &r->lp;
  term_list list = new_terms(p->row_count, d);
  fact_writer facts;
  d->is_cut_short |= !facts_init(&facts, n, d);
  if (r->colours.lp)
    draft_write(d, "faces %d\n", dart_number(n, r->colours.root_junction, r->colours.root_side));
  for (int32_t row = 0; row < p->row_count && !d->is_cut_short && budget_spend(d->budget, WORK_PER_ROW);
       row++) {
    int32_t price = (int32_t)(lp_whole_price(p, row) / (LP_UNIT / unit));
    if (price == 0 || p->rows[row].term_count == 0)
      continue;
    term next = term_of(n, p, row, price);
    if (wanted && !wanted[next.block])
      continue;
    next.block = wanted ? numbering_block(n, next.block) : 0;
    if (next.letter == 'f')
      next.number = facts_write_cut(&facts, p, row);
    list.terms[list.count++] = next;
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

void sums_write_bounds(const numbering *n, const relaxation *r, int32_t unit, const bool *wanted, draft *d) {
  term_list list = list_terms(n, r, unit, wanted, d);
  write_bounds(&list, unit * n->stride, d);
  free_terms(&list, d->budget);
}

void sums_write_sweep(const numbering *n, const relaxation *r, int32_t unit, draft *d) {
  term_list list = list_terms(n, r, unit, NULL, d);
  draft_write(d, "sweep %d", unit * n->stride);
  write_sum(&list, 0, d);
  free_terms(&list, d->budget);
}
