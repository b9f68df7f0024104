#include "api/request/json_refusal.h"

#include "core/text/decode.h"

const char json_too_deep[] = "arrays and objects are nested too deep. No request needs more than five levels";
const char json_ends_too_soon[] = "the text ends too soon. Close every string, array and object";

const char *json_stray_cause(span rest) {
  if (span_begins(rest, "'") || span_begins(rest, "\u201C") || span_begins(rest, "\u201D"))
    return "this is the wrong kind of quote. Use straight double quotes";
  if (span_begins(rest, "//") || span_begins(rest, "/*"))
    return "JSON has no comments. Remove it";
  if (span_begins(rest, "\u00A0") || span_begins(rest, "\u3000"))
    return "this is a no-break or ideographic space. Use a plain one";
  return "this is not a value. Put names and strings in double quotes, and write true, false and null "
         "in lower case. If a shell removed the quotes, send the body from a file";
}

/* Brackets with no field in them are most likely a grid as Python, NumPy, R or C write one. */
static bool seems_a_printed_grid(span text) {
  return !memchr(text.bytes, '{', text.size) ||
         (!memchr(text.bytes, ':', text.size) && memchr(text.bytes, ',', text.size));
}

bool json_refuse(span text, const char *at, const char *cause, api_error *error) {
  text_place place = text_place_of(text.bytes, at);
  api_fail(error, cause == json_too_deep ? API_TOO_DEEP : API_INVALID_JSON,
           "The JSON cannot be read at line %zu, column %zu: %s.%s", place.line, place.column, cause,
           seems_a_printed_grid(text)
               ? " If a program printed this grid, have it use json.dumps, or write a row a line "
                 "with no brackets, as numpy.savetxt does."
               : "");
  error->line = place.line;
  error->column = place.column;
  return false;
}
