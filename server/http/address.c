#include "server/http/address.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_v6(const address *a) {
  return a->any.sa_family == AF_INET6;
}

const char *address_resolve(const char *host, uint16_t port, address *out) {
  char name[NI_MAXHOST], service[NI_MAXSERV];
  int length = (int)strnlen(host, sizeof name);
  int bracket = length > 2 && host[0] == '[' && host[length - 1] == ']';
  snprintf(name, sizeof name, "%.*s", length - 2 * bracket, host + bracket);
  snprintf(service, sizeof service, "%u", port);

  struct addrinfo *found;
  const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
  int error = getaddrinfo(name, service, &hints, &found);
  if (error)
    return gai_strerror(error);
  const struct addrinfo *chosen = found;
  for (const struct addrinfo *each = found->ai_next; each && chosen->ai_family != AF_INET;
       each = each->ai_next)
    if (each->ai_family == AF_INET)
      chosen = each;
  *out = (address){0};
  memcpy(out, chosen->ai_addr, chosen->ai_addrlen);
  freeaddrinfo(found);
  return NULL;
}

socklen_t address_size(const address *a) {
  return is_v6(a) ? sizeof a->v6 : sizeof a->v4;
}

bool address_is_loopback(const address *a) {
  if (is_v6(a))
    return IN6_IS_ADDR_LOOPBACK(&a->v6.sin6_addr);
  return ntohl(a->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

static bool is_wildcard(const address *a) {
  return is_v6(a) ? IN6_IS_ADDR_UNSPECIFIED(&a->v6.sin6_addr) : a->v4.sin_addr.s_addr == htonl(INADDR_ANY);
}

static void make_v4(address *a, in_addr_t host) {
  in_port_t port = is_v6(a) ? a->v6.sin6_port : a->v4.sin_port;
  *a = (address){.v4 = {.sin_family = AF_INET, .sin_port = port, .sin_addr = {host}}};
}

/* "::" takes IPv4 too, and many containers have no ::1. */
void address_replace_wildcard(address *a) {
  if (is_wildcard(a))
    make_v4(a, htonl(INADDR_LOOPBACK));
}

void address_write_host(const address *a, char text[ADDRESS_TEXT_SIZE]) {
  if (!is_v6(a))
    inet_ntop(AF_INET, &a->v4.sin_addr, text, ADDRESS_TEXT_SIZE);
  else if (IN6_IS_ADDR_V4MAPPED(&a->v6.sin6_addr))
    inet_ntop(AF_INET, &a->v6.sin6_addr.s6_addr32[3], text, ADDRESS_TEXT_SIZE);
  else
    inet_ntop(AF_INET6, &a->v6.sin6_addr, text, ADDRESS_TEXT_SIZE);
}

void address_write_url(const address *a, char url[ADDRESS_URL_SIZE]) {
  char host[ADDRESS_TEXT_SIZE];
  address_write_host(a, host);
  if (strchr(host, ':'))
    snprintf(url, ADDRESS_URL_SIZE, "http://[%s]:%u", host, ntohs(a->v6.sin6_port));
  else
    snprintf(url, ADDRESS_URL_SIZE, "http://%s:%u", host, ntohs(a->v4.sin_port));
}

int address_listen(address *a) {
  const int type = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
  int listener = socket(a->any.sa_family, type, 0);
  if (listener < 0 && errno == EAFNOSUPPORT && is_wildcard(a)) {
    make_v4(a, htonl(INADDR_ANY));
    listener = socket(AF_INET, type, 0);
  }
  if (listener < 0)
    return -1;
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  if (is_v6(a))
    setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
  socklen_t size = address_size(a);
  if (bind(listener, &a->any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, &a->any, &size) == 0)
    return listener;
  int error = errno;
  close(listener);
  errno = error;
  return -1;
}
