/* Who may call: the bearer token, and the origins of CORS. */
#include "server/http/request.h"

#include <strings.h>

/* The time that this takes depends on the length of `given` alone. */
static bool is_the_token(const char token[MAX_TOKEN_LENGTH + 1], span given) {
  if (given.size > MAX_TOKEN_LENGTH)
    return false;
  volatile unsigned char difference = (unsigned char)token[given.size];
  for (size_t i = 0; i < given.size; i++)
    difference |= (unsigned char)((token[i] ^ given.bytes[i]) | !given.bytes[i]);
  return difference == 0;
}

/* By path and not by route, so that a new route under /v1/ cannot be left open. */
bool access_is_granted(const settings *s, const char *path, span authorization) {
  if (!*s->token || (strncmp(path, "/v1/", 4) != 0 && strcmp(path, "/metrics") != 0))
    return true;
  size_t at = strlen("bearer ");
  if (authorization.size < at || !span_is((span){authorization.bytes, at}, "bearer "))
    return false;
  while (at < authorization.size && authorization.bytes[at] == ' ')
    at++;
  return is_the_token(s->token, (span){authorization.bytes + at, authorization.size - at});
}

/* What to name in Access-Control-Allow-Origin, or NULL. */
const char *access_allowed_origin(const request *r) {
  const char *list = r->service->settings->cors_origins;
  const char *origin =
      list ? MHD_lookup_connection_value(r->connection->handle, MHD_HEADER_KIND, "Origin") : NULL;
  while (origin && *origin && *(list += strspn(list, ", "))) {
    size_t length = strcspn(list, ", ");
    if (*list == '*')
      return "*";
    if (length == strlen(origin) && strncasecmp(list, origin, length) == 0)
      return origin;
    list += length;
  }
  return NULL;
}
