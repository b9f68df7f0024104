/* The text of a proof while it is being written. The checker decides whether it is one. */
#ifndef CORE_PROOF_DRAFT_H
#define CORE_PROOF_DRAFT_H

#include "core/proof/check.h"
#include "core/sentence.h"

typedef struct {
  const maze *grid;
  maze_claim claim;
  budget *budget;
  char *text; /* with no NUL */
  size_t size, capacity;
  bool is_cut_short;       /* the budget ran out while it was being written */
  checker_verdict verdict; /* of the last try */
  bool is_pruning;         /* it is no whole text, but a part for a sweep */
  bool is_proof;
  bool is_refused; /* it was submitted, and has a fault */
} draft;

/* These start again: with nothing, and with the first line of a proof. */
void draft_clear(draft *d);
void draft_begin(draft *d);

/* Adds a few words. */
void draft_write(draft *d, const char *format, ...) SENTENCE_FORMAT(2);

/* Adds the text of another. */
void draft_append(draft *d, const draft *other);

/* Adds " c3 c7-9" for the letter 'c' and the numbers 3, 7, 8 and 9. */
void draft_write_list(draft *d, char letter, const int32_t *numbers, size_t count);

/* Checks the text in at most `allowance` steps. From a proof it drops the last lines, if they were not
 * needed. */
bool draft_try(draft *d, uint64_t allowance);

/* The same for a text that should be a proof, so that a fault in it is one of the library's. */
bool draft_submit(draft *d);

/* Swaps all but the budgets of two drafts. */
void draft_trade(draft *a, draft *b);

#endif
