/* A frame is an outer wall that is whole but for up to two gaps. */
#ifndef CORE_TEXT_FRAME_H
#define CORE_TEXT_FRAME_H

#include "core/text/sheet.h"

typedef struct {
  bool mostly_wall;
  bool found; /* it is that, with no more than two gaps */
  int32_t gap_count, open_cells;
  walk_cell gaps[2]; /* the middles of the first two, in reading order */
} frame;

static inline bool has_two_gaps(frame f) {
  return f.found && f.gap_count == 2;
}

/* What lies along the edge of the box. */
frame frame_of(const sheet *s, sheet_box box, const bool is_wall[SYMBOL_IDS]);

#endif
