/* Reads JSON into cJSON trees that live in arenas, so that their size has a bound and freeing them is free.
 *
 * A tree is up to 40 times the size of its text, and a large request is nearly all one array: its problems,
 * its rows or its path. So that array is left empty in the tree, and json_next hands cJSON an item at a time.
 * JSON Lines are read as such an array. */
#ifndef API_REQUEST_JSON_PARSE_H
#define API_REQUEST_JSON_PARSE_H

#include "api/memory.h"
#include "api/request/json_guard.h"

#include <cJSON.h>

/* Call once, before any thread starts. Outside these functions, cJSON goes on using malloc. */
void json_install_hooks(void);

/* Enough for the tree of a judge-size problem, which then needs no allocation. */
enum { JSON_FIRST_ROOM = 4096 };

typedef struct {
  const cJSON *root;
  const cJSON *unread; /* the array that was left empty, or NULL */
  span text;
  json_outline outline;
  arena storage;
  _Alignas(8) char first_room[JSON_FIRST_ROOM];
} json_document;

/* Reads `text` from its first bracket, at `start`, in at most `limit` bytes (0 for no limit). `text` must
 * outlive the document, which must be closed even after an error. Never cJSON_Delete its trees. */
bool json_parse(json_document *document, span text, size_t start, size_t limit, memory_account *account,
                api_error *error);
void json_document_close(json_document *document);

/* The way through an array that is the top value or one of its members; any other array may use it too. */
typedef struct {
  const json_document *document;
  size_t count, left;
  const cJSON *next; /* in the tree */
  const char *at;    /* or still to be parsed; after a failure, where that was */
  bool failed;
  arena storage;
  _Alignas(8) char first_room[JSON_FIRST_ROOM];
} json_items;

void json_items_open(json_items *items, const json_document *document, const cJSON *array);

/* The item lasts until the next call. NULL at the end, or after a failure. */
const cJSON *json_next(json_items *items);

/* False, with `error` set, if an item was not JSON or memory ran out. */
bool json_items_close(json_items *items, api_error *error);

/* The whole of a string value. `valuestring` alone would stop at a \u0000. */
static inline span json_text(const cJSON *string) {
  return (span){string->valuestring,
                string->valueint ? (size_t)string->valueint : strlen(string->valuestring)};
}

/* "a string", "an array" and so on, for messages. */
const char *json_type_name(const cJSON *value);

#endif
