#include "api/request/generate_fields.h"

#include "api/request/judge_fields.h"
#include "core/text/decode.h"

#include <inttypes.h>
#include <stdio.h>

enum {
  FIELD_SEED = JUDGE_FIELD_COUNT,
  FIELD_CASES,
  FIELD_ROWS,
  FIELD_COLUMNS,
  FIELD_MAX_SIZE,
  FIELD_WALL_PERCENT,
  FIELD_YES_PERCENT,
  FIELD_MIN_STEPS,
  FIELD_MAX_STEPS,
  FIELD_MIN_DOORS,
  FIELD_STRESS,
  FIELD_WITNESS,
  FIELD_AS,
  FIELD_COUNT
};

/* 7 and "7" are one seed, so that the command line and JSON agree. */
static bool read_seed(const api_field *field, uint64_t *seed, api_error *error) {
  span text = api_field_text(field);
  char digits[24];
  int64_t number = 0;
  if (!text.bytes) {
    if (field->json && !api_json_integer(field->json, &number))
      return api_refuse_value(error, field, "a string, or a whole number of at most 15 digits");
    snprintf(digits, sizeof digits, "%" PRId64, number);
    text = span_of(digits);
  }
  *seed = generate_seed(text.bytes, text.size);
  return true;
}

static bool read_count(api_call *call, const api_field *field, generate_options *options) {
  size_t most = call->request.limits->max_problems;
  if (!most || most > INT32_MAX)
    most = INT32_MAX;
  int32_t count = (int32_t)(most < options->count ? most : options->count);
  bool good = api_read_int32(field, 1, (int32_t)most, &count, &call->error);
  options->count = (size_t)count;
  return good;
}

static bool read_size(api_call *call, const api_field *fields, generate_options *options) {
  api_error *error = &call->error;
  if (!api_read_int32(&fields[FIELD_ROWS], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->rows, error) ||
      !api_read_int32(&fields[FIELD_COLUMNS], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->columns, error) ||
      !api_read_int32(&fields[FIELD_MAX_SIZE], INPUT_MIN_SIDE, GRID_MAX_CELLS, &options->max_side, error))
    return false;
  size_t most = call->request.limits->max_cells;
  if (!most || most > GRID_MAX_CELLS)
    most = GRID_MAX_CELLS;
  uint64_t cells = generate_max_cells(options);
  return cells <= most ||
         api_fail(error, API_TOO_MANY_CELLS,
                  "A grid could have %" PRIu64 " cells, and the limit is %zu. Ask for smaller ones.", cells,
                  most);
}

static bool read_difficulty(const api_field *fields, generate_options *options, api_error *error) {
  const problem_kind *kind = kind_of(options->problem->kind);
  const api_field *doors = &fields[FIELD_MIN_DOORS];
  int32_t most_steps = kind->revisits ? INT32_MAX : (int32_t)generate_max_cells(options) - 1;
  if (!api_read_int32(&fields[FIELD_MIN_STEPS], 0, most_steps, &options->min_steps, error))
    return false;
  int32_t least_steps = options->min_steps ? options->min_steps : 1;
  if (!api_read_int32(&fields[FIELD_MAX_STEPS], least_steps, INT32_MAX, &options->max_steps, error))
    return false;
  if (api_read_int32(doors, 0, kind->key_letters, &options->min_doors, error))
    return true;
  return !kind->key_letters &&
         api_refuse_value(error, doors, "left out for a kind of maze that has no doors");
}

bool api_read_generate_fields(api_call *call, generate_options *options, bool *as_problems) {
  api_error *error = &call->error;
  api_field fields[FIELD_COUNT] = {
      JUDGE_FIELDS,
      JUDGE_FIELD("seed"),
      JUDGE_FIELD("count"),
      JUDGE_FIELD("rows"),
      JUDGE_FIELD("columns"),
      JUDGE_FIELD("max_size"),
      JUDGE_FIELD("wall_percent"),
      JUDGE_FIELD("yes_percent"),
      JUDGE_FIELD("min_steps"),
      JUDGE_FIELD("max_steps"),
      JUDGE_FIELD("min_doors"),
      JUDGE_FIELD("stress"),
      JUDGE_FIELD("witness"),
      JUDGE_FIELD("as"),
  };
  if (!call->json && call->text.size > text_leading_space(call->text.bytes, call->text.size))
    return api_fail(
        error, API_INVALID_JSON,
        "The body is not JSON. Send an object such as {\"kind\":\"exact-time\",\"seed\":1,\"count\":10}.");
  if (!api_read_fields(call, fields, FIELD_COUNT))
    return false;
  bool kind_is_implied = span_is(api_field_text(&fields[JUDGE_FIND]), "longest");
  const judge_problem *problem = NULL;
  judge_rules rules;
  if ((!kind_is_implied && !api_require(&fields[JUDGE_KIND], "\"exact-time\"", error)) ||
      !api_read_judge_problem(fields, span_of(""), &problem, &rules, error))
    return false;
  *options = generate_defaults(problem);
  options->rules = rules;
  if (!read_count(call, &fields[FIELD_CASES], options) || !read_size(call, fields, options) ||
      !api_read_boolean(&fields[FIELD_WITNESS], &options->witness, error))
    return false;
  generate_choose_scoring(options);
  return read_seed(&fields[FIELD_SEED], &options->seed, error) && read_difficulty(fields, options, error) &&
         api_read_int32(&fields[FIELD_WALL_PERCENT], 0, GENERATE_MAX_WALL_PERCENT, &options->wall_percent,
                        error) &&
         api_read_int32(&fields[FIELD_YES_PERCENT], 0, 100, &options->yes_percent, error) &&
         api_read_boolean(&fields[FIELD_STRESS], &options->stress, error) &&
         api_read_either(&fields[FIELD_AS], "text", "problems", as_problems, error);
}
