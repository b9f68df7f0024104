/* From a sheet to a maze, through the legend. */
#ifndef CORE_TEXT_MAKING_H
#define CORE_TEXT_MAKING_H

#include "core/text/sheet.h"

/* The maze takes over the sheet's cells. Close the sheet all the same. */
maze_status sheet_make_maze(reader *r, sheet *s, maze **out);

#endif
