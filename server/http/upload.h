/* Gathers a body, and makes a submission of it and the query. */
#ifndef SERVER_HTTP_UPLOAD_H
#define SERVER_HTTP_UPLOAD_H

#include "server/http/state.h"

void upload_add(request *r, const char *data, size_t size);

/* NULL leaves the request with a refusal. */
submission *upload_submit(request *r);

void upload_free(upload *u);

#endif
