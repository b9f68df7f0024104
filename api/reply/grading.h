/* Writes the verdicts of a grade. */
#ifndef API_REPLY_GRADING_H
#define API_REPLY_GRADING_H

#include "api/operation.h"

/* An operation's `write`. */
bool grading_write(api_call *call, void *state);

#endif
