#include "api/request/problem.h"

#include "api/request/body.h"
#include "api/request/grid_error.h"
#include "api/request/grid_field.h"
#include "api/request/png.h"
#include "api/request/shared_grid.h"

#include <assert.h>

/* A list has "problems". It may also have what read and generate print beside them, which is not used. */
enum { LIST_FIELD_COUNT = 3 };

/* What the problems of one request are read with. */
typedef struct {
  api_call *call;
  const problem_rules *rules;
  api_field top[API_MAX_FIELDS]; /* the operation's fields, and then LIST_FIELD_COUNT more */
  size_t count;                  /* of the operation's */
} problem_reader;

static bool reserve_entries(api_call *call, size_t count) {
  call->result.entries = api_allocate(call, count, sizeof(api_entry));
  return call->result.entries;
}

static api_entry *add_entry(api_call *call) {
  api_entry *entry = &call->result.entries[call->result.entry_count++];
  *entry = (api_entry){0};
  return entry;
}

void api_describe_grid(maze *grid, const char *warning, api_problem *problem) {
  problem->grid = grid;
  problem->kind = grid->kind;
  problem->rows = grid_height(grid);
  problem->columns = grid_width(grid);
  problem->start = grid_place(grid, grid->start);
  problem->warning = warning;
}

/* The grid becomes the problem's own, even on failure. */
static bool give_grid(api_call *call, maze *grid, api_problem *problem, api_error *error) {
  api_describe_grid(grid, NULL, problem);
  char sentence[MAZE_DETAIL_SIZE];
  if (!grid_warning(grid, sentence))
    return true;
  span warning = span_of(sentence);
  if (!api_keep(call, &warning))
    return api_fail_memory(error);
  problem->warning = warning.bytes;
  return true;
}

static bool complete(const problem_reader *reader, const api_field *fields, api_entry *entry,
                     api_error *error) {
  return !reader->rules->complete || reader->rules->complete(reader->call, fields, entry, error);
}

/* Text. */

static bool reserve_grid(void *its_call, ptrdiff_t bytes) {
  api_call *call = its_call;
  if (bytes < 0)
    account_refund(&call->account, (size_t)-bytes);
  return bytes < 0 || account_charge(&call->account, (size_t)bytes);
}

static bool is_unwanted(void *call) {
  return !api_is_wanted(call);
}

void api_lend_to_reader(api_call *call, text_options *options) {
  options->own_format = &png_format;
  options->reserve = reserve_grid;
  options->should_stop = is_unwanted;
  options->context = call;
}

bool api_read_cases(api_call *call, const text_options *options, text_cases *cases) {
  text_options told = *options;
  api_lend_to_reader(call, &told);
  text_error cause;
  maze_status status = text_read(call->text.bytes, call->text.size, &told, cases, &cause);
  if (status == MAZE_OK)
    return true;
  api_fail_text(call, call->text, status, &cause);
  if (status != MAZE_BAD_INPUT || call->error.code != api_code_of(cause.fault.code))
    return false;
  api_explain_grid(call, &cause, &call->error);
  call->error.parameter = cause.fault.field;
  return false;
}

static bool take_cases(const problem_reader *reader, api_problem asked, text_cases *text) {
  api_call *call = reader->call;
  if (reader->rules->text == TEXT_ONE_CASE && text->count != 1) {
    api_fail(&call->error, API_NOT_ONE_CASE,
             "The text holds %zu cases, but this route takes exactly one. Send one case a request.",
             text->count);
    call->error.line = text->count ? text->cases[1].line : 0;
    return false;
  }
  call->shape = reader->rules->text != TEXT_IS_LIST && text->count == 1 ? SHAPE_ONE : SHAPE_LIST;
  span warning = span_of(text->warning);
  if (!reserve_entries(call, text->count) || !api_keep(call, &warning))
    return false;
  call->result.warning = warning.size ? warning.bytes : NULL;
  for (size_t i = 0; i < text->count; i++) {
    text_case *each = &text->cases[i];
    api_entry *entry = add_entry(call);
    entry->problem = asked;
    maze *grid = each->grid;
    each->grid = NULL;
    if (asked.goal == SOLVE_DECIDE)
      entry->problem.time = each->time;
    if (!give_grid(call, grid, &entry->problem, &call->error) ||
        !complete(reader, reader->top, entry, &call->error))
      return false;
  }
  return true;
}

static bool read_text(const problem_reader *reader) {
  api_call *call = reader->call;
  api_problem asked = {0};
  text_options options;
  text_cases text;
  if (!api_read_question(call, reader->rules, reader->top, &asked, &options, &call->error) ||
      !api_read_cases(call, &options, &text))
    return false;
  bool taken = take_cases(reader, asked, &text);
  text_cases_free(&text);
  return taken;
}

/* One JSON object. */

/* The UNKNOWN of an expired request needs only the kind, so large grids are not worth reading. The kind of a
 * shortest walk may depend on the grid. */
static bool is_too_late(const api_call *call, const text_options *options, solve_goal goal) {
  enum { LARGE_BODY = 64 << 10 };
  bool expired = call->timeout_ms && call->request.waited_ms >= call->timeout_ms;
  return expired && call->request.body_size >= LARGE_BODY && (options->has_kind || goal != SOLVE_SHORTEST);
}

static bool read_object(const problem_reader *reader, const api_field *fields, api_entry *entry,
                        api_error *error) {
  api_call *call = reader->call;
  api_problem *problem = &entry->problem;
  text_options options;
  if (!api_read_question(call, reader->rules, fields, problem, &options, error))
    return false;
  if (reader->rules->answers_unread && fields[FIELD_GRID].json &&
      is_too_late(call, &options, problem->goal)) {
    problem->kind = options.has_kind ? options.kind : kind_implied(options.has_time);
    return true;
  }
  bool needs_time = !options.time_optional && kind_of(text_options_kind(&options))->timed;
  if (needs_time && !api_require(&fields[FIELD_TIME], "5", error))
    return false;
  maze *grid;
  bool read =
      fields[FIELD_GRID].inherited
          ? shared_grid_give(call, fields, &options, reader->rules->reads_in_tasks, problem, error)
          : api_read_grid(call, fields, &options, &grid, error) && give_grid(call, grid, problem, error);
  return read && complete(reader, fields, entry, error);
}

/* A JSON list. */

/* The top level and the parameters give what a problem does not give itself. */
static bool read_item(const problem_reader *reader, const cJSON *json, api_entry *entry, api_error *error) {
  if (!cJSON_IsObject(json))
    return api_fail(
        error, API_NOT_AN_OBJECT,
        "This problem is %s. Give each one as an object, as in {\"grid\":[\"S.\",\"XD\"],\"time\":2}.",
        json_type_name(json));
  size_t count = reader->count;
  api_field fields[API_MAX_FIELDS + 1];
  for (size_t i = 0; i < count; i++)
    fields[i] = (api_field){.name = reader->top[i].name};
  fields[count] = (api_field){.name = "id"};
  fields[count + 1] =
      (api_field){.name = "timeout_ms", .misplaced = "It is for the whole batch: move it to the top level."};
  bool matched = api_match_members(json, fields, count + 2, error);
  for (size_t i = 0; i < count; i++) {
    bool replaced = i == FIELD_TIME && fields[FIELD_FIND].json;
    if (!fields[i].json && !replaced) {
      fields[i] = reader->top[i];
      fields[i].inherited = fields[i].json;
    }
  }
  return api_read_id(reader->call, &fields[count], matched, &entry->problem.id, error) &&
         read_object(reader, fields, entry, error);
}

/* False only for a failure of the whole request. */
static bool add_item(const problem_reader *reader, const cJSON *json) {
  api_call *call = reader->call;
  const api_field *problems = &reader->top[reader->count];
  api_entry *entry = add_entry(call);
  api_error error;
  bool read = read_item(reader, json, entry, &error);
  if (!api_is_wanted(call))
    return false;
  if (read)
    return true;
  if (call->error.code || error.code == API_OUT_OF_MEMORY)
    return api_fail_memory(&call->error);
  if (!error.parameter) {
    api_error_in_element(&error, call->result.entry_count - 1);
    if (api_given(problems))
      api_blame(&error, problems);
  }
  if (!entry->problem.view)
    maze_free(entry->problem.grid);
  *entry = (api_entry){.problem.id = entry->problem.id};
  void *kept = api_allocate(call, api_error_size(&error), 1);
  entry->error = kept ? memcpy(kept, &error, api_error_size(&error)) : NULL;
  return kept;
}

static bool add_items(const problem_reader *reader, const cJSON *array) {
  api_call *call = reader->call;
  const api_field *problems = &reader->top[reader->count];
  size_t limit = call->request.limits->max_problems;
  json_items items;
  json_items_open(&items, call->document, array);
  bool good = !limit || items.count <= limit;
  if (!good) {
    api_fail(&call->error, API_TOO_MANY_PROBLEMS,
             "The batch has %zu problems, and the limit is %zu. Split it into several requests.", items.count,
             limit);
    if (api_given(problems))
      api_blame(&call->error, problems);
  }
  good = good && reserve_entries(call, items.count);
  for (const cJSON *json; good && (json = json_next(&items));)
    good = add_item(reader, json);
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

static bool read_list(problem_reader *reader) {
  api_call *call = reader->call;
  api_field *top = reader->top, *problems = &top[reader->count];
  problems[1] = (api_field){.name = "results"};
  problems[2] = (api_field){.name = "warnings"};
  const cJSON *object = cJSON_IsObject(call->json) && !is_one_line(call) ? call->json : NULL;
  if (cJSON_HasObjectItem(object, "grid") && !cJSON_HasObjectItem(object, "problems"))
    top[FIELD_GRID].misplaced = "Add a list of \"problems\" that share it, or send one problem to /v1/solve.";
  text_options checked; /* a bad top level is one error, not one for each problem */
  if (!api_read_fields_of(call, object, top, reader->count + LIST_FIELD_COUNT) ||
      !api_read_question(call, reader->rules, top, &(api_problem){0}, &checked, &call->error))
    return false;
  if (!object) {
    cJSON line = {.type = cJSON_Array, .child = (cJSON *)call->json};
    return add_items(reader, cJSON_IsArray(call->json) ? call->json : &line);
  }
  if (!api_require(problems, "[{\"grid\":[\"S.\",\"XD\"],\"time\":2}]", &call->error))
    return false;
  if (!cJSON_IsArray(problems->json))
    return api_refuse_value(&call->error, problems, "an array of problems");
  if (top[FIELD_GRID].json && !shared_grid_open(call, &top[FIELD_GRID]))
    return false;
  return add_items(reader, problems->json);
}

static problem_shape shape_of(const api_call *call, const problem_rules *rules) {
  if (!call->json || rules->json == JSON_ONE)
    return SHAPE_ONE;
  if (call->document->outline.lines > 1)
    return SHAPE_LINES;
  if (rules->json == JSON_LIST || cJSON_HasObjectItem(call->json, "problems"))
    return SHAPE_LIST;
  return cJSON_IsArray(call->json) && !api_body_is_grid(call) ? SHAPE_LIST : SHAPE_ONE;
}

static bool read_body(problem_reader *reader) {
  api_call *call = reader->call;
  if (call->shape != SHAPE_ONE)
    return read_list(reader);
  reader->top[reader->count].misplaced = "This route takes one problem: send a list to /v1/batch.";
  if (!api_read_fields(call, reader->top, reader->count + 1))
    return false;
  if (!call->json)
    return read_text(reader);
  return reserve_entries(call, 1) && read_object(reader, reader->top, add_entry(call), &call->error);
}

bool api_read_problems(api_call *call, const problem_rules *rules, api_field *fields, size_t count) {
  assert(count + LIST_FIELD_COUNT <= API_MAX_FIELDS);
  problem_reader reader;
  reader.call = call;
  reader.rules = rules;
  reader.count = count;
  memcpy(reader.top, fields, count * sizeof *fields);
  reader.top[count] = (api_field){.name = "problems"};
  call->shape = shape_of(call, rules);
  bool good = read_body(&reader);
  memcpy(fields, reader.top, count * sizeof *fields);
  return good;
}
