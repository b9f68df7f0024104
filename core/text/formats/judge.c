/* Judge text: titles, cases of a header and its rows, and a terminator.
 *
 * In the default letters it is read as a judge's program would, where any digit begins a header and line
 * breaks may be missing. With a legend a digit may be a cell, so the rows are counted by their lines. */
#include "core/kinds.h"
#include "core/text/decode.h"
#include "core/text/formats/header.h"
#include "core/text/formats/one_line.h"
#include "core/text/plain.h"

#include <stdio.h>

typedef struct {
  reader *r;
  text_options told;
  span rest;
  bool by_lines, plain;
  case_header header;
  const char *counted; /* up to here, the lines have been counted */
  size_t line;
} judge_reader;

static size_t line_at(judge_reader *j, span place) {
  j->line += text_place_of(j->counted, place.bytes).line - 1;
  j->counted = place.bytes;
  return j->line;
}

static span next_line(span text) {
  span_take_line(&text);
  return skip_space(text);
}

/* The first line that begins with a digit, or the text's end. */
static span find_header(span text) {
  for (text = skip_space(text); text.size && !span_at_digit(text);)
    text = next_line(text);
  return text;
}

static bool is_header_line(span text) {
  size_t numbers = numbers_on_line(text);
  return numbers == 2 || numbers == 3;
}

static bool line_is_cells(const reader *r, span text) {
  while (!span_at_line_end(text))
    if (!legend_knows(&r->legend, take_character(&text)))
      return false;
  return true;
}

static format_claim claims_judge_text(const reader *r) {
  if (r->legend.format == FORMAT_JUDGE)
    return CLAIM_SURE;
  if (r->one_grid || r->legend.format != FORMAT_ANY)
    return CLAIM_NONE;
  span header = find_header(r->source.text);
  bool may_be_header = !r->legend.has_symbols || is_header_line(header) || !next_line(r->source.text).size ||
                       (numbers_on_line(header) && !line_is_cells(r, header));
  return header.size && may_be_header ? CLAIM_MAYBE : CLAIM_NONE;
}

/* Whether a title ends in a number and cells with a start, as "Input: 1 2 1 SD" does. */
static bool title_hides_case(const reader *r, span title) {
  span cells = {span_end(title), 0};
  while (cells.bytes > title.bytes && !is_ascii_digit(cells.bytes[-1]))
    cells = (span){cells.bytes - 1, cells.size + 1};
  return cells.size < title.size && line_is_cells(r, cells) &&
         (memchr(cells.bytes, 'S', cells.size) || memchr(cells.bytes, 's', cells.size));
}

static maze_status skip_titles(judge_reader *j) {
  char *warning = j->r->cases->warning;
  for (j->rest = skip_space(j->rest); j->rest.size && !span_at_digit(j->rest); j->rest = next_line(j->rest)) {
    if (!reader_poll(j->r, 0))
      return MAZE_OUT_OF_MEMORY;
    if (line_is_cells(j->r, j->rest))
      return reader_refuse(j->r, j->rest.bytes, READ_BAD_HEADER,
                           "This line is only cells, but there is no header above it. Begin each case with "
                           "\"rows columns time\" or \"rows columns\" on a new line.");
    span rest = j->rest;
    if (!*warning && title_hides_case(j->r, span_take_line(&rest)))
      snprintf(
          warning, MAZE_DETAIL_SIZE,
          "Line %zu was skipped as a title, though it seems to hold a case; begin a header on a new line.",
          line_at(j, j->rest));
  }
  return MAZE_OK;
}

/* Gives the reader the kind that the header means. With `find`, its numbers bind only as far as they are
 * used. */
static maze_status apply_header(judge_reader *j) {
  reader *r = j->r;
  const text_options *told = &j->told;
  size_t most = r->one_grid ? 1 : told->max_cases;
  if (most && r->cases->count == most)
    return grid_refuse(r->fault, READ_TOO_MANY_PROBLEMS, -1, -1,
                       "The limit is %zu case%s at a time: split the text.", most, sentence_plural(most));
  if (told->time_optional && (r->legend.about_keys || (told->has_kind && !kind_of(told->kind)->timed)))
    j->header.time = -1;
  bool timed = j->header.time >= 0, gives_kind = timed || !told->time_optional;
  maze_kind kind = kind_implied(timed), asked = text_options_kind(told);
  if (gives_kind && (told->has_kind || told->has_time) && asked != kind)
    return grid_refuse(r->fault, READ_CONFLICTING_PARAMETER, -1, -1,
                       "A header of %s numbers means %s, but the request is for %s.", timed ? "three" : "two",
                       maze_kind_name(kind), maze_kind_name(asked));
  if (told->has_time && told->time != j->header.time)
    return grid_refuse(r->fault, READ_CONFLICTING_PARAMETER, -1, -1,
                       "The header's time is %d, but the parameter says %d: leave the parameter out.",
                       j->header.time, told->time);
  r->options.has_kind = gives_kind || told->has_kind;
  r->options.kind = gives_kind ? kind : told->kind;
  return grid_check_size((size_t)j->header.rows, (size_t)j->header.columns, told->max_cells, r->fault);
}

/* Whether a line of two or three numbers is the next header, and no row. */
static bool begins_next_case(const judge_reader *j, span line, bool after_blank_line) {
  const text_legend *legend = &j->r->legend;
  if (!is_header_line(line))
    return false;
  if (legend->mentions[' '])
    return !line_is_cells(j->r, line) && (after_blank_line || legend->other);
  return legend->has_symbols && !memchr(&legend->mentions['0'], true, 10);
}

static span take_to_line_end(span *text) {
  span rest = *text;
  return span_take(text, span_take_line(&rest).size);
}

/* Takes a line's cells. Among them, a digit begins a header only if another number follows. */
static span take_to_header(span *text) {
  span rest = skip_blanks(*text);
  for (bool first = true; !span_at_line_end(rest); first = false) {
    span after = rest;
    if (!span_take_digits(&after).size)
      span_take(&after, 1);
    else if (first || span_at_digit(skip_blanks(after)))
      break;
    rest = after;
  }
  return span_take(text, text->size - rest.size);
}

/* The text of the rows: as many lines with cells as the header says, or what comes before the next header. */
static span take_rows(judge_reader *j, int32_t *filled) {
  span taken = {j->rest.bytes, 0}, lines = taken, rest = j->rest;
  for (int32_t count = 0; *filled < j->header.rows && rest.size && reader_poll(j->r, 0); count++) {
    span line = j->by_lines ? take_to_line_end(&rest) : take_to_header(&rest);
    if (j->by_lines && begins_next_case(j, line, count > *filled))
      break;
    bool ended = span_at_digit(rest), has_cells = skip_space(line).size > 0;
    *filled += has_cells;
    if (!ended)
      span_take_line(&rest);
    taken.size = (size_t)(rest.bytes - taken.bytes);
    if (has_cells || count < j->header.rows)
      lines = taken;
    if (ended)
      break;
  }
  span_take(&j->rest, lines.size);
  return lines;
}

static maze_status read_rows(judge_reader *j, maze **grid) {
  bool beside_header = !span_at_line_end(skip_blanks(j->rest));
  if (beside_header && j->by_lines)
    return reader_refuse(j->r, skip_blanks(j->rest).bytes, READ_BAD_HEADER,
                         "With a legend, a header needs a line of its own.");
  if (!beside_header)
    span_take_line(&j->rest);
  int32_t filled = 0;
  written_grid written = {
      {.text = take_rows(j, &filled)}, .rows = j->header.rows, .columns = j->header.columns};
  if (filled == 1 && !j->by_lines && one_line_holds_rows(j->r, &written))
    return one_line_read(j->r, &written, beside_header, grid);
  return rows_read(j->r, &written, grid);
}

/* From just after the header, which began at `first`. */
static maze_status read_case(judge_reader *j, span first) {
  reader *r = j->r;
  maze_status status = apply_header(j);
  if (status != MAZE_OK) {
    r->fault->at = first.bytes;
    return status;
  }
  text_case found = {.time = j->header.time, .line = line_at(j, first)};
  line_at(j, j->rest);
  if (j->plain)
    found.grid = plain_read_case(r, &j->rest, j->header.rows, j->header.columns);
  if (found.grid) {
    j->line += (size_t)j->header.rows;
    j->counted = j->rest.bytes;
  } else {
    status = read_rows(j, &found.grid);
  }
  if (status == MAZE_OK)
    status = reader_keep(r, found);
  if (status != MAZE_OK)
    return status;
  j->rest = skip_space(j->rest);
  if (j->rest.size && !span_at_digit(j->rest) && (j->by_lines || line_is_cells(r, j->rest))) {
    return reader_refuse(r, j->rest.bytes, READ_EXTRA_ROWS, "The header says %d row%s, but here is another.",
                         j->header.rows, sentence_plural((size_t)j->header.rows));
  }
  return reader_poll(r, first.size - j->rest.size) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
}

/* What stands around a terminator with no case before it is not to be passed over: it may be a grid. */
static maze_status end_at_terminator(judge_reader *j, span terminator) {
  text_cases *list = j->r->cases;
  j->rest = skip_space(j->rest);
  span top = skip_space(j->r->source.text);
  bool under_rows = terminator.size < (j->r->legend.has_symbols ? top : next_line(top)).size;
  if (!list->count && (j->rest.size || j->r->one_grid || under_rows)) {
    return reader_refuse(
        j->r, terminator.bytes, READ_NO_CASES,
        "The text has no case: its first numbers are zeros, as a terminator's are. If it is a grid of "
        "numbers, it needs two lines or more, and wall or floor.");
  }
  size_t used = strlen(list->warning);
  if (j->rest.size)
    snprintf(list->warning + used, sizeof list->warning - used,
             "%sThe text after the terminator, from line %zu on, was not solved.", used ? " " : "",
             line_at(j, j->rest));
  return MAZE_OK;
}

/* Where a row may begin with a digit, a header ends with its line. */
static maze_status read_header(judge_reader *j) {
  span rest = j->rest, numbers = j->by_lines && is_header_line(rest) ? span_take_line(&rest) : rest;
  case_header previous = j->header;
  maze_status status = header_read(&numbers, j->r->cases->count ? &previous : NULL, &j->header, j->r);
  span_take(&j->rest, (size_t)(numbers.bytes - j->rest.bytes));
  return status;
}

static maze_status read_cases(judge_reader *j) {
  maze_status status = MAZE_OK;
  do {
    span first = j->rest;
    size_t number = j->r->cases->count + 1;
    if (!span_at_digit(first))
      status = reader_refuse(
          j->r, first.bytes, READ_BAD_HEADER,
          "A header or the terminator should begin here. Other text may stand only above the first "
          "header or below the terminator.");
    else
      status = read_header(j);
    if (status == MAZE_OK && j->header.rows == 0)
      return end_at_terminator(j, first);
    if (status == MAZE_OK)
      status = read_case(j, first);
    j->r->error->case_number = number;
  } while (j->rest.size && status == MAZE_OK);
  return status;
}

static maze_status read_judge_text(reader *r) {
  if (r->source.rows)
    return legend_refuse(r->fault, "format", "Rows in an array have no header: leave out \"format\".");
  if (r->one_grid && !r->options.has_kind && !r->options.time_optional) {
    r->options.kind = reader_kind(r, false);
    r->options.has_kind = true;
  }
  span text = r->source.text;
  judge_reader j = {
      r, r->options, text, .plain = legend_is_empty(&r->options.legend), .counted = text.bytes, .line = 1};
  maze_status status = skip_titles(&j);
  if (status != MAZE_OK)
    return status;
  span first = j.rest, second = next_line(first);
  bool numbers_follow = is_header_line(first) && span_at_digit(second) && span_at_digit(next_line(second));
  j.by_lines = numbers_follow || (r->legend.has_symbols && numbers_on_line(first));
  status = read_cases(&j);
  /* Many judges begin a file with the number of cases. These two problems do not. */
  if (status != MAZE_BAD_INPUT || r->cases->count || numbers_on_line(first) != 1 || *first.bytes == '0')
    return status;
  reader_clear_error(r);
  r->error->case_number = 1;
  return reader_refuse(
      r, first.bytes, READ_BAD_HEADER,
      "The line has one number, but a header has two or three. If it counts the cases, remove it: the "
      "text ends with \"0 0 0\" or \"0 0\" instead.");
}

const text_format judge_format = {claims_judge_text, read_judge_text};
