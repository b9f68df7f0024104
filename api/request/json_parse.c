#include "api/request/json_parse.h"

#include "api/request/json_refusal.h"

#include <limits.h>
#include <stdlib.h>

enum { SHORTEST_UNREAD_ARRAY = 1024 };

/* cJSON's hooks take no context, and it does not say whether memory or the text made it fail. */
static _Thread_local arena *current_arena;
static _Thread_local bool memory_ran_out;

static void *allocate(size_t size) {
  void *block = current_arena ? arena_alloc(current_arena, size) : malloc(size);
  memory_ran_out |= !block;
  return block;
}

static void release(void *block) {
  if (!current_arena)
    free(block);
}

void json_install_hooks(void) {
  cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

/* cJSON keeps no length, so it would cut a string at \u0000. Each one goes through it disguised as six of
 * this byte, which no guarded text holds, and the string's length is then kept in its unused `valueint`. */
#define DISGUISE '\xFF'
enum { ESCAPE_SIZE = 6 };

static bool disguise_nuls(json_document *document) {
  span text = document->text;
  char *copy = allocate(text.size);
  if (!copy)
    return false;
  memcpy(copy, text.bytes, text.size);
  for (size_t i = 0; i + ESCAPE_SIZE <= text.size; i += text.bytes[i] == '\\' ? 2 : 1)
    if (memcmp(text.bytes + i, "\\u0000", ESCAPE_SIZE) == 0)
      memset(copy + i, DISGUISE, ESCAPE_SIZE);
  if (document->outline.array.bytes)
    document->outline.array.bytes = copy + (document->outline.array.bytes - text.bytes);
  document->text.bytes = copy;
  return true;
}

/* Field names stay disguised: such a name matches no field, and is refused. */
static void restore_nuls(cJSON *value) {
  if (cJSON_IsString(value))
    for (const char *at = value->valuestring; *at;) {
      bool is_nul = *at == DISGUISE;
      value->valuestring[value->valueint++] = (char)(is_nul ? '\0' : *at);
      at += is_nul ? ESCAPE_SIZE : 1;
      if (!*at)
        value->valuestring[value->valueint] = '\0';
    }
  for (cJSON *child = value->child; child; child = child->next)
    restore_nuls(child);
}

/* Moves past the value at `*at`, or to the fault in it. */
static cJSON *take_value(const json_document *document, const char **at) {
  /* cJSON also notes its errors in a global, which threads write at once; nothing here ever reads it. */
  cJSON *tree = cJSON_ParseWithLengthOpts(*at, (size_t)(span_end(document->text) - *at), at, false);
  if (tree && document->outline.escaped_nul)
    restore_nuls(tree);
  return tree;
}

/* Moves to what comes next, and past it if it is `mark`. */
static bool take_mark(const json_document *document, const char **at, char mark) {
  const char *end = span_end(document->text);
  *at = json_skip_blanks(*at, end);
  if (*at == end || **at != mark)
    return false;
  *at = json_skip_blanks(*at + 1, end);
  return true;
}

/* Why cJSON, or take_mark, stopped at `at`. */
static bool refuse(const json_document *document, const char *at, const arena *storage, api_error *error) {
  if (memory_ran_out && storage->past_limit)
    return api_fail(error, API_JSON_TOO_LARGE,
                    "Reading this JSON would take more than the limit of %zu bytes of memory. Send grids as "
                    "rows of text and walks as moves, or split the request.",
                    document->storage.limit);
  if (memory_ran_out)
    return api_fail_memory(error);
  const char *end = span_end(document->text);
  if (at == end || (document->outline.unclosed && json_skip_blanks(at + 1, end) == end))
    return json_refuse(document->text, end, json_ends_too_soon, error);
  return json_refuse(document->text, at,
                     *at == '\\'
                         ? "this is half of a surrogate pair. Give both halves, or the character itself"
                         : "a comma, colon, bracket or value is missing here, or is one too many",
                     error);
}

/* As take_value, but leaves the outline's array empty. */
static cJSON *take_around_array(json_document *document, const char **at) {
  if (*at == document->outline.array.bytes) {
    cJSON *array = cJSON_CreateArray();
    document->unread = array;
    *at = span_end(document->outline.array);
    return array;
  }
  cJSON *object = take_mark(document, at, '{') ? cJSON_CreateObject() : NULL;
  do {
    const cJSON *name =
        object && *at < span_end(document->text) && **at == '"' ? take_value(document, at) : NULL;
    if (!name || !take_mark(document, at, ':'))
      return NULL;
    cJSON *value =
        *at == document->outline.array.bytes ? take_around_array(document, at) : take_value(document, at);
    if (!cJSON_AddItemToObject(object, name->valuestring, value))
      return NULL;
  } while (take_mark(document, at, ','));
  return take_mark(document, at, '}') ? object : NULL;
}

/* A bracket that is missing within the unread array shows only after it, so the fault is looked for there. */
static bool check_unread(const json_document *document, api_error *error) {
  json_items items;
  json_items_open(&items, document, document->unread);
  while (json_next(&items))
    continue;
  return json_items_close(&items, error);
}

bool json_parse(json_document *document, span text, size_t start, size_t limit, memory_account *account,
                api_error *error) {
  json_outline *outline = &document->outline;
  document->root = document->unread = NULL;
  document->text = text;
  document->storage =
      (arena){.account = account, .limit = limit, .next = document->first_room, .room = JSON_FIRST_ROOM};
  if (!json_guard(text, start, outline, error))
    return false;
  if (outline->lines > 1) {
    outline->array = (span){text.bytes + start, text.size - start};
    outline->array_items = outline->lines;
  }
  current_arena = &document->storage;
  memory_ran_out = document->storage.past_limit = text.size > INT_MAX;
  const char *at = NULL;
  if (!memory_ran_out && (!outline->escaped_nul || disguise_nuls(document))) {
    at = document->text.bytes + start;
    bool by_items =
        outline->lines > 1 || (outline->array.size >= SHORTEST_UNREAD_ARRAY && outline->array_items);
    document->root = by_items ? take_around_array(document, &at) : take_value(document, &at);
  }
  current_arena = NULL;
  if (!document->root)
    refuse(document, at, &document->storage, error);
  if (document->unread && (!document->root || outline->unclosed) && !check_unread(document, error))
    return false;
  return document->root;
}

void json_document_close(json_document *document) {
  arena_free(&document->storage);
}

void json_items_open(json_items *items, const json_document *document, const cJSON *array) {
  const json_outline *outline = &document->outline;
  const arena *shared = &document->storage;
  bool unread = array == document->unread;
  items->document = document;
  items->count = items->left = unread ? outline->array_items : (size_t)cJSON_GetArraySize(array);
  items->next = array->child;
  items->at = unread ? outline->array.bytes + (outline->lines == 1) : NULL;
  items->failed = false;
  /* What the document has left of the limit; 0 would mean that there is none. */
  items->storage =
      (arena){.account = shared->account, .limit = shared->limit ? shared->limit - shared->size + 1 : 0};
}

const cJSON *json_next(json_items *items) {
  if (!items->left || items->failed)
    return NULL;
  items->left--;
  const cJSON *item = items->next;
  if (item) {
    items->next = item->next;
    return item;
  }
  arena_free(&items->storage);
  items->storage.next = items->first_room;
  items->storage.room = JSON_FIRST_ROOM;
  current_arena = &items->storage;
  memory_ran_out = false;
  const json_document *document = items->document;
  item = take_value(document, &items->at);
  current_arena = NULL;
  items->failed =
      !item || (document->outline.lines == 1 && !take_mark(document, &items->at, items->left ? ',' : ']'));
  return items->failed ? NULL : item;
}

bool json_items_close(json_items *items, api_error *error) {
  if (items->failed)
    refuse(items->document, items->at, &items->storage, error);
  arena_free(&items->storage);
  return !items->failed;
}

const char *json_type_name(const cJSON *value) {
  if (cJSON_IsString(value))
    return "a string";
  if (cJSON_IsNumber(value))
    return "a number";
  if (cJSON_IsArray(value))
    return "an array";
  if (cJSON_IsObject(value))
    return "an object";
  return cJSON_IsTrue(value) ? "true" : cJSON_IsFalse(value) ? "false" : "null";
}
