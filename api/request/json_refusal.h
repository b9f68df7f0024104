/* What is said of JSON that cannot be read: the place, and a likely cause. */
#ifndef API_REQUEST_JSON_REFUSAL_H
#define API_REQUEST_JSON_REFUSAL_H

#include "api/error.h"

extern const char json_too_deep[], json_ends_too_soon[];

/* The cause, where `rest` begins with something that no JSON value does. */
const char *json_stray_cause(span rest);

/* The error for a fault at `at`, with its line and column. Gives false. */
bool json_refuse(span text, const char *at, const char *cause, api_error *error);

#endif
