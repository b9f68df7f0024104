/* A legend that might read a grid in another alphabet. It is only ever offered: nothing is read by it. */
#ifndef API_REQUEST_SUGGESTION_H
#define API_REQUEST_SUGGESTION_H

#include "core/text/census.h"

enum { SUGGESTION_MOST_FIELDS = 6 };

typedef struct {
  size_t count;
  struct {
    const char *name;
    char value[CENSUS_MOST_SYMBOLS * sizeof(symbol)];
  } fields[SUGGESTION_MOST_FIELDS];
} suggestion;

/* The fields to add to `given`. This uses up the census. */
void suggest_legend(sheet_census *census, const maze_legend *given, suggestion *out);

#endif
