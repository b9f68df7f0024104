/* Fuzzes the reader of multipart forms. The input's first line is the Content-Type, and the rest the body. */
#include "server/http/form.h"
#include "tests/fuzz/fuzz.h"

static bool is_within(span part, span whole) {
  return part.bytes >= whole.bytes && span_end(part) < span_end(whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  span rest = {(const char *)data, size};
  span content_type = span_take_line(&rest);
  char *body = rest.size ? malloc(rest.size) : NULL;
  if (body)
    memcpy(body, rest.bytes, rest.size);
  const span whole = {body, body ? rest.size : 0};

  api_parameter fields[FORM_MOST_FIELDS];
  form f = {.fields = fields};
  if (!form_read(&f, content_type, body, whole.size)) {
    REQUIRE(is_within(f.file, whole));
    REQUIRE(memcmp(f.file.bytes, rest.bytes + (f.file.bytes - body), f.file.size) == 0);
    for (size_t i = 0; i < f.field_count; i++)
      REQUIRE(is_within(span_of(fields[i].name), whole) && is_within(span_of(fields[i].value), whole));
  }
  free(body);
  return 0;
}
