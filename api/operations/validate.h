#ifndef API_OPERATIONS_VALIDATE_H
#define API_OPERATIONS_VALIDATE_H

#include "core/judge/validate.h"

typedef struct {
  maze_kind kind;
  input_report report;
} api_validation;

#endif
