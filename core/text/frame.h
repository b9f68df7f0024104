/* A frame is an outer wall that is whole but for up to two gaps. */
#ifndef CORE_TEXT_FRAME_H
#define CORE_TEXT_FRAME_H

#include "core/text/sheet.h"

typedef struct {
  bool found;
  int gap_count;
  walk_cell gaps[2];  /* their middles, in reading order */
  int32_t open_cells; /* of both gaps */
} frame;

/* The frame along the edge of the box, if it has one. */
frame frame_of(const sheet *s, sheet_box box, const bool is_wall[SYMBOL_IDS]);

#endif
