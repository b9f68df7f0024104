#include "server/http/refusals.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
  int status;
  const char *code, *detail;
  const char *setting; /* whose value ends the sentence; or NULL */
} refusals[REFUSAL_COUNT] = {
    [REFUSE_BAD_FRAMING] = {400, "bad-framing",
                            "The headers leave the body's length in doubt. Send one Content-Length, or "
                            "Transfer-Encoding: chunked, and not both.",
                            NULL},
    [REFUSE_TWO_HOSTS] = {400, "bad-host", "There are two Host headers. Send one.", NULL},
    [REFUSE_BAD_QUERY] = {400, "bad-query", "The query holds a NUL byte (%00). Leave it out.", NULL},
    [REFUSE_UNAUTHORIZED] = {401, "unauthorized",
                             "This needs the service's token. Send it in the header Authorization: Bearer "
                             "TOKEN.",
                             NULL},
    [REFUSE_NOT_FOUND] = {404, "not-found",
                          "There is no such route. Mazes go to POST /v1/solve, and GET /openapi.json lists "
                          "the rest.",
                          NULL},
    [REFUSE_METHOD] = {405, "method-not-allowed",
                       "This route does not take that method; the Allow header names those that it takes. To "
                       "send a maze, use POST, as curl --data-binary @FILE does. A plain curl -T sends PUT.",
                       NULL},
    [REFUSE_SLOW_CLIENT] = {408, "request-timeout",
                            "The request came too slowly. Send it without pauses, at 64 KiB a second or more",
                            "idle-timeout-ms"},
    [REFUSE_BODY_TOO_LARGE] = {413, "body-too-large", "The body is too large. Split it into several requests",
                               "max-body-bytes"},
    [REFUSE_MEDIA_TYPE] =
        {415, "unsupported-media-type",
         "A compressed body is not read, and a multipart one must be a form with exactly one file, as from "
         "curl -F file=@FILE. Or send the JSON or the text itself, as curl --data-binary @FILE does.",
         NULL},
    [REFUSE_NEVER_FITS] = {422, "request-too-large",
                           "The request needs more memory than the service has. Split it into several",
                           "max-request-memory-bytes"},
    [REFUSE_QUEUE_FULL] = {503, "queue-full", "Too many hard requests are in progress. Try again shortly",
                           "max-queue"},
    [REFUSE_CONNECTION] = {503, "too-many-connections", "Too many connections are open. Try again shortly",
                           "max-connections"},
    [REFUSE_OUT_OF_MEMORY] = {503, "out-of-memory", "The service is short of memory. Try again shortly.",
                              NULL},
    [REFUSE_STOPPING] = {503, "stopping", "The service is stopping. Try again, or try another replica.",
                         NULL},
};

const char *refusal_code(refusal why) {
  return refusals[why].code;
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
  api_error_reply(reply, refusals[why].status, refusals[why].code, detail);
}
