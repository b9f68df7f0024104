/* What helps a caller to write the legend of a sheet that is refused. */
#ifndef CORE_TEXT_SUGGESTION_H
#define CORE_TEXT_SUGGESTION_H

#include "core/text/alphabet.h"

/* Fills in the symbols of the reader's error, and the fields that are sure. */
void describe_sheet(reader *r, const sheet *s, const alphabet *a);

#endif
