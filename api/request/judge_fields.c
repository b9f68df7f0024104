#include "api/request/judge_fields.h"

#include "core/judge/validate.h"
#include "core/kinds.h"

#include <stdio.h>

bool api_read_int32(const api_field *field, int32_t least, int32_t most, int32_t *value, api_error *error) {
  int64_t wide = *value;
  bool good = api_read_integer(field, least, most, &wide, error);
  *value = (int32_t)wide;
  return good;
}

bool api_read_either(const api_field *field, const char *first, const char *second, bool *is_second,
                     api_error *error) {
  if (!api_given(field))
    return true;
  *is_second = span_is(api_field_text(field), second);
  if (*is_second || span_is(api_field_text(field), first))
    return true;
  char expected[64];
  snprintf(expected, sizeof expected, "\"%s\" or \"%s\"", first, second);
  return api_refuse_value(error, field, expected);
}

static bool read_rules(const api_field *fields, judge_rules *rules, api_error *error) {
  bool any_key = false, every_key = false;
  *rules = (judge_rules){0};
  if (!api_read_either(&fields[JUDGE_UNLOCK], "all", "any", &any_key, error) ||
      !api_read_either(&fields[JUDGE_GOAL], "end", "keys", &every_key, error) ||
      !api_read_boolean(&fields[JUDGE_ONE_DOOR], &rules->one_door, error))
    return false;
  const api_field *end = &fields[JUDGE_END];
  if (api_given(end) && !span_is(api_field_text(end), "g"))
    return api_refuse_value(error, end, "\"G\", which is how a judge's input marks the treasure");
  rules->unlock = any_key ? UNLOCK_ANY : UNLOCK_ALL;
  rules->goal = every_key ? GOAL_KEYS : GOAL_END;
  rules->then_end = every_key && api_given(end);
  return true;
}

/* One that makes sense only for a maze with keys, or NULL. */
static const api_field *field_about_keys(const api_field *fields, const judge_rules *rules) {
  if (rules->one_door)
    return &fields[JUDGE_ONE_DOOR];
  if (rules->unlock == UNLOCK_ANY)
    return &fields[JUDGE_UNLOCK];
  if (rules->goal == GOAL_KEYS)
    return &fields[JUDGE_GOAL];
  return api_given(&fields[JUDGE_END]) ? &fields[JUDGE_END] : NULL;
}

bool api_read_judge_problem(const api_field *fields, span text, const judge_problem **problem,
                            judge_rules *rules, api_error *error) {
  const api_field *find = &fields[JUDGE_FIND];
  bool longest = false;
  if (!api_read_either(find, "shortest", "longest", &longest, error) || !read_rules(fields, rules, error))
    return false;
  solve_goal goal = SOLVE_DECIDE;
  if (api_given(find))
    goal = longest ? SOLVE_LONGEST : SOLVE_SHORTEST;
  const api_field *about_keys = field_about_keys(fields, rules);
  maze_kind kind = about_keys ? MAZE_KEYS_DOORS : input_kind(text, goal);
  if (!api_read_kind(&fields[JUDGE_KIND], &kind, error))
    return false;
  if (about_keys && !kind_of(kind)->key_letters)
    return api_refuse_value(error, about_keys, "left out for a kind of maze that has no doors");
  *problem = judge_problem_of(kind, goal);
  return *problem || api_refuse_value(error, find, "\"shortest\" for a kind whose walks may repeat cells");
}
