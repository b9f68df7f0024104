/* The errors that the HTTP layer finds by itself. Their codes are stable, and label a metric. */
#ifndef SERVER_HTTP_REFUSALS_H
#define SERVER_HTTP_REFUSALS_H

#include "api/api.h"
#include "server/settings.h"

typedef enum {
  NOT_REFUSED,
  REFUSE_BAD_FRAMING,
  REFUSE_TWO_HOSTS,
  REFUSE_BAD_QUERY,
  REFUSE_UNAUTHORIZED,
  REFUSE_NOT_FOUND,
  REFUSE_METHOD,
  REFUSE_SLOW_CLIENT,
  REFUSE_BODY_TOO_LARGE,
  REFUSE_MEDIA_TYPE,
  REFUSE_NEVER_FITS,
  REFUSE_QUEUE_FULL,
  REFUSE_CONNECTION,
  REFUSE_OUT_OF_MEMORY,
  REFUSE_STOPPING,
  REFUSAL_COUNT,
} refusal;

const char *refusal_code(refusal why);

void refusal_reply(refusal why, const settings *s, api_reply *reply);

#endif
