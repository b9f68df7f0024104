#include "server/http/refusals.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
  const char *detail;
  const char *setting; /* whose value ends the sentence; or NULL */
} refusals[API_CODE_COUNT] = {
    [API_BAD_FRAMING] = {.detail =
                             "The headers leave the body's length in doubt. Send one Content-Length, or "
                             "Transfer-Encoding: chunked, and not both."},
    [API_BAD_HOST] = {.detail = "The Host header is missing, repeated or not a host. Send exactly one."},
    [API_BAD_QUERY] = {.detail = "The query holds a NUL byte (%00). Leave it out."},
    [API_UNAUTHORIZED] =
        {.detail = "This needs the service's token. Send it in the header Authorization: Bearer TOKEN."},
    [API_FOREIGN_ORIGIN] =
        {.detail = "A page of this origin may not use the service. Open the service's own page at "
                   "localhost or an IP address, list the origin in --cors-origins, or set a token."},
    [API_NOT_FOUND] =
        {.detail =
             "There is no such route. Mazes go to POST /v1/solve, and GET /openapi.json lists the rest."},
    [API_METHOD_NOT_ALLOWED] =
        {.detail = "This route does not take that method; the Allow header names those that it takes. To "
                   "send a maze, use POST, as curl --data-binary @FILE does. A plain curl -T sends PUT."},
    [API_REQUEST_TIMEOUT] =
        {"The request came too slowly. Send it without pauses, at 64 KiB a second or more",
         "idle-timeout-ms"},
    [API_BODY_TOO_LARGE] = {"The body is too large. Split it into several requests", "max-body-bytes"},
    [API_UNSUPPORTED_MEDIA_TYPE] =
        {.detail = "A compressed body is not read, and a multipart one must be a form, as from curl -F "
                   "file=@FILE. Or "
                   "send the JSON or the text itself, as curl --data-binary @FILE does."},
    [API_REQUEST_TOO_LARGE] = {"The request needs more memory than the service has. Split it into several",
                               "max-request-memory-bytes"},
    [API_QUEUE_FULL] = {"Too many hard requests are in progress. Try again shortly", "max-queue"},
    [API_TOO_MANY_CONNECTIONS] = {"Too many connections are open. Try again shortly", "max-connections"},
    [API_OUT_OF_MEMORY] = {.detail = "The service is short of memory. Try again shortly."},
    [API_STOPPING] = {.detail = "The service is stopping. Try again, or try another replica."},
};

bool refusal_exists(api_code code) {
  return refusals[code].detail != NULL;
}

void refusal_reply(api_code code, const settings *s, api_reply *reply) {
  const char *detail = refusals[code].detail;
  char sentence[256];
  for (const option *o = serve_syntax.options; refusals[code].setting && o->name; o++)
    if (strcmp(o->name, refusals[code].setting) == 0) {
      snprintf(sentence, sizeof sentence, "%s (%s is %" PRIu64 ").", refusals[code].detail, o->name,
               settings_number(s, o));
      detail = sentence;
    }
  api_error_reply(reply, code, detail);
}
