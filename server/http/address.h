/* Socket addresses, in IPv4 or IPv6. */
#ifndef SERVER_HTTP_ADDRESS_H
#define SERVER_HTTP_ADDRESS_H

#include <netdb.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <stdint.h>

typedef union {
  struct sockaddr any;
  struct sockaddr_in v4;
  struct sockaddr_in6 v6;
} address;

enum {
  ADDRESS_TEXT_SIZE = INET6_ADDRSTRLEN,
  ADDRESS_URL_SIZE = ADDRESS_TEXT_SIZE + sizeof "http://[]:65535"
};

/* Of a name's several addresses it takes an IPv4 one, so that the service and `mazed health` agree.
 * Gives NULL, or what went wrong. */
const char *address_resolve(const char *host, uint16_t port, address *out);

socklen_t address_size(const address *a);
bool address_is_loopback(const address *a);

/* Turns "all addresses" into one that can be connected to. */
void address_replace_wildcard(address *a);

void address_write_host(const address *a, char text[ADDRESS_TEXT_SIZE]);
void address_write_url(const address *a, char url[ADDRESS_URL_SIZE]);

/* A non-blocking listening socket, or -1 with errno set. A port of 0 in `a` becomes the one taken, and
 * "::" becomes "0.0.0.0" on a system without IPv6. */
int address_listen(address *a);

#endif
