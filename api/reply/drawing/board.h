/* The maze within a drawing. Shapes and shades tell everything apart; colour only adds to them. */
#ifndef API_REPLY_DRAWING_BOARD_H
#define API_REPLY_DRAWING_BOARD_H

#include "api/reply/drawing/svg.h"
#include "core/rooms.h"

#define INK "#171c26"
#define FAINT_INK "#596273"
#define WALK_INK "#1746c0"

/* Lengths are in pixels. In a maze of rooms, a cell of the board is a room. */
typedef struct {
  json_writer *w;
  const maze *grid;
  int32_t rows, columns;
  double left, top, cell;
  bool is_fine; /* its cells are too small to hold a letter or an arrow */
} drawing_board;

static inline double board_x(const drawing_board *board, double column) {
  return board->left + (column + 0.5) * board->cell;
}

static inline double board_y(const drawing_board *board, double row) {
  return board->top + (row + 0.5) * board->cell;
}

static inline char board_cell(const drawing_board *board, walk_cell place) {
  return board->grid->cells[grid_cell_at(board->grid, place)];
}

double board_piece_size(const drawing_board *board);

/* Whether the chosen cells are drawn as pieces, and not only coloured. */
bool board_has_room_for(const drawing_board *board, bool (*chosen)(char cell));

/* From the bottom layer up. */
/* `sets` are those of a NO's evidence, or NULL. */
void board_draw_ground(const drawing_board *board, const uint8_t *sets);
/* `notes` is a zeroed byte for each cell. */
void board_draw_walk(const drawing_board *board, const char *moves, uint8_t *notes);
void board_draw_pieces(const drawing_board *board);
void board_number_keys(const drawing_board *board, const char *moves, uint8_t *notes);
void board_point_at(const drawing_board *board, walk_cell cell);

/* The start, an end, a key or a door, `size` across and with its `label` in it. */
void draw_piece(json_writer *w, char cell, const char *label, double x, double y, double size);

/* A cell of one of those sets, 1 or 2. */
void draw_set_sign(json_writer *w, int set, double x, double y, double size);

/* A ring round a piece of that size. */
void draw_ring(json_writer *w, double x, double y, double size);

#endif
