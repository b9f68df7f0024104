#include "core/exact/frontier/table.h"

#include <assert.h>
#include <string.h>

bool table_begin(table_maker *m, uint32_t crossings, budget *b) {
  if (!BUDGET_RESERVE(b, m->table.runs, m->run_capacity, crossings))
    return false;
  m->crossings = crossings;
  m->state_count = m->word_count = 0;
  for (uint32_t done = 0, slice = crossings < 1 << 16 ? crossings : 1 << 16; done < crossings;
       done += slice) {
    memset(&m->table.runs[done], 0, slice * sizeof(state_run));
    if (!budget_spend(b, slice / 4))
      return false;
  }
  return true;
}

bool table_add(table_maker *m, uint32_t crossing, pairing links, lengths set, budget *b) {
  table *t = &m->table;
  size_t words = set.word_count == 1 && !(set.words[0] & (set.words[0] - 1)) ? 0 : 1 + (size_t)set.word_count;
  if (m->state_count == UINT32_MAX || m->word_count + words > UINT32_MAX ||
      !BUDGET_RESERVE(b, t->states, m->state_capacity, m->state_count + 1) ||
      !BUDGET_RESERVE(b, t->words, m->word_capacity, m->word_count + words))
    return false;
  state_run *run = &t->runs[crossing];
  assert(set.words[0] && (run->count == 0 || run->first + run->count == m->state_count));
  if (run->count++ == 0)
    run->first = (uint32_t)m->state_count;
  t->states[m->state_count++] =
      (state){links, set.top - 2 * bits_lowest(set.words[0]), words ? (uint32_t)m->word_count + 1 : 0};
  for (size_t i = 0; i < words; i++)
    t->words[m->word_count++] = i ? set.words[i - 1] : words - 1;
  return true;
}

/* A run may be long, but mostly has few different lengths: so each sweep moves all the longest to the front.
 */
void table_sort(table_maker *m, uint32_t crossing, budget *b) {
  table *t = &m->table;
  state_run run = t->runs[crossing];
  for (uint32_t sorted = run.first, end = run.first + run.count; sorted + 1 < end;
       budget_spend(b, (end - sorted) / 4)) {
    int32_t longest = 0;
    for (uint32_t i = sorted; i < end; i++)
      longest = t->states[i].longest > longest ? t->states[i].longest : longest;
    for (uint32_t i = sorted; i < end; i++) {
      state moved = t->states[i];
      if (moved.longest == longest) {
        t->states[i] = t->states[sorted];
        t->states[sorted++] = moved;
      }
    }
  }
}

bool table_keep(const table_maker *m, table *kept, arena *a, budget *b) {
  table copy = {arena_take(a, m->table.runs, m->crossings, sizeof(state_run), b),
                arena_take(a, m->table.states, m->state_count, sizeof(state), b),
                arena_take(a, m->table.words, m->word_count, sizeof(uint64_t), b)};
  bool whole = copy.runs && copy.states && copy.words;
  if (whole)
    *kept = copy;
  return whole;
}

void table_maker_free(table_maker *m, budget *b) {
  budget_free(b, m->table.runs);
  budget_free(b, m->table.states);
  budget_free(b, m->table.words);
  *m = (table_maker){0};
}
