/* Two stops are linked only if no shortest way between them passes a third, since that way is made of other
 * links. This leaves a few links to a stop, and gives a walk one form however its keys are ordered. */
#include "core/keys/shortest/relaxed/program.h"

#include "core/lp/thin_sets.h"

#include <string.h>

enum { CELL_WORK = 3 };

/* A cell's mark is twice its steps from the stop, and 1 more if no shortest way to it passes another. */
enum { UNSEEN = -1, IN_SIGHT = 1, STEP_MARK = 2 };

bool program_open(tour_program *p, const relaxation *r) {
  budget *b = r->search->budget;
  size_t size = (size_t)r->search->bfs->size;
  *p = (tour_program){.relaxed = r,
                      .budget = b,
                      .node_count = r->stop_count + 1,
                      .lp.budget = b,
                      .queue = budget_alloc(b, size, sizeof *p->queue),
                      .marks = budget_alloc(b, size, sizeof *p->marks)};
  if (!p->queue || !p->marks)
    return false;
  memset(p->marks, UNSEEN, size * sizeof *p->marks);
  return true;
}

void program_close(tour_program *p) {
  lp_free(&p->lp);
  void *blocks[] = {p->ends, p->steps, p->queue, p->marks};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(p->budget, blocks[i]);
}

static bool add_link(tour_program *p, int32_t from, int32_t to, int32_t steps) {
  size_t count = (size_t)p->link_count + 1;
  if (!BUDGET_RESERVE(p->budget, p->ends, p->end_room, count) ||
      !BUDGET_RESERVE(p->budget, p->steps, p->step_room, count))
    return false;
  p->ends[p->link_count][0] = from;
  p->ends[p->link_count][1] = to;
  p->steps[p->link_count++] = steps;
  return true;
}

/* A breadth-first search, which ends when no cell in its queue is in sight. */
static bool find_links(tour_program *p, int32_t from) {
  const relaxation *r = p->relaxed;
  graph_floor floor = relaxation_floor(r);
  int32_t tail = 0, in_sight = 1;
  bool going = true;
  p->marks[p->queue[tail++] = r->stops[from].cell] = IN_SIGHT;
  for (int32_t head = 0; going && in_sight > 0; head++) {
    int32_t cell = p->queue[head], mark = p->marks[cell], stop = head > 0 ? r->stop_at[cell] : NO_STOP;
    in_sight -= mark & IN_SIGHT;
    going = budget_spend(p->budget, CELL_WORK);
    if (stop > from && mark & IN_SIGHT)
      going = going && add_link(p, from, stop, mark / STEP_MARK);
    int32_t onward = (stop == NO_STOP ? mark : mark & ~IN_SIGHT) + STEP_MARK;
    for (unsigned sides = graph_open_sides(&floor, cell); sides; sides &= sides - 1) {
      int32_t next = cell + side_step(sides_first(sides), floor.stride);
      if (p->marks[next] == UNSEEN) {
        p->marks[p->queue[tail++] = next] = onward;
        in_sight += onward & IN_SIGHT;
      } else if (p->marks[next] > onward) {
        p->marks[next] = onward;
        in_sight--;
      }
    }
  }
  for (int32_t i = 0; i < tail; i++)
    p->marks[p->queue[i]] = UNSEEN;
  return going;
}

/* A walk need not finish at a stop from which it can as well walk on to finish at another. */
static bool link_finishes(tour_program *p) {
  const relaxation *r = p->relaxed;
  int32_t *is_needless = memset(p->marks, 0, (size_t)r->stop_count * sizeof *p->marks), least = NO_WAY;
  for (int32_t link = 0; link < p->link_count; link++)
    for (int end = 0; end < 2; end++)
      if (r->stops[p->ends[link][end]].finish >= p->steps[link] + r->stops[p->ends[link][1 - end]].finish)
        is_needless[p->ends[link][end]] = true;
  for (int32_t stop = 0; stop < r->stop_count; stop++)
    if (r->stops[stop].finish < least)
      least = r->stops[stop].finish;
  p->inner_link_count = p->link_count;
  p->fixed_steps = r->fixed_steps + least;
  for (int32_t stop = 0; stop < r->stop_count; stop++)
    if (!is_needless[stop] && r->stops[stop].finish < NO_WAY &&
        !add_link(p, stop, r->stop_count, r->stops[stop].finish - least))
      return false;
  return add_link(p, 0, r->stop_count, 0);
}

/* A shortest walk crosses no side of a cell more than twice, which limits its visits. */
static void write_columns(tour_program *p) {
  const relaxation *r = p->relaxed;
  graph_floor floor = relaxation_floor(r);
  lp_column *column = p->lp.columns;
  for (int32_t link = 0; link < p->link_count; link++)
    *column++ = (lp_column){-p->steps[link], (int16_t)(link == p->link_count - 1),
                            (int16_t)(link < p->inner_link_count ? 2 : 1)};
  for (int32_t stop = 0; stop < r->stop_count; stop++) {
    int visits = sides_count(graph_open_sides(&floor, r->stops[stop].cell)) + (stop == 0);
    *column++ = (lp_column){.upper = (int16_t)(visits > 0 ? visits - 1 : 0)};
  }
  *column = (lp_column){.upper = 1};
}

static void write_degree_rows(tour_program *p) {
  for (int32_t node = 0; node < p->node_count && lp_spend(&p->lp, (uint64_t)p->link_count / 8); node++) {
    for (int32_t link = 0; link < p->link_count; link++)
      if (p->ends[link][0] == node || p->ends[link][1] == node)
        lp_add_term(&p->lp, link, 1);
    if (node < p->relaxed->stop_count)
      lp_add_term(&p->lp, p->link_count + node, -2);
    lp_end_row(&p->lp, LP_EQUAL, 2);
  }
}

/* Cells alternate in colour, so where a walk finishes says whether its length is odd. */
static void write_parity_row(tour_program *p) {
  const relaxation *r = p->relaxed;
  walk_cell start = bfs_place(r->search->bfs, r->stops[0].cell);
  for (int32_t link = p->inner_link_count; link < p->link_count - 1; link++) {
    walk_cell last = bfs_place(r->search->bfs, r->stops[p->ends[link][0]].cell);
    if ((start.row + start.column + last.row + last.column + p->fixed_steps + p->steps[link]) & 1)
      lp_add_term(&p->lp, link, 1);
  }
  lp_add_term(&p->lp, program_parity_column(p), -1);
  lp_end_row(&p->lp, LP_EQUAL, 0);
}

bool program_link_stop(tour_program *p) {
  if (!find_links(p, p->linked_stops++))
    return false;
  if (!program_is_written(p))
    return true;
  if (!link_finishes(p) || !lp_init(&p->lp, p->link_count + p->relaxed->stop_count + 1, p->budget))
    return false;
  write_columns(p);
  write_degree_rows(p);
  write_parity_row(p);
  budget_free(p->budget, p->queue);
  budget_free(p->budget, p->marks);
  p->queue = p->marks = NULL;
  return lp_spend(&p->lp, 0);
}

bool program_drop_unused_links(tour_program *p) {
  lp *old = &p->lp, fresh = {.budget = p->budget};
  int32_t *renamed = budget_alloc(p->budget, (size_t)old->column_count, sizeof *renamed), count = 0;
  for (int32_t c = 0; renamed && c < old->column_count; c++)
    renamed[c] = c < p->link_count && old->columns[c].upper == 0 ? -1 : count++;
  bool has_room = renamed && lp_init(&fresh, count, p->budget);
  int32_t link_count = 0, inner_link_count = 0;
  for (int32_t c = 0; has_room && c < old->column_count; c++) {
    if (renamed[c] < 0)
      continue;
    fresh.columns[renamed[c]] = old->columns[c];
    fresh.values[renamed[c]] = old->values[c];
    inner_link_count += c < p->inner_link_count;
    if (c < p->link_count)
      memmove(p->ends[link_count++], p->ends[c], sizeof *p->ends);
  }
  for (int32_t i = 0; has_room && i < old->row_count && lp_spend(&fresh, (uint64_t)old->rows[i].term_count);
       i++) {
    const lp_row *row = &old->rows[i];
    for (const lp_term *term = &old->terms[row->first_term];
         term < &old->terms[row->first_term + row->term_count]; term++)
      if (renamed[term->column] >= 0)
        lp_add_term(&fresh, renamed[term->column], term->factor);
    if (lp_end_row(&fresh, row->kind == LP_CUT ? LP_AT_MOST : row->kind, row->limit)) {
      fresh.rows[fresh.row_count - 1].kind = row->kind;
      fresh.prices[fresh.row_count - 1] = old->prices[i];
    }
  }
  budget_free(p->budget, renamed);
  lp_free(old);
  *old = fresh;
  p->link_count = link_count;
  p->inner_link_count = inner_link_count;
  return has_room && lp_spend(old, 0);
}

static bool add_loop_cut(void *program, const thin_set *set) {
  lp *p = program;
  for (int32_t i = 0; i < set->border_size; i++)
    lp_add_term(p, set->border[i], -1);
  lp_end_row(p, LP_CUT, -2);
  return lp_spend(p, (uint64_t)set->border_size);
}

bool program_add_loop_cuts(tour_program *p) {
  float *demands = budget_alloc(p->budget, (size_t)p->node_count, sizeof *demands);
  for (int32_t node = 0; demands && node < p->node_count; node++)
    demands[node] = node == 0 ? THIN_SETS_SINK : 2;
  thin_sets_question question = {.node_count = p->node_count,
                                 .link_count = p->link_count,
                                 .ends = (const int32_t(*)[2])p->ends,
                                 .capacities = p->lp.values,
                                 .demands = demands,
                                 .reach = p->node_count,
                                 .found = add_loop_cut,
                                 .context = &p->lp};
  bool done = demands && thin_sets_find(&question, p->budget);
  budget_free(p->budget, demands);
  return done && lp_spend(&p->lp, 0);
}
