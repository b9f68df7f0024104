#include "server/http/access.h"

#include <arpa/inet.h>
#include <stdio.h>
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

static bool are_alike(span one, span other) {
  return one.size == other.size && strncasecmp(one.bytes, other.bytes, one.size) == 0;
}

bool access_lists_origin(const settings *s, span origin) {
  for (const char *list = s->cors_origins; list && origin.size && *(list += strspn(list, ", "));) {
    span listed = {list, strcspn(list, ", ")};
    if (*list == '*' || are_alike(listed, origin))
      return true;
    list += listed.size;
  }
  return false;
}

/* Any other name could be a stranger's, whose DNS now leads here. */
static bool is_localhost_or_address(span host) {
  char name[INET6_ADDRSTRLEN + sizeof "[]:65535"];
  if (snprintf(name, sizeof name, "%.*s", (int)host.size, host.bytes) >= (int)sizeof name)
    return false;
  struct in6_addr address;
  if (*name == '[') {
    name[strcspn(name, "]")] = '\0';
    return inet_pton(AF_INET6, name + 1, &address) == 1;
  }
  name[strcspn(name, ":")] = '\0';
  return strcasecmp(name, "localhost") == 0 || inet_pton(AF_INET, name, &address) == 1;
}

static span without_port(span host, const char *port) {
  size_t length = strlen(port);
  if (host.size > length && memcmp(span_end(host) - length, port, length) == 0)
    host.size -= length;
  return host;
}

static bool is_own_origin(span origin, span host) {
  static const struct {
    const char *scheme, *default_port;
  } schemes[] = {{"http://", ":80"}, {"https://", ":443"}};
  for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++) {
    span rest = origin;
    size_t length = strlen(schemes[i].scheme);
    if (rest.size > length && span_is(span_take(&rest, length), schemes[i].scheme))
      return are_alike(without_port(rest, schemes[i].default_port),
                       without_port(host, schemes[i].default_port));
  }
  return false;
}

/* A browser posts for any page without asking first, but sends no token that the page does not know. */
bool access_trusts_page(const settings *s, span origin, span host) {
  return *s->token || access_lists_origin(s, origin) ||
         (is_own_origin(origin, host) && is_localhost_or_address(host));
}
