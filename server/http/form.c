#include "server/http/form.h"

#include "server/http/header_value.h"

#include <stdio.h>

enum { LONGEST_BOUNDARY = 200 };

typedef struct {
  char *body;
  span rest;
  span delimiter;   /* a line feed, two dashes and the boundary */
  bool has_returns; /* its lines end in CRLF, as they should */
  bool is_closed;   /* the last delimiter has been read */
} form_reader;

/* Takes off the end of a delimiter's line. False if there is other text, so that the line is no delimiter. */
static bool end_delimiter(form_reader *r, span after) {
  r->is_closed = span_begins(after, "--");
  if (r->is_closed)
    return true;
  while (span_begins(after, " ") || span_begins(after, "\t"))
    span_take(&after, 1);
  if (!span_begins(after, "\n") && !span_begins(after, "\r\n"))
    return false;
  r->has_returns = *after.bytes == '\r';
  span_take_line(&after);
  r->rest = after;
  return true;
}

/* Takes off the next delimiter, and gives what came before it. No bytes if there is none. */
static span take_part(form_reader *r) {
  const span all = r->rest;
  bool has_returns = r->has_returns;
  for (span rest = all;;) {
    const char *found = memmem(rest.bytes, rest.size, r->delimiter.bytes, r->delimiter.size);
    if (!found)
      return (span){0};
    span_take(&rest, (size_t)(found - rest.bytes) + r->delimiter.size);
    if (!end_delimiter(r, rest))
      continue;
    span part = {all.bytes, (size_t)(found - all.bytes)};
    if (has_returns && part.size && span_last(part) == '\r')
      part.size--;
    return part;
  }
}

static bool skip_preamble(form_reader *r) {
  span first = r->delimiter, rest = r->rest;
  span_take(&first, 1);
  if (span_begins(rest, first.bytes)) {
    span_take(&rest, first.size);
    if (end_delimiter(r, rest))
      return true;
  }
  return take_part(r).bytes != NULL;
}

static const char *end_with_nul(const form_reader *r, span text) {
  r->body[span_end(text) - r->body] = '\0';
  return text.bytes;
}

static const char *read_part(form *f, const form_reader *r, span part) {
  span disposition = span_of("");
  for (span line; (line = span_take_line(&part)).size;) {
    span name = header_take(&line, ':'), value = header_trim(line);
    if (span_is(name, "content-disposition"))
      disposition = value;
    if (span_is(name, "content-transfer-encoding") && !span_is(value, "binary") && !span_is(value, "8bit") &&
        !span_is(value, "7bit"))
      return "A part of the form has a Content-Transfer-Encoding, which is not read.";
  }
  if (header_parameter(disposition, "filename").bytes || header_parameter(disposition, "filename*").bytes) {
    if (f->file.bytes)
      return "The form has more than one file.";
    f->file = part;
    return NULL;
  }
  span name = header_parameter(disposition, "name");
  if (!name.bytes)
    return "A part of the form has no name in its Content-Disposition.";
  if (memchr(name.bytes, '\0', name.size) || memchr(part.bytes, '\0', part.size))
    return "A field of the form holds a NUL byte. If it is a file, give it a filename.";
  if (f->field_count == FORM_MOST_FIELDS)
    return "The form has more than 64 fields.";
  f->fields[f->field_count++] = (api_parameter){end_with_nul(r, name), end_with_nul(r, part)};
  return NULL;
}

const char *form_read(form *f, span content_type, char *body, size_t size) {
  span boundary = header_parameter(content_type, "boundary");
  if (!boundary.size || boundary.size > LONGEST_BOUNDARY)
    return "The form's Content-Type names no usable boundary.";
  char delimiter[sizeof "\n--" + LONGEST_BOUNDARY];
  snprintf(delimiter, sizeof delimiter, "\n--%.*s", (int)boundary.size, boundary.bytes);
  form_reader r = {.rest = {body, size}, .delimiter = span_of(delimiter)};
  r.body = body;
  if (!size || !skip_preamble(&r))
    return "The form does not hold the boundary that its Content-Type names.";
  while (!r.is_closed) {
    span part = take_part(&r);
    const char *fault = part.bytes ? read_part(f, &r, part) : "The form ends before its last boundary.";
    if (fault)
      return fault;
  }
  return f->file.bytes ? NULL : "The form has no file: no part has a filename.";
}
