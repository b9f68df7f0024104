/* A legend that might read a grid in another alphabet. It is only ever offered: nothing is read by it. */
#ifndef API_REQUEST_SUGGESTION_H
#define API_REQUEST_SUGGESTION_H

#include "core/text/symbol_counts.h"

enum { SUGGESTION_MOST_FIELDS = 6 };

typedef struct {
  size_t count;
  struct {
    const char *name;
    char value[MOST_COUNTED_SYMBOLS * sizeof(symbol)];
  } fields[SUGGESTION_MOST_FIELDS];
} suggestion;

/* Whether a small letter that is no cell seems to be a key: it has its capital, or stands once among other
 * keys. */
bool suggestion_sees_keys(symbol_counts *counts);

/* The fields to add to `given`. This uses up the counts. */
void suggest_legend(symbol_counts *counts, const maze_legend *given, suggestion *out);

#endif
