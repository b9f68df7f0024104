#include "core/text/frame.h"

/* The cell that lies `step` places clockwise from the box's top left corner. */
static walk_cell along_edge(sheet_box box, int32_t step) {
  int32_t across = box.columns - 1, down = box.rows - 1;
  step %= 2 * (across + down);
  if (step < across)
    return (walk_cell){box.top, box.left + step};
  if (step < across + down)
    return (walk_cell){box.top + step - across, box.left + across};
  if (step < 2 * across + down)
    return (walk_cell){box.top + down, box.left + 2 * across + down - step};
  return (walk_cell){box.top + 2 * (across + down) - step, box.left};
}

static bool is_before(walk_cell a, walk_cell b) {
  return a.row < b.row || (a.row == b.row && a.column < b.column);
}

static bool wall_at(const sheet *s, walk_cell place, const bool is_wall[SYMBOL_IDS]) {
  return is_wall[sheet_at(s, place.row, place.column)];
}

frame frame_of(const sheet *s, sheet_box box, const bool is_wall[SYMBOL_IDS]) {
  frame f = {0};
  if (box.rows < 3 || box.columns < 3)
    return f;
  /* The round begins and ends on a wall, so that it cuts no gap in two. */
  int32_t length = 2 * (box.rows + box.columns - 2), first = 0;
  while (first < length && !wall_at(s, along_edge(box, first), is_wall))
    first++;
  for (int32_t step = first + 1, width = 0; step <= first + length; step++) {
    if (!wall_at(s, along_edge(box, step), is_wall)) {
      width++;
      f.open_cells++;
    } else if (width) {
      walk_cell one = along_edge(box, step - 1 - width / 2), other = along_edge(box, step - (width + 1) / 2);
      if (f.gap_count++ < 2)
        f.gaps[f.gap_count - 1] = is_before(one, other) ? one : other;
      width = 0;
    }
  }
  if (f.gap_count == 2 && is_before(f.gaps[1], f.gaps[0]))
    f = (frame){.gap_count = 2, .gaps = {f.gaps[1], f.gaps[0]}, .open_cells = f.open_cells};
  f.mostly_wall = 2 * f.open_cells < length;
  f.found = f.mostly_wall && f.gap_count <= 2;
  return f;
}
