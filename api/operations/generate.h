#ifndef API_OPERATIONS_GENERATE_H
#define API_OPERATIONS_GENERATE_H

#include "core/judge/generate.h"
#include "core/span.h"

typedef struct {
  generate_options options;
  generated_case *cases;
  span input, output; /* judge text, or with "as" JSON Lines */
} api_test_data;

/* Reads generate's fields into the result's options, and makes nothing. It has no reply. */
extern const struct api_operation api_generate_options;

#endif
