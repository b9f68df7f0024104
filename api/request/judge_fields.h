/* The fields that say which of a judge's problems is meant, for the operations that have no maze to tell by.
 */
#ifndef API_REQUEST_JUDGE_FIELDS_H
#define API_REQUEST_JUDGE_FIELDS_H

#include "api/operation.h"
#include "core/judge/problems.h"

/* The fields of such an operation begin with these. */
enum { JUDGE_KIND, JUDGE_FIND, JUDGE_UNLOCK, JUDGE_GOAL, JUDGE_END, JUDGE_ONE_DOOR, JUDGE_FIELD_COUNT };
/* clang-format off */
#define JUDGE_FIELD(name_) {.name = (name_), .in_query = true}
#define JUDGE_FIELDS \
  JUDGE_FIELD("kind"), JUDGE_FIELD("find"), JUDGE_FIELD("unlock"), JUDGE_FIELD("goal"), JUDGE_FIELD("end"), \
  JUDGE_FIELD("one_door")
/* clang-format on */

/* Without `kind`, it is the kind that the other fields imply, or else the one that `text` stands for. */
bool api_read_judge_problem(const api_field *fields, span text, const judge_problem **problem,
                            judge_rules *rules, api_error *error);

/* As api_read_integer. */
bool api_read_int32(const api_field *field, int32_t least, int32_t most, int32_t *value, api_error *error);

/* One of two words, in any letter case. `*is_second` stays as it is when the field is absent. */
bool api_read_either(const api_field *field, const char *first, const char *second, bool *is_second,
                     api_error *error);

#endif
