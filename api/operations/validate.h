#ifndef API_OPERATIONS_VALIDATE_H
#define API_OPERATIONS_VALIDATE_H

#include "api/api.h"
#include "core/judge/validate.h"

typedef struct {
  maze_kind kind;
  input_report report;
} api_validation;

/* Of a validate that is not refused. It lasts as long as the call. */
const api_validation *api_validate_result(const api_call *call);

#endif
