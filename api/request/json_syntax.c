#include "api/request/json_syntax.h"

/* cJSON reads no more than 63 characters of a number. */
enum { LONGEST_NUMBER = 60 };

typedef struct {
  const char *at, *end;
  json_summary summary;
  size_t member;            /* of the top value, from 0 */
  const char *fault, *code; /* of the first error, which is where `at` stopped */
} scanner;

static bool refuse(scanner *s, const char *fault) {
  s->fault = fault;
  return false;
}

static inline char peek(const scanner *s) {
  return (char)(s->at < s->end ? *s->at : '\0');
}

static inline bool take(scanner *s, char c) {
  if (peek(s) != c)
    return false;
  s->at++;
  return true;
}

static inline void skip_blanks(scanner *s) {
  for (char c = peek(s); c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t'); c = peek(s))
    s->at++;
}

static bool looks_at(const scanner *s, const char *text) {
  size_t size = strlen(text);
  return (size_t)(s->end - s->at) >= size && memcmp(s->at, text, size) == 0;
}

static bool take_word(scanner *s, const char *word) {
  if (!looks_at(s, word))
    return false;
  s->at += strlen(word);
  return true;
}

/* Names the usual slips of JSON typed by hand, and falls back on what was expected. */
static bool refuse_unexpected(scanner *s, const char *expected) {
  if (s->at == s->end)
    return refuse(s, "the text ends too soon. Close every string, array and object");
  if (peek(s) == '\'' || looks_at(s, "\u201C") || looks_at(s, "\u201D"))
    return refuse(s, "this is the wrong kind of quote. Use straight double quotes");
  if (looks_at(s, "//") || looks_at(s, "/*"))
    return refuse(s, "JSON has no comments. Remove it");
  if (looks_at(s, "\u00A0") || looks_at(s, "\u3000"))
    return refuse(s, "this is a no-break or ideographic space. Use a plain one");
  return refuse(s, expected);
}

/* The value of the \uXXXX at `at`, or -1. */
static int32_t unicode_escape(const char *at, const char *end) {
  if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
    return -1;
  int32_t code = 0;
  for (int i = 2; i < 6; i++) {
    char c = ascii_lower(at[i]);
    if (!is_ascii_digit(c) && (c < 'a' || c > 'f'))
      return -1;
    code = code * 16 + (is_ascii_digit(c) ? c - '0' : c - 'a' + 10);
  }
  return code;
}

static bool scan_escape(scanner *s) {
  if (s->end - s->at >= 2 && s->at[1] && strchr("\"\\/bfnrt", s->at[1])) {
    s->at += 2;
    return true;
  }
  int32_t code = unicode_escape(s->at, s->end);
  if (code < 0)
    return refuse(s, "this is not an escape. Write \\\\ for a backslash, and four hex digits after \\u");
  if (code >= 0xD800 && code <= 0xDFFF) {
    int32_t second = unicode_escape(s->at + 6, s->end);
    if (code >= 0xDC00 || second < 0xDC00 || second > 0xDFFF)
      return refuse(s, "this is half of a surrogate pair. Give both halves, or the character itself");
    s->at += 6;
  }
  s->summary.escaped_nul |= code == 0;
  s->at += 6;
  return true;
}

static bool scan_string(scanner *s) {
  for (s->at++;;) {
    const char *at = s->at;
    while (at < s->end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
      at++;
    s->at = at;
    if (at == s->end)
      return refuse(s, "the text ends inside a string. Close it with a double quote");
    if (take(s, '"'))
      return true;
    if (*at == '\\') {
      if (!scan_escape(s))
        return false;
      continue;
    }
    if (*at == '\n' || *at == '\r')
      return refuse(s, "a string runs past the end of its line. Close it, or write the line break as \\n");
    if ((unsigned char)*at < ' ')
      return refuse(s, "a string holds a control character. Remove it, or escape it as in \\t");
    size_t size = utf8_character_size(at, (size_t)(s->end - at));
    if (!size)
      return refuse(s, "these bytes are not UTF-8. Save the text as UTF-8");
    s->at += size;
  }
}

static bool take_digits(scanner *s) {
  const char *first = s->at;
  while (is_ascii_digit(peek(s)))
    s->at++;
  return s->at > first;
}

static bool scan_number(scanner *s) {
  const char *first = s->at;
  take(s, '-');
  bool good = take(s, '0') ? !is_ascii_digit(peek(s)) : take_digits(s);
  if (good && take(s, '.'))
    good = take_digits(s);
  if (good && (take(s, 'e') || take(s, 'E'))) {
    if (!take(s, '+'))
      take(s, '-');
    good = take_digits(s);
  }
  if (good && s->at - first <= LONGEST_NUMBER)
    return true;
  s->at = first;
  return refuse(s, good ? "this number has too many digits. Shorten it"
                        : "this is not a JSON number. Write it as in 5 or 0.5, with no zeros in front");
}

static bool scan_name(scanner *s) {
  if (peek(s) != '"')
    return refuse_unexpected(s, "a field's name should be here. Put it in double quotes, and if a shell "
                                "removed them, send the body from a file");
  if (!scan_string(s))
    return false;
  skip_blanks(s);
  if (!take(s, ':'))
    return refuse_unexpected(s, "a field's name has no colon after it. Add one");
  skip_blanks(s);
  return true;
}

static bool scan_value(scanner *s, int depth);

static bool scan_container(scanner *s, char closer, int depth, size_t *items) {
  if (depth == JSON_MAX_DEPTH) {
    s->code = "too-deep";
    return refuse(s, "arrays and objects are nested too deep. No request needs more than five levels");
  }
  s->at++;
  skip_blanks(s);
  if (take(s, closer))
    return true;
  for (;;) {
    if ((closer == '}' && !scan_name(s)) || !scan_value(s, depth + 1))
      return false;
    ++*items;
    s->member += depth == 0;
    skip_blanks(s);
    if (take(s, closer))
      return true;
    const char *comma = s->at;
    if (!take(s, ','))
      return refuse_unexpected(s, closer == '}' ? "a comma or } should be here. Add the one that is missing"
                                                : "a comma or ] should be here. Add the one that is missing");
    skip_blanks(s);
    if (peek(s) == closer) {
      s->at = comma;
      return refuse(s, "nothing follows this comma. Remove it");
    }
  }
}

static bool scan_array(scanner *s, int depth) {
  const char *first = s->at;
  size_t items = 0, values_before = s->summary.values;
  if (!scan_container(s, ']', depth, &items))
    return false;
  span text = {first, (size_t)(s->at - first)};
  if (depth <= 1 && text.size > s->summary.longest.text.size)
    s->summary.longest = (json_array_summary){text, items, s->summary.values - values_before, s->member};
  return true;
}

static bool scan_value(scanner *s, int depth) {
  s->summary.values++;
  char c = peek(s);
  if (c == '"')
    return scan_string(s);
  if (c == '[')
    return scan_array(s, depth);
  if (c == '{')
    return scan_container(s, '}', depth, &(size_t){0});
  if (c == '-' || is_ascii_digit(c))
    return scan_number(s);
  return take_word(s, "true") || take_word(s, "false") || take_word(s, "null") ||
         refuse_unexpected(s, "a value should be here. Give a string in double quotes, a number, an array, "
                              "an object, true, false or null");
}

static bool scan_document(scanner *s) {
  skip_blanks(s);
  if (!scan_value(s, 0))
    return false;
  skip_blanks(s);
  return s->at == s->end || refuse_unexpected(s, "more text follows the JSON. Remove it, or send several "
                                                 "problems to /v1/batch as one array");
}

/* Lines end in LF, CRLF or CR, and columns count characters. */
static void locate(span before, size_t *line, size_t *column) {
  *line = *column = 1;
  for (size_t i = 0; i < before.size; i++) {
    char c = before.bytes[i];
    if (c == '\n' || c == '\r') {
      *line += !(c == '\n' && i > 0 && before.bytes[i - 1] == '\r');
      *column = 1;
    } else {
      *column += (c & 0xC0) != 0x80;
    }
  }
}

bool json_check_syntax(span text, size_t start, json_summary *summary, api_error *error) {
  scanner s = {.at = text.bytes + start, .end = text.bytes + text.size, .code = "invalid-json"};
  if (scan_document(&s)) {
    *summary = s.summary;
    return true;
  }
  size_t line, column;
  locate((span){text.bytes, (size_t)(s.at - text.bytes)}, &line, &column);
  api_fail(error, API_UNREADABLE, s.code, "The JSON cannot be read at line %zu, column %zu: %s.", line,
           column, s.fault);
  error->line = line;
  error->column = column;
  return false;
}
