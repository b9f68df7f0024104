/* Every state of a piece is a state of each half, linked over the seam; its lengths are the sums of theirs.
 *
 * A length is dropped when it is already too long, or when even the best that the rest of the maze could add
 * leaves it too short. The crossings with the most to spare go first, so that a table which the effort cuts
 * short holds the likeliest states. */
#include "core/exact/frontier/join.h"

#include "core/exact/frontier/seam.h"

#include <assert.h>
#include <string.h>

enum { RANKS = 32, FIRST_SLOTS = 16, WORK_PER_PAIR = 4, WORK_PER_STATE = 4, WORK_PER_CROSSING = 12 };

typedef struct {
  piece *piece;
  join_terms terms;
  join_scratch *scratch;
  budget *budget;
  uint64_t stop_at; /* in the budget's work */
  bool cut_short;
  bool failed;
  /* The crossing in hand. */
  int32_t top, span, words_each;
  uint32_t count, slot_count;
} join;

static uint32_t *slot_for(const join *j, pairing links) {
  const join_scratch *s = j->scratch;
  uint32_t mask = j->slot_count - 1, at = (uint32_t)(links * UINT64_C(0x9E3779B97F4A7C15) >> 32);
  while (s->slots[at & mask] && s->pairings[s->slots[at & mask] - 1] != links)
    at++;
  return &s->slots[at & mask];
}

/* Makes room for half as many states as slots. */
static bool set_slot_count(join *j, uint32_t slot_count) {
  join_scratch *s = j->scratch;
  size_t states = slot_count / 2;
  if (!BUDGET_RESERVE(j->budget, s->slots, s->slot_capacity, slot_count) ||
      !BUDGET_RESERVE(j->budget, s->pairings, s->pairing_capacity, states) ||
      !BUDGET_RESERVE(j->budget, s->words, s->word_capacity, states * (size_t)j->words_each))
    return false;
  j->slot_count = slot_count;
  memset(s->slots, 0, slot_count * sizeof *s->slots);
  for (uint32_t i = 0; i < j->count; i++)
    *slot_for(j, s->pairings[i]) = i + 1;
  return true;
}

/* When only the longest is kept, the one word holds that length and not a set. */
static length_window window_of(const join *j, uint32_t index) {
  return (length_window){&j->scratch->words[(size_t)index * (size_t)j->words_each], j->span, j->top,
                         j->terms.period};
}

static void add_pair(join *j, pairing links, lengths first, lengths second) {
  if (2 * j->count == j->slot_count && !set_slot_count(j, 2 * j->slot_count)) {
    j->failed = true;
    return;
  }
  uint32_t *slot = slot_for(j, links);
  if (!*slot) {
    j->scratch->pairings[j->count] = links;
    memset(window_of(j, j->count).words, 0, (size_t)j->words_each * sizeof(uint64_t));
    *slot = ++j->count;
  }
  if (j->terms.longest_only) {
    uint64_t *longest = window_of(j, *slot - 1).words, sum = (uint64_t)first.top + (uint64_t)second.top;
    *longest = sum > *longest ? sum : *longest;
  } else {
    j->cut_short |= !lengths_add_sums(window_of(j, *slot - 1), first, second, j->stop_at, j->budget);
  }
}

static bool may_go_on(join *j, uint64_t work) {
  j->failed |= !budget_spend(j->budget, work);
  j->cut_short |= j->budget->work > j->stop_at;
  return !j->failed && j->budget->work <= j->stop_at && (j->terms.guessing || !j->cut_short);
}

static bool join_column(join *j, const seam *s, int32_t least) {
  const table *firsts = &j->piece->halves[0]->table, *seconds = &j->piece->halves[1]->table;
  for (const state *a = s->first[0]; a < s->past_last[0] && a->longest + s->first[1]->longest >= least; a++) {
    for (const state *b = s->first[1]; b < s->past_last[1] && a->longest + b->longest >= least; b++) {
      pairing links;
      if (seam_link(s, a->pairing, b->pairing, &links))
        add_pair(j, links, table_lengths(firsts, a), table_lengths(seconds, b));
      if (!may_go_on(j, WORK_PER_PAIR))
        return false;
    }
  }
  return true;
}

static void store_crossing(join *j, uint32_t crossing) {
  table_maker *t = &j->scratch->maker;
  for (uint32_t i = 0; i < j->count && !j->failed; i++) {
    length_window sums = window_of(j, i);
    lengths set = j->terms.longest_only ? lengths_only((int32_t)*sums.words) : lengths_close(sums);
    j->failed = set.word_count > 0 && !table_add(t, crossing, j->scratch->pairings[i], set, j->budget);
    budget_spend(j->budget, WORK_PER_STATE + (uint64_t)j->words_each / 2);
  }
  table_sort(t, crossing, j->budget);
}

static int32_t longest_in(const table *t, uint32_t crossing) {
  return t->runs[crossing].count ? t->states[t->runs[crossing].first].longest : IMPOSSIBLE;
}

/* Says whether the join may go on to another crossing. */
static bool join_crossing(join *j, uint32_t crossing) {
  piece *p = j->piece;
  int32_t least = j->terms.least > p->outside[crossing] ? j->terms.least - p->outside[crossing] : 0;
  int32_t excess = p->inside[crossing] - j->terms.most;
  j->top = p->inside[crossing] - (excess > 0 ? excess + excess % 2 : 0);
  if (j->top < least)
    return true;
  j->span = (j->top - least) / 2 + 1;
  j->words_each = j->terms.longest_only ? 1 : lengths_words_for(j->span);
  j->count = 0;
  seam s;
  j->cut_short |= !seam_open(&s, p, crossing);
  if (s.ends != bits_count(crossing_ports(crossing)))
    return j->terms.guessing;
  j->failed = !set_slot_count(j, FIRST_SLOTS);
  bool whole = !j->failed;
  for (uint32_t column = 0, columns = piece_columns(p); whole && column < columns; column++)
    whole = !seam_choose(&s, column, least) || join_column(j, &s, least);
  store_crossing(j, crossing);
  if (whole)
    p->inside[crossing] = longest_in(&j->scratch->maker.table, crossing);
  return whole && may_go_on(j, WORK_PER_CROSSING + piece_columns(p) / 4);
}

/* Queues the possible crossings by how many steps they have to spare, and returns their number. Equals are
 * taken in a scattered order, so that the first few do not all share one flaw. */
static uint32_t queue_crossings(join *j) {
  const piece *p = j->piece;
  uint32_t crossings = piece_crossings(p), starts[RANKS + 1] = {0}, count = 0;
  int32_t best = j->terms.least, shift = 1;
  for (uint32_t i = 0; i < crossings; i++) {
    best = p->inside[i] + p->outside[i] > best ? p->inside[i] + p->outside[i] : best;
    count += p->inside[i] >= 0;
  }
  if (!BUDGET_RESERVE(j->budget, j->scratch->queue, j->scratch->queue_capacity, count + 1)) {
    j->failed = true;
    return 0;
  }
  while ((best - j->terms.least) >> shift >= RANKS)
    shift++;
  for (uint32_t i = 0; i < crossings; i++)
    if (p->inside[i] >= 0)
      starts[((best - p->inside[i] - p->outside[i]) >> shift) + 1]++;
  for (int rank = 0; rank < RANKS; rank++)
    starts[rank + 1] += starts[rank];
  for (uint32_t step = 0; step < crossings; step++) {
    uint32_t i = step * 0x9E3779B1U & (crossings - 1);
    if (p->inside[i] >= 0)
      j->scratch->queue[starts[(best - p->inside[i] - p->outside[i]) >> shift]++] = i;
  }
  j->failed = !budget_spend(j->budget, 16 + crossings / 2);
  return count;
}

bool join_halves(piece *p, join_terms terms, join_scratch *scratch, arena *a, budget *b) {
  join j = {.piece = p, .terms = terms, .scratch = scratch, .budget = b};
  assert(!p->table.runs && p->halves[0]->table.runs && p->halves[1]->table.runs);
  uint32_t count = queue_crossings(&j);
  if (!j.failed && !terms.guessing && count > terms.effort / (2 * WORK_PER_CROSSING))
    return true;
  if (j.failed || !table_begin(&scratch->maker, piece_crossings(p), b))
    return false;
  j.stop_at = b->work + terms.effort;
  for (uint32_t i = 0; i < count && join_crossing(&j, scratch->queue[i]);)
    i++;
  if (j.failed || (j.cut_short && !terms.guessing))
    return !j.failed;
  if (!table_keep(&scratch->maker, &p->table, a, b))
    return false;
  p->guessed = terms.guessing;
  for (uint32_t i = 0; i < count; i++)
    p->inside[scratch->queue[i]] = longest_in(&p->table, scratch->queue[i]);
  return true;
}

void join_scratch_free(join_scratch *scratch, budget *b) {
  budget_free(b, scratch->pairings);
  budget_free(b, scratch->words);
  budget_free(b, scratch->slots);
  budget_free(b, scratch->queue);
  table_maker_free(&scratch->maker, b);
  *scratch = (join_scratch){0};
}
