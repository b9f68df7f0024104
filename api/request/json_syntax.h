/* A strict check of a JSON text (RFC 8259), made before cJSON sees it. cJSON accepts much that is not JSON,
 * misreads some of it, and cannot say what is wrong with the rest. */
#ifndef API_REQUEST_JSON_SYNTAX_H
#define API_REQUEST_JSON_SYNTAX_H

#include "api/reply/error.h"

enum { JSON_MAX_DEPTH = 32 };

typedef struct {
  span text; /* brackets included */
  size_t items, values;
  size_t member; /* which of the top object's members it is, from 0 */
} json_array_summary;

typedef struct {
  size_t values;              /* of every type, at every depth */
  bool escaped_nul;           /* some string holds \u0000 */
  json_array_summary longest; /* of the arrays that are the top value or one of its members */
} json_summary;

/* Checks `text` from the byte `start` on. An error has the line and column. */
bool json_check_syntax(span text, size_t start, json_summary *summary, api_error *error);

#endif
