#include "server/cli/picture.h"

#include "core/kinds.h"
#include "core/rooms.h"
#include "core/sides.h"
#include "server/cli/streams.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

typedef struct {
  uint8_t sides;     /* those that the walk crosses */
  uint8_t last_side; /* by which it last left */
} walked_cell;

static const char *const ink_codes[] = {
    [INK_PLAIN] = "\033[0m",     [INK_FAINT] = "\033[0;2m",  [INK_WALK] = "\033[0;1;36m",
    [INK_GOOD] = "\033[0;1;32m", [INK_BAD] = "\033[0;1;31m", [INK_KEY] = "\033[0;1;33m",
    [INK_DOOR] = "\033[0;1;35m",
};

picture_style picture_choose_style(void) {
  struct winsize window;
  bool sized = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return (picture_style){.colour = terminal_takes_escapes(STDOUT_FILENO) && !getenv("NO_COLOR"),
                         .unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0,
                         .width = sized ? window.ws_col : INT32_MAX};
}

/* Writes with an ink, and remembers it, so that a run of one ink costs one escape sequence. */
typedef struct {
  const picture_style *style;
  picture_ink ink;
} pen;

static void pen_write(pen *p, picture_ink ink, const char *text) {
  if (p->style->colour && ink != p->ink && *text != ' ') {
    output_text(ink_codes[ink]);
    p->ink = ink;
  }
  output_text(text);
}

void picture_print(const picture_style *style, picture_ink ink, const char *text) {
  pen p = {style, INK_PLAIN};
  pen_write(&p, ink, text);
  pen_write(&p, INK_PLAIN, "");
}

static void trace_walk(const maze *grid, const char *moves, walked_cell *walked) {
  for (int32_t cell = grid->start; *moves; moves++) {
    int side = side_of_letter(*moves);
    for (int32_t crossed = 0; crossed < grid_stride(grid); crossed++) {
      walked[cell].sides |= (uint8_t)side_bit(side);
      walked[cell].last_side = (uint8_t)side;
      cell += side_step(side, grid->columns);
      walked[cell].sides |= (uint8_t)side_bit(side_opposite(side));
    }
  }
}

/* How one sort of cell is drawn. */
typedef struct {
  symbol mark;
  int width; /* in the terminal's columns; 0 until it is chosen */
  picture_ink ink;
} glyph;

/* Below 1 for what the terminal cannot show, such as a control character. */
static int width_of(const symbol *mark) {
  wchar_t wide[sizeof mark->text];
  size_t count = mbstowcs(wide, mark->text, sizeof mark->text);
  return count == (size_t)-1 ? -1 : wcswidth(wide, count);
}

/* The author's own symbol where it can be shown. The usual walls and floor have better marks than X and dots.
 */
static glyph choose_glyph(const picture_style *style, const maze *grid, char cell) {
  glyph usual = {.mark = {{cell}}, .width = 1, .ink = INK_FAINT};
  if (cell == CELL_WALL)
    usual.mark = style->unicode ? (symbol){"█"} : (symbol){"#"};
  else if (cell == CELL_FLOOR)
    usual.mark = style->unicode ? (symbol){"·"} : (symbol){"."};
  else if (cell == CELL_START || cell == kind_of(grid->kind)->end.cell)
    usual.ink = INK_GOOD;
  else if (cell_is_key(cell))
    usual.ink = INK_KEY;
  else
    usual = (glyph){{{(char)('A' + cell_letter(cell))}}, 1, INK_DOOR};
  glyph own = {.mark = grid_symbol(grid, cell), .ink = usual.ink};
  own.width = width_of(&own.mark);
  bool is_default = own.mark.text[0] == cell && !own.mark.text[1];
  bool hides_a_wall = cell == CELL_WALL && own.mark.text[0] == ' ';
  return own.width < 1 || is_default || hides_a_wall ? usual : own;
}

/* Between rooms, a wall is a heavy line to the walls beside it, and floor is blank. */
static glyph thin_glyph(const picture_style *style, const maze *grid, int32_t row, int32_t column) {
  static const symbol lines[] = {{"▪"}, {"╺"}, {"╻"}, {"┏"}, {"╸"}, {"━"}, {"┓"}, {"┳"},
                                 {"╹"}, {"┗"}, {"┃"}, {"┣"}, {"┛"}, {"┻"}, {"┫"}, {"╋"}};
  const char *cell = &grid->cells[row * grid->columns + column];
  glyph g = {.mark = {" "}, .width = 1, .ink = INK_FAINT};
  if (*cell != CELL_WALL)
    return g;
  if (row % 2)
    g.mark = style->unicode ? (symbol){"┃"} : (symbol){"|"};
  else if (column % 2)
    g.mark = style->unicode ? (symbol){"━"} : (symbol){"-"};
  else if (!style->unicode)
    g.mark = (symbol){"+"};
  else
    g.mark =
        lines[sides_of(column + 1 < grid->columns && cell[1] == CELL_WALL,
                       row + 1 < grid->rows && cell[grid->columns] == CELL_WALL,
                       column > 0 && cell[-1] == CELL_WALL, row > 0 && cell[-grid->columns] == CELL_WALL)];
  return g;
}

/* What fills the gap after a cell: a wall goes on to the next cell, if that is a wall too. */
static const char *wall_after(const picture_style *style, const maze *grid, int32_t cell, const glyph *g) {
  if (grid->cells[cell] != CELL_WALL || grid->cells[cell + 1] != CELL_WALL)
    return " ";
  if (!grid->rooms)
    return strcmp(g->mark.text, "█") == 0 ? "█" : " ";
  if (cell / grid->columns % 2)
    return " ";
  return style->unicode ? "━" : "-";
}

static glyph set_glyph(const picture_style *style, int set) {
  if (set == 1)
    return (glyph){style->unicode ? (symbol){"●"} : (symbol){"*"}, 1, INK_BAD};
  return (glyph){style->unicode ? (symbol){"○"} : (symbol){"'"}, 1, INK_WALK};
}

static void explain_sets(const picture_style *style, const evidence *found) {
  for (int set = 1; set <= 2 && found->counts[set - 1]; set++) {
    glyph g = set_glyph(style, set);
    output_text(set > 1 ? "   " : "");
    picture_print(style, g.ink, g.mark.text);
    output_format(" %d %s", found->counts[set - 1], evidence_set_name(found, set));
  }
  output_text("\n");
}

/* The set of the evidence that a cell is in, or 0. */
static int set_of(const maze *grid, const evidence *found, int32_t cell) {
  walk_cell place = grid_place(grid, cell);
  return found ? found->sets[place.row * grid_width(grid) + place.column] : 0;
}

/* Gives the width of the widest. */
static int choose_glyphs(const picture_style *style, const maze *grid, glyph *glyphs) {
  int widest = 1;
  for (int32_t i = 0; i < grid->rows * grid->columns; i++) {
    glyph *g = &glyphs[(uint8_t)grid->cells[i]];
    if (!g->width)
      *g = choose_glyph(style, grid, grid->cells[i]);
    widest = g->width > widest ? g->width : widest;
  }
  return widest;
}

/* A cell takes `room` columns. What its mark leaves of them joins it to the next cell. */
static void draw_cell(pen *p, const maze *grid, int32_t cell, const glyph *g, walked_cell walked, int room) {
  static const char *const lines[] = {"",  "╶", "╷", "┌", "╴", "─", "┐", "┬",
                                      "╵", "└", "│", "├", "┘", "┴", "┤", "┼"};
  static const char *const arrows[] = {
      [SIDE_RIGHT] = ">", [SIDE_DOWN] = "v", [SIDE_LEFT] = "<", [SIDE_UP] = "^"};
  bool unicode = p->style->unicode, trodden = grid->cells[cell] == CELL_FLOOR && walked.sides;
  if (trodden)
    pen_write(p, INK_WALK, unicode ? lines[walked.sides] : arrows[walked.last_side]);
  else
    pen_write(p, g->ink, g->mark.text);
  for (int used = trodden ? 1 : g->width; used < room; used++)
    if (unicode && walked.sides & side_bit(SIDE_RIGHT))
      pen_write(p, INK_WALK, "─");
    else
      pen_write(p, INK_FAINT, wall_after(p->style, grid, cell, g));
}

bool picture_draw(const picture_style *style, const maze *grid, const char *moves, const evidence *found) {
  walked_cell *walked = calloc((size_t)grid->rows * (size_t)grid->columns, sizeof *walked);
  if (!walked)
    return false;
  trace_walk(grid, moves, walked);
  glyph glyphs[UINT8_MAX + 1] = {0};
  int widest = choose_glyphs(style, grid, glyphs);
  /* A gap between cells makes them about square. */
  int room = widest + ((int64_t)(widest + 1) * grid->columns - 1 <= style->width);
  int32_t columns = grid->columns < style->width / widest ? grid->columns : style->width / widest;
  pen p = {style, INK_PLAIN};
  for (int32_t row = 0; row < grid->rows; row++) {
    for (int32_t column = 0; column < columns; column++) {
      int32_t cell = row * grid->columns + column;
      glyph g = glyphs[(uint8_t)grid->cells[cell]];
      if (grid->rooms && (row % 2 == 0 || column % 2 == 0))
        g = thin_glyph(style, grid, row, column);
      else if (grid->cells[cell] == CELL_FLOOR && set_of(grid, found, cell))
        g = set_glyph(style, set_of(grid, found, cell));
      draw_cell(&p, grid, cell, &g, walked[cell], column + 1 < columns ? room : 0);
    }
    pen_write(&p, INK_PLAIN, "\n");
  }
  if (columns < grid->columns)
    output_format("Only %d of the %d columns fit; pipe to 'less -S' to see all.\n",
                  columns / grid_stride(grid), grid_width(grid));
  if (found)
    explain_sets(style, found);
  free(walked);
  return true;
}
