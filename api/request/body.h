/* Tells JSON from text, and says what is likely wrong with a body that is neither. */
#ifndef API_REQUEST_BODY_H
#define API_REQUEST_BODY_H

#include "api/operation.h"
#include "core/text/decode.h"

/* Decodes the body and hands it to the operation's `open`. `*storage` is to be freed with the call. */
bool api_open_body(api_call *call, char **storage);

/* Sets the call's error for a status other than MAZE_OK from reading `text`. Gives false. */
bool api_fail_text(api_call *call, span text, maze_status status, const text_error *cause);

/* The same for a reading that ended for want of memory, or because the call was given up. */
bool api_fail_reading(api_call *call, maze_status status, api_error *error);

#endif
