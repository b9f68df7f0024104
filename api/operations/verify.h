#ifndef API_OPERATIONS_VERIFY_H
#define API_OPERATIONS_VERIFY_H

#include "api/api.h"

/* Of a verify that is not refused. It lasts as long as the call. */
const maze_verdict *api_verify_result(const api_call *call);

#endif
