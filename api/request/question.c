/* Reads what a problem asks: its kind, its time or `find`, its legend and the witness that it wants. */
#include "api/request/problem.h"

static bool read_witness(const api_field *field, witness_form *witness, api_error *error) {
  if (!api_given(field))
    return true;
  bool wanted = false;
  if (span_is(api_field_text(field), "moves"))
    *witness = WITNESS_MOVES;
  else if (api_read_boolean(field, &wanted, error))
    *witness = wanted ? WITNESS_PATH : WITNESS_NONE;
  else
    return api_refuse_value(error, field, "true, false or \"moves\"");
  return true;
}

/* `find` takes the place of a time. Only one in the query gives way to it, and only if `find` is in the body.
 */
static bool read_find(const api_field *fields, solve_goal *goal, text_options *options, api_error *error) {
  const api_field *find = &fields[FIELD_FIND], *time = &fields[FIELD_TIME];
  if (span_is(api_field_text(find), "shortest"))
    *goal = SOLVE_SHORTEST;
  else if (span_is(api_field_text(find), "longest"))
    *goal = SOLVE_LONGEST;
  else
    return api_refuse_value(error, find, "\"shortest\" or \"longest\"");
  if (time->json || (time->query && !find->json)) {
    api_fail(error, API_UNEXPECTED_TIME,
             "\"find\" asks how long a walk can be, so it takes the place of \"time\". Remove one of them.");
    return api_blame(error, time);
  }
  if (*goal == SOLVE_LONGEST && options->has_kind && kind_of(options->kind)->revisits)
    return api_refuse_value(error, find,
                            "\"shortest\" unless the kind is exact-time, since other walks may repeat cells");
  options->has_time = false;
  options->time_optional = true;
  if (*goal == SOLVE_LONGEST && !options->has_kind) {
    options->has_kind = true;
    options->kind = kind_implied(true);
  }
  return true;
}

/* For a kind that has no time, and a time. If only one of them is in the body, it wins. */
static bool drop_kind_or_time(const api_field *fields, text_options *options, api_error *error) {
  const api_field *kind = &fields[FIELD_KIND], *time = &fields[FIELD_TIME];
  if (!kind->json != !time->json) {
    options->has_kind = kind->json;
    options->has_time = time->json;
    return true;
  }
  api_fail(error, API_UNEXPECTED_TIME,
           "A %s problem has no \"time\". Remove it, or set \"kind\" to \"exact-time\".",
           maze_kind_name(options->kind));
  return api_blame(error, time);
}

static bool ask_of_all_times(const api_field *kind, text_options *options, api_error *error) {
  if (options->has_kind && !kind_of(options->kind)->timed)
    return api_refuse_value(error, kind, "\"exact-time\" on this route");
  options->kind = kind_implied(true);
  options->has_kind = options->time_optional = true;
  options->has_time = false;
  return true;
}

bool api_read_question(api_call *call, const problem_rules *rules, const api_field *fields,
                       api_problem *problem, text_options *options, api_error *error) {
  const api_field *kind = &fields[FIELD_KIND], *time = &fields[FIELD_TIME];
  const api_limits *limits = call->request.limits;
  *options = (text_options){.max_cells = limits->max_cells,
                            .max_cases = limits->max_problems,
                            .has_kind = api_given(kind),
                            .has_time = api_given(time),
                            .time_optional = rules->time == TIME_OPTIONAL && !api_given(time)};
  api_lend_to_reader(call, options);
  *problem = (api_problem){.id = problem->id, .time = -1, .witness = rules->witness};
  int64_t steps = -1;
  if (!read_witness(&fields[FIELD_WITNESS], &problem->witness, error) ||
      !api_read_kind(kind, &options->kind, error) || !api_read_integer(time, 0, INT32_MAX, &steps, error) ||
      !api_read_legend(call, &fields[FIELD_LEGEND], &options->legend, error))
    return false;
  options->time = (int32_t)steps;
  bool good = true;
  if (rules->time == TIME_UNUSED)
    good = ask_of_all_times(kind, options, error);
  else if (api_given(&fields[FIELD_FIND]))
    good = read_find(fields, &problem->goal, options, error);
  else if (options->has_kind && options->has_time && !kind_of(options->kind)->timed)
    good = drop_kind_or_time(fields, options, error);
  if (options->has_time)
    problem->time = options->time;
  return good;
}
