/* Fuzzes the operation named by OPERATION. An input is a body, after an optional first line "?query". */
#include "api/request/json_parse.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/api_driver.h"

/* Small, so that inputs of a few kilobytes reach every one. */
static const api_limits limits = {
    .max_cells = 1024,
    .max_problems = 24,
    .max_reply_bytes = 2048,
    .max_parse_bytes = 8192,
    .default_timeout_ms = 5000,
    .max_timeout_ms = 60000,
};

static bool member_is(const cJSON *object, const char *name, int type) {
  const cJSON *member = cJSON_GetObjectItemCaseSensitive(object, name);
  return member && member->type == type;
}

/* json_parse holds the reply to RFC 8259, and so to UTF-8. */
static void check_json(const api_reply *reply) {
  json_document document;
  api_error error;
  REQUIRE(json_parse(&document, (span){reply->body, reply->body_size}, 0, 0, NULL, &error));
  const cJSON *json = document.root;
  REQUIRE(cJSON_IsObject(json));
  if (reply->status != 200) {
    REQUIRE(member_is(json, "title", cJSON_String) && member_is(json, "code", cJSON_String));
    REQUIRE(member_is(json, "detail", cJSON_String) && member_is(json, "status", cJSON_Number));
  }
  const cJSON *reason = cJSON_GetObjectItemCaseSensitive(json, "reason");
  REQUIRE(!reason || strcmp(reason->valuestring, maze_reason_name(MAZE_REASON_WORK)) != 0);
  json_document_close(&document);
}

static void check_reply(const api_reply *reply) {
  /* 503 is for an operation that ran out of its time or memory. */
  REQUIRE(reply->status == 200 || reply->status == 400 || reply->status == 422 || reply->status == 503);
  REQUIRE(reply->status != 200 || reply->body_size <= limits.max_reply_bytes);
  REQUIRE(!reply->body_size || reply->body[reply->body_size - 1] == '\n');
  if (strstr(reply->content_type, "json"))
    check_json(reply);
  else
    for (size_t i = 0; i < reply->body_size; i++)
      REQUIRE(reply->body[i] && strchr("YESNOUKW DLR0123456789.\n", reply->body[i]));
  for (size_t i = 0; reply->warning && reply->warning[i]; i++)
    REQUIRE(i < 512 && reply->warning[i] >= ' ' && reply->warning[i] <= '~');
}

/* Under these limits no line is long enough to be cut. */
static void check_lines(api_lines lines) {
  for (span rest = {lines.bytes, lines.size}; rest.size;) {
    span line = span_take_line(&rest);
    check_json(&(api_reply){.status = 200, .body = line.bytes, .body_size = line.size});
    REQUIRE((lines.last && !rest.size) == (strncmp(line.bytes, "{\"done\"", 7) == 0));
  }
}

/* What read gives is a batch, which must read as itself. */
static void check_read_again(const api_reply *reply) {
  cJSON *json = cJSON_ParseWithLength(reply->body, reply->body_size);
  bool warned = cJSON_HasObjectItem(json, "warnings");
  cJSON_Delete(json);
  if (warned)
    return;
  api_reply again =
      drive_api((api_drive){.operation = "read", .body = reply->body, .body_size = reply->body_size});
  REQUIRE(again.body_size == reply->body_size && memcmp(again.body, reply->body, again.body_size) == 0);
  api_reply_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char query[256] = "";
  const uint8_t *line_end = size && data[0] == '?' ? memchr(data, '\n', size) : NULL;
  size_t skipped = line_end ? (size_t)(line_end - data) + 1 : 0;
  if (skipped)
    snprintf(query, sizeof query, "%.*s", (int)skipped - 2, (const char *)data + 1);
  api_tally tally = {0}, streamed_tally = {0};
  api_drive drive = {.operation = OPERATION,
                     .tally = &tally,
                     .query = query,
                     .body = size > skipped ? (const char *)data + skipped : NULL,
                     .body_size = size - skipped,
                     .limits = &limits,
                     .solver = {.work = 50000, .memory_bytes = 1 << 20}};
  api_reply reply = drive_api(drive);
  check_reply(&reply);
  if (reply.status == 200 && strcmp(OPERATION, "read") == 0 && !tally.refused_problems)
    check_read_again(&reply);
  if (reply.status == 200 && !tally.undecided) {
    /* Tasks that are cut short and run again give the same bytes. */
    drive.first_work = 1 + size % 200;
    api_reply again = drive_api(drive);
    REQUIRE(again.body_size == reply.body_size && memcmp(again.body, reply.body, reply.body_size) == 0);
    api_reply_free(&again);
    drive.on_lines = check_lines;
    drive.tally = &streamed_tally;
    api_reply streamed = drive_api(drive);
    REQUIRE(memcmp(streamed_tally.answers, tally.answers, sizeof tally.answers) == 0);
    api_reply_free(&streamed);
  }
  api_reply_free(&reply);
  return 0;
}
