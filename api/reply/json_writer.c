#include "api/reply/json_writer.h"

#include "api/json_plain.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1000, LONGEST_INTEGER = 20, LONGEST_ESCAPE = 6 };

void json_writer_free(json_writer *w) {
  account_refund(w->account, w->capacity);
  free(w->bytes);
  *w = (json_writer){.limit = w->limit, .account = w->account};
}

void json_writer_rewind(json_writer *w) {
  w->size = 0;
  w->state = JSON_WRITER_OK;
}

static bool grow(json_writer *w, size_t more) {
  if (more > (w->limit ? w->limit : PTRDIFF_MAX / 2) - w->size) {
    w->state = w->limit ? JSON_WRITER_PAST_LIMIT : JSON_WRITER_NO_MEMORY;
    return false;
  }
  size_t capacity = w->size + more + w->capacity / 2 + (w->capacity ? 0 : FIRST_CAPACITY);
  if (w->limit && capacity > w->limit)
    capacity = w->limit;
  if (account_charge(w->account, capacity - w->capacity)) {
    char *bytes = realloc(w->bytes, capacity);
    if (bytes) {
      w->bytes = bytes;
      w->capacity = capacity;
      return true;
    }
    account_refund(w->account, capacity - w->capacity);
  }
  w->state = JSON_WRITER_NO_MEMORY;
  return false;
}

/* Adds exactly `size` bytes, which is not 0, for the caller to fill; or gives NULL. */
static inline char *extend(json_writer *w, size_t size) {
  if (w->state != JSON_WRITER_OK || (size > w->capacity - w->size && !grow(w, size)))
    return NULL;
  w->size += size;
  return w->bytes + w->size - size;
}

/* The same for a key or value, after the comma that it may need. */
static inline char *extend_item(json_writer *w, size_t size) {
  char last = (char)(w->size ? w->bytes[w->size - 1] : '[');
  bool comma = last != '[' && last != '{' && last != ':' && last != ',' && last != '\n';
  char *out = extend(w, size + comma);
  if (out && comma)
    *out++ = ',';
  return out;
}

void json_raw(json_writer *w, const char *bytes, size_t size) {
  char *out = size ? extend(w, size) : NULL;
  if (out)
    memcpy(out, bytes, size);
}

void json_encoded(json_writer *w, span value) {
  char *out = extend_item(w, value.size);
  if (out)
    memcpy(out, value.bytes, value.size);
}

void json_open(json_writer *w, char bracket) {
  json_encoded(w, (span){&bracket, 1});
}

void json_close(json_writer *w, char bracket) {
  json_raw(w, &bracket, 1);
}

/* A quote, `text` as it is, and `size` bytes of `ending`. */
static inline void write_quoted(json_writer *w, span text, const char *ending, size_t size) {
  char *out = extend_item(w, 1 + text.size + size);
  if (!out)
    return;
  *out++ = '"';
  memcpy(out + text.size, ending, size);
  if (text.size)
    memcpy(out, text.bytes, text.size);
}

void json_key_span(json_writer *w, span key) {
  write_quoted(w, key, "\":", 2);
}

/* How many of the first bytes of `text` stand for themselves in a JSON string. */
static size_t plain_prefix(span text) {
  const char *at = text.bytes, *end = span_end(text);
  for (size_t size = 1; size; at += size) {
    at = json_skip_plain(at, end);
    size = at < end && *at & 0x80 ? utf8_character_size(at, (size_t)(end - at)) : 0;
  }
  return (size_t)(at - text.bytes);
}

/* Writes what stands for a byte that is not plain, and gives its size. */
static size_t escape(char *out, unsigned char c) {
  static const char short_forms[0x80] = {
      ['"'] = '"', ['\\'] = '\\', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
  out[0] = '\\';
  if (c < 0x80 && short_forms[c]) {
    out[1] = short_forms[c];
    return 2;
  }
  unsigned code = c < 0x80 ? c : 0xFFFD;
  out[1] = 'u';
  for (int digit = 0; digit < 4; digit++)
    out[5 - digit] = "0123456789abcdef"[code >> 4 * digit & 15];
  return LONGEST_ESCAPE;
}

void json_span(json_writer *w, span text) {
  if (!text.size || json_skip_plain(text.bytes, span_end(text)) == span_end(text)) {
    write_quoted(w, text, "\"", 1);
    return;
  }
  json_open(w, '"');
  while (text.size && w->state == JSON_WRITER_OK) {
    span plain = span_take(&text, plain_prefix(text));
    json_raw(w, plain.bytes, plain.size);
    char escaped[LONGEST_ESCAPE];
    if (text.size)
      json_raw(w, escaped, escape(escaped, (unsigned char)*span_take(&text, 1).bytes));
  }
  json_close(w, '"');
}

void json_string(json_writer *w, const char *text) {
  json_span(w, span_of(text));
}

/* Writes `value` so that it ends just before `end`, and gives its beginning. */
static inline char *digits_before(char *end, int64_t value) {
  uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  do
    *--end = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0)
    *--end = '-';
  return end;
}

void json_integer(json_writer *w, int64_t value) {
  char text[LONGEST_INTEGER], *end = text + sizeof text, *first = digits_before(end, value);
  json_encoded(w, (span){first, (size_t)(end - first)});
}

void json_pair(json_writer *w, int32_t first, int32_t second) {
  char text[2 * LONGEST_INTEGER], *end = text + sizeof text, *at = end;
  *--at = ']';
  at = digits_before(at, second);
  *--at = ',';
  at = digits_before(at, first);
  *--at = '[';
  json_encoded(w, (span){at, (size_t)(end - at)});
}

void json_rows(json_writer *w, const char *cells, int32_t rows, int32_t columns, const char *characters) {
  json_open(w, '[');
  for (int32_t row = 0; row < rows; row++) {
    char *out = extend_item(w, (size_t)columns + 2);
    if (!out)
      return;
    *out++ = '"';
    for (int32_t column = 0; column < columns; column++)
      *out++ = characters[(uint8_t)*cells++];
    *out = '"';
  }
  json_close(w, ']');
}

void json_boolean(json_writer *w, bool value) {
  json_encoded(w, span_of(value ? "true" : "false"));
}
