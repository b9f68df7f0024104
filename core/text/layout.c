/* A separator is one unless a field names it. A blank is layout where it could not be a cell, or where it
 * stands between all cells; elsewhere it is a symbol, which the legend must explain. */
#include "core/text/layout.h"

/* The least and the most of some lengths. With none yet, `least` is the greater. */
typedef struct {
  size_t least, most;
} extent;

static const extent no_extent = {SIZE_MAX, 0};

static void extend(extent *e, size_t length) {
  e->least = length < e->least ? length : e->least;
  e->most = length > e->most ? length : e->most;
}

static bool is_even(extent e) {
  return e.least >= e.most;
}

/* Where the blanks stand. A mark is any other character, and a gap is what lies between two marks. */
typedef struct {
  size_t lines; /* that have a mark */
  extent gaps, indents, tab_indents, lengths;
  bool in_columns[2]; /* some mark stands in an even column, or in an odd one */
  size_t lines_with_tab;
  bool has_tab_gap, has_space_gap, has_floor;
} spacing;

static void measure_line(span line, const char *floor, spacing *s) {
  size_t column = 0, length = 0, tabs = 0;
  while (line.size) {
    span character = take_character(&line);
    if (is_blank(character)) {
      tabs += character.size && *character.bytes == '\t';
      column += character.size;
      continue;
    }
    if (length) {
      extend(&s->gaps, column - length);
      s->has_tab_gap |= tabs > 0;
      s->has_space_gap |= column > length && !tabs;
    } else {
      s->lines++;
      extend(&s->indents, column);
      extend(&s->tab_indents, tabs);
    }
    s->in_columns[column % 2] = true;
    s->has_floor |= (*character.bytes == *floor && span_begins(character, floor)) ||
                    (character.size > 1 && is_ellipsis(character));
    length = ++column;
    tabs = 0;
  }
  extend(&s->lengths, length);
}

static bool measure_spacing(reader *r, text_source source, spacing *s) {
  *s = (spacing){.gaps = no_extent, .indents = no_extent, .tab_indents = no_extent, .lengths = no_extent};
  const symbol_list *named = &r->legend.named[NOTATION_CHARACTERS][ROLE_FLOOR];
  symbol floor = named->count ? symbol_name(&r->legend.symbols, named->ids[0]) : (symbol){"."};
  for (text_row row; source_take_row(&source, &row);) {
    measure_line(row.text, floor.text, s);
    s->lines_with_tab += row.text.size && memchr(row.text.bytes, '\t', row.text.size);
    if (!reader_poll(r, row.text.size))
      return false;
  }
  return true;
}

/* It must stand outside quotes on most lines. One that a field names must stand within quotes too. */
static bool is_separator(reader *r, text_source source, char separator) {
  size_t lines = 0, parted = 0;
  bool quoted_somewhere = false;
  for (text_row row; source_take_row(&source, &row) && reader_poll(r, row.text.size);) {
    lines += skip_space(row.text).size > 0;
    if (!memchr(row.text.bytes, separator, row.text.size))
      continue;
    bool quoted = false, parts = false;
    for (const char *at = row.text.bytes; at < span_end(row.text); at++) {
      quoted ^= *at == '"';
      parts |= *at == separator && !quoted;
      quoted_somewhere |= *at == separator && quoted;
    }
    parted += parts;
  }
  return 2 * parted > lines && (!r->legend.mentions[(uint8_t)separator] || quoted_somewhere);
}

/* Every row ends in the separator, or every row but the last does, which is then a value shorter. */
static bool ends_in_separator(reader *r, text_source source, const layout *rules) {
  size_t rows = 0, widest = 0, width = 0;
  bool ended = true;
  for (row_cursor cursor = cursor_open(r, source, rules); cursor_next_row(&cursor); rows++) {
    if (!ended)
      return false;
    widest = width > widest ? width : widest;
    width = 0;
    for (span found; cursor_next_symbol(&cursor, &found); width++)
      ended = *found.bytes == ' ' && width > 0;
  }
  return ended || (rows > 1 && width < widest);
}

/* Mostly numbers between blanks. A drawing whose walls are one digit is not that. */
static bool is_matrix(reader *r, text_source source) {
  size_t rows = 0, values = 0, numbers = 0;
  char first_digit = 0;
  bool varied = false, sign_or_point = false;
  const layout rules = {.split = SPLIT_BLANKS};
  for (row_cursor cursor = cursor_open(r, source, &rules); cursor_next_row(&cursor); rows++) {
    for (span value; cursor_next_symbol(&cursor, &value); values++) {
      if (!is_number(value))
        continue;
      numbers++;
      first_digit = (char)(first_digit ? first_digit : *value.bytes);
      for (const char *at = value.bytes; at < span_end(value); at++) {
        varied |= *at != first_digit;
        sign_or_point |= (*at == '-' || *at == '.') && !r->legend.mentions[(uint8_t)*at];
      }
    }
  }
  if (values < 2 * rows)
    return sign_or_point && numbers == values;
  return varied && 2 * numbers > values;
}

/* With one space between all cells, a cell may itself be a space. */
static bool is_spaced(const spacing *s) {
  return s->gaps.least > 0 && s->gaps.most > 0 && !s->has_tab_gap && s->in_columns[0] != s->in_columns[1];
}

static bool has_even_gaps(const spacing *s) {
  return s->gaps.most > 0 && is_even(s->gaps) && is_even(s->indents);
}

/* What the blanks come to in a grid whose floor may be spaces. */
static split_rule split_among_spaces(const reader *r, const written_grid *written, const spacing *s) {
  const text_legend *legend = &r->legend;
  if (legend->mentions[' '] || (written->columns && s->lengths.most <= (size_t)written->columns))
    return SPLIT_AS_TYPED;
  if (!legend->has_symbols && (written->source.rows || s->lines < 2))
    return SPLIT_AS_TYPED;
  bool three_columns = s->lengths.most - s->indents.most > s->gaps.most + 2;
  if (has_even_gaps(s) && s->gaps.most > 1 && (s->has_floor || (!legend->rest && three_columns)))
    return SPLIT_LOOSE;
  return is_spaced(s) ? SPLIT_SPACED : SPLIT_AS_TYPED;
}

/* The floor has a symbol of its own, and nothing can give a space a meaning. */
static bool skips_blanks(const reader *r, const written_grid *written, const spacing *s) {
  const text_legend *legend = &r->legend;
  bool spaces_are_nothing = !legend->rest && !legend->mentions[' '] && !written->source.rows;
  return spaces_are_nothing && (s->has_floor || written->rows);
}

static bool is_tabular(const reader *r, const written_grid *written, const spacing *s) {
  bool adjacent = s->gaps.least == 0;
  if (2 * s->lines_with_tab <= s->lines || r->legend.mentions['\t'])
    return false;
  if (skips_blanks(r, written, s) &&
      (adjacent || s->has_space_gap || (is_even(s->gaps) && is_even(s->indents))))
    return false;
  return s->has_tab_gap || (!adjacent && !s->has_space_gap);
}

static symbol find_separator(reader *r, const written_grid *written, const spacing *s) {
  if (r->legend.has_separator)
    return r->legend.separator;
  if (is_separator(r, written->source, ';'))
    return (symbol){";"};
  if (is_separator(r, written->source, ','))
    return (symbol){","};
  return is_tabular(r, written, s) ? (symbol){"\t"} : (symbol){""};
}

static split_rule find_split(reader *r, const written_grid *written, const spacing *s,
                             const symbol *separator) {
  if (*separator->text == ' ') {
    bool wide = has_even_gaps(s) && s->gaps.most > 1;
    return is_spaced(s) && !wide && !is_matrix(r, written->source) ? SPLIT_SPACED : SPLIT_BLANKS;
  }
  if (*separator->text)
    return SPLIT_VALUES;
  if (r->legend.has_separator || r->legend.mentions['\t'])
    return SPLIT_AS_TYPED;
  if (!r->legend.mentions[' '] && is_matrix(r, written->source))
    return SPLIT_BLANKS;
  return skips_blanks(r, written, s) ? SPLIT_LOOSE : split_among_spaces(r, written, s);
}

static layout with_split(const reader *r, const written_grid *written, const spacing *s, layout rules,
                         split_rule split) {
  rules.split = split;
  rules.indent = 0;
  if (split == SPLIT_SPACED)
    rules.indent = s->in_columns[1];
  else if (split == SPLIT_AS_TYPED && s->lines && !rules.keeps_tabs && !written->source.rows)
    rules.indent = s->tab_indents.least;
  /* A spreadsheet writes the tabs of an empty row, though an editor may have stripped them. */
  bool may_be_row = split == SPLIT_AS_TYPED || split == SPLIT_SPACED ||
                    (*rules.separator.text == '\t' && (written->rows || r->legend.mentions[' ']));
  rules.keeps_empty_lines = may_be_row && (r->legend.rest || r->legend.mentions[' ']) &&
                            (!written->rows || s->lines < (size_t)written->rows);
  return rules;
}

/* Empty lines between all the rows of a bare grid are only how it was saved. Between some of them, they are
 * rows of spaces, or else they part two mazes. */
static maze_status weigh_empty_lines(reader *r, span text, layout_choice *choice) {
  const char *first_empty = NULL;
  size_t rows = 0, gaps = 0;
  for (const char *empty = NULL; text.size;) {
    span line = span_take_line(&text);
    if (is_empty_line(line, &choice->likeliest)) {
      empty = line.bytes;
      continue;
    }
    if (rows++ && empty && gaps++ == 0)
      first_empty = empty;
    empty = NULL;
  }
  if (gaps && gaps + 1 < rows && !choice->likeliest.keeps_empty_lines) {
    return reader_refuse(r, first_empty, READ_AMBIGUOUS, "%s", EMPTY_LINE_SENTENCE);
  }
  if (gaps && gaps + 1 == rows && choice->likeliest.keeps_empty_lines && !r->legend.mentions[' ']) {
    if (!choice->in_doubt)
      choice->rival = choice->likeliest;
    choice->has_rival = choice->in_doubt = true;
    choice->likeliest.keeps_empty_lines = false;
  }
  return MAZE_OK;
}

maze_status layout_choose(reader *r, const written_grid *written, layout_choice *choice) {
  const text_legend *legend = &r->legend;
  layout rules = {.keeps_tabs = legend->mentions['\t']};
  *choice = (layout_choice){.likeliest = rules};
  spacing s;
  if (written->source.by_cells)
    return MAZE_OK;
  if (!measure_spacing(r, written->source, &s))
    return MAZE_OUT_OF_MEMORY;
  rules.ellipses = !symbol_find(&legend->symbols, &(symbol){"\u2026"});
  rules.separator = find_separator(r, written, &s);
  split_rule split = find_split(r, written, &s, &rules.separator);
  choice->likeliest = with_split(r, written, &s, rules, split);
  if (split == SPLIT_VALUES && !written->rows)
    choice->likeliest.ends_in_separator = ends_in_separator(r, written->source, &choice->likeliest);
  bool has_space_cells = !has_even_gaps(&s) || s.gaps.most > 1;
  if (split == SPLIT_SPACED && !legend->has_separator && !written->rows && has_space_cells) {
    choice->has_rival = choice->in_doubt = true;
    choice->rival = with_split(r, written, &s, rules, SPLIT_AS_TYPED);
  } else if (split == SPLIT_LOOSE && s.gaps.most > 0 && !legend->rest) {
    choice->rival = with_split(r, written, &s, rules, split_among_spaces(r, written, &s));
    choice->has_rival = !has_even_gaps(&s) || (written->columns && choice->rival.split == SPLIT_AS_TYPED);
  }
  return written->rows || written->source.rows ? MAZE_OK : weigh_empty_lines(r, written->source.text, choice);
}
