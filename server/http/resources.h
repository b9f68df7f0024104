/* What GET gives: the probes, the service's state, and the files that are built into the program. */
#ifndef SERVER_HTTP_RESOURCES_H
#define SERVER_HTTP_RESOURCES_H

#include "server/http/state.h"

/* Fills in the reply, or the refusal. */
void resource_get(request *r);

#endif
