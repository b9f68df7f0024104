#ifndef API_OPERATIONS_GENERATE_H
#define API_OPERATIONS_GENERATE_H

#include "core/judge/generate.h"

typedef struct {
  generate_options options;
  char *input, *output;
} api_test_data;

#endif
