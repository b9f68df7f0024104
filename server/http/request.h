/* The library's callbacks, and what the service's loop does for the requests. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "server/http/state.h"

void on_connection(void *its_service, struct MHD_Connection *handle, void **context,
                   enum MHD_ConnectionNotificationCode event);
void *on_request_line(void *its_service, const char *target, struct MHD_Connection *handle);
enum MHD_Result on_request(void *its_service, struct MHD_Connection *handle, const char *path,
                           const char *method, const char *version, const char *data, size_t *size,
                           void **context);
void on_request_end(void *its_service, struct MHD_Connection *handle, void **context,
                    enum MHD_RequestTerminationCode how);

/* Gives the pool this turn's jobs, and takes back those that are done. */
void requests_exchange_jobs(service *s);

/* Acts on deadlines and hang-ups. */
void requests_sweep(service *s);

void requests_refuse_unfinished(service *s);

#endif
