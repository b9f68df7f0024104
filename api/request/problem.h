/* Reads a problem (a grid, its legend, its kind and its question) from JSON fields or from text. */
#ifndef API_REQUEST_PROBLEM_H
#define API_REQUEST_PROBLEM_H

#include "api/operation.h"
#include "api/request/legend_fields.h"
#include "core/grid.h"
#include "core/solve.h"
#include "core/text/text.h"

/* An operation's fields begin with these. */
enum {
  FIELD_GRID,
  FIELD_KIND,
  FIELD_TIME,
  FIELD_FIND,
  FIELD_LEGEND,
  PROBLEM_FIELD_COUNT = FIELD_LEGEND + LEGEND_FIELD_COUNT
};
#define PROBLEM_FIELDS                                                                      \
  {.name = "grid"}, {.name = "kind", .in_query = true}, {.name = "time", .in_query = true}, \
      {.name = "find", .in_query = true} AND_LEGEND_FIELDS

typedef struct {
  maze *grid;   /* the caller frees it */
  int32_t time; /* -1 where there is none */
  solve_goal goal;
} api_problem;

/* What all but the grid say, checked against each other, with the call's limits. */
bool api_read_options(api_call *call, const api_field *fields, text_options *options, api_error *error);

/* Of fields that api_read_options has accepted. */
solve_goal api_goal(const api_field *fields);

/* A string, a number or a boolean as the value of a cell; NULL bytes for anything else. */
enum { API_DIGITS_SIZE = 32 };
span api_value_text(const cJSON *json, char digits[API_DIGITS_SIZE]);

bool api_read_grid(api_call *call, const api_field *fields, const text_options *options, maze **grid,
                   api_error *error);
bool api_read_problem(api_call *call, const api_field *fields, api_problem *problem, api_error *error);

/* These read the call's text, and set its error. The second wants exactly one case. */
bool api_read_cases(api_call *call, const text_options *options, text_cases *cases);
bool api_read_one_case(api_call *call, const text_options *options, api_problem *problem,
                       const char **warning);

#endif
