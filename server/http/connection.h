/* Connections: their number, their deadlines, and clients that hang up. */
#ifndef SERVER_HTTP_CONNECTION_H
#define SERVER_HTTP_CONNECTION_H

#include "server/http/state.h"

connection *connection_open(service *s, struct MHD_Connection *handle);
void connection_close(service *s, connection *c);
connection *connection_of(struct MHD_Connection *handle);
void connection_allow_time(connection *c);
void connection_note_upload(connection *c, uint64_t bytes);
nanoseconds connection_time_since_data(const connection *c);
bool connection_is_overdue(connection *c);
void connection_admit_if_room(connection *c);
connection *connection_in_the_way(service *s); /* the oldest surplus one, if the spares run short */
void connection_drop(connection *c);
void connections_note_hangups(service *s);

#endif
