/* The walk on the board. One that comes back on itself keeps to the right, so that the way out and the way
 * back are two lines. Each line between two cells is drawn once, which bounds the picture's size however long
 * the walk is. */
#include "api/reply/drawing/board.h"
#include "core/sides.h"

#include <math.h>
#include <string.h>

/* A cell's note has the sides by which a line leaves it, and these. */
enum { NOTE_ENTERED = 0x10, NOTE_NUMBERED = 0x20 };

/* Lanes are so many units from the middle of a cell. */
enum { UNITS_A_CELL = 14, LANE = 2 };

enum { STEPS_AN_ARROW = 3, FINE_ARROWS = 40, FINE_ARROW_SIZE = 6, MOST_NUMBERED_KEYS = 99 };

static walk_cell start_of(const maze *grid) {
  return grid_place(grid, grid->start);
}

static uint8_t *note_of(const maze *grid, uint8_t *notes, walk_cell cell) {
  return &notes[cell.row * grid_width(grid) + cell.column];
}

static bool enters_a_cell_twice(const maze *grid, const char *moves, uint8_t *notes) {
  for (walk_cell at = start_of(grid);; at = walk_after(at, *moves++)) {
    if (*note_of(grid, notes, at) & NOTE_ENTERED)
      return true;
    *note_of(grid, notes, at) |= NOTE_ENTERED;
    if (!*moves)
      return false;
  }
}

/* The unit step to the right of a move. */
static walk_cell right_of(char move) {
  return walk_after((walk_cell){0, 0}, side_letter((side_of_letter(move) + 1) % SIDES));
}

/* Where the lane of `move` meets that of `other` in a cell, in units. */
static walk_cell corner(walk_cell cell, char move, char other, int32_t lane) {
  int32_t units = lane ? UNITS_A_CELL : 1;
  bool turns = other && (side_of_letter(move) ^ side_of_letter(other)) & 1;
  walk_cell right = right_of(move), more = turns ? right_of(other) : (walk_cell){0, 0};
  return (walk_cell){cell.row * units + (right.row + more.row) * lane,
                     cell.column * units + (right.column + more.column) * lane};
}

static void draw_line(const drawing_board *board, const char *moves, uint8_t *notes, int32_t lane) {
  double unit = board->cell / (lane ? UNITS_A_CELL : 1);
  double width =
      board->is_fine ? (fmin(board->cell, 1 + board->cell / 4)) : board->cell * (lane ? 0.08 : 0.11);
  svg_markup(board->w,
             "<path transform=\"translate(%g %g)scale(%g)\" fill=\"none\" stroke=\"" WALK_INK
             "\" stroke-width=\"%g\" "
             "stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"",
             board_x(board, 0), board_y(board, 0), unit, width / unit);
  svg_pen pen = {.w = board->w};
  walk_cell at = start_of(board->grid), next;
  for (const char *move = moves; *move; move++, at = next) {
    next = walk_after(at, *move);
    int side = side_of_letter(*move);
    if (*note_of(board->grid, notes, at) & side_bit(side))
      continue;
    *note_of(board->grid, notes, at) |= (uint8_t)side_bit(side);
    if (!lane)
      *note_of(board->grid, notes, next) |= (uint8_t)side_bit(side_opposite(side));
    walk_cell from = corner(at, *move, move[move > moves ? -1 : 0], lane),
              to = corner(next, *move, move[1], lane);
    pen_move(&pen, from.column, from.row);
    pen_line(&pen, to.column, to.row);
  }
  pen_lift(&pen);
  svg_markup(board->w, "\"/>\n");
}

static void draw_arrows(const drawing_board *board, const char *moves, int32_t lane) {
  const maze *grid = board->grid;
  size_t steps = strlen(moves), most = board->is_fine ? FINE_ARROWS : (size_t)(board->rows * board->columns);
  size_t apart =
      steps / most + (board->is_fine ? (size_t)(8 * FINE_ARROW_SIZE / board->cell) : STEPS_AN_ARROW);
  double size = board->is_fine ? FINE_ARROW_SIZE : board->cell * (lane ? 0.13 : 0.17),
         aside = (double)lane / UNITS_A_CELL;
  svg_markup(board->w, "<path fill=\"" WALK_INK "\"%s d=\"", board->is_fine ? " stroke=\"#fff\"" : "");
  walk_cell at = start_of(grid);
  for (size_t step = 0; step < steps; at = walk_after(at, moves[step++])) {
    if (step % apart != (apart < steps ? apart : steps) / 2)
      continue;
    walk_cell ahead = walk_after((walk_cell){0, 0}, moves[step]), right = right_of(moves[step]);
    svg_markup(board->w, "M%.1f %.1fl%.1f %.1f %.1f %.1fz",
               board_x(board, at.column + ahead.column * 0.5 + right.column * aside) + ahead.column * size,
               board_y(board, at.row + ahead.row * 0.5 + right.row * aside) + ahead.row * size,
               (right.column - 2 * ahead.column) * size, (right.row - 2 * ahead.row) * size,
               -2 * right.column * size, -2 * right.row * size);
  }
  svg_markup(board->w, "\"/>\n");
}

void board_draw_walk(const drawing_board *board, const char *moves, uint8_t *notes) {
  int32_t lane = !board->is_fine && enters_a_cell_twice(board->grid, moves, notes) ? LANE : 0;
  draw_line(board, moves, notes, lane);
  draw_arrows(board, moves, lane);
}

/* In the order in which the walk picks them up. */
void board_number_keys(const drawing_board *board, const char *moves, uint8_t *notes) {
  const maze *grid = board->grid;
  walk_cell keys[MOST_NUMBERED_KEYS], at = start_of(grid);
  int count = 0;
  for (; *moves; moves++) {
    at = walk_after(at, *moves);
    uint8_t *note = note_of(grid, notes, at);
    if (!cell_is_key(board_cell(board, at)) || *note & NOTE_NUMBERED)
      continue;
    if (count == MOST_NUMBERED_KEYS)
      return;
    *note |= NOTE_NUMBERED;
    keys[count++] = at;
  }
  if (count < 2 || !board_has_room_for(board, cell_is_key))
    return;
  double size = board_piece_size(board), radius = size * 0.28;
  for (int i = 0; i < count; i++) {
    double x = board_x(board, keys[i].column) + size * 0.45, y = board_y(board, keys[i].row) - size * 0.45;
    svg_markup(board->w,
               "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"" WALK_INK
               "\" stroke=\"#fff\" stroke-width=\"%.1f\"/>"
               "<text x=\"%g\" y=\"%g\" font-size=\"%.1f\" text-anchor=\"middle\" fill=\"#fff\">%d</text>\n",
               x, y, radius, radius / 8, x, y + radius * 0.45, radius * 1.3, i + 1);
  }
}
