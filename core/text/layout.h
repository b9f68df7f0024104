/* Which layouts a grid could be written in, by its text and its legend alone. */
#ifndef CORE_TEXT_LAYOUT_H
#define CORE_TEXT_LAYOUT_H

#include "core/text/rows.h"

typedef struct {
  layout likeliest;
  bool has_rival;
  layout rival;  /* it takes for cells the blanks that the likeliest skips */
  bool in_doubt; /* either could be meant; else the rival serves only to explain a refusal */
} layout_choice;

maze_status layout_choose(reader *r, const written_grid *written, layout_choice *choice);

#endif
