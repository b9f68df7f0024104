/* Reads a request's problems into the call's entries, from one JSON object, a list of them, or text. */
#ifndef API_REQUEST_PROBLEM_H
#define API_REQUEST_PROBLEM_H

#include "api/operation.h"
#include "api/request/legend_fields.h"
#include "core/text/text.h"

/* The fields of an operation on mazes begin with these. */
enum {
  FIELD_GRID,
  FIELD_KIND,
  FIELD_TIME,
  FIELD_FIND,
  FIELD_LEGEND,
  FIELD_WITNESS = FIELD_LEGEND + LEGEND_FIELD_COUNT,
  PROBLEM_FIELD_COUNT
};
/* clang-format off */
#define PROBLEM_FIELDS \
  {.name = "grid"}, {.name = "kind", .in_query = true}, {.name = "time", .in_query = true}, \
  {.name = "find", .in_query = true} AND_LEGEND_FIELDS, {.name = "witness", .in_query = true}
/* clang-format on */

/* What an operation takes. Zero is the usual choice. */
typedef struct {
  enum { JSON_ONE_OR_LIST, JSON_ONE, JSON_LIST } json;
  enum { TEXT_IS_LIST, TEXT_ONE_CASE, TEXT_ONE_OR_LIST } text;
  enum { TIME_REQUIRED, TIME_OPTIONAL, TIME_UNUSED } time; /* of an exact-time problem with no `find` */
  witness_form witness;                                    /* unless the request says */
  bool answers_unread;                                     /* an answer needs no grid once the time is up */
  bool reads_in_tasks; /* `complete` needs no grid, so a problem's own view of a shared one may wait */
  /* Reads the operation's own fields, for an entry whose problem has been read. May be NULL. */
  bool (*complete)(api_call *call, const api_field *fields, api_entry *entry, api_error *error);
} problem_rules;

/* Fills in the call's entries and `shape`, and `fields` as the top level gives them. In a JSON list, a
 * problem that is refused becomes an entry with an error. */
bool api_read_problems(api_call *call, const problem_rules *rules, api_field *fields, size_t count);

/* Reads all but the grid into `problem`, and into `options` what the reader of grids needs. */
bool api_read_question(api_call *call, const problem_rules *rules, const api_field *fields,
                       api_problem *problem, text_options *options, api_error *error);

/* Gives a problem its maze, and fills in what a reply says of that. */
void api_describe_grid(maze *grid, const char *warning, api_problem *problem);

/* A string, a number or a boolean as the value of a cell; NULL bytes for anything else. */
enum { API_DIGITS_SIZE = 32 };
span api_value_text(const cJSON *json, char digits[API_DIGITS_SIZE]);

/* Gives the options the call's memory, its way to stop, and the formats that only api/ has. */
void api_lend_to_reader(api_call *call, text_options *options);

/* Reads the call's text, or sets its error. */
bool api_read_cases(api_call *call, const text_options *options, text_cases *cases);

#endif
