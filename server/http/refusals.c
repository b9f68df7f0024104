#include "server/http/refusals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
  api_code code;
  const char *detail;
  const char *setting; /* whose value ends the sentence; or NULL */
} refusals[REFUSAL_COUNT] = {
    [REFUSE_BAD_FRAMING] = {API_BAD_FRAMING,
                            "The headers leave the body's length in doubt. Send one Content-Length, or "
                            "Transfer-Encoding: chunked, and not both.",
                            NULL},
    [REFUSE_TWO_HOSTS] = {API_BAD_HOST, "There are two Host headers. Send one.", NULL},
    [REFUSE_BAD_QUERY] = {API_BAD_QUERY, "The query holds a NUL byte (%00). Leave it out.", NULL},
    [REFUSE_UNAUTHORIZED] = {API_UNAUTHORIZED,
                             "This needs the service's token. Send it in the header Authorization: Bearer "
                             "TOKEN.",
                             NULL},
    [REFUSE_NOT_FOUND] = {API_NOT_FOUND,
                          "There is no such route. Mazes go to POST /v1/solve, and GET /openapi.json lists "
                          "the rest.",
                          NULL},
    [REFUSE_METHOD] = {API_METHOD_NOT_ALLOWED,
                       "This route does not take that method; the Allow header names those that it takes. To "
                       "send a maze, use POST, as curl --data-binary @FILE does. A plain curl -T sends PUT.",
                       NULL},
    [REFUSE_SLOW_CLIENT] = {API_REQUEST_TIMEOUT,
                            "The request came too slowly. Send it without pauses, at 64 KiB a second or more",
                            "idle-timeout-ms"},
    [REFUSE_BODY_TOO_LARGE] = {API_BODY_TOO_LARGE, "The body is too large. Split it into several requests",
                               "max-body-bytes"},
    [REFUSE_MEDIA_TYPE] =
        {API_UNSUPPORTED_MEDIA_TYPE,
         "A compressed body is not read, and a multipart one must be a form with exactly one file, as from "
         "curl -F file=@FILE. Or send the JSON or the text itself, as curl --data-binary @FILE does.",
         NULL},
    [REFUSE_NEVER_FITS] = {API_REQUEST_TOO_LARGE,
                           "The request needs more memory than the service has. Split it into several",
                           "max-request-memory-bytes"},
    [REFUSE_QUEUE_FULL] = {API_QUEUE_FULL, "Too many hard requests are in progress. Try again shortly",
                           "max-queue"},
    [REFUSE_CONNECTION] = {API_TOO_MANY_CONNECTIONS, "Too many connections are open. Try again shortly",
                           "max-connections"},
    [REFUSE_OUT_OF_MEMORY] = {API_OUT_OF_MEMORY, "The service is short of memory. Try again shortly.", NULL},
    [REFUSE_STOPPING] = {API_STOPPING, "The service is stopping. Try again, or try another replica.", NULL},
};

const char *refusal_code(refusal why) {
  return api_code_name(refusals[why].code);
}

void refusal_reply(refusal why, const settings *s, api_reply *reply) {
  const char *detail = refusals[why].detail;
  char sentence[256];
  for (const option *o = serve_syntax.options; refusals[why].setting && o->name; o++)
    if (strcmp(o->name, refusals[why].setting) == 0) {
      snprintf(sentence, sizeof sentence, "%s (%s is %" PRIu64 ").", refusals[why].detail, o->name,
               settings_number(s, o));
      detail = sentence;
    }
  api_error_reply(reply, refusals[why].code, detail);
}
