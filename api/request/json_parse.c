#include "api/request/json_parse.h"

#include "api/request/json_syntax.h"

#include <limits.h>
#include <stdlib.h>

enum { SHORTEST_UNREAD_ARRAY = 1024 };

/* cJSON's hooks take no context. */
static _Thread_local arena *current_arena;

static void *allocate(size_t size) {
  return current_arena ? arena_alloc(current_arena, size) : malloc(size);
}

static void release(void *block) {
  if (!current_arena)
    free(block);
}

void json_install_hooks(void) {
  cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

/* cJSON keeps no length, so it would cut a string at \u0000. Each one goes through it disguised as this
 * byte, which no checked text holds, and the string's length is then kept in its unused `valueint`. */
#define DISGUISED_NUL '\xFF'

static span disguise_nuls(span text, arena *storage) {
  char *copy = arena_alloc(storage, text.size);
  size_t size = 0;
  for (size_t i = 0; copy && i < text.size; i++) {
    if (text.size - i >= 6 && memcmp(text.bytes + i, "\\u0000", 6) == 0) {
      copy[size++] = DISGUISED_NUL;
      i += 5;
      continue;
    }
    if (text.bytes[i] == '\\')
      copy[size++] = text.bytes[i++];
    copy[size++] = text.bytes[i];
  }
  return (span){copy, size};
}

/* Field names stay disguised: such a name matches no field, and is refused. */
static void restore_nuls(cJSON *value) {
  if (cJSON_IsString(value)) {
    value->valueint = (int)strlen(value->valuestring);
    for (int i = 0; i < value->valueint; i++)
      if (value->valuestring[i] == DISGUISED_NUL)
        value->valuestring[i] = '\0';
  }
  for (cJSON *child = value->child; child; child = child->next)
    restore_nuls(child);
}

/* Parses the value that begins `text`, and takes it off. */
static cJSON *take_value(span *text, arena *storage) {
  const char *end = NULL;
  /* cJSON also notes its errors in a global, which threads write at once; nothing here ever reads it. */
  current_arena = storage;
  cJSON *tree = cJSON_ParseWithLengthOpts(text->bytes, text->size, &end, false);
  current_arena = NULL;
  if (tree)
    *text = (span){end, text->size - (size_t)(end - text->bytes)};
  return tree;
}

/* The text has been checked, so only memory can be at fault. */
static bool refuse_for_memory(bool past_limit, size_t limit, api_error *error) {
  if (!past_limit)
    return api_fail_memory(error);
  return api_fail(error, API_INVALID, "json-too-large",
                  "Reading this JSON would take more than the limit of %zu bytes of memory. Send grids as "
                  "rows of text and walks as moves, or split the request.",
                  limit);
}

static cJSON *parse_whole(span text, bool escaped_nul, arena *storage) {
  if (escaped_nul)
    text = disguise_nuls(text, storage);
  cJSON *tree = text.bytes ? take_value(&text, storage) : NULL;
  if (tree && escaped_nul)
    restore_nuls(tree);
  return tree;
}

static cJSON *parse_around(json_document *document, span text, const json_array_summary *array) {
  span inside = {array->text.bytes + 1, array->text.size - 2};
  size_t before = (size_t)(inside.bytes - text.bytes), size = text.size - inside.size;
  char *rest = arena_alloc(&document->storage, size);
  if (!rest)
    return NULL;
  memcpy(rest, text.bytes, before);
  memcpy(rest + before, inside.bytes + inside.size, size - before);
  cJSON *tree = take_value(&(span){rest, size}, &document->storage);
  document->unread = cJSON_IsArray(tree) ? tree : cJSON_GetArrayItem(tree, (int)array->member);
  document->unread_text = array->text;
  document->unread_count = array->items;
  return tree;
}

bool json_parse(json_document *document, span text, size_t start, size_t limit, memory_account *account,
                api_error *error) {
  document->root = document->unread = NULL;
  document->storage =
      (arena){.account = account, .limit = limit, .next = document->first_room, .room = JSON_FIRST_ROOM};
  json_summary summary;
  if (!json_check_syntax(text, start, &summary, error))
    return false;
  bool by_items = summary.longest.text.size >= SHORTEST_UNREAD_ARRAY && !summary.escaped_nul;
  size_t values = summary.values - (by_items ? summary.longest.values : 0);
  if (text.size > INT_MAX || (limit && values > (limit + JSON_FIRST_ROOM) / sizeof(cJSON)))
    return refuse_for_memory(true, limit, error);
  text = (span){text.bytes + start, text.size - start};
  document->root = by_items ? parse_around(document, text, &summary.longest)
                            : parse_whole(text, summary.escaped_nul, &document->storage);
  return document->root || refuse_for_memory(document->storage.past_limit, limit, error);
}

void json_document_close(json_document *document) {
  arena_free(&document->storage);
}

void json_items_open(json_items *items, const json_document *document, const cJSON *array) {
  bool unread = array == document->unread;
  const arena *shared = &document->storage;
  items->count = items->left = unread ? document->unread_count : (size_t)cJSON_GetArraySize(array);
  items->next = array->child;
  items->text = unread ? document->unread_text : (span){NULL, 0};
  items->failed = false;
  items->limit = shared->limit;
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
  for (char passed = ' '; passed != '[' && passed != ','; items->text.size--)
    passed = *items->text.bytes++;
  item = take_value(&items->text, &items->storage);
  items->failed = !item;
  return item;
}

bool json_items_close(json_items *items, api_error *error) {
  bool past_limit = items->storage.past_limit;
  arena_free(&items->storage);
  return !items->failed || refuse_for_memory(past_limit, items->limit, error);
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
