/* Reads a multipart form (RFC 7578) with one file. libmicrohttpd's reader takes only the way that browsers
 * write one. */
#ifndef SERVER_HTTP_FORM_H
#define SERVER_HTTP_FORM_H

#include "api/api.h"

enum { FORM_MOST_FIELDS = 64 };

typedef struct {
  span file;
  api_parameter *fields; /* the caller gives room for FORM_MOST_FIELDS */
  size_t field_count;
} form;

/* Gives NULL, or a sentence that says what is wrong. The results point into `body`, where each field's name
 * and value get a NUL after them. */
const char *form_read(form *f, span content_type, char *body, size_t size);

#endif
