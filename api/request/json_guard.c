#include "api/request/json_guard.h"

#include "api/json_plain.h"
#include "api/request/json_refusal.h"
#include "core/utf8.h"

#include <ctype.h>

/* Each check moves `at` past what it has seen, or leaves it at the fault and gives that in words. */
typedef struct {
  const char *at, *end;
  int depth, array_depth; /* the second is the depth within `array`, or 0 */
  const char *array;      /* one that may be the outline's, and is still open */
  size_t commas;          /* in it */
  json_outline *outline;
} guard;

static bool looks_at(const guard *g, const char *text) {
  return span_begins((span){g->at, (size_t)(g->end - g->at)}, text);
}

/* cJSON takes \uZZZZ for a NUL. */
static const char *check_escape(guard *g) {
  ptrdiff_t size = looks_at(g, "\\u") ? 6 : 2, good = 2;
  while (good < size && good < g->end - g->at && isxdigit((unsigned char)g->at[good]))
    good++;
  if (good < size || size > g->end - g->at || !g->at[1] || !strchr("\"\\/bfnrtu", g->at[1]))
    return "this is not an escape. Write \\\\ for a backslash, and four hex digits after \\u";
  g->outline->escaped_nul |= looks_at(g, "\\u0000");
  g->at += size;
  return NULL;
}

/* cJSON copies any bytes into a string. */
static const char *check_string(guard *g) {
  const char *fault = NULL;
  for (g->at++; !fault;) {
    const char *at = g->at = json_skip_plain(g->at, g->end);
    if (at < g->end && *at == '"') {
      g->at++;
      return NULL;
    }
    if (at == g->end)
      return "the text ends inside a string. Close it with a double quote";
    if (*at == '\n' || *at == '\r')
      return "a string runs past the end of its line. Close it, or write the line break as \\n";
    if ((unsigned char)*at < ' ')
      return "a string holds a control character. Remove it, or escape it as in \\t";
    if (*at == '\\') {
      fault = check_escape(g);
      continue;
    }
    size_t size = utf8_character_size(at, (size_t)(g->end - at));
    g->at += size;
    if (!size)
      return "these bytes are not UTF-8. Save the text as UTF-8";
  }
  return fault;
}

static bool is_in_number(char c) {
  return c == '+' || c == '-' || c == '.' || c == 'e' || c == 'E';
}

/* cJSON reads 010 as ten, though its author may have meant eight. */
static const char *check_number(guard *g) {
  const char *digit = g->at + (*g->at == '-');
  if (g->end - digit > 1 && digit[0] == '0' && is_ascii_digit(digit[1]))
    return "this is not a JSON number. Write it as in 5 or 0.5, with no zeros in front";
  while (g->at < g->end && (is_ascii_digit(*g->at) || is_in_number(*g->at)))
    g->at++;
  return NULL;
}

/* Between values, cJSON passes over control characters and a byte-order mark. */
static const char *check_word(guard *g) {
  size_t size = looks_at(g, "true") || looks_at(g, "null") ? 4 : looks_at(g, "false") ? 5 : 0;
  g->at += size;
  return size ? NULL : json_stray_cause((span){g->at, (size_t)(g->end - g->at)});
}

/* cJSON 1.7.15 reads past the end of a text that ends in a comma. */
static const char *check_comma(guard *g) {
  const char *next = json_skip_blanks(g->at + 1, g->end);
  if (next < g->end && (*next == ']' || *next == '}'))
    return "nothing follows this comma. Remove it";
  g->commas += g->depth == g->array_depth;
  g->at = next;
  return next < g->end ? NULL : json_ends_too_soon;
}

static const char *open_bracket(guard *g) {
  if (g->depth++ == JSON_MAX_DEPTH)
    return json_too_deep;
  if (*g->at == '[' && g->depth <= 2 && !g->array_depth) {
    g->array = g->at;
    g->array_depth = g->depth;
    g->commas = 0;
  }
  g->at++;
  return NULL;
}

static void close_array(guard *g) {
  span array = {g->array, (size_t)(g->at - g->array)};
  if (array.size > g->outline->array.size) {
    g->outline->array = array;
    g->outline->array_items = g->commas + (json_skip_blanks(g->array + 1, g->at) + 1 < g->at);
  }
  g->array_depth = 0;
}

/* cJSON stops after the first value, whatever follows. */
static const char *close_bracket(guard *g) {
  const char *bracket = g->at++;
  if (g->depth-- == g->array_depth && g->array)
    close_array(g);
  if (g->depth > 0)
    return NULL;
  g->outline->lines++;
  g->at = json_skip_blanks(g->at, g->end);
  size_t gap = (size_t)(g->at - bracket);
  bool next_line =
      *bracket == '}' && looks_at(g, "{") && (memchr(bracket, '\n', gap) || memchr(bracket, '\r', gap));
  return g->at == g->end || next_line ? NULL
                                      : "more text follows the JSON. Remove it, or send several problems to "
                                        "/v1/batch, in one array or a line each";
}

static const char *check_next(guard *g) {
  switch (*g->at) {
  case '"':
    return check_string(g);
  case ',':
    return check_comma(g);
  case '[':
  case '{':
    return open_bracket(g);
  case ']':
  case '}':
    return close_bracket(g);
  case ':':
    g->at++;
    return NULL;
  default:
    return *g->at == '-' || is_ascii_digit(*g->at) ? check_number(g) : check_word(g);
  }
}

bool json_guard(span text, size_t start, json_outline *outline, api_error *error) {
  *outline = (json_outline){0};
  guard g = {.at = text.bytes + start, .end = text.bytes + text.size, .outline = outline};
  for (; g.at < g.end; g.at = json_skip_blanks(g.at, g.end)) {
    const char *fault = check_next(&g);
    if (fault)
      return json_refuse(text, g.at, fault, error);
  }
  if (g.array_depth)
    close_array(&g);
  outline->unclosed = g.depth > 0;
  outline->lines += outline->unclosed;
  return true;
}
