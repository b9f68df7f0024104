/* Adds to the error for a grid what a caller needs to mend it: its cells, its symbols, and fields to try. */
#ifndef API_REQUEST_GRID_ERROR_H
#define API_REQUEST_GRID_ERROR_H

#include "api/operation.h"
#include "core/text/text.h"

/* `error` has its code and sentence already. */
void api_explain_grid(api_call *call, const text_error *cause, api_error *error);

/* Only the cells. */
void api_place_fault(const text_error *cause, api_error *error);

#endif
