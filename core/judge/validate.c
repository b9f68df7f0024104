/* The text is taken a line at a time. A line that begins like a number is a header and any other is a row, so
 * after a fault the check falls back into step at the next case, and one slip is reported once. */
#include "core/judge/validate.h"

#include "core/kinds.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_NUMBERS = 3, NUMBER_CEILING = 1000000000 };

/* A line without the blanks around it. */
typedef struct {
  const char *begin, *end;
  size_t line, column;
} input_line;

typedef struct {
  size_t line, column;
} input_place;

/* What a case has shown so far. */
typedef struct {
  input_place header; /* line 0 before the first */
  bool sized;         /* the header could be read */
  size_t rows, columns, rows_seen;
  input_place start, goal, doors[CELL_LETTERS];
  bool has_key[CELL_LETTERS];
  size_t keys;
} input_case;

typedef struct {
  const char *next, *end;
  size_t line;
  const problem_kind *kind;
  const input_format *format;
  input_report *report;
  bool seen_carriage_return;
  input_case current;
} validator;

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

static bool ends_line(char c) {
  return c == '\n' || c == '\r';
}

maze_kind input_kind(span text, solve_goal goal) {
  if (!judge_problem_of(MAZE_KEYS_DOORS, goal))
    return MAZE_EXACT_TIME;
  const char *bytes = text.bytes;
  size_t numbers = 0;
  if (goal == SOLVE_DECIDE) {
    for (size_t i = 0; i < text.size && !(numbers && ends_line(bytes[i])); i++)
      numbers += is_ascii_digit(bytes[i]) && (i == 0 || !is_ascii_digit(bytes[i - 1]));
    return numbers == 2 ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME;
  }
  for (size_t i = 0; i < text.size; i++)
    if (bytes[i] == CELL_TREASURE || (bytes[i] >= 'a' && bytes[i] <= 'e'))
      return MAZE_KEYS_DOORS;
  return MAZE_EXACT_TIME;
}

__attribute__((format(printf, 4, 5))) static void add_fault(validator *v, size_t line, size_t column,
                                                            const char *format, ...) {
  input_report *report = v->report;
  if (report->fault_count == INPUT_MAX_FAULTS) {
    report->truncated = true;
    return;
  }
  /* What a case lacks is known only at its end, but belongs at its header. */
  input_fault *slot = &report->faults[report->fault_count++];
  for (;
       slot > report->faults && (slot[-1].line > line || (slot[-1].line == line && slot[-1].column > column));
       slot--)
    *slot = slot[-1];
  slot->line = line;
  slot->column = column;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(slot->detail, sizeof slot->detail, format, arguments);
  va_end(arguments);
}

static bool continues_character(char c) {
  return ((unsigned char)c & 0xC0) == 0x80;
}

static size_t column_of(const input_line *line, const char *at) {
  size_t column = line->column;
  for (const char *p = line->begin; p < at; p++)
    column += !continues_character(*p);
  return column;
}

/* Takes the next line, and reports what is wrong with its edges. */
static input_line take_line(validator *v) {
  input_line line = {.begin = v->next, .line = ++v->line, .column = 1};
  const char *stop = v->next;
  while (stop < v->end && !ends_line(*stop))
    stop++;
  for (; line.begin < stop && is_blank(*line.begin); line.begin++)
    line.column++;
  for (line.end = stop; line.end > line.begin && is_blank(line.end[-1]);)
    line.end--;

  if (line.begin == line.end)
    add_fault(v, line.line, 1, "A blank line is not allowed.");
  else if (line.column > 1)
    add_fault(v, line.line, 1, "The line begins with white space.");
  if (line.end < stop)
    add_fault(v, line.line, column_of(&line, line.end), "The line ends in white space.");
  if (stop == v->end) {
    add_fault(v, line.line, column_of(&line, stop), "The last line must end in a line feed.");
  } else if (*stop == '\r' && !v->seen_carriage_return) {
    v->seen_carriage_return = true;
    add_fault(v, line.line, column_of(&line, stop),
              "Lines must end in a line feed alone; this is the first with a carriage return.");
  }
  v->next = stop + (stop < v->end) + (v->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
  return line;
}

static void check_range(validator *v, input_place at, const char *name, int64_t value, int32_t low,
                        int32_t high) {
  if (value < low || value > high)
    add_fault(v, at.line, at.column, "The %s must be from %d to %d.", name, (int)low, (int)high);
}

/* False when the line is not the right count of whole numbers. */
static bool take_numbers(validator *v, const input_line *line, int64_t *values, input_place *places) {
  bool has_time = v->format->problem->has_time;
  size_t wanted = has_time ? 3 : 2, count = 0;
  const char *p = line->begin;
  for (; count < wanted && p < line->end && is_ascii_digit(*p); count++) {
    places[count] = (input_place){line->line, column_of(line, p)};
    if (*p == '0' && p + 1 < line->end && is_ascii_digit(p[1]))
      add_fault(v, line->line, places[count].column, "A number must have no leading zero.");
    for (values[count] = 0; p < line->end && is_ascii_digit(*p); p++)
      if (values[count] < NUMBER_CEILING)
        values[count] = values[count] * 10 + (*p - '0');
    const char *gap = p;
    while (p < line->end && is_blank(*p))
      p++;
    if (p > gap && (p - gap > 1 || *gap != ' '))
      add_fault(v, line->line, column_of(line, gap + (*gap == ' ')), "Numbers are separated by one space.");
  }
  if (count == wanted && p == line->end)
    return true;
  add_fault(v, line->line, column_of(line, p), "A header is %s.",
            has_time ? "three whole numbers: rows, columns and time" : "two whole numbers: rows and columns");
  return false;
}

/* False at the terminator. */
static bool open_case(validator *v, const input_line *line) {
  int64_t values[HEADER_NUMBERS] = {0};
  input_place places[HEADER_NUMBERS] = {{0}};
  bool sized = take_numbers(v, line, values, places);
  if (*line->begin == '0' && !values[0] && !values[1] && !values[2])
    return false;
  v->current = (input_case){.header = {line->line, line->column},
                            .sized = sized,
                            .rows = (size_t)values[0],
                            .columns = (size_t)values[1]};
  const input_limits *limits = &v->format->limits;
  if (v->report->cases++ == (size_t)limits->max_cases && limits->max_cases)
    add_fault(v, line->line, line->column, "A file may hold at most %d cases.", (int)limits->max_cases);
  if (sized) {
    check_range(v, places[0], "number of rows", values[0], INPUT_MIN_SIDE, limits->max_side);
    check_range(v, places[1], "number of columns", values[1], INPUT_MIN_SIDE, limits->max_side);
    if (v->format->problem->has_time)
      check_range(v, places[2], "time", values[2], 1, limits->max_time);
  }
  return true;
}

static void note_unique(validator *v, input_place *first, input_place at, char letter) {
  if (first->line)
    add_fault(v, at.line, at.column, "A second %c; the first is at line %zu, column %zu.", letter,
              first->line, first->column);
  else
    *first = at;
}

static void note_key(validator *v, int letter, input_place at) {
  int32_t most = v->format->limits.max_keys;
  v->current.has_key[letter] = true;
  if (v->current.keys++ == (size_t)most && most)
    add_fault(v, at.line, at.column, "A maze may hold at most %d keys.", (int)most);
}

static void note_door(validator *v, int letter, input_place at) {
  input_place *first = &v->current.doors[letter];
  if (v->format->rules.one_door || !first->line)
    note_unique(v, first, at, (char)('A' + letter));
}

/* False when `c` is no cell. */
static bool note_cell(validator *v, char c, input_place at) {
  if (c == 'S')
    note_unique(v, &v->current.start, at, c);
  else if (c == v->kind->end.cell && judge_rules_have_end(&v->format->rules))
    note_unique(v, &v->current.goal, at, c);
  else if (c >= 'a' && c < 'a' + v->kind->key_letters)
    note_key(v, c - 'a', at);
  else if (c >= 'A' && c < 'A' + v->kind->key_letters)
    note_door(v, c - 'A', at);
  else
    return c == '.' || c == 'X';
  return true;
}

static void refuse_cell(validator *v, char c, input_place at) {
  const char *cells = "'.', 'X', 'S' or 'D'";
  if (!judge_rules_have_end(&v->format->rules))
    cells = "'.', 'X', 'S', 'A' to 'E' or 'a' to 'e'";
  else if (v->kind->key_letters)
    cells = "'.', 'X', 'S', 'G', 'A' to 'E' or 'a' to 'e'";
  if (c >= ' ' && c <= '~')
    add_fault(v, at.line, at.column, "A cell is %s, not '%c'.", cells, c);
  else
    add_fault(v, at.line, at.column, "A cell is %s, not the byte 0x%02X.", cells, (unsigned char)c);
}

static void check_row(validator *v, const input_line *line) {
  input_case *current = &v->current;
  if (!current->header.line) {
    if (current->rows_seen++ == 0)
      add_fault(v, line->line, line->column, "The text must begin with a header.");
    return;
  }
  if (current->rows_seen++ == current->rows && current->sized)
    add_fault(v, line->line, line->column, "The header promises %zu rows, and this is one more.",
              current->rows);

  size_t length = 0;
  const char *refused = NULL;
  for (const char *p = line->begin; p < line->end; p++) {
    if (refused && (p[-1] & 0x80) && continues_character(*p))
      continue;
    input_place at = {line->line, line->column + length++};
    if (!note_cell(v, *p, at) && !(refused && *refused == *p)) {
      refuse_cell(v, *p, at);
      refused = p;
    }
  }
  if (current->sized && current->rows_seen <= current->rows && length != current->columns)
    add_fault(v, line->line, line->column + (length < current->columns ? length : current->columns),
              "The header promises %zu columns, and this row has %zu.", current->columns, length);
}

static void close_case(validator *v) {
  const input_case *current = &v->current;
  input_place at = current->header;
  if (!at.line)
    return;
  if (current->sized && current->rows_seen < current->rows)
    add_fault(v, at.line, at.column, "The header promises %zu rows, and the case has %zu.", current->rows,
              current->rows_seen);
  if (current->rows_seen && !current->start.line)
    add_fault(v, at.line, at.column, "The case has no S.");
  if (current->rows_seen && !current->goal.line && judge_rules_have_end(&v->format->rules))
    add_fault(v, at.line, at.column, "The case has no %c.", v->kind->end.cell);
  if (current->rows_seen && !current->keys && v->format->rules.goal == GOAL_KEYS)
    add_fault(v, at.line, at.column, "The case has no key.");
  for (int i = 0; i < CELL_LETTERS; i++)
    if (current->doors[i].line && !current->has_key[i])
      add_fault(v, current->doors[i].line, current->doors[i].column,
                "Door %c has no key; it needs at least one.", 'A' + i);
}

/* While rows are due, one word is a row even if it begins with a digit. */
static bool is_header(const validator *v, const input_line *line) {
  bool spaced = false;
  for (const char *p = line->begin; is_ascii_digit(*line->begin) && p < line->end; p++)
    spaced |= is_blank(*p);
  return is_ascii_digit(*line->begin) && (spaced || v->current.rows_seen >= v->current.rows);
}

/* Reads up to the terminator. False if there is none. */
static bool check_cases(validator *v) {
  while (v->next < v->end && !v->report->truncated) {
    input_line line = take_line(v);
    if (line.begin == line.end)
      continue;
    if (is_header(v, &line)) {
      close_case(v);
      if (!open_case(v, &line))
        return true;
    } else {
      check_row(v, &line);
    }
  }
  close_case(v);
  return false;
}

void input_validate(span text, const input_format *format, input_report *report) {
  validator v = {.next = text.bytes,
                 .end = span_end(text),
                 .kind = kind_of(format->problem->kind),
                 .format = format,
                 .report = report};
  report->cases = report->fault_count = 0;
  report->truncated = false;
  if (!text.size) {
    add_fault(&v, 1, 1, "The text is empty.");
    return;
  }
  if (span_begins(text, "\xFF\xFE") || span_begins(text, "\xFE\xFF")) {
    add_fault(&v, 1, 1, "The text is UTF-16; save it as ASCII.");
    return;
  }
  if (span_begins(text, "\xEF\xBB\xBF")) {
    add_fault(&v, 1, 1, "The text begins with a byte-order mark; save it as ASCII.");
    v.next += 3;
  }
  if (!check_cases(&v)) {
    add_fault(&v, v.line + 1, 1, "The text must end with the line \"%s\".",
              judge_terminator(format->problem));
    return;
  }
  if (!report->cases)
    add_fault(&v, v.line, 1, "There is no case before the terminator.");
  if (v.next < v.end)
    add_fault(&v, v.line + 1, 1, "Nothing may follow the terminator.");
}
