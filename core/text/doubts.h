/* What the rules make of a sheet may not be what its author meant. A doubt changes nothing: it is a warning.
 */
#ifndef CORE_TEXT_DOUBTS_H
#define CORE_TEXT_DOUBTS_H

#include "core/text/meaning.h"

/* A static sentence, or NULL. `grid` has the sheet's cells. */
const char *doubts_find(const sheet_meaning *m, const maze *grid);

#endif
