#include "api/request/problem.h"

#include "api/request/body.h"
#include "api/request/grid_error.h"
#include "core/kinds.h"

solve_goal api_goal(const api_field *fields) {
  span name = api_field_text(&fields[FIELD_FIND]);
  return span_is(name, "shortest") ? SOLVE_SHORTEST : span_is(name, "longest") ? SOLVE_LONGEST : SOLVE_DECIDE;
}

/* `find` takes the place of a time. Only one in the query gives way to it, and only if `find` is in the body.
 */
static bool read_find(const api_field *fields, text_options *options, api_error *error) {
  const api_field *find = &fields[FIELD_FIND], *time = &fields[FIELD_TIME];
  solve_goal goal = api_goal(fields);
  if (goal == SOLVE_DECIDE)
    return api_refuse_value(error, find, "\"shortest\" or \"longest\"");
  if (time->json || (time->query && !find->json)) {
    api_fail(error, API_INVALID, "unexpected-time",
             "\"find\" asks how long a walk can be, so it takes the place of \"time\". Remove one of them.");
    return api_blame(error, time);
  }
  if (goal == SOLVE_LONGEST && options->has_kind && kind_of(options->kind)->revisits)
    return api_refuse_value(error, find,
                            "\"shortest\" unless the kind is exact-time, since other walks may repeat cells");
  options->has_time = false;
  options->time_optional = true;
  if (goal == SOLVE_LONGEST && !options->has_kind) {
    options->has_kind = true;
    options->kind = kind_implied(true);
  }
  return true;
}

static bool charge_for_grid(void *account, size_t bytes) {
  return account_charge(account, bytes);
}

bool api_read_options(api_call *call, const api_field *fields, text_options *options, api_error *error) {
  const api_field *kind = &fields[FIELD_KIND], *time = &fields[FIELD_TIME];
  const api_limits *limits = call->request.limits;
  *options = (text_options){.max_cells = limits->max_cells,
                            .max_cases = limits->max_problems,
                            .has_kind = api_given(kind),
                            .has_time = api_given(time),
                            .time_optional = call->needs_no_time && !api_given(time),
                            .reserve = charge_for_grid,
                            .context = &call->account};
  int64_t steps = -1;
  if (!api_read_kind(kind, &options->kind, error) || !api_read_integer(time, 0, INT32_MAX, &steps, error) ||
      !api_read_legend(call, &fields[FIELD_LEGEND], &options->legend, error))
    return false;
  options->time = (int32_t)steps;
  if (api_given(&fields[FIELD_FIND]))
    return read_find(fields, options, error);
  if (!options->has_kind || !options->has_time || kind_of(options->kind)->timed)
    return true;
  /* A kind with no time, and a time. If only one of them is in the body, it wins. */
  if (!kind->json != !time->json) {
    options->has_kind = kind->json;
    options->has_time = time->json;
    return true;
  }
  api_fail(error, API_INVALID, "unexpected-time",
           "A %s problem has no \"time\". Remove it, or set \"kind\" to \"exact-time\".",
           maze_kind_name(options->kind));
  return api_blame(error, time);
}

bool api_read_problem(api_call *call, const api_field *fields, api_problem *problem, api_error *error) {
  text_options options;
  if (!api_read_options(call, fields, &options, error))
    return false;
  problem->time = options.has_time ? options.time : -1;
  problem->goal = api_goal(fields);
  return (options.time_optional || !kind_of(options_kind(&options, false))->timed ||
          api_require(&fields[FIELD_TIME], "5", error)) &&
         api_read_grid(call, fields, &options, &problem->grid, error);
}

bool api_read_cases(api_call *call, const text_options *options, text_cases *cases) {
  text_options told = *options;
  told.reserve = charge_for_grid;
  told.context = &call->account;
  text_error cause;
  maze_status status = text_read(call->text.bytes, call->text.size, &told, cases, &cause);
  if (status == MAZE_OK)
    return true;
  api_fail_text(call, call->text, status, &cause);
  if (call->error.status != API_INVALID || strcmp(call->error.code, cause.fault.code) != 0)
    return false;
  api_explain_grid(call, &cause.fault, &cause.grid, &cause.options, &call->error);
  call->error.parameter = cause.fault.field;
  return false;
}

bool api_read_one_case(api_call *call, const text_options *options, api_problem *problem,
                       const char **warning) {
  text_cases list = {0};
  if (!api_read_cases(call, options, &list))
    return false;
  span kept = span_of(list.warning);
  if (list.count != 1) {
    api_fail(&call->error, API_INVALID, "not-one-case",
             "The text holds %zu cases, but this route takes exactly one. Send one case a request.",
             list.count);
    call->error.line = list.count ? list.cases[1].line : 0;
  } else if (api_keep(call, &kept)) {
    *problem = (api_problem){.grid = list.cases[0].grid, .time = list.cases[0].time};
    *warning = kept.size ? kept.bytes : NULL;
    list.cases[0].grid = NULL;
  }
  text_cases_free(&list);
  return !call->error.status;
}
