/* The shape of a whole text: titles, cases and a terminator, or one bare grid.
 *
 * Judge text in the default letters is scanned as a judge's program would, where a digit begins a header and
 * line breaks may be missing. With a legend, or in values, a digit or a blank may be a cell: such a text is
 * read by lines. */
#include "core/text/text.h"

#include "core/kinds.h"
#include "core/sentence.h"
#include "core/text/alphabet.h"
#include "core/text/header.h"
#include "core/text/lines.h"
#include "core/text/preamble.h"
#include "core/text/rows.h"
#include "core/text/sheet_reader.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  span text;
  scanner s;
  const text_options *options;
  text_cases *list;
  size_t room;
  bool by_lines, digits_are_cells;
  bool in_case;              /* a fault now is the fault of the case after those in the list */
  sheet grid;                /* the one being read */
  text_options grid_options; /* with the kind that its header gives */
  grid_error fault;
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

static maze_status refuse_one_line(text_reader *r) {
  return grid_refuse(
      &r->fault, "one-line-grid", -1, -1,
      "A grid with no header needs two lines or more. If it really is one row, give it a header.");
}

static maze_status read_bare_grid(text_reader *r) {
  const text_options *told = r->options;
  bool timed = kind_of(options_kind(told, false))->timed;
  if (told->has_time && !timed)
    return grid_refuse(&r->fault, "conflicting-parameter", -1, -1,
                       "A %s maze has no time: leave out the time or the kind.", maze_kind_name(told->kind));
  if (timed && !told->has_time && !told->time_optional)
    return grid_refuse(&r->fault, "missing-time", -1, -1,
                       "An %s grid with no header needs the time as a parameter: add time or find.",
                       maze_kind_name(told->kind));
  text_case found = {.time = told->has_time ? told->time : -1, .line = r->s.line};
  maze_status status = lines_find_grid(r->text, &r->grid, &r->fault);
  if (status == MAZE_OK)
    status = sheet_read(&r->grid, told, &found.grid, &r->fault);
  return status == MAZE_OK ? keep_case(r, found) : status;
}

static maze_status check_against_options(text_reader *r, const case_header *header) {
  const text_options *told = r->options;
  if (told->max_cases && r->list->count == told->max_cases)
    return grid_refuse(&r->fault, "too-many-problems", -1, -1,
                       "The limit is %zu case%s at a time: split the text.", told->max_cases,
                       sentence_plural(told->max_cases));
  bool timed = kind_of(header->kind)->timed;
  if ((timed || !told->time_optional) &&
      ((told->has_kind && told->kind != header->kind) || (told->has_time && !timed)))
    return grid_refuse(&r->fault, "conflicting-parameter", -1, -1,
                       "A header of %s numbers means %s, but the request is for %s.", timed ? "three" : "two",
                       maze_kind_name(header->kind), maze_kind_name(options_kind(told, false)));
  if (told->has_time && told->time != header->time)
    return grid_refuse(&r->fault, "conflicting-parameter", -1, -1,
                       "The header's time is %d, but the parameter says %d: leave the parameter out.",
                       header->time, told->time);
  return MAZE_OK;
}

static maze_status refuse_extra_row(text_reader *r, const case_header *header) {
  return grid_refuse(&r->fault, "extra-rows", -1, -1, "The header says %d row%s, but here is another.",
                     header->rows, sentence_plural((size_t)header->rows));
}

static maze_status read_rows_by_lines(text_reader *r, const case_header *header, maze **out) {
  const text_options *options = &r->grid_options;
  scan_blanks(&r->s);
  if (!scan_at_line_end(&r->s))
    return grid_refuse(&r->fault, "bad-header", -1, -1, "With a legend, a header needs a line of its own.");
  r->grid = (sheet){.text = lines_take_rows(&r->s, header->rows, &options->legend, r->digits_are_cells),
                    .header_rows = header->rows,
                    .header_columns = header->columns};
  maze_status status = sheet_read(&r->grid, options, out, &r->fault);
  scan_space(&r->s);
  return status != MAZE_OK || r->s.at == r->s.end || scan_at_digit(&r->s) ? status
                                                                          : refuse_extra_row(r, header);
}

static maze_status scan_rows(text_reader *r, const case_header *header, maze **out) {
  const text_options *options = &r->grid_options;
  scanner first = r->s;
  maze_status status = rows_read(&r->s, header, options, out, &r->fault);
  if (status != MAZE_OK) {
    r->grid = (sheet){.text = lines_take_rows(&first, header->rows, &options->legend, false),
                      .header_rows = header->rows,
                      .header_columns = header->columns};
    return status;
  }
  scan_space(&r->s);
  return !scan_at_digit(&r->s) && line_is_cells(r->s) ? refuse_extra_row(r, header) : MAZE_OK;
}

/* From just after the header, which began at `first`. */
static maze_status read_case(text_reader *r, const scanner *first, const case_header *header) {
  text_case found = {.time = header->time, .line = first->line};
  bool gives_kind = kind_of(header->kind)->timed || !r->options->time_optional;
  r->grid_options.has_kind = gives_kind || r->options->has_kind;
  r->grid_options.kind = gives_kind ? header->kind : r->options->kind;
  maze_status status = check_against_options(r, header);
  if (status == MAZE_OK)
    status = (r->by_lines ? read_rows_by_lines : scan_rows)(r, header, &found.grid);
  else
    r->s = *first;
  if (status == MAZE_OK)
    return keep_case(r, found);
  if (status == MAZE_BAD_INPUT && strcmp(r->fault.code, "too-many-cells") == 0)
    r->fault.at = first->at;
  maze_free(found.grid);
  return status;
}

/* What follows a terminator with no case before it is not to be passed over: it may be the rest of a matrix.
 */
static maze_status check_after_terminator(text_reader *r, const scanner *terminator) {
  size_t zeros = 0;
  for (const char *at = terminator->at; at < r->s.at; at++)
    zeros += *at == '0';
  bool may_be_matrix = r->s.line != terminator->line && (r->by_lines || zeros > 3);
  scan_space(&r->s);
  if (r->s.at == r->s.end && (r->list->count || !may_be_matrix))
    return MAZE_OK;
  if (!r->list->count) {
    r->s = *terminator;
    r->in_case = false;
    return grid_refuse(
        &r->fault, "no-cases", -1, -1,
        "The text has no case: it begins with zeros, as a terminator does, and then goes on. If it is a "
        "grid of numbers, it needs two lines or more, and wall or floor.");
  }
  char *warning = r->list->warning;
  size_t used = strlen(warning);
  snprintf(warning + used, sizeof r->list->warning - used,
           "%sThe text after the terminator, from line %zu on, was not solved.", used ? " " : "", r->s.line);
  return MAZE_OK;
}

/* Where a row may begin with a digit, a header ends with its line. */
static maze_status read_header(text_reader *r, case_header *header) {
  const maze *previous = r->list->count ? r->list->cases[r->list->count - 1].grid : NULL;
  scanner line_end = r->s;
  if (r->by_lines && (r->digits_are_cells || line_is_header(r->s))) {
    scan_to_line_end(&line_end);
    r->s.end = line_end.at;
  }
  maze_status status = header_read(&r->s, previous, header, &r->fault);
  r->s.end = span_end(r->text);
  return status;
}

static maze_status read_cases(text_reader *r) {
  r->in_case = true;
  while (r->s.at < r->s.end) {
    if (!scan_at_digit(&r->s))
      return grid_refuse(&r->fault, "bad-header", -1, -1,
                         "A header or the terminator should begin here. Other text may stand only above the "
                         "first header or below the terminator.");
    scanner first = r->s;
    r->grid.text.size = 0;
    case_header header;
    maze_status status = read_header(r, &header);
    if (status != MAZE_OK)
      return status;
    if (header.rows == 0)
      return check_after_terminator(r, &first);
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
  return grid_refuse(&r->fault, "bad-header", -1, -1,
                     "The line has one number, but a header has two or three. If it counts the cases, remove "
                     "it: the text ends with \"0 0 0\" or \"0 0\" instead.");
}

static maze_status scan_text(text_reader *r) {
  text_preamble top = preamble_read(r->s);
  if (top.hidden_case)
    snprintf(r->list->warning, sizeof r->list->warning,
             "Line %zu was skipped as a title, though it seems to hold a case; begin a header on a new line.",
             top.hidden_case);
  bool has_header = top.header.at < top.header.end;
  if (has_header && top.rows > 0) {
    r->s = top.first_row;
    r->grid.text = r->text;
    return grid_refuse(&r->fault, "bad-header", -1, -1,
                       "This line is only cells, but there is no header above it. Begin each case with "
                       "\"rows columns time\" or \"rows columns\" on a new line.");
  }
  if (has_header) {
    r->s = top.header;
    maze_status status = read_cases(r);
    return status == MAZE_BAD_INPUT && r->list->count == 0 ? blame_case_count(r, top.header) : status;
  }
  if (top.lines > 1 && (top.rows > 0 || layout_suits_grid(r->text)))
    return read_bare_grid(r);
  return top.rows > 0 ? refuse_one_line(r) : preamble_refuse(&r->s, top.lines, &r->fault);
}

static void begin(text_reader *r) {
  text_cases_free(r->list);
  r->room = 0;
  r->in_case = false;
  r->grid = (sheet){0};
  r->grid_options = *r->options;
  r->s = scan_open(r->text.bytes, r->text.size);
  r->s.letters = kind_of(kind_implied(false))->letters;
  scan_space(&r->s);
}

/* A first line that could be a header or a row is a header if the text then reads. */
static maze_status read_by_lines(text_reader *r) {
  const maze_legend *legend = &r->options->legend;
  r->by_lines = true;
  r->digits_are_cells |= strpbrk(legend->wall ? legend->wall : "", "0123456789") ||
                         strpbrk(legend->floor ? legend->floor : "", "0123456789");
  begin(r);
  if (scan_at_digit(&r->s) && !r->digits_are_cells)
    r->digits_are_cells = layout_suits_matrix(r->text);
  if (!lines_find_header(&r->s, legend, r->digits_are_cells))
    return read_bare_grid(r);
  scanner first = r->s;
  maze_status status = read_cases(r);
  if (status != MAZE_BAD_INPUT)
    return status;
  if (!lines_header_may_be_row(first, legend, r->digits_are_cells))
    return r->list->count ? status : blame_case_count(r, first);
  begin(r);
  return read_bare_grid(r);
}

/* With its line breaks lost, a text is scanned even if it has a legend. */
static maze_status read_one_line(text_reader *r) {
  if (!scan_at_digit(&r->s))
    return refuse_one_line(r);
  alphabet any_kind;
  maze_status status =
      alphabet_make(&any_kind, &r->options->legend, kind_implied(false), NOTATION_CHARACTERS, &r->fault);
  r->s.letters = any_kind.letters;
  if (status == MAZE_OK)
    status = read_cases(r);
  r->s.letters = NULL;
  return status;
}

static bool has_two_rows(span text, const maze_legend *legend) {
  bool spaces_count = legend_makes_space_a_cell(legend);
  int rows = 0;
  while (text.size && rows < 2) {
    span line = span_take_line(&text);
    rows += (spaces_count ? line : symbol_trim(line)).size > 0;
  }
  return rows == 2;
}

static maze_status read_text(text_reader *r) {
  begin(r);
  if (lines_begin_map(r->text))
    return read_bare_grid(r);
  if (legend_has_symbols(&r->options->legend) && has_two_rows(r->text, &r->options->legend))
    return read_by_lines(r);
  if (legend_has_symbols(&r->options->legend) && r->s.at < r->s.end)
    return read_one_line(r);
  maze_status status = scan_text(r);
  if (status != MAZE_BAD_INPUT)
    return status;
  r->digits_are_cells = r->list->count == 0 && layout_suits_matrix(r->text);
  bool at_separator =
      r->in_case && strcmp(r->fault.code, "bad-character") == 0 && (*r->s.at == ',' || *r->s.at == ';');
  return r->digits_are_cells || (at_separator && r->s.line > 1) ? read_by_lines(r) : status;
}

static void report_fault(const text_reader *r, text_error *error) {
  text_place place = scan_place(r->text.bytes, r->fault.at ? r->fault.at : r->s.at);
  *error = (text_error){.fault = r->fault,
                        .grid = r->grid,
                        .options = r->grid_options,
                        .case_number = r->in_case ? r->list->count + 1 : 0,
                        .line = place.line,
                        .column = place.column - (!r->fault.at && r->s.dots_unread)};
  if (r->fault.field && r->fault.row < 0)
    error->line = error->column = 0;
  char case_name[32] = "Line";
  if (r->in_case)
    snprintf(case_name, sizeof case_name, "Case %zu, line", error->case_number);
  if (error->line)
    snprintf(error->detail, sizeof error->detail, "%s %zu, column %zu: %s", case_name, error->line,
             error->column, r->fault.detail);
  else
    snprintf(error->detail, sizeof error->detail, "%s", r->fault.detail);
}

maze_status text_read(const char *text, size_t size, const text_options *options, text_cases *out,
                      text_error *error) {
  static const text_options no_options = {0};
  *out = (text_cases){0};
  text_reader r = {.text = {text, size}, .options = options ? options : &no_options, .list = out};
  maze_status status = read_text(&r);
  if (status == MAZE_BAD_INPUT)
    report_fault(&r, error);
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
