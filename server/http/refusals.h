/* The errors that the HTTP layer finds by itself, whatever the body says. */
#ifndef SERVER_HTTP_REFUSALS_H
#define SERVER_HTTP_REFUSALS_H

#include "server/settings.h"

bool refusal_exists(api_code code);

void refusal_reply(api_code code, const settings *s, api_reply *reply);

#endif
