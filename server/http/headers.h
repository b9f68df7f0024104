/* Reads a request's target and headers, and decides from them whether it is refused, so that no refused body
 * is ever kept. */
#ifndef SERVER_HTTP_HEADERS_H
#define SERVER_HTTP_HEADERS_H

#include "server/http/state.h"

void headers_read_target(request *r, const char *target);

/* True if the refusal is to be sent without reading the body. */
bool headers_check(request *r, const char *version);

#endif
