/* Adds to the error for a grid what a caller needs to mend it: its cells, its symbols, and a legend to try.
 */
#ifndef API_REQUEST_GRID_ERROR_H
#define API_REQUEST_GRID_ERROR_H

#include "api/operation.h"
#include "core/text/sheet_reader.h"

/* `error` has its code and sentence already. */
void api_explain_grid(api_call *call, const grid_error *fault, const sheet *written,
                      const text_options *options, api_error *error);

#endif
