#ifndef API_OPERATIONS_SOLVE_H
#define API_OPERATIONS_SOLVE_H

#include "api/reply/results.h"

extern const api_operation api_solve;

/* For the command line, and for read: batch for a list of problems in JSON, else solve. */
extern const api_operation api_solve_or_batch;

/* Of a concluded solve or batch that is not refused. They last as long as the call. */
const api_results *api_solve_results(const api_call *call);

#endif
