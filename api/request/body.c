#include "api/request/body.h"

#include "api/request/png.h"
#include "core/text/symbol.h"

/* "{", or "[" and then no letter, since "[Sample]" is a title. Beyond ASCII, all but white space is a letter.
 */
static bool begins_json(span text) {
  if (text.size == 0 || text.bytes[0] != '[')
    return text.size > 0 && text.bytes[0] == '{';
  if (text.size == 1 || text_leading_space(text.bytes + 1, text.size - 1) > 0)
    return true;
  return !(text.bytes[1] & 0x80) && !is_ascii_letter(text.bytes[1]);
}

/* Given a format, brackets or braces are a maze's walls where JSON would have a string or a list of values.
 */
static bool is_drawn_in_brackets(const api_request *request, span text) {
  bool has_format = false;
  for (size_t i = 0; i < request->parameter_count; i++)
    has_format |= span_is(span_of(request->parameters[i].name), "format");
  return has_format && !memchr(text.bytes, '"', text.size) &&
         (!memchr(text.bytes, ',', text.size) || text.bytes[1] == ',');
}

/* Asked only of a body that was refused. One stray control character is better named by its place. */
static bool is_text(span body) {
  enum { SAMPLE = 4096 };
  size_t controls = 0;
  for (size_t i = 0; i < body.size && i < SAMPLE; i++) {
    unsigned char c = (unsigned char)body.bytes[i];
    controls += c < '\t' || (c > '\r' && c < ' ' && c != '\033');
  }
  return controls < 2;
}

static bool refuse_binary(api_error *error) {
  return api_fail(error, API_BAD_ENCODING,
                  "The input is not text: send UTF-8, UTF-16 with a byte-order mark, or a PNG.");
}

/* One word that ends in an extension, such as "maze.txt" or "data/1.in". */
static bool is_file_name(span text) {
  span name = trim(span_take_line(&text));
  size_t letters = 0;
  while (letters < name.size && name.bytes[name.size - 1 - letters] >= 'a' &&
         name.bytes[name.size - 1 - letters] <= 'z')
    letters++;
  return text.size == 0 && letters >= 2 && letters + 1 < name.size &&
         name.bytes[name.size - 1 - letters] == '.' && !memchr(name.bytes, ' ', name.size);
}

/* A maze has no use for a brace before a name and a colon. */
static bool hides_json(span text) {
  const char *brace = memchr(text.bytes, '{', text.size);
  return brace && memchr(brace, ':', (size_t)(span_end(text) - brace));
}

/* What curl's -d may have done to a file, if that would explain the error. */
static const char *curl_advice(span text, const text_error *cause) {
  api_code code = api_code_of(cause->fault.code);
  if (code == API_BAD_ENCODING)
    return " curl -d @file cuts it short: use --data-binary @file.";
  if (cause->line > 1 || text.size == 0)
    return "";
  if (code == API_MISSING_ROWS) /* of lines that end in a bare CR, it sends only the first */
    return " If curl -d @file cut it short, use --data-binary @file.";
  bool one_line = !memchr(text.bytes, '\n', text.size - 1);
  bool joined = code == API_ONE_LINE_GRID || (one_line && code == API_NO_CASES);
  return joined ? " If curl -d @file joined its lines, use --data-binary @file." : "";
}

bool api_fail_reading(api_call *call, maze_status status, api_error *error) {
  if (api_is_wanted(call))
    return api_fail_status(error, status);
  *error = call->error;
  return false;
}

bool api_fail_text(api_call *call, span text, maze_status status, const text_error *cause) {
  api_error *error = &call->error;
  if (status != MAZE_BAD_INPUT)
    return api_fail_reading(call, status, error);
  api_code code = api_code_of(cause->fault.code);
  if (is_png(text))
    return api_fail(error, code, "%s%s", cause->detail,
                    code == API_BAD_ENCODING && call->request.spelling != API_FLAGS
                        ? " With curl, send it by --data-binary, and not by -d."
                        : "");
  if (!is_text(text))
    return refuse_binary(error);
  if (code != API_ONE_LINE_GRID && is_file_name(text))
    api_fail(error, API_NO_CASES, "The input is only the name of a file. %s",
             call->request.spelling == API_FLAGS ? "Give that as an argument."
                                                 : "With curl, put @ before it: --data-binary @file.");
  else if (!cause->case_number && hides_json(text))
    api_fail(
        error, API_NO_CASES,
        "The text seems to hold JSON, but does not begin with it. Remove the quotes, comment or Markdown "
        "fence around it. If a shell such as Windows' cmd added quotes, send the JSON from a file.");
  else
    api_fail(error, code, "%s%s", cause->detail,
             call->request.spelling == API_FLAGS ? "" : curl_advice(text, cause));
  error->case_number = cause->case_number;
  error->line = cause->line;
  error->column = cause->column;
  return false;
}

bool api_body_is_grid(const api_call *call) {
  if (!cJSON_IsArray(call->json) || call->document->outline.lines > 1)
    return false;
  span array = call->document->outline.array;
  char first = *json_skip_blanks(array.bytes + 1, span_end(array));
  return first == '"' || first == '[';
}

static bool open_json(api_call *call, span text, size_t start) {
  json_document document;
  bool opened =
      json_parse(&document, text, start, call->request.limits->max_parse_bytes, &call->account, &call->error);
  if (opened) {
    call->document = &document;
    call->json = document.root;
    opened = call->operation->open(call, call->state);
    call->document = NULL;
    call->json = NULL;
  } else if (!is_text(text)) {
    refuse_binary(&call->error);
  }
  json_document_close(&document);
  return opened;
}

bool api_open_body(api_call *call, char **storage) {
  span body = {call->request.body ? call->request.body : "", call->request.body_size};
  if (!call->operation->raw_body) {
    if (!account_charge(&call->account, text_decode_memory(body.bytes, body.size)))
      return api_fail_memory(&call->error);
    decoded_text decoded;
    text_error error;
    maze_status status = text_decode(body.bytes, body.size, &decoded, &error);
    if (status != MAZE_OK)
      return api_fail_text(call, span_of(""), status, &error);
    *storage = decoded.storage;
    body = (span){decoded.bytes, decoded.size};
    size_t start = text_leading_space(body.bytes, body.size);
    span first = {body.bytes + start, body.size - start};
    call->result.from_json = begins_json(first) && !is_drawn_in_brackets(&call->request, first);
    if (call->result.from_json)
      return open_json(call, body, start);
  }
  call->text = body;
  return call->operation->open(call, call->state);
}
