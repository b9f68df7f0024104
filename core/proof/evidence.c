/* Finds again, for a NO, the cells that its argument counted. The simplest argument that holds is the one
 * shown, whichever method gave the answer. */
#include "core/proof/evidence.h"

#include "core/exact/bounds/matching.h"
#include "core/exact/distance.h"
#include "core/keys/flood.h"
#include "core/proof/numbering.h"
#include "core/rooms.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const maze *grid;
  budget *budget;
  evidence *found;
} finder;

/* Which set a cell is in. It is named by its place in an array with a border of walls. */
typedef uint8_t set_rule(const void *context, int32_t cell);

/* False when the budget runs out. */
static bool fill_sets(const finder *f, int32_t stride, set_rule *rule, const void *context) {
  evidence *e = f->found;
  int32_t height = grid_height(f->grid), width = grid_width(f->grid);
  if (!e->sets)
    e->sets = malloc((size_t)height * (size_t)width);
  if (!e->sets)
    budget_starve(f->budget);
  e->counts[0] = e->counts[1] = 0;
  for (int32_t row = 0; e->sets && row < height && budget_spend(f->budget, (uint64_t)width); row++)
    for (int32_t column = 0; column < width; column++) {
      int32_t cell = grid_cell_at(f->grid, (walk_cell){row, column});
      uint8_t set = rule(context, (cell / f->grid->columns + 1) * stride + cell % f->grid->columns + 1);
      e->sets[row * width + column] = set;
      if (set)
        e->counts[set - 1]++;
    }
  return e->sets && !f->budget->stopped;
}

SENTENCE_FORMAT(3) static void conclude(const finder *f, evidence_kind kind, const char *format, ...) {
  f->found->kind = kind;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(f->found->caption, sizeof f->found->caption, format, arguments);
  va_end(arguments);
}

static const char *cell_word(const finder *f) {
  return f->grid->rooms ? "room" : "cell";
}

static void conclude_shut_in(const finder *f) {
  int32_t count = f->found->counts[0];
  conclude(f, EVIDENCE_SHUT_IN, "The start is shut in an area of %d %s%s.", count, cell_word(f),
           sentence_plural((size_t)count));
}

/* The flood has also seen the shut doors at which it stopped. */
static uint8_t is_flooded(const void *context, int32_t cell) {
  const keys_flood *flood = context;
  const keys_bfs *bfs = flood->bfs;
  return bfs->trail[cell] && bfs->cells[cell] != CELL_WALL && !(bfs_door(bfs, cell) & ~flood->unlocked);
}

static void find_flooded_area(const finder *f) {
  keys_bfs bfs;
  keys_flood flood;
  if (bfs_open(&bfs, f->grid, f->budget)) {
    flood_everywhere(&flood, &bfs, EVERY_LETTER);
    if (fill_sets(f, bfs.stride, is_flooded, &flood))
      conclude_shut_in(f);
  }
  bfs_close(&bfs);
}

static uint8_t has_level(const void *levels, int32_t cell) {
  return ((const int32_t *)levels)[cell] > 0;
}

static void find_walled_area(const finder *f) {
  region r;
  int32_t *levels = region_from_grid(&r, f->grid, f->budget) ? distance_levels(&r, r.start, f->budget) : NULL;
  if (levels && fill_sets(f, r.stride, has_level, levels))
    conclude_shut_in(f);
  budget_free(f->budget, levels);
  region_free(&r, f->budget);
}

typedef struct {
  const region *region;
  int32_t stride;     /* of the grid */
  const bool *scarce; /* for the bottleneck */
} usable_cells;

static uint8_t colour_set(const void *context, int32_t cell) {
  const usable_cells *u = context;
  if (!u->region->open[cell])
    return 0;
  return user_colour(u->region, u->stride, cell) == user_colour(u->region, u->stride, u->region->start) ? 1
                                                                                                        : 2;
}

static uint8_t bottleneck_set(const void *context, int32_t cell) {
  const usable_cells *u = context;
  if (!u->region->open[cell])
    return 0;
  return u->scarce[cell] ? 1 : 2;
}

/* Says whether the colours rule the time out. */
static bool show_colours(const finder *f, const reduction *m, int32_t time) {
  usable_cells u = {&m->region, grid_stride(f->grid), NULL};
  if (!fill_sets(f, m->region.stride, colour_set, &u))
    return false;
  const int32_t *counts = f->found->counts;
  bool ends_alike = colour_set(&u, m->region.exit) == 1;
  int32_t bound = colour_bound(counts[0], counts[1], ends_alike), by_blocks = m->chain.bound / u.stride;
  char why[120];
  if (time % 2 == ends_alike)
    snprintf(why, sizeof why, "and the exit has %s, so every walk takes an %s number",
             ends_alike ? "the start's" : "the other", ends_alike ? "even" : "odd");
  else if (time > bound)
    snprintf(why, sizeof why, "so one runs out after at most %d step%s", bound,
             sentence_plural((size_t)bound));
  else if (time > by_blocks)
    snprintf(why, sizeof why,
             "and counting apart between the %ss that every walk must pass leaves at most %d steps",
             cell_word(f), by_blocks);
  else
    return false;
  conclude(f, EVIDENCE_COLOURS,
           "Of the %d %ss that a walk could use, %d %s the start's colour and %d the other. Every step "
           "changes colour, %s.",
           counts[0] + counts[1], cell_word(f), counts[0], counts[0] == 1 ? "has" : "have", counts[1], why);
  return true;
}

static void show_bottleneck(const finder *f, const reduction *m, int32_t time) {
  const region *r = &m->region;
  int32_t links = 0;
  bool *scarce = matching_find(r, &links, f->budget);
  if (scarce && links < time && fill_sets(f, r->stride, bottleneck_set, &(usable_cells){r, 1, scarce})) {
    int32_t count = f->found->counts[0], served = 2 * count - scarce[r->start] - scarce[r->exit];
    conclude(
        f, EVIDENCE_BOTTLENECK,
        "The %d cell%s of the bottleneck can serve %d steps, at two each and one at an end. Only %d possible "
        "step%s touch%s none of them, so no walk takes more than %d.",
        count, sentence_plural((size_t)count), served, links - served,
        sentence_plural((size_t)(links - served)), links - served == 1 ? "es" : "", links);
  }
  budget_free(f->budget, scarce);
}

/* The matching sees the doubled grid of a maze of rooms, where its cells would mean nothing to a user. */
static void find_counted_cells(const finder *f, int32_t time) {
  reduction m;
  if (!reduce(&m, f->grid, f->budget))
    return;
  if (m.shortest >= 0 && !show_colours(f, &m, time) && !f->grid->rooms)
    show_bottleneck(f, &m, time);
  reduction_free(&m, f->budget);
}

maze_reason evidence_find(const maze *grid, int32_t time, maze_reason reason, const maze_limits *limits,
                          evidence *found) {
  budget b = budget_open(limits);
  finder f = {grid, &b, found};
  *found = (evidence){0};
  if (grid->kind == MAZE_KEYS_DOORS)
    find_flooded_area(&f);
  else if (reason == MAZE_REASON_UNREACHABLE)
    find_walled_area(&f);
  else if (reason != MAZE_REASON_TOO_SOON)
    find_counted_cells(&f, time);
  if (found->kind == EVIDENCE_NONE)
    evidence_free(found);
  bool was_cut_short = found->kind == EVIDENCE_NONE && (b.stopped || b.was_short);
  return was_cut_short ? budget_failure(&b) : MAZE_REASON_NONE;
}

void evidence_free(evidence *found) {
  free(found->sets);
  *found = (evidence){0};
}

const char *evidence_name(evidence_kind kind) {
  static const char *const names[] = {"none", "shut-in", "colours", "bottleneck"};
  return names[kind];
}
