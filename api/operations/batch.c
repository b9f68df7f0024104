/* POST /v1/batch: many problems, in JSON or judge text, give their results in order. */
#include "api/operations/solve.h"
#include "api/operations/solving.h"

/* What the problems of one batch are read with. */
typedef struct {
  api_call *call;
  solving *list;
  const api_field *shared; /* SOLVING_FIELDS, as the query and the top level give them for every problem */
  witness_form witness;
  const api_field *problems; /* not given if the body is a bare array */
  json_writer scratch;
} batch_reader;

static bool read_entry(batch_reader *reader, const cJSON *json, api_result *entry, api_error *error) {
  if (!cJSON_IsObject(json))
    return api_fail(
        error, API_INVALID, "not-an-object",
        "This problem is %s. Give each one as an object, as in {\"grid\":[\"S.\",\"XD\"],\"time\":2}.",
        json_type_name(json));
  enum { FIELD_ID = SOLVING_FIELD_COUNT };
  api_field fields[] = {
      SOLVING_FIELDS,
      {.name = "id"},
      {.name = "timeout_ms", .misplaced = "It is for the whole batch: move it to the top level."}};
  bool matched = api_match_members(json, fields, sizeof fields / sizeof *fields, error);
  for (int i = FIELD_KIND; i < PROBLEM_FIELD_COUNT; i++) {
    fields[i].query = reader->shared[i].query;
    fields[i].json = fields[i].json ? fields[i].json : reader->shared[i].json;
  }
  return api_read_id(reader->call, &fields[FIELD_ID], matched, &entry->id, error) &&
         solving_read_problem(reader->call, fields, entry, error);
}

/* An api_error is large, so the entry keeps it encoded. */
static bool keep_refusal(batch_reader *reader, api_result *entry, api_error *error) {
  if (!error->parameter) {
    api_error_in_element(error, (size_t)(entry - reader->list->results.items));
    if (api_given(reader->problems))
      api_blame(error, reader->problems);
  }
  json_writer_rewind(&reader->scratch);
  api_write_error(&reader->scratch, error);
  if (reader->scratch.state != JSON_WRITER_OK)
    return api_fail_memory(&reader->call->error);
  entry->refusal = (span){reader->scratch.bytes, reader->scratch.size};
  span detail = span_of(error->detail);
  if (reader->call->request.for_display && api_keep(reader->call, &detail))
    entry->refusal_detail = detail.bytes;
  return !reader->call->error.status && api_keep(reader->call, &entry->refusal);
}

/* False only for a failure of the whole request. */
static bool add_problem(batch_reader *reader, const cJSON *json) {
  api_call *call = reader->call;
  api_result *entry = solving_add(reader->list, reader->witness);
  api_error error;
  if (read_entry(reader, json, entry, &error))
    return solving_accept(call, reader->list, entry);
  if (call->error.status || error.status == API_UNAVAILABLE)
    return api_fail_memory(&call->error);
  return keep_refusal(reader, entry, &error);
}

static bool check_count(const batch_reader *reader, size_t count) {
  api_error *error = &reader->call->error;
  size_t limit = reader->call->request.limits->max_problems;
  if (!limit || count <= limit)
    return true;
  api_fail(error, API_INVALID, "too-many-problems",
           "The batch has %zu problems, and the limit is %zu. Split it into several requests.", count, limit);
  return api_given(reader->problems) && api_blame(error, reader->problems);
}

static bool add_problems(batch_reader *reader, const cJSON *array) {
  api_call *call = reader->call;
  json_items items;
  json_items_open(&items, call->document, array);
  bool good = check_count(reader, items.count) && solving_reserve(call, reader->list, items.count);
  for (const cJSON *json; good && (json = json_next(&items));)
    good = add_problem(reader, json);
  json_writer_free(&reader->scratch);
  return json_items_close(&items, &call->error) && good;
}

/* JSON Lines with only one line, which is ended. */
static bool is_one_line(const api_call *call) {
  if (!cJSON_HasObjectItem(call->json, "grid") || cJSON_HasObjectItem(call->json, "problems"))
    return false;
  span rest = call->document->text;
  span_take(&rest, text_leading_space(rest.bytes, rest.size));
  span line = span_take_line(&rest);
  return span_end(line) < span_end(rest) && text_leading_space(rest.bytes, rest.size) == rest.size;
}

static bool open_batch(api_call *call, void *state) {
  enum { FIELD_PROBLEMS = SOLVING_FIELD_COUNT };
  api_field fields[] = {SOLVING_FIELDS, {.name = "problems"}};
  fields[FIELD_GRID].misplaced = "This route takes a list of \"problems\": send one problem to /v1/solve.";
  fields[FIELD_KIND].misplaced = fields[FIELD_TIME].misplaced = "Move it into each of the \"problems\".";
  const api_field *problems = &fields[FIELD_PROBLEMS];
  batch_reader reader = {.call = call, .list = state, .shared = fields, .problems = problems};
  call->is_list = true;
  const cJSON *object = cJSON_IsObject(call->json) && !is_one_line(call) ? call->json : NULL;
  if (!api_read_fields_of(call, object, fields, sizeof fields / sizeof *fields))
    return false;
  if (!call->json)
    return solving_open_text(call, reader.list, fields);
  text_options checked; /* a bad query is one error, not one for each problem */
  if (!api_read_options(call, fields, &checked, &call->error) ||
      !solving_read_witness(&fields[FIELD_WITNESS], &reader.witness, &call->error))
    return false;
  if (!object) {
    cJSON line = {.type = cJSON_Array, .child = (cJSON *)call->json};
    return add_problems(&reader, cJSON_IsArray(call->json) ? call->json : &line);
  }
  if (!api_require(problems, "[{\"grid\":[\"S.\",\"XD\"],\"time\":2}]", &call->error))
    return false;
  if (!cJSON_IsArray(problems->json))
    return api_refuse_value(&call->error, problems, "an array of problems");
  return add_problems(&reader, problems->json);
}

const api_operation api_batch = SOLVING_OPERATION(open_batch);

static bool open_either(api_call *call, void *state) {
  bool many =
      cJSON_IsArray(call->json) ? !api_body_is_grid(call) : cJSON_HasObjectItem(call->json, "problems");
  if (many && call->document->outline.lines > 1)
    ((solving *)state)->form = REPLY_JSON_LINES;
  return (many ? &api_batch : &api_solve)->open(call, state);
}

const api_operation api_solve_or_batch = SOLVING_OPERATION(open_either);
