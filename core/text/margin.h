/* Tells the blanks around a grid from its floor. */
#ifndef CORE_TEXT_MARGIN_H
#define CORE_TEXT_MARGIN_H

#include "core/text/alphabet.h"

/* The box around all that is not a space. */
sheet_box margin_inside(const sheet *s);

/* Crops the sheet, leaves it as it is, or refuses it if either could be meant. */
maze_status margin_settle(reader *r, sheet *s, const alphabet *a);

#endif
