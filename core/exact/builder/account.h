/* Shares out work among ways to gain, each by the square of its recent gain for a step. */
#ifndef CORE_EXACT_BUILDER_ACCOUNT_H
#define CORE_EXACT_BUILDER_ACCOUNT_H

#include <stdint.h>

typedef struct {
  double gain, work; /* lately */
  double clock;      /* the account whose clock is furthest behind goes next */
} account;

/* `open` has a bit for each account that may go next. */
int account_next(const account *accounts, unsigned open);

/* Books a spell of work to one of the accounts. What lies more than about `memory` steps back is forgotten.
 */
void account_book(account *accounts, int count, int index, int32_t gain, uint64_t work, uint64_t memory);

#endif
