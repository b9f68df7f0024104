/* A loop cut is one `loop`, and a parity cut one `odd` of its parts. A part that is a domino is half the sum
 * of four things: the loops for its two halves, the loop for both together with the first half's junction,
 * and what the second half's junction has to spare. */
#include "core/proof/facts.h"

#include "core/exact/bounds/cuts.h"

#include <stdlib.h>

enum { FACTS_IN_A_DOMINO = 4 };

typedef struct {
  const int32_t *junctions;
  int32_t size;
} junction_set;

bool facts_init(fact_writer *w, const numbering *n, draft *d) {
  size_t junctions = (size_t)n->graph.junction_count;
  *w = (fact_writer){.numbering = n,
                     .draft = d,
                     .in_set = budget_zalloc(d->budget, junctions, sizeof *w->in_set),
                     .numbers = budget_alloc(d->budget, 2 * junctions, sizeof *w->numbers)};
  return w->in_set && w->numbers;
}

void facts_free(fact_writer *w) {
  budget_free(w->draft->budget, w->in_set);
  budget_free(w->draft->budget, w->numbers);
}

static junction_set read_set(const int32_t **notes) {
  junction_set set = {*notes + 1, **notes};
  *notes += 1 + set.size;
  return set;
}

static int compare_numbers(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

static void write_numbers(const fact_writer *w, char letter, size_t count) {
  qsort(w->numbers, count, sizeof *w->numbers, compare_numbers);
  draft_write_list(w->draft, letter, w->numbers, count);
}

static void mark_sets(const fact_writer *w, const junction_set *sets, int set_count, bool is_in) {
  for (const junction_set *set = sets; set < sets + set_count; set++)
    for (int32_t i = 0; i < set->size; i++)
      w->in_set[set->junctions[i]] = is_in;
}

/* The fence is the border of the sets' union. */
static void write_loop(fact_writer *w, junction_set visited, const junction_set *sets, int set_count) {
  const graph *g = &w->numbering->graph;
  draft_write(w->draft, "loop");
  for (int32_t i = 0; i < visited.size; i++)
    w->numbers[i] = w->numbering->junctions[visited.junctions[i]];
  write_numbers(w, 'j', (size_t)visited.size);
  size_t count = 0;
  mark_sets(w, sets, set_count, true);
  for (const junction_set *set = sets; set < sets + set_count; set++)
    for (int32_t i = 0; i < set->size && budget_spend(w->draft->budget, 3); i++)
      FOR_EACH_CORRIDOR (c, g, set->junctions[i])
        if (!w->in_set[graph_across(g, c, set->junctions[i])])
          w->numbers[count++] = w->numbering->corridors[c];
  mark_sets(w, sets, set_count, false);
  write_numbers(w, 'c', count);
  draft_write(w->draft, "\n");
  w->count++;
}

typedef struct {
  junction_set halves[2];
  const int32_t *visited; /* a junction of each */
} domino_notes;

static domino_notes read_domino(const int32_t **notes) {
  domino_notes one;
  one.halves[0] = read_set(notes);
  one.halves[1] = read_set(notes);
  one.visited = *notes;
  *notes += 2;
  return one;
}

static void write_domino(fact_writer *w, domino_notes one) {
  write_loop(w, (junction_set){&one.visited[0], 1}, &one.halves[0], 1);
  write_loop(w, (junction_set){&one.visited[1], 1}, &one.halves[1], 1);
  write_loop(w, (junction_set){&one.visited[0], 1}, one.halves, 2);
  draft_write(w->draft, "sum 2 f%d-%d j%d\n", w->count - 3, w->count - 1,
              w->numbering->junctions[one.visited[1]]);
  w->count++;
}

static void write_parity_cut(fact_writer *w, const int32_t *notes, const int32_t *end) {
  int32_t domino_fact = w->count - 1;
  for (const int32_t *at = notes; at < end;)
    if (*at++ == PART_DOMINO)
      write_domino(w, read_domino(&at));
    else
      at++;
  draft_write(w->draft, "odd");
  for (const int32_t *at = notes; at < end;) {
    cut_part kind = (cut_part)*at++;
    if (kind == PART_DOMINO) {
      read_domino(&at);
      draft_write(w->draft, " f%d", domino_fact += FACTS_IN_A_DOMINO);
    } else {
      draft_write(w->draft, " %c%d", kind == PART_USE ? 'c' : 'n', w->numbering->corridors[*at++]);
    }
  }
  draft_write(w->draft, "\n");
  w->count++;
}

int32_t facts_write_cut(fact_writer *w, const lp *p, int32_t row) {
  const int32_t *notes = &p->notes[p->rows[row].first_note], *end = notes + p->rows[row].note_count;
  if (*notes == PART_LOOP) {
    notes++;
    junction_set set = read_set(&notes);
    write_loop(w, read_set(&notes), &set, 1);
  } else {
    write_parity_cut(w, notes, end);
  }
  return w->count - 1;
}
