/* The HTTP daemon. One thread, the caller's, does all the I/O: it drives libmicrohttpd, hands bodies to the
 * pool and sends what comes back. Nothing here needs a lock. */
#ifndef SERVER_HTTP_SERVICE_H
#define SERVER_HTTP_SERVICE_H

#include "server/settings.h"

typedef struct service service;

/* Takes over `listener`. NULL, with errno set, on failure. */
service *service_start(const settings *s, int listener);

/* Serves until a signal asks it to stop, and then until the accepted requests are answered. */
void service_run(service *s);

void service_free(service *s);

#endif
