/* Makes a sheet smaller, where several of its symbols in a block are drawn for one cell. */
#ifndef CORE_TEXT_LATTICE_H
#define CORE_TEXT_LATTICE_H

#include "core/divisor.h"
#include "core/text/sheet.h"

/* Along one side of a sheet, blocks of these two lengths take turns: a wall's thickness, and a room's. */
typedef struct {
  int32_t wall, room;
} lattice_pitch;

/* The sheet is drawn, and its sides end where blocks do. A block must be one symbol, or floor with one mark
 * in it. Where the sheet is rooms, the blocks of their posts may hold anything. */
maze_status lattice_reduce(reader *r, sheet *s, lattice_pitch down, lattice_pitch across);

/* lattice_reduce for a picture of rooms, whose pitch is found from where its walls begin and end. */
maze_status lattice_find_rooms(reader *r, sheet *s);

#endif
