#include "api/reply/error.h"

#include <stdarg.h>
#include <stdio.h>

bool api_fail(api_error *error, int status, const char *code, const char *format, ...) {
  *error = (api_error){.status = status, .code = code, .cell_row = -1, .cell_column = -1, .earlier_row = -1};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->detail, sizeof error->detail, format, arguments);
  va_end(arguments);
  return false;
}

bool api_fail_memory(api_error *error) {
  return api_fail(
      error, API_UNAVAILABLE, "out-of-memory",
      "There is not enough free memory for this request. Try again shortly, or send less at once.");
}

bool api_fail_status(api_error *error, maze_status status) {
  if (status == MAZE_OUT_OF_MEMORY)
    return api_fail_memory(error);
  return api_fail(error, API_INTERNAL, "internal-error",
                  "The solver's result failed its own check, so no answer is given. This is a bug in mazed: "
                  "please report it with the request.");
}

bool api_fail_reply_size(api_error *error, size_t limit) {
  return api_fail(error, API_INVALID, "reply-too-large",
                  "The reply would pass the limit of %zu bytes. Ask for less at once, or for no witness.",
                  limit);
}

/* A step that does not fit leaves the pointer at the enclosing value, which is still true. */
bool api_error_in_field(api_error *error, const char *name) {
  if (error->status >= API_INTERNAL) /* no place in the request is at fault */
    return false;
  enum { LONGEST_STEP = 64 };
  char step[LONGEST_STEP + 2] = "/";
  size_t size = 1, inner = strlen(error->pointer);
  for (; *name && size < LONGEST_STEP; name++) {
    bool special = *name == '~' || *name == '/';
    if (special)
      step[size++] = '~';
    step[size++] = (char)(!special ? *name : *name == '~' ? '0' : '1');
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

/* With no `type`, RFC 9457 wants the title to be the status's own phrase. */
static const char *title_of(int status) {
  static const struct {
    int status;
    const char *title;
  } titles[] = {
      {400, "Bad Request"},
      {401, "Unauthorized"},
      {403, "Forbidden"},
      {404, "Not Found"},
      {405, "Method Not Allowed"},
      {408, "Request Timeout"},
      {413, "Content Too Large"},
      {415, "Unsupported Media Type"},
      {422, "Unprocessable Content"},
      {500, "Internal Server Error"},
      {501, "Not Implemented"},
      {503, "Service Unavailable"},
  };
  for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
    if (titles[i].status == status)
      return titles[i].title;
  return "Error";
}

void api_write_error(json_writer *w, const api_error *error) {
  json_put_string(w, "title", title_of(error->status));
  json_put_integer(w, "status", error->status);
  json_put_string(w, "code", error->code);
  json_put_string(w, "detail", error->detail);
  if (error->pointer[0])
    json_put_string(w, "pointer", error->pointer);
  if (error->parameter)
    json_put_string(w, "parameter", error->parameter);
  if (error->case_number)
    json_put_integer(w, "case", (int64_t)error->case_number);
  if (error->line)
    json_put_integer(w, "line", (int64_t)error->line);
  if (error->column)
    json_put_integer(w, "column", (int64_t)error->column);
  if (error->cell_row >= 0 && error->cell_column >= 0) {
    json_key(w, "cell");
    json_pair(w, error->cell_row, error->cell_column);
    json_key(w, "cells");
    json_open(w, '[');
    if (error->earlier_row >= 0)
      json_pair(w, error->earlier_row, error->earlier_column);
    json_pair(w, error->cell_row, error->cell_column);
    json_close(w, ']');
  }
  if (error->symbols.bytes) {
    json_key(w, "symbols");
    json_encoded(w, error->symbols);
    json_put_boolean(w, "values", error->values);
  }
  if (error->suggested.bytes) {
    json_key(w, "suggested");
    json_encoded(w, error->suggested);
  }
}

void api_put_error(json_writer *w, const api_error *error) {
  json_key(w, "error");
  json_open(w, '{');
  api_write_error(w, error);
  json_close(w, '}');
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
