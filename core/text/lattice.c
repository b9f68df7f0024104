#include "core/text/lattice.h"

#include <stdlib.h>

static int32_t block_start(lattice_pitch pitch, int32_t block) {
  return block / 2 * (pitch.wall + pitch.room) + block % 2 * pitch.wall;
}

static int32_t block_count(lattice_pitch pitch, int32_t length) {
  int32_t period = pitch.wall + pitch.room;
  return length / period * 2 + (length % period > 0);
}

/* The symbol of the block, or SYMBOL_NONE with the two that clash in it. */
static symbol_id symbol_of_block(const sheet *s, sheet_box block, symbol_id clash[2]) {
  symbol_id found = sheet_at(s, block.top, block.left);
  for (int32_t row = block.top; row < block.top + block.rows; row++)
    for (int32_t column = block.left; column < block.left + block.columns; column++) {
      symbol_id id = sheet_at(s, row, column);
      if (id == found)
        continue;
      if (id == SYMBOL_WALL || found == SYMBOL_WALL || (id != SYMBOL_FLOOR && found != SYMBOL_FLOOR)) {
        clash[0] = found;
        clash[1] = id;
        return SYMBOL_NONE;
      }
      found = found == SYMBOL_FLOOR ? id : found;
    }
  return found;
}

static symbol name_of(const sheet *s, symbol_id id) {
  if (id == SYMBOL_WALL || id == SYMBOL_FLOOR)
    return id == SYMBOL_WALL ? (symbol){"wall"} : (symbol){"floor"};
  return id == SYMBOL_SURPLUS ? (symbol){"another symbol"} : symbol_name(&s->symbols, id);
}

static maze_status refuse_block(reader *r, const sheet *s, walk_cell block, const symbol_id clash[2]) {
  symbol first = name_of(s, clash[0]), second = name_of(s, clash[1]);
  if (!s->rooms)
    return grid_refuse(
        r->fault, READ_BAD_PICTURE, block.row, block.column,
        "The cell at [%d,%d] holds both %s and %s. Check scale, or say what other colours are.", block.row,
        block.column, first.text, second.text);
  walk_cell room = room_beside(block);
  return grid_refuse(
      r->fault, READ_BAD_ROOMS, room.row, room.column,
      "%s [%d,%d] holds both %s and %s. A wall must be whole or absent, and a room may have one mark.",
      block.row % 2 && block.column % 2 ? "Room" : "A side of room", room.row, room.column, first.text,
      second.text);
}

maze_status lattice_reduce(reader *r, sheet *s, lattice_pitch down, lattice_pitch across) {
  sheet_box reduced = {0, 0, block_count(down, s->grid->rows), block_count(across, s->grid->columns)};
  /* No block begins before its own place, so the result can be written over the sheet's top left. */
  for (int32_t row = 0; row < reduced.rows; row++) {
    sheet_box block = {.top = block_start(down, row), .rows = row % 2 ? down.room : down.wall};
    for (int32_t column = 0; column < reduced.columns; column++) {
      block.left = block_start(across, column);
      block.columns = column % 2 ? across.room : across.wall;
      symbol_id clash[2] = {0}, id = symbol_of_block(s, block, clash);
      if (!id && !(s->rooms && row % 2 == 0 && column % 2 == 0))
        return refuse_block(r, s, (walk_cell){row, column}, clash);
      s->grid->cells[row * s->grid->columns + column] = (char)(id ? id : SYMBOL_WALL);
    }
    if (!reader_poll(r, (size_t)block.rows * (size_t)s->grid->columns))
      return MAZE_OUT_OF_MEMORY;
  }
  sheet_crop(r, s, reduced);
  return MAZE_OK;
}

/* Along a line of pixels, walls begin at whole multiples of the period, and end one thickness later. */
typedef struct {
  int32_t first_end; /* the least place at which a wall ends, which is the thickness */
  int32_t period;    /* divides every distance between two beginnings, and between two ends */
} wall_edges;

static void note_edge(wall_edges *edges, int32_t place, bool before, bool after) {
  if (before == after)
    return;
  edges->period = common_divisor(after ? place : abs(place - edges->first_end), edges->period);
  if (before && place < edges->first_end)
    edges->first_end = place;
}

maze_status lattice_find_rooms(reader *r, sheet *s) {
  wall_edges down = {s->grid->rows, 0}, across = {s->grid->columns, 0};
  for (int32_t row = 0; row < s->grid->rows; row++) {
    for (int32_t column = 0; column < s->grid->columns; column++) {
      bool wall = sheet_at(s, row, column) == SYMBOL_WALL;
      if (row)
        note_edge(&down, row, sheet_at(s, row - 1, column) == SYMBOL_WALL, wall);
      if (column)
        note_edge(&across, column, sheet_at(s, row, column - 1) == SYMBOL_WALL, wall);
    }
    if (!reader_poll(r, (size_t)s->grid->columns))
      return MAZE_OUT_OF_MEMORY;
  }
  /* Rooms that are not square are so by less than a whole room. */
  int32_t period = common_divisor(down.period, across.period);
  if (period == down.period || period == across.period)
    down.period = across.period = period;
  /* With a room that is itself a wall, only a pixel to a cell can be told. */
  if (down.period == 1 && down.first_end == 1 && across.first_end == 1)
    return MAZE_OK;
  if (down.period <= down.first_end || across.period <= across.first_end)
    return grid_refuse(
        r->fault, READ_BAD_PICTURE, -1, -1,
        "The walls are not of one thickness and at even distances, so the rooms cannot be told. "
        "Give scale, or leave out format, and each pixel is a cell.");
  s->rooms = true;
  return lattice_reduce(r, s, (lattice_pitch){down.first_end, down.period - down.first_end},
                        (lattice_pitch){across.first_end, across.period - across.first_end});
}
