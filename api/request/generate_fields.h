/* Reads what test data is asked for. */
#ifndef API_REQUEST_GENERATE_FIELDS_H
#define API_REQUEST_GENERATE_FIELDS_H

#include "api/operation.h"

bool api_read_generate_fields(api_call *call, generate_options *options, bool *as_problems);

#endif
