/* What became of a request, for the access log and the metrics. */
#ifndef SERVER_HTTP_RECORD_H
#define SERVER_HTTP_RECORD_H

#include "server/http/state.h"

void record_request(request *r, bool delivered);

#endif
