/* The parts that the JSON replies of all operations share. */
#ifndef API_REPLY_REPLY_H
#define API_REPLY_REPLY_H

#include "api/operation.h"

/* For when there is no memory to write an error in. */
#define API_OUT_OF_MEMORY_JSON                                                    \
  "{\"title\":\"Service Unavailable\",\"status\":503,\"code\":\"out-of-memory\"," \
  "\"detail\":\"There is not enough free memory for this request. Try again shortly.\"}"

/* Opens the reply's object, with the request's `id` in it. Close it with json_close; the last line break is
 * added for you. */
json_writer *api_begin_reply(api_call *call);

/* The members "id", "warnings" and "error". The first two are left out when there is nothing to say. */
void api_put_id(json_writer *w, api_id id);
void api_put_warnings(json_writer *w, const char *const *sentences, size_t count);
void api_put_error(json_writer *w, const api_error *error);

#endif
