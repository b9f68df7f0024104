/* Who may call: the bearer token, and the origins of pages. */
#ifndef SERVER_HTTP_ACCESS_H
#define SERVER_HTTP_ACCESS_H

#include "server/settings.h"

bool access_is_granted(const settings *s, const char *path, span authorization);

/* Whether a page from `origin` may post to a service that it knows as `host`. */
bool access_trusts_page(const settings *s, span origin, span host);

/* Whether --cors-origins names the origin, or has "*". */
bool access_lists_origin(const settings *s, span origin);

#endif
