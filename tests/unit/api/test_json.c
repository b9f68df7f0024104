#include "api/reply/json_writer.h"
#include "api/request/json_parse.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

#define SPAN(literal) \
  { literal, sizeof(literal) - 1 }

static void assert_written(json_writer *w, const char *expected) {
  assert_int_equal(w->state, JSON_WRITER_OK);
  assert_int_equal(w->size, strlen(expected));
  assert_memory_equal(w->bytes, expected, w->size);
  json_writer_free(w);
}

TEST(the_writer_places_commas) {
  json_writer w = {0};
  json_open(&w, '{');
  json_put_integer(&w, "least", INT64_MIN);
  json_key(&w, "list");
  json_open(&w, '[');
  json_pair(&w, 0, INT32_MIN);
  json_string(&w, "ends in [");
  json_open(&w, '{');
  json_close(&w, '}');
  json_boolean(&w, false);
  json_close(&w, ']');
  json_put_string(&w, "empty", "");
  json_close(&w, '}');
  assert_written(&w, "{\"least\":-9223372036854775808,\"list\":[[0,-2147483648],\"ends in [\",{},false],"
                     "\"empty\":\"\"}");
}

TEST(any_bytes_make_a_valid_string) {
  static const struct {
    span text;
    const char *json;
  } cases[] = {
      {SPAN("a\"b\\c"), "\"a\\\"b\\\\c\""},
      {SPAN("\n\r\t\0\x1F"), "\"\\n\\r\\t\\u0000\\u001f\""},
      {SPAN("é€😀"), "\"é€😀\""},
      {SPAN("\xC0\x80"), "\"\\ufffd\\ufffd\""},
      {SPAN("\xED\xA0\x80"), "\"\\ufffd\\ufffd\\ufffd\""},
      {SPAN("cut \xE2\x82"), "\"cut \\ufffd\\ufffd\""},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    json_writer w = {0};
    json_span(&w, cases[i].text);
    assert_written(&w, cases[i].json);
  }
}

TEST(a_byte_is_escaped_alike_wherever_it_stands) {
  for (int byte = 0; byte < 256; byte++) {
    json_writer alone = {0};
    json_span(&alone, (span){&(char){(char)byte}, 1});
    for (int at = 0; at < 17; at++) {
      char text[] = "aaaaaaaaaaaaaaaaa", expected[32];
      snprintf(expected, sizeof expected, "\"%.*s%.*s%s\"", at, text, (int)alone.size - 2, alone.bytes + 1,
               text + at + 1);
      text[at] = (char)byte;
      json_writer w = {0};
      json_span(&w, (span){text, sizeof text - 1});
      assert_written(&w, expected);
    }
    json_writer_free(&alone);
  }
}

TEST(the_writer_stops_exactly_at_its_limit) {
  json_writer w = {.limit = 5};
  json_string(&w, "four");
  assert_int_equal(w.state, JSON_WRITER_PAST_LIMIT);
  json_writer_rewind(&w);
  json_string(&w, "two");
  assert_written(&w, "\"two\"");
}

static bool read_all(span text, api_error *error) {
  json_document document;
  bool good = json_parse(&document, text, 0, 0, NULL, error);
  if (good && document.unread) {
    json_items items;
    json_items_open(&items, &document, document.unread);
    while (json_next(&items))
      continue;
    good = json_items_close(&items, error);
  }
  json_document_close(&document);
  return good;
}

TEST(what_is_not_json_is_refused_with_its_place) {
  static const struct {
    span text;
    size_t line, column;
    const char *hint;
  } cases[] = {
      {SPAN("{"), 1, 2, "ends too soon"},
      {SPAN("[\"a"), 1, 4, "inside a string"},
      {SPAN("[\"a\\"), 1, 4, "not an escape"},
      {SPAN("{} x"), 1, 4, "more text"},
      {SPAN("{}\0"), 1, 3, "more text"},
      {SPAN("[1,]"), 1, 3, "nothing follows"},
      {SPAN("[1 2]"), 1, 4, "comma"},
      {SPAN("{\"a\" 1}"), 1, 6, "colon"},
      {SPAN("{a:1}"), 1, 2, "double quotes"},
      {SPAN("{'a':1}"), 1, 2, "kind of quote"},
      {SPAN("{“a”:1}"), 1, 2, "kind of quote"},
      {SPAN("[1 // one\n]"), 1, 4, "comments"},
      {SPAN("[ True]"), 1, 3, "a value"},
      {SPAN("[ NaN]"), 1, 3, "a value"},
      {SPAN("[01]"), 1, 2, "number"},
      {SPAN("[-]"), 1, 2, "value"},
      {SPAN("[1e]"), 1, 3, "comma"},
      {SPAN("{\"a\":1,"), 1, 8, "ends too soon"},
      {SPAN("{} {}"), 1, 4, "more text"},
      {SPAN("{\"a\":1\n{\"a\":2}\n"), 2, 1, "bracket"},
      {SPAN("{}\n{\"a\" 2}\n{}"), 2, 6, "colon"},
      {SPAN("[+1]"), 1, 2, "a value"},
      {SPAN("[\"a\0b\"]"), 1, 4, "control"},
      {SPAN("[\"a\nb\"]"), 1, 4, "\\n"},
      {SPAN("[\"\\uZZZZ\"]"), 1, 3, "not an escape"},
      {SPAN("[\"\\ud83d\"]"), 1, 3, "surrogate"},
      {SPAN("[\"\\ude00\\ud83d\"]"), 1, 3, "surrogate"},
      {SPAN("[\"é\xFF\"]"), 1, 4, "UTF-8"},
      {SPAN("[\x01"
            "1]"),
       1, 2, "a value"},
      {SPAN("[\r\n1,\r2,\n  ?]"), 4, 3, "a value"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    api_error error;
    if (read_all(cases[i].text, &error))
      fail_msg("accepted %s", cases[i].text.bytes);
    if (error.line != cases[i].line || error.column != cases[i].column ||
        !strstr(error.detail, cases[i].hint))
      fail_msg("%s gave: %s", cases[i].text.bytes, error.detail);
    assert_int_equal(api_code_status(error.code), 400);
  }
}

TEST(nesting_has_a_limit) {
  char text[2 * (JSON_MAX_DEPTH + 1)];
  memset(text, '[', JSON_MAX_DEPTH + 1);
  memset(text + JSON_MAX_DEPTH + 1, ']', JSON_MAX_DEPTH + 1);
  api_error error;
  assert_true(read_all((span){text + 1, sizeof text - 2}, &error));
  assert_false(read_all((span){text, sizeof text}, &error));
  assert_int_equal(error.code, API_TOO_DEEP);
}

TEST(strings_keep_their_nuls) {
  json_document document;
  api_error error;
  const char *text = "[\"a\\u0000b\\u0000\", \"\\\\u0000\", \"\\ud83d\\ude00\", \"\"]";
  const span expected[] = {SPAN("a\0b\0"), SPAN("\\u0000"), SPAN("😀"), SPAN("")};
  assert_true(json_parse(&document, span_of(text), 0, 0, NULL, &error));
  const cJSON *array = document.root;
  assert_int_equal(cJSON_GetArraySize(array), 4);
  for (int i = 0; i < 4; i++) {
    span string = json_text(cJSON_GetArrayItem(array, i));
    assert_int_equal(string.size, expected[i].size);
    assert_memory_equal(string.bytes, expected[i].bytes, string.size);
  }
  json_document_close(&document);
}

#define TEN(text) text text text text text text text text text text
#define MANY_ITEMS TEN(TEN("1, \"],[\" ,\n[[2],3],{\"a\":[]},")) "null"

/* Reads every item of the array, and gives the most memory that was held at once, or SIZE_MAX. */
static size_t read_items(const char *text, const char *name, size_t limit, api_error *error) {
  json_document document;
  size_t most = SIZE_MAX;
  if (json_parse(&document, span_of(text), 0, limit, NULL, error)) {
    cJSON *whole = cJSON_Parse(text);
    const cJSON *expected = (name ? cJSON_GetObjectItem(whole, name) : whole)->child;
    json_items items;
    json_items_open(&items, &document, name ? cJSON_GetObjectItem(document.root, name) : document.root);
    most = 0;
    for (const cJSON *item; (item = json_next(&items)); expected = expected->next) {
      assert_true(cJSON_Compare(item, expected, true));
      if (most < document.storage.size + items.storage.size)
        most = document.storage.size + items.storage.size;
    }
    if (json_items_close(&items, error))
      assert_null(expected);
    else
      most = SIZE_MAX;
    cJSON_Delete(whole);
  }
  json_document_close(&document);
  return most;
}

TEST(a_long_array_is_read_in_no_more_memory_than_an_item) {
  api_error error;
  const char *object = "{\"a\":[1,2],\"b\":{\"c\":[3]},\"long\":[ " MANY_ITEMS " ],\"z\":[4]}";
  assert_int_equal(read_items("[" MANY_ITEMS "]", NULL, 0, &error), 0);
  assert_int_equal(read_items(object, "long", 0, &error), 0);
  assert_int_equal(read_items(object, "z", 0, &error), 0);
}

TEST(a_slip_in_a_long_array_is_found_where_cjson_finds_it) {
  const char *whole = "{\"a\":[1,2],\"long\":[" TEN(TEN("[[2],3],{\"a\":[]},")) "4],\"z\":{}}";
  size_t size = strlen(whole);
  for (size_t lost = 1; lost < size; lost++) {
    char text[4096];
    snprintf(text, sizeof text, "%.*s%s", (int)lost, whole, whole + lost + 1);
    const char *end;
    cJSON *tree = cJSON_ParseWithOpts(text, &end, true);
    api_error error;
    assert_int_equal(read_all(span_of(text), &error), tree != NULL);
    if (!tree && strchr(",:", whole[lost]))
      assert_int_equal(error.column, end - text + 1);
    cJSON_Delete(tree);
  }
}

TEST(trees_never_pass_their_limit) {
  const char *text = "{\"other\":[" TEN(TEN("0,")) "0],\"long\":[0,[" MANY_ITEMS "]]}";
  api_error error;
  size_t limit = 1, most;
  for (; (most = read_items(text, "long", limit, &error)) == SIZE_MAX; limit += 501)
    assert_int_equal(error.code, API_JSON_TOO_LARGE);
  assert_in_range(most, 50000, limit + 1);
}

int main(void) {
  json_install_hooks();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_writer_places_commas),
      cmocka_unit_test(any_bytes_make_a_valid_string),
      cmocka_unit_test(a_byte_is_escaped_alike_wherever_it_stands),
      cmocka_unit_test(the_writer_stops_exactly_at_its_limit),
      cmocka_unit_test(what_is_not_json_is_refused_with_its_place),
      cmocka_unit_test(nesting_has_a_limit),
      cmocka_unit_test(strings_keep_their_nuls),
      cmocka_unit_test(a_long_array_is_read_in_no_more_memory_than_an_item),
      cmocka_unit_test(a_slip_in_a_long_array_is_found_where_cjson_finds_it),
      cmocka_unit_test(trees_never_pass_their_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
