/* The named values of a request, from its JSON object and its query string, read as leniently as is safe. */
#ifndef API_REQUEST_FIELDS_H
#define API_REQUEST_FIELDS_H

#include "api/api.h"
#include "api/request/json_parse.h"

/* Set `name`, `in_query` and `misplaced`; the rest is filled in. */
typedef struct {
  const char *name;      /* in lower case */
  bool in_query;         /* it may be a query parameter, or a flag on the command line, too */
  bool inherited;        /* by a problem of a list, from its top level */
  const char *misplaced; /* for a name that is a likely mistake in this body: the sentences that say so */
  const cJSON *json;     /* its value in the body, which wins; NULL if absent or null */
  const char *query;     /* its value in the query ("" for a bare "?name"), or NULL */
  const span *file;      /* or its value as a file, or NULL */
} api_field;

/* Names match in any letter case. An unknown or repeated one is an error, but the known ones are still
 * filled in, so that the error can carry its `id`. */
bool api_match_members(const cJSON *object, api_field *fields, size_t count, api_error *error);
bool api_match_parameters(const api_request *request, api_field *fields, size_t count, api_error *error);

static inline bool api_given(const api_field *field) {
  return field->json || field->query || field->file;
}

/* Points `error`, which api_fail has filled, at `field`. Gives false. */
bool api_blame(api_error *error, const api_field *field);

/* "`name` must be <expected>, not <what it is>." Gives false. */
bool api_refuse_value(api_error *error, const api_field *field, const char *expected);

/* Each of these leaves `*value` as it was when the field is absent. */

/* 5, 5.0 and "5" are all 5. Bounds are inclusive, and within 2^53 either way. */
bool api_read_integer(const api_field *field, int64_t least, int64_t most, int64_t *value, api_error *error);

/* true, 1, "true" and a bare "?name" are all true. */
bool api_read_boolean(const api_field *field, bool *value, api_error *error);

/* The bytes last until the operation's `open` returns (see api_keep), and a NUL follows them. */
bool api_read_text(const api_field *field, span *value, api_error *error);

/* A kind's name, in any letter case. */
bool api_read_kind(const api_field *field, maze_kind *value, api_error *error);

/* The value if it is a string or a parameter; else `bytes` is NULL. */
span api_field_text(const api_field *field);

/* Whether a JSON value is a whole number within 2^53 either way, in any of the forms above. */
bool api_json_integer(const cJSON *json, int64_t *value);

#endif
