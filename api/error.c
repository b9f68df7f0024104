#include "api/error.h"

#include <stdarg.h>
#include <stdio.h>

/* A text that cannot be decoded is as unreadable as broken JSON. The reader's other errors are in the maze.
 */
#define READ_ROW(name, code) [API_##name] = {code, API_##name == API_BAD_ENCODING ? 400 : 422},
#define API_ROW(name, code, status) [API_##name] = {code, status},

static const struct {
  const char *name;
  int status;
} codes[API_CODE_COUNT] = {READ_ERRORS(READ_ROW) API_ERRORS(API_ROW)};

const char *api_code_name(api_code code) {
  return codes[code].name;
}

int api_code_status(api_code code) {
  return codes[code].status;
}

bool api_fail(api_error *error, api_code code, const char *format, ...) {
  *error = (api_error){.code = code, API_NO_CELLS};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->detail, sizeof error->detail, format, arguments);
  va_end(arguments);
  return false;
}

const api_error *api_error_of_status(maze_status status) {
  static const api_error out_of_memory = {
      .code = API_OUT_OF_MEMORY,
      API_NO_CELLS,
      .detail = "There is not enough free memory for this request. Try again shortly, or send less at once."};
  static const api_error internal = {
      .code = API_INTERNAL_ERROR,
      API_NO_CELLS,
      .detail = "The solver's result failed its own check, so no answer is given. This is a bug in mazed: "
                "please report it with the request."};
  if (status == MAZE_OK)
    return NULL;
  return status == MAZE_OUT_OF_MEMORY ? &out_of_memory : &internal;
}

bool api_fail_with(api_error *error, const api_error *cause) {
  memcpy(error, cause, api_error_size(cause));
  return false;
}

bool api_fail_status(api_error *error, maze_status status) {
  return api_fail_with(error, api_error_of_status(status));
}

bool api_fail_memory(api_error *error) {
  return api_fail_status(error, MAZE_OUT_OF_MEMORY);
}

bool api_fail_reply_size(api_error *error, size_t limit) {
  return api_fail(error, API_REPLY_TOO_LARGE,
                  "The reply would pass the limit of %zu bytes. Ask for less at once, or for no witness.",
                  limit);
}

/* A step that does not fit leaves the pointer at the enclosing value, which is still true. */
bool api_error_in_field(api_error *error, const char *name) {
  if (!api_code_blames_request(error->code) || error->from_the_top)
    return false;
  enum { LONGEST_STEP = 64 };
  char step[LONGEST_STEP + 2] = "/";
  size_t size = 1, inner = strlen(error->pointer);
  for (; *name && size < LONGEST_STEP; name++) {
    if (*name == '~' || *name == '/') {
      step[size++] = '~';
      step[size++] = *name == '~' ? '0' : '1';
    } else {
      step[size++] = *name;
    }
  }
  if (*name || size + inner >= sizeof error->pointer) {
    error->pointer[0] = '\0';
    return false;
  }
  memmove(error->pointer + size, error->pointer, inner + 1);
  memcpy(error->pointer, step, size);
  return false;
}

bool api_error_in_element(api_error *error, size_t index) {
  char name[24];
  snprintf(name, sizeof name, "%zu", index);
  return api_error_in_field(error, name);
}

api_excerpt api_excerpt_of(span text) {
  api_excerpt excerpt = {""};
  size_t at = 0;
  while (at < text.size) {
    size_t size = utf8_character_size(text.bytes + at, text.size - at);
    if (at + (size ? size : 1) > sizeof excerpt.text - sizeof "...") {
      memcpy(excerpt.text + at, "...", sizeof "...");
      break;
    }
    if (size && (unsigned char)text.bytes[at] >= ' ' && text.bytes[at] != 0x7F) {
      memcpy(excerpt.text + at, text.bytes + at, size);
      at += size;
    } else {
      excerpt.text[at++] = '?';
    }
  }
  return excerpt;
}
