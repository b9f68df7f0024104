/* Chooses among the formats, and completes a refusal. */
#include "core/text/text.h"

#include "core/text/decode.h"
#include "core/text/plain.h"
#include "core/text/reader.h"

#include <stdio.h>
#include <stdlib.h>

/* The first that is sure reads alone. */
static const text_format *const formats[] = {&moving_ai_format, &posts_format, &judge_format, &grid_format};
enum { FORMAT_COUNT = sizeof formats / sizeof(const text_format *) };

static size_t find_claimants(const reader *r, const text_format *claimants[FORMAT_COUNT]) {
  claimants[0] = r->options.own_format;
  if (claimants[0] && claimants[0]->claims(r))
    return 1;
  size_t count = 0;
  for (size_t i = 0; i < FORMAT_COUNT; i++) {
    format_claim claim = formats[i]->claims(r);
    if (claim == CLAIM_SURE) {
      claimants[0] = formats[i];
      return 1;
    }
    if (claim == CLAIM_MAYBE)
      claimants[count++] = formats[i];
  }
  return count;
}

static void drop_cases(const reader *r, text_cases *list) {
  for (; list->count; list->count--)
    reader_free(r, list->cases[list->count - 1].grid);
  text_cases_free(list);
}

static maze_status read_as(reader *r, const text_format *format, text_cases *list, text_error *error) {
  text_options told = r->options;
  *list = (text_cases){0};
  r->cases = list;
  r->error = error;
  r->fault = &error->fault;
  reader_clear_error(r);
  maze_status status = format->read(r);
  if (r->stopped)
    status = MAZE_OUT_OF_MEMORY;
  if (status != MAZE_OK)
    drop_cases(r, list);
  r->options = told;
  return status;
}

/* How far a reading came: to its first header, to the shape of its rows, or to their symbols. */
static int progress_of(const text_error *error) {
  if (error->case_number > 1 || error->symbol_count || error->fault.field)
    return 2;
  read_code code = error->fault.code;
  return code != READ_BAD_HEADER && code != READ_NO_CASES && code != READ_ONE_LINE_GRID;
}

/* Each line after the first has a digit. */
static bool is_like_a_matrix(span text) {
  text = skip_space(text);
  span_take_line(&text);
  while ((text = skip_space(text)).size) {
    span line = span_take_line(&text);
    while (line.size && !span_at_digit(line))
      span_take(&line, 1);
    if (!line.size)
      return false;
  }
  return true;
}

static bool has_long_rows(const text_cases *list) {
  return list->count && list->cases[0].grid->columns > (int32_t)strlen("2147483647 2147483647 2147483647");
}

/* A line of numbers may be a header, or a row of a matrix. */
static maze_status read_contested(reader *r, const text_format *const *claimants, text_cases *out,
                                  text_error *error) {
  maze_status status = read_as(r, claimants[0], out, error);
  /* The other reading could only fail where no digit is a cell, or a header's line is too short for a row. */
  bool only_reading = status == MAZE_OK && (!r->legend.has_symbols || has_long_rows(out));
  if (status == MAZE_OUT_OF_MEMORY || only_reading)
    return status;
  r->may_have_header = status == MAZE_OK || r->legend.other;
  text_cases rival;
  text_error rival_error;
  maze_status rival_status = read_as(r, claimants[1], &rival, &rival_error);
  r->error = error;
  r->fault = &error->fault;
  if (rival_status == MAZE_BAD_INPUT) {
    if (status != MAZE_OK && progress_of(&rival_error) > progress_of(error) &&
        is_like_a_matrix(r->source.text))
      *error = rival_error;
    return status;
  }
  bool both_read = rival_status == MAZE_OK && out->count > 0;
  drop_cases(r, out);
  *out = rival;
  if (!both_read)
    return rival_status;
  drop_cases(r, out);
  return reader_refuse_ambiguous(
      r, "format",
      "The first line of numbers may be a header or a row of the grid. Set format to judge or grid.");
}

static maze_status read_once(reader *r, text_cases *out, text_error *error) {
  *out = (text_cases){0};
  r->error = error;
  reader_clear_error(r);
  maze_status status = legend_parse(&r->options.legend, &r->legend, &error->fault);
  if (status != MAZE_OK)
    return status;
  const text_format *claimants[FORMAT_COUNT];
  bool contested = find_claimants(r, claimants) > 1;
  r->may_have_header = false;
  if (r->legend.scale && claimants[0] != r->options.own_format)
    return legend_refuse(&error->fault, "scale",
                         "\"scale\" is for a picture, and this is text: leave it out.");
  return contested ? read_contested(r, claimants, out, error) : read_as(r, claimants[0], out, error);
}

/* A suggestion stands only if the whole text reads with it, or lacks only its time. */
static maze_status check_suggestion(const reader *refused, text_suggestion *suggested) {
  if (!*suggested->start && !*suggested->end && !*suggested->wall)
    return MAZE_BAD_INPUT;
  reader r = *refused;
  maze_legend *fields = &r.options.legend;
  fields->start = *suggested->start ? suggested->start : fields->start;
  fields->end = *suggested->end ? suggested->end : fields->end;
  fields->wall = *suggested->wall ? suggested->wall : fields->wall;
  r.options.time_optional = true;
  text_cases list;
  text_error ignored;
  maze_status status = read_once(&r, &list, &ignored);
  drop_cases(&r, &list);
  if (status != MAZE_OK)
    *suggested = (text_suggestion){0};
  return status == MAZE_OK ? MAZE_BAD_INPUT : status;
}

static void place_error(span text, text_error *error) {
  text_place place = error->fault.at ? text_place_of(text.bytes, error->fault.at) : (text_place){0, 0};
  error->line = place.line;
  error->column = place.column;
  char *detail = error->detail;
  if (!place.line)
    snprintf(detail, TEXT_DETAIL_SIZE, "%s", error->fault.detail);
  else if (error->case_number)
    snprintf(detail, TEXT_DETAIL_SIZE, "Case %u, line %u, column %u: %s", (unsigned)error->case_number,
             (unsigned)place.line, (unsigned)place.column, error->fault.detail);
  else
    snprintf(detail, TEXT_DETAIL_SIZE, "Line %zu, column %zu: %s", place.line, place.column,
             error->fault.detail);
}

static maze_status read_source(reader *r, text_cases *out, text_error *error) {
  maze_status status = read_once(r, out, error);
  if (status != MAZE_BAD_INPUT)
    return status;
  place_error(r->source.text, error);
  return check_suggestion(r, &error->suggested);
}

maze_status text_read(const char *text, size_t size, const text_options *options, text_cases *out,
                      text_error *error) {
  reader r = {.source = {.text = {text, size}}, .options = options ? *options : (text_options){0}};
  return read_source(&r, out, error);
}

maze_status text_read_grid(const text_source *source, const text_options *options, maze **out,
                           text_error *error) {
  reader r = {.source = *source, .one_grid = true, .options = *options, .fault = &error->fault};
  *out = plain_read_grid(&r);
  if (*out)
    return MAZE_OK;
  text_cases list;
  maze_status status = read_source(&r, &list, error);
  if (status == MAZE_OK && list.cases) {
    *out = list.cases[0].grid;
    free(list.cases);
  }
  return status;
}

void text_cases_free(text_cases *list) {
  for (size_t i = 0; i < list->count; i++)
    maze_free(list->cases[i].grid);
  free(list->cases);
  *list = (text_cases){0};
}
