#ifndef API_OPERATIONS_GENERATE_H
#define API_OPERATIONS_GENERATE_H

#include "api/api.h"
#include "core/judge/generate.h"

typedef struct {
  generate_options options;
  char *input, *output;
} api_test_data;

/* Of a generate that is not refused. It lasts as long as the call. */
const api_test_data *api_generate_result(const api_call *call);

#endif
