#include "core/exact/builder/account.h"

#include "core/bits.h"

enum { LEAST_SHARE = 24 }; /* a way that gains nothing has one part in so many of the best one's work */

int account_next(const account *accounts, unsigned open) {
  int next = bits_lowest(open);
  for (unsigned rest = open; rest; rest &= rest - 1)
    if (accounts[bits_lowest(rest)].clock < accounts[next].clock)
      next = bits_lowest(rest);
  return next;
}

void account_book(account *accounts, int count, int index, int32_t gain, uint64_t work, uint64_t memory) {
  work++; /* so that no rate is undefined, and every clock moves */
  account *own = &accounts[index];
  double kept = (double)memory / (double)(memory + work), best_rate = 0;
  own->gain = own->gain * kept + gain;
  own->work = own->work * kept + (double)work;
  for (const account *other = accounts; other < accounts + count; other++)
    if (other->gain > best_rate * other->work)
      best_rate = other->gain / other->work;
  double share = best_rate > 0 ? own->gain / own->work / best_rate : 1;
  own->clock += (double)work / (1.0 / LEAST_SHARE + share * share);
}
