/* Sends a request's reply, with the headers that go with it. */
#ifndef SERVER_HTTP_REPLY_H
#define SERVER_HTTP_REPLY_H

#include "server/http/state.h"

enum MHD_Result reply_send(request *r);
enum MHD_Result reply_send_stream(request *r, MHD_ContentReaderCallback read);

/* The library takes no reply in the middle of a request, so this writes the refusal straight to the socket,
 * which the caller then shuts. */
void reply_send_raw(request *r);

#endif
