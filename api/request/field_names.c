/* Matches the names in a request to an operation's fields, and says which was meant when none matches. */
#include "api/request/fields.h"

#include <assert.h>
#include <stdio.h>

enum { LONGEST_COMPARED = 32, MOST_SLIPS = 2 };

/* Where a name was found, which decides the fields that it may be and the words of the error. */
typedef enum { IN_BODY, IN_QUERY } place;

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

/* Edits needed to turn one name into the other; swapping two neighbours counts as one. */
static size_t distance(const char *given, const char *known) {
  size_t rows = least(strlen(given), LONGEST_COMPARED), columns = least(strlen(known), LONGEST_COMPARED);
  size_t d[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
  for (size_t i = 0; i <= rows; i++)
    for (size_t j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        d[i][j] = i + j;
        continue;
      }
      char c = ascii_lower(given[i - 1]);
      d[i][j] = least(least(d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + (c != known[j - 1]));
      if (i > 1 && j > 1 && c == known[j - 2] && ascii_lower(given[i - 2]) == known[j - 1])
        d[i][j] = least(d[i][j], d[i - 2][j - 2] + 1);
    }
  return d[rows][columns];
}

/* Words that people reach for, which no spelling would lead back to the field. */
static bool is_synonym(const char *given, const char *known) {
  static const char *const synonyms[][2] = {
      {"maze", "grid"},  {"map", "grid"},   {"rows", "grid"},      {"board", "grid"},
      {"t", "time"},     {"steps", "time"}, {"type", "kind"},      {"timeout", "timeout_ms"},
      {"walk", "moves"}, {"name", "id"},    {"cases", "problems"}, {"mazes", "problems"},
      {"exit", "end"},   {"target", "end"}, {"source", "start"},   {"obstacle", "wall"},
  };
  for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++)
    if (span_is(span_of(given), synonyms[i][0]) && strcmp(known, synonyms[i][1]) == 0)
      return true;
  return false;
}

static bool is_allowed(const api_field *field, place where) {
  return where == IN_BODY ? !field->misplaced : field->in_query;
}

static bool blame_name(api_error *error, const char *name, place where) {
  if (where == IN_BODY)
    return api_error_in_field(error, name);
  error->parameter = name;
  return false;
}

static bool refuse_unknown(const char *name, place where, const api_field *fields, size_t count,
                           api_error *error) {
  char known[320] = "";
  const char *nearest = "";
  size_t nearest_distance = SIZE_MAX;
  for (size_t i = 0; i < count; i++) {
    if (!is_allowed(&fields[i], where))
      continue;
    size_t used = strlen(known), d = is_synonym(name, fields[i].name) ? 0 : distance(name, fields[i].name);
    snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", fields[i].name);
    if (d < nearest_distance) {
      nearest_distance = d;
      nearest = fields[i].name;
    }
  }
  char hint[64] = "";
  if (nearest_distance <= MOST_SLIPS && 2 * nearest_distance <= strlen(name))
    snprintf(hint, sizeof hint, "; the nearest is \"%s\"", nearest);
  api_fail(error, where == IN_BODY ? API_UNKNOWN_FIELD : API_UNKNOWN_PARAMETER,
           "There is no %s \"%s\" here%s. Rename or remove it (known: %s).",
           where == IN_BODY ? "field" : "query parameter", api_excerpt_of(span_of(name)).text, hint, known);
  return blame_name(error, name, where);
}

static bool refuse_repeated(const char *name, place where, const api_field *field, api_error *error) {
  api_fail(error, where == IN_BODY ? API_REPEATED_FIELD : API_REPEATED_PARAMETER,
           "\"%s\" is given more than once (letter case does not count). Keep only one.", field->name);
  return blame_name(error, name, where);
}

static bool refuse_misplaced(const char *name, place where, const api_field *field, api_error *error) {
  api_fail(error, where == IN_BODY ? API_UNKNOWN_FIELD : API_UNKNOWN_PARAMETER,
           "There is no %s \"%s\" here. %s", where == IN_BODY ? "field" : "query parameter", field->name,
           field->misplaced ? field->misplaced : "Put it in the body.");
  return blame_name(error, name, where);
}

static size_t find(const char *name, const api_field *fields, size_t count) {
  size_t i = 0;
  for (span given = span_of(name); i < count && !span_is(given, fields[i].name);)
    i++;
  return i;
}

bool api_match_members(const cJSON *object, api_field *fields, size_t count, api_error *error) {
  bool good = true;
  uint64_t seen = 0; /* a null is absent, but still counts towards a repeat */
  for (const cJSON *member = object->child; member; member = member->next) {
    size_t i = find(member->string, fields, count);
    if (i == count) {
      good = good && refuse_unknown(member->string, IN_BODY, fields, count, error);
    } else if (seen >> i & 1) {
      good = good && refuse_repeated(member->string, IN_BODY, &fields[i], error);
    } else if (fields[i].misplaced && !cJSON_IsNull(member)) {
      good = good && refuse_misplaced(member->string, IN_BODY, &fields[i], error);
    } else {
      seen |= UINT64_C(1) << i;
      fields[i].json = cJSON_IsNull(member) ? NULL : member;
    }
  }
  return good;
}

bool api_match_parameters(const api_request *request, api_field *fields, size_t count, api_error *error) {
  for (size_t p = 0; p < request->parameter_count; p++) {
    const char *name = request->parameters[p].name, *value = request->parameters[p].value;
    if (!*name && !value) /* as in "?&witness" */
      continue;
    size_t i = find(name, fields, count);
    if (i == count)
      return refuse_unknown(name, IN_QUERY, fields, count, error);
    if (!fields[i].in_query)
      return refuse_misplaced(name, IN_QUERY, &fields[i], error);
    if (fields[i].query)
      return refuse_repeated(name, IN_QUERY, &fields[i], error);
    fields[i].query = value ? value : "";
  }
  for (size_t f = 0; f < request->file_count; f++) {
    const api_file *file = &request->files[f];
    size_t i = find(file->name, fields, count);
    assert(i < count);
    if (fields[i].query)
      return refuse_repeated(file->name, IN_QUERY, &fields[i], error);
    fields[i].file = &file->contents;
  }
  return true;
}

bool api_blame(api_error *error, const api_field *field) {
  if (!field->json && api_given(field))
    return blame_name(error, field->name, IN_QUERY);
  if (field->json && !field->json->string) /* it is the whole body */
    return false;
  blame_name(error, field->json ? field->json->string : field->name, IN_BODY);
  error->from_the_top = field->inherited;
  return false;
}
