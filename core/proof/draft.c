#include "core/proof/draft.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WRITE = 64, WORK_PER_WRITE = 16 };

void draft_clear(draft *d) {
  d->size = 0;
  d->is_cut_short = d->is_pruning = false;
}

void draft_begin(draft *d) {
  draft_clear(d);
  draft_write(d, "mazed-proof 1\n");
}

void draft_write(draft *d, const char *format, ...) {
  d->is_cut_short = d->is_cut_short || !budget_spend(d->budget, WORK_PER_WRITE) ||
                    !BUDGET_RESERVE(d->budget, d->text, d->capacity, d->size + LONGEST_WRITE);
  if (d->is_cut_short)
    return;
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(d->text + d->size, LONGEST_WRITE, format, arguments);
  va_end(arguments);
  assert(size >= 0 && size < LONGEST_WRITE);
  d->size += (size_t)size;
}

void draft_append(draft *d, const draft *other) {
  d->is_cut_short =
      d->is_cut_short || !BUDGET_RESERVE(d->budget, d->text, d->capacity, d->size + other->size);
  if (d->is_cut_short || other->size == 0)
    return;
  memcpy(d->text + d->size, other->text, other->size);
  d->size += other->size;
}

void draft_write_list(draft *d, char letter, const int32_t *numbers, size_t count) {
  for (size_t first = 0; first < count;) {
    size_t last = first;
    while (last + 1 < count && numbers[last + 1] == numbers[last] + 1)
      last++;
    if (last > first)
      draft_write(d, " %c%d-%d", letter, numbers[first], numbers[last]);
    else
      draft_write(d, " %c%d", letter, numbers[first]);
    first = last + 1;
  }
}

static size_t end_of_line(const draft *d, int32_t line) {
  const char *at = d->text;
  for (; line > 0; line--)
    at = (const char *)memchr(at, '\n', d->size - (size_t)(at - d->text)) + 1;
  return (size_t)(at - d->text);
}

bool draft_try(draft *d, uint64_t allowance) {
  if (d->is_cut_short)
    d->verdict = (checker_verdict){.outcome = CHECKER_TOO_LARGE};
  else
    d->verdict = check_within(d->grid, d->claim, d->text, d->size, allowance, d->budget);
  d->is_proof = d->verdict.outcome == CHECKER_VALID;
  if (d->is_proof)
    d->size = end_of_line(d, d->verdict.line);
  return d->is_proof;
}

bool draft_submit(draft *d) {
  d->is_refused = !draft_try(d, CHECKER_MOST_WORK) && d->verdict.outcome == CHECKER_FAULT;
  return d->is_proof;
}

void draft_trade(draft *a, draft *b) {
  draft first = *a;
  *a = *b;
  *b = first;
  b->budget = a->budget;
  a->budget = first.budget;
}
