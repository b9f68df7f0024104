/* Decides how a sheet's rows fall into symbols, from one survey of its characters. A blank or a separator is
 * layout only where it cannot have been meant as a cell; elsewhere it is a symbol, which the legend must
 * explain.
 */
#include "core/text/sheet.h"

#include "core/bits.h"

enum { WIDEST_GAP = 31 };

/* A mark is a character that is not a blank. */
typedef struct {
  size_t marks, digits, letters, punctuation; /* the last: separators and quotes */
  size_t commas, semicolons, indent, indent_tabs, length;
  unsigned digit_set, mark_parities, gap_widths; /* the last: a bit for each number of blanks in a gap */
  bool has_dot, has_minus, has_dash, adjacent, gap, wide_gap, tab_gap, space_gap, two_tabs, has_tab;
  char last_mark;
} line_survey;

typedef struct {
  line_survey all;                                                /* the sums, and what holds of any line */
  size_t lines, with_comma, with_semicolon, with_gap, with_digit; /* of those that have a mark */
  size_t with_tab_gap, decimals; /* the last: lines that are one number with a point */
  size_t widest;
  bool uneven_marks, uneven_length, uneven_indent, uneven_tabs, uneven_last, tabs_only_between;
} sheet_survey;

static void survey_mark(line_survey *line, span character, span rest, bool joined) {
  char c = *character.bytes;
  bool minus = c == '-' && rest.size && is_ascii_digit(*rest.bytes);
  line->marks++;
  line->digits += is_ascii_digit(c) || minus;
  line->digit_set |= is_ascii_digit(c) ? 1U << (c - '0') : 0;
  line->letters += is_ascii_letter(c);
  line->commas += c == ',';
  line->semicolons += c == ';';
  line->punctuation += c == ',' || c == ';' || c == '"' || c == '\n';
  line->has_minus |= minus;
  line->has_dash |= c == '-' && (!minus || (joined && is_ascii_digit(line->last_mark)));
  line->has_dot |=
      c == '.' || (character.size > 1 && utf8_read(character.bytes, rest.bytes).code == UTF8_ELLIPSIS);
  line->last_mark = c;
}

static line_survey survey_line(span text, size_t *width) {
  line_survey line = {0};
  size_t blanks = 0, tabs = 0;
  for (*width = 0; text.size;) {
    span character = (signed char)*text.bytes >= 0 ? span_take(&text, 1) : symbol_take_character(&text);
    if (!character.size)
      continue;
    char c = *character.bytes;
    line.length++;
    if (symbol_is_blank(character)) {
      blanks++;
      tabs += c == '\t';
      line.has_tab |= c == '\t';
      continue;
    }
    if (line.marks == 0) {
      line.indent = blanks;
      line.indent_tabs = tabs;
    } else if (blanks == 0) {
      line.adjacent = true;
    } else {
      line.gap = true;
      line.wide_gap |= blanks > 1 && tabs == 0;
      line.tab_gap |= tabs > 0;
      line.space_gap |= tabs == 0;
      line.two_tabs |= tabs > 1;
      line.gap_widths |= 1U << (blanks < WIDEST_GAP ? blanks : WIDEST_GAP);
    }
    line.mark_parities |= line.length % 2 ? 1U : 2U;
    *width = line.length;
    survey_mark(&line, character, text, blanks == 0);
    blanks = tabs = 0;
  }
  return line;
}

static void survey_add(sheet_survey *s, const line_survey *line) {
  line_survey *all = &s->all;
  if (s->lines++ == 0) {
    all->length = line->length;
    all->indent = line->indent;
    all->indent_tabs = line->indent_tabs;
    all->last_mark = line->last_mark;
  }
  s->uneven_marks |= line->marks * (s->lines - 1) != all->marks;
  s->uneven_length |= line->length != all->length;
  s->uneven_indent |= line->indent != all->indent;
  s->uneven_tabs |= line->indent_tabs != all->indent_tabs;
  s->uneven_last |= line->last_mark != all->last_mark;
  s->with_comma += line->commas > 0;
  s->with_semicolon += line->semicolons > 0;
  s->with_gap += line->gap;
  s->with_tab_gap += line->tab_gap;
  s->with_digit += line->digits > 0;
  all->marks += line->marks;
  all->digits += line->digits;
  all->letters += line->letters;
  all->punctuation += line->punctuation;
  all->digit_set |= line->digit_set;
  all->mark_parities |= line->mark_parities;
  all->has_dot |= line->has_dot;
  all->has_minus |= line->has_minus;
  all->has_dash |= line->has_dash;
  all->adjacent |= line->adjacent;
  all->wide_gap |= line->wide_gap;
  all->tab_gap |= line->tab_gap;
  all->space_gap |= line->space_gap;
  all->two_tabs |= line->two_tabs;
  all->gap_widths |= line->gap_widths;
}

static sheet_survey survey_sheet(const sheet *written) {
  sheet_survey s = {0};
  bool tabs_only = false; /* some line since the first with a mark */
  span rest = written->text;
  for (size_t i = 0, width; written->rows ? i < written->count : rest.size > 0; i++) {
    span text = written->rows ? written->rows[i].text : span_take_line(&rest);
    line_survey line = survey_line(text, &width);
    s.decimals += line.has_dot && symbol_is_number(symbol_trim(text));
    s.widest = width > s.widest ? width : s.widest;
    tabs_only |= s.lines && !line.marks && line.has_tab;
    s.tabs_only_between |= tabs_only && line.marks;
    s.all.has_tab |= line.has_tab;
    if (line.marks)
      survey_add(&s, &line);
  }
  return s;
}

static bool is_mostly_digits(const sheet_survey *s) {
  return s->all.digits > 2 && 2 * s->all.digits > s->all.marks - s->all.punctuation;
}

bool layout_suits_matrix(span text) {
  sheet_survey s = survey_sheet(&(sheet){.text = text});
  bool separated = s.with_comma == s.lines || s.with_semicolon == s.lines; /* so a row may be empty */
  return s.lines > 1 && (s.with_digit == s.lines || separated) && is_mostly_digits(&s);
}

bool layout_suits_grid(span text) {
  sheet_survey s = survey_sheet(&(sheet){.text = text});
  return 2 * s.all.letters <= s.all.marks || !s.uneven_marks ||
         2 * (s.with_comma + s.with_semicolon) > s.lines;
}

/* A maze may be drawn with dashes and digits too. */
static bool has_negative_numbers(const sheet_survey *s, const maze_legend *legend) {
  return s->all.has_minus && !s->all.has_dash && !legend_mentions(legend, "-");
}

/* A drawing whose walls are one digit is not a matrix. */
static bool is_numeric(const sheet_survey *s, const maze_legend *legend) {
  const char *wall = legend->wall;
  bool drawn = wall && is_ascii_digit(wall[0]) && !wall[1] && s->all.digit_set == 1U << (wall[0] - '0') &&
               !has_negative_numbers(s, legend);
  return is_mostly_digits(s) && !drawn;
}

static bool has_even_gaps(const sheet_survey *s) {
  return bits_count(s->all.gap_widths) == 1;
}

/* Tabs part values where one of those is empty, or where a space would be a cell. The same run of tabs
 * between all the cells of a grid with dots leaves none empty. */
static char separator_of(const sheet_survey *s, const maze_legend *legend, const layout *rules) {
  if (2 * s->with_semicolon > s->lines && !legend_mentions(legend, ";"))
    return ';';
  if (2 * s->with_comma > s->lines && !legend_mentions(legend, ","))
    return ',';
  const line_survey *all = &s->all;
  bool tabular = !all->space_gap && (all->tab_gap || !all->adjacent);
  bool only_spacing = all->has_dot && !rules->space_is_cell && !rules->numeric && has_even_gaps(s);
  bool two_tabs = all->two_tabs && !only_spacing;
  bool has_empty = tabular && (two_tabs || s->uneven_tabs || (s->tabs_only_between && all->tab_gap));
  if (rules->numeric && !legend_mentions(legend, " "))
    return has_empty ? '\t' : 0;
  if (!rules->space_is_cell)
    return has_empty && !all->adjacent ? '\t' : 0;
  bool stray = all->adjacent && 2 * s->with_tab_gap <= s->lines; /* in a drawing, where it is refused */
  return !stray && (all->tab_gap || (tabular && all->has_tab)) ? '\t' : 0;
}

/* In a grid with no dot, spaces may be meant as floor, unless there is one between all cells, beyond the
 * header's width. Wider gaps are spacing if all are alike and a row has several. An uneven indent is taken
 * for floor if it makes the rows equally long. */
static bool blanks_may_be_floor(const sheet_survey *s, const maze_legend *legend, bool fits_header) {
  if (legend->floor || s->all.has_dot)
    return false;
  bool wide = s->all.wide_gap && !(has_even_gaps(s) && s->all.marks > 2 * s->lines);
  return (s->uneven_indent && !s->uneven_length) ||
         (s->with_gap && (s->all.adjacent || wide || s->lines < 2 || fits_header));
}

static split_rule split_of(const sheet_survey *s, const sheet *written, const maze_legend *legend,
                           const layout *rules) {
  bool space_named = legend_mentions(legend, " ");
  bool one_column = s->decimals == s->lines && !legend_mentions(legend, ".");
  if (rules->numeric && !space_named &&
      (2 * s->with_gap > s->lines || has_negative_numbers(s, legend) || one_column))
    return SPLIT_NUMBERS;
  if (rules->numeric && !space_named && !s->with_gap)
    return SPLIT_LOOSE;
  bool fits_header = written->header_columns && s->widest <= (size_t)written->header_columns;
  if (!rules->space_is_cell && !written->rows)
    return blanks_may_be_floor(s, legend, fits_header) ? SPLIT_AS_TYPED : SPLIT_LOOSE;
  bool spaced = s->with_gap && !s->all.adjacent && !s->all.tab_gap && s->all.mark_parities != 3;
  return spaced && !fits_header && !space_named && legend_has_symbols(legend) ? SPLIT_SPACED : SPLIT_AS_TYPED;
}

layout layout_of(const sheet *written, const maze_legend *legend) {
  if (written->moving_ai)
    return (layout){.split = SPLIT_LOOSE};
  sheet_survey s = survey_sheet(written);
  layout rules = {.space_is_cell = legend_makes_space_a_cell(legend),
                  .ellipses = !written->by_cells && !legend_mentions(legend, "\u2026"),
                  .numeric = is_numeric(&s, legend)};
  if (written->by_cells)
    return rules;
  rules.separator = separator_of(&s, legend, &rules);
  rules.split = rules.separator ? SPLIT_VALUES : split_of(&s, written, legend, &rules);
  /* Where the floor has a symbol of its own, an empty edge is only how the file was saved. */
  bool matrix = rules.numeric && !legend_mentions(legend, " ");
  bool own_floor = matrix ? s.all.digit_set & 1 : s.all.has_dot && !rules.space_is_cell;
  rules.drops_empty_ends = rules.separator && own_floor;
  rules.ends_in_separator = rules.drops_empty_ends && !s.uneven_last && s.all.last_mark == rules.separator;
  rules.indented = rules.split == SPLIT_SPACED ? s.all.mark_parities == 2 : !written->rows && !s.uneven_tabs;
  rules.skips_uneven_indent =
      rules.split == SPLIT_LOOSE && s.uneven_indent && !rules.numeric && !s.all.has_dot && !legend->floor;
  rules.keeps_empty_lines = rules.space_is_cell && !matrix && (!rules.separator || rules.separator == '\t');
  return rules;
}
