#include "api/reply/drawing/board.h"

#include <math.h>

/* On a fine board a piece is drawn larger than its cell, unless there are so many that they would hide it. */
enum { FINE_PIECE_SIZE = 22, MOST_FINE_PIECES = 100 };

enum { AXIS_GAP = 6, LEAST_AXIS_STEP = 24 };

static bool is_wall(char cell) {
  return cell == CELL_WALL;
}

static bool is_end(char cell) {
  return cell == CELL_EXIT || cell == CELL_TREASURE;
}

/* A run of cells in a row is filled as one thick line. */
static svg_pen begin_fill(const drawing_board *board, const char *colour) {
  svg_markup(board->w, "<path transform=\"translate(%g %g)scale(%g)\" fill=\"none\" stroke=\"%s\" d=\"",
             board->left, board_y(board, 0), board->cell, colour);
  return (svg_pen){.w = board->w};
}

static void fill_cell(svg_pen *pen, int32_t row, int32_t column) {
  pen_move(pen, column, row);
  pen_line(pen, column + 1, row);
}

static void end_path(svg_pen *pen) {
  pen_lift(pen);
  svg_markup(pen->w, "\"/>\n");
}

static void fill_cells(const drawing_board *board, bool (*chosen)(char cell), const char *colour) {
  svg_pen pen = begin_fill(board, colour);
  for (int32_t row = 0; row < board->rows; row++)
    for (int32_t column = 0; column < board->columns; column++)
      if (chosen(board_cell(board, (walk_cell){row, column})))
        fill_cell(&pen, row, column);
  end_path(&pen);
}

/* The first is much the darker, so they differ in grey too. */
static const char *const set_colours[] = {[1] = "#f6b35e", [2] = "#d6e9fb"};

static void fill_set(const drawing_board *board, const uint8_t *sets, int set) {
  svg_pen pen = begin_fill(board, set_colours[set]);
  for (int32_t row = 0; row < board->rows; row++)
    for (int32_t column = 0; column < board->columns; column++)
      if (*sets++ == set)
        fill_cell(&pen, row, column);
  end_path(&pen);
}

void draw_set_sign(json_writer *w, int set, double x, double y, double size) {
  svg_markup(w, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"%s\" stroke=\"" FAINT_INK "\"/>",
             x - size / 2, y - size / 2, size, size, set_colours[set]);
}

static void draw_grid_lines(const drawing_board *board) {
  svg_markup(board->w, "<path stroke=\"#d5d9e0\" d=\"");
  for (int32_t row = 1; row < board->rows; row++)
    svg_markup(board->w, "M%g %gh%g", board->left, board_y(board, row - 0.5), board->columns * board->cell);
  for (int32_t column = 1; column < board->columns; column++)
    svg_markup(board->w, "M%g %gv%g", board_x(board, column - 0.5), board->top, board->rows * board->cell);
  svg_markup(board->w, "\"/>\n");
}

/* Numbers every cell, or every second, fifth, tenth and so on: as many as have room. */
static void draw_axes(const drawing_board *board) {
  int32_t step = 1;
  for (int i = 0; step * board->cell < (board->is_fine ? 3 : 1) * LEAST_AXIS_STEP; i++)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  svg_markup(board->w, "<g font-size=\"11\" fill=\"" FAINT_INK "\" text-anchor=\"middle\">");
  for (int32_t column = 0; column < board->columns; column += step)
    svg_markup(board->w, "<text x=\"%g\" y=\"%g\">%d</text>", board_x(board, column),
               board->top - AXIS_GAP - 4 * board->is_fine, column);
  for (int32_t row = 0; row < board->rows; row += step)
    svg_markup(board->w, "<text x=\"%g\" y=\"%g\" text-anchor=\"end\">%d</text>",
               board->left - AXIS_GAP - 4 * board->is_fine, board_y(board, row) + 4, row);
  svg_markup(board->w, "</g>\n");
}

static bool wall_at(const maze *grid, int32_t row, int32_t column) {
  return grid->cells[row * grid->columns + column] == CELL_WALL;
}

/* In the doubled grid, the walls above rooms have even rows, and those beside them even columns. */
static void draw_thin_walls(const drawing_board *board, const char *colour) {
  const maze *grid = board->grid;
  double width = fmin(board->cell / 3, 1 + board->cell / 16);
  svg_markup(board->w,
             "<path transform=\"translate(%g %g)scale(%g)\" fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" "
             "stroke-linecap=\"square\" d=\"",
             board->left, board->top, board->cell, colour, width / board->cell);
  svg_pen pen = {.w = board->w};
  for (int32_t row = 0; row <= board->rows; row++)
    for (int32_t column = 0; column < board->columns; column++)
      if (wall_at(grid, 2 * row, 2 * column + 1)) {
        pen_move(&pen, column, row);
        pen_line(&pen, column + 1, row);
      }
  for (int32_t column = 0; column <= board->columns; column++)
    for (int32_t row = 0; row < board->rows; row++)
      if (wall_at(grid, 2 * row + 1, 2 * column)) {
        pen_move(&pen, column, row);
        pen_line(&pen, column, row + 1);
      }
  end_path(&pen);
}

void board_draw_ground(const drawing_board *board, const uint8_t *sets) {
  draw_axes(board);
  for (int set = 1; sets && set <= 2; set++)
    fill_set(board, sets, set);
  if (!board->is_fine)
    draw_grid_lines(board);
  fill_cells(board, is_wall, board->is_fine ? "#b9c0cc" : "#4a5365");
  if (board->grid->rooms) {
    draw_thin_walls(board, board->is_fine ? "#8891a1" : INK);
    return;
  }
  svg_markup(board->w,
             "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"none\" stroke=\"" FAINT_INK "\"/>\n",
             board->left, board->top, board->columns * board->cell, board->rows * board->cell);
}

void draw_piece(json_writer *w, char cell, const char *label, double x, double y, double size) {
  bool is_start = cell == CELL_START;
  double radius = size / 2;
  svg_markup(w, "<g stroke=\"" INK "\" stroke-width=\"%.2f\">", size / 18);
  if (cell_is_door(cell))
    svg_markup(w, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#e3cdb4\"/>", x - radius,
               y - radius, size, size);
  else
    svg_markup(w, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"%s\"/>", x, y,
               cell_is_key(cell) ? radius * 0.85 : radius, is_start ? INK : "#fff");
  if (is_end(cell))
    svg_markup(w, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"#f9d269\"/>", x, y, radius * 0.76);
  size_t characters = 0;
  for (const char *at = label; *at; at++)
    characters += (*at & 0xC0) != 0x80;
  double font = size * (characters > 1 ? 1.0 / (double)characters : 0.58);
  svg_markup(w,
             "</g><text x=\"%g\" y=\"%g\" font-size=\"%.1f\" font-weight=\"bold\" text-anchor=\"middle\"%s>",
             x, y + font * 0.35, font, is_start ? " fill=\"#fff\"" : "");
  svg_text(w, span_of(label));
  svg_markup(w, "</text>\n");
}

double board_piece_size(const drawing_board *board) {
  return board->is_fine ? FINE_PIECE_SIZE : board->cell * 0.74;
}

static void draw_piece_at(const drawing_board *board, int32_t index) {
  const maze *grid = board->grid;
  walk_cell place = grid_place(grid, index);
  draw_piece(board->w, grid->cells[index], grid_symbol(grid, grid->cells[index]).text,
             board_x(board, place.column), board_y(board, place.row), board_piece_size(board));
}

/* An end that is also the start, a key or a door is a ring behind that piece. */
static void draw_shared_end(const drawing_board *board) {
  const maze *grid = board->grid;
  walk_cell place = grid_place(grid, grid->exit);
  draw_piece(board->w, CELL_EXIT, "", board_x(board, place.column), board_y(board, place.row),
             board_piece_size(board) * 1.6);
}

bool board_has_room_for(const drawing_board *board, bool (*chosen)(char cell)) {
  int32_t count = 0;
  for (int32_t i = 0; board->is_fine && i < board->grid->rows * board->grid->columns; i++)
    count += chosen(board->grid->cells[i]);
  return count <= MOST_FINE_PIECES;
}

static void draw_pieces_of(const drawing_board *board, bool (*chosen)(char cell), const char *colour) {
  if (!board_has_room_for(board, chosen)) {
    fill_cells(board, chosen, colour);
    return;
  }
  for (int32_t i = 0; i < board->grid->rows * board->grid->columns; i++)
    if (chosen(board->grid->cells[i]))
      draw_piece_at(board, i);
}

void board_draw_pieces(const drawing_board *board) {
  const maze *grid = board->grid;
  if (grid->exit >= 0 && !is_end(grid->cells[grid->exit]))
    draw_shared_end(board);
  draw_pieces_of(board, cell_is_door, "#96591c");
  draw_pieces_of(board, cell_is_key, INK);
  if (grid_has_end(grid) && grid->exit < 0)
    draw_pieces_of(board, is_end, "#d99a00");
  if (grid->exit >= 0 && is_end(grid->cells[grid->exit]))
    draw_piece_at(board, grid->exit);
  draw_piece_at(board, grid->start);
}

void draw_ring(json_writer *w, double x, double y, double size) {
  svg_markup(w, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"none\" stroke=\"#fff\" stroke-width=\"%.1f\"/>",
             x, y, size * 0.7, size / 6);
  svg_markup(w,
             "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"none\" stroke=\"#c21f1f\" stroke-width=\"%.1f\" "
             "stroke-dasharray=\"%.2f %.2f\"/>\n",
             x, y, size * 0.7, size / 10, size * 0.29, size * 0.15);
}

void board_point_at(const drawing_board *board, walk_cell cell) {
  draw_ring(board->w, board_x(board, cell.column), board_y(board, cell.row), board_piece_size(board));
}
