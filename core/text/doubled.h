/* Makes a sheet into the doubled grid of core/rooms.h, and finds the ends that a frame's gaps give. */
#ifndef CORE_TEXT_DOUBLED_H
#define CORE_TEXT_DOUBLED_H

#include "core/text/sheet.h"

/* Checks the sheet's size. From here on, refusals count rooms. */
maze_status doubled_begin(reader *r, sheet *s);

/* These take the sheet once its symbols have become cells. The first serves a picture of cells too. */
maze_status doubled_mark_gaps(reader *r, sheet *s);
maze_status doubled_tidy(reader *r, sheet *s);

#endif
