/* The shape of a whole judge text: titles, cases and a terminator, or one bare grid. */
#include "core/text/text.h"

#include "core/grid.h"
#include "core/kinds.h"
#include "core/sentence.h"
#include "core/text/header.h"
#include "core/text/preamble.h"
#include "core/text/rows.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  scanner s;
  const text_options *options;
  text_cases *list;
  size_t room;
  bool in_case; /* a fault now is the fault of the case after those in the list */
  maze_error fault;
} text_reader;

/* Takes over the grid, even when it fails. */
static maze_status keep_case(text_reader *r, text_case found) {
  text_cases *list = r->list;
  if (list->count == r->room) {
    size_t room = r->room ? 2 * r->room : 8;
    text_case *cases = realloc(list->cases, room * sizeof *cases);
    if (!cases) {
      maze_free(found.grid);
      return MAZE_OUT_OF_MEMORY;
    }
    list->cases = cases;
    r->room = room;
  }
  list->cases[list->count++] = found;
  return MAZE_OK;
}

static maze_status read_bare_grid(text_reader *r) {
  const text_options *told = r->options;
  maze_kind kind = told->has_kind ? told->kind : kind_implied(told->has_time || told->time_optional);
  bool timed = kind_of(kind)->timed;
  if (told->has_time && !timed)
    return sentence_refuse(&r->fault, "conflicting-parameter", -1, -1,
                           "A keys-doors maze has no time: leave out the time or the kind.");
  if (timed && !told->has_time && !told->time_optional)
    return sentence_refuse(&r->fault, "missing-time", -1, -1,
                           "An exact-time grid with no header needs the time as a parameter: add time.");
  text_case found = {.time = told->has_time ? told->time : -1, .line = r->s.line};
  maze_status status = rows_read_bare(&r->s, kind, told->max_cells, &found.grid, &r->fault);
  return status == MAZE_OK ? keep_case(r, found) : status;
}

static maze_status check_against_options(text_reader *r, const case_header *header) {
  const text_options *told = r->options;
  if (told->max_cases && r->list->count == told->max_cases)
    return sentence_refuse(&r->fault, "too-many-problems", -1, -1,
                           "The limit is %zu case%s at a time: split the text.", told->max_cases,
                           sentence_plural(told->max_cases));
  bool timed = kind_of(header->kind)->timed;
  if ((told->has_kind && told->kind != header->kind) || (told->has_time && !timed))
    return sentence_refuse(&r->fault, "conflicting-parameter", -1, -1,
                           "A header of %s numbers means %s, but the request is for %s.",
                           timed ? "three" : "two", maze_kind_name(header->kind),
                           maze_kind_name(told->has_kind ? told->kind : kind_implied(true)));
  if (told->has_time && told->time != header->time)
    return sentence_refuse(&r->fault, "conflicting-parameter", -1, -1,
                           "The header's time is %d, but the parameter says %d: leave the parameter out.",
                           header->time, told->time);
  return MAZE_OK;
}

/* From just after the header, which began at `first`. */
static maze_status read_case(text_reader *r, const scanner *first, const case_header *header) {
  text_case found = {.time = header->time, .line = first->line};
  maze_status status = check_against_options(r, header);
  if (status == MAZE_OK)
    status = grid_alloc(header->kind, (size_t)header->rows, (size_t)header->columns, r->options->max_cells,
                        &found.grid, &r->fault);
  if (status != MAZE_OK) {
    r->s = *first;
    return status;
  }
  status = rows_read_under_header(&r->s, found.grid, &r->fault);
  if (status == MAZE_OK) {
    scan_space(&r->s);
    if (!scan_at_digit(&r->s) && line_is_cells(r->s))
      status =
          sentence_refuse(&r->fault, "extra-rows", -1, -1, "The header says %d row%s, but here is another.",
                          header->rows, sentence_plural((size_t)header->rows));
  }
  if (status == MAZE_OK)
    return keep_case(r, found);
  maze_free(found.grid);
  return status;
}

static void warn_of_text_after_terminator(text_reader *r) {
  scan_space(&r->s);
  if (r->s.at == r->s.end)
    return;
  char *warning = r->list->warning;
  size_t used = strlen(warning);
  snprintf(warning + used, sizeof r->list->warning - used,
           "%sThe text after the terminator, from line %zu on, was not solved.", used ? " " : "", r->s.line);
}

static maze_status read_cases(text_reader *r) {
  r->in_case = true;
  while (r->s.at < r->s.end) {
    if (!scan_at_digit(&r->s))
      return sentence_refuse(
          &r->fault, "bad-header", -1, -1,
          "A header or the terminator should begin here. Other text may stand only above the "
          "first header or below the terminator.");
    scanner first = r->s;
    const maze *previous = r->list->count ? r->list->cases[r->list->count - 1].grid : NULL;
    case_header header;
    maze_status status = header_read(&r->s, previous, &header, &r->fault);
    if (status != MAZE_OK)
      return status;
    if (header.rows == 0) {
      warn_of_text_after_terminator(r);
      return MAZE_OK;
    }
    if (r->options->time_optional)
      header.kind = MAZE_EXACT_TIME;
    status = read_case(r, &first, &header);
    if (status != MAZE_OK)
      return status;
  }
  return MAZE_OK;
}

/* Many judges begin a file with the number of cases. These two problems do not. */
static maze_status blame_case_count(text_reader *r, scanner first) {
  scanner rest = first;
  while (scan_at_digit(&rest))
    rest.at++;
  scan_blanks(&rest);
  if (!scan_at_line_end(&rest))
    return MAZE_BAD_INPUT;
  r->s = first;
  return sentence_refuse(
      &r->fault, "bad-header", -1, -1,
      "The line has one number, but a header has two or three. If it counts the cases, remove "
      "it: the text ends with \"0 0 0\" or \"0 0\" instead.");
}

static maze_status read_text(text_reader *r) {
  scan_space(&r->s);
  text_preamble top = preamble_read(r->s);
  if (top.hidden_case)
    snprintf(r->list->warning, sizeof r->list->warning,
             "Line %zu was skipped as a title, though it seems to hold a case; begin a header on a new line.",
             top.hidden_case);
  bool has_header = top.header.at < top.header.end;
  if (has_header && top.rows > 0) {
    r->s = top.first_row;
    return sentence_refuse(&r->fault, "bad-header", -1, -1,
                           "This line is only cells, but there is no header above it. Begin each case with "
                           "\"rows columns time\" or \"rows columns\" on a new line.");
  }
  if (has_header) {
    r->s = top.header;
    maze_status status = read_cases(r);
    return status == MAZE_BAD_INPUT && r->list->count == 0 ? blame_case_count(r, top.header) : status;
  }
  if (top.rows > 0 && top.lines > 1)
    return read_bare_grid(r);
  if (top.rows > 0)
    return sentence_refuse(
        &r->fault, "one-line-grid", -1, -1,
        "A grid with no header needs two lines or more. If it really is one row, give it a header.");
  return preamble_refuse(&r->s, top.lines, &r->fault);
}

static void report_fault(const text_reader *r, const char *text, text_error *error) {
  *error = (text_error){.code = r->fault.code,
                        .case_number = r->in_case ? r->list->count + 1 : 0,
                        .line = r->s.line,
                        .column = scan_place(text, r->s.at).column - (r->s.dots_unread > 0)};
  if (r->in_case)
    snprintf(error->detail, sizeof error->detail, "Case %zu, line %zu, column %zu: %s", error->case_number,
             error->line, error->column, r->fault.detail);
  else
    snprintf(error->detail, sizeof error->detail, "Line %zu, column %zu: %s", error->line, error->column,
             r->fault.detail);
}

maze_status text_read(const char *text, size_t size, const text_options *options, text_cases *out,
                      text_error *error) {
  static const text_options no_options = {0};
  *out = (text_cases){0};
  text_reader r = {.s = scan_open(text, size), .options = options ? options : &no_options, .list = out};
  maze_status status = read_text(&r);
  if (status == MAZE_BAD_INPUT)
    report_fault(&r, text, error);
  if (status != MAZE_OK)
    text_cases_free(out);
  return status;
}

void text_cases_free(text_cases *list) {
  for (size_t i = 0; i < list->count; i++)
    maze_free(list->cases[i].grid);
  free(list->cases);
  *list = (text_cases){0};
}

maze_status text_read_grid(maze_kind kind, const char *text, size_t size, size_t max_cells, maze **out,
                           maze_error *error) {
  scanner s = scan_open(text, size);
  maze_error unwanted;
  return rows_read_bare(&s, kind, max_cells, out, error ? error : &unwanted);
}
