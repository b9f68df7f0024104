/* A walk that enters a run of cells with two neighbours each, and does not turn back, goes through all of it.
 * So the run can stand as one corridor with a length. Each section is searched breadth first from its ends.
 */
#include "core/graph.h"

enum { WORK_PER_CELL = 2 };

typedef struct {
  graph *graph;
  graph_section section;
  int32_t *junction_at; /* for each cell, one more than the index of its junction, or 0 */
} contraction;

int32_t graph_count_junctions(graph_floor floor, budget *b) {
  const uint8_t *cells = floor.cells;
  int32_t count = 0, stride = floor.stride;
  for (int32_t cell = stride; cell < floor.size - stride; cell++) {
    uint8_t neighbours = (uint8_t)((cells[cell - 1] & 1) + (cells[cell + 1] & 1) +
                                   (cells[cell - stride] & 1) + (cells[cell + stride] & 1));
    count += cells[cell] & ((neighbours != 2) | (cells[cell] == GRAPH_KEPT));
  }
  budget_spend(b, (uint64_t)floor.size / 8);
  return count;
}

static unsigned sides_in_section(const contraction *c, int32_t cell) {
  unsigned sides = graph_open_sides(&c->graph->floor, cell);
  if (cell == c->section.entry)
    return sides & c->section.entry_sides;
  return cell == c->section.exit ? sides & c->section.exit_sides : sides;
}

static int32_t add_junction(const contraction *c, int32_t cell) {
  graph *g = c->graph;
  junction *j = &g->junctions[g->junction_count];
  j->cell = cell;
  for (int way = 0; way < WAY_COUNT; way++)
    j->corridors[way] = NO_CORRIDOR;
  c->junction_at[cell] = ++g->junction_count;
  return g->junction_count - 1;
}

static void add_corridor(graph *g, int32_t from, int from_way, int32_t to, int to_way, int32_t steps) {
  g->junctions[from].corridors[from_way] = g->junctions[to].corridors[to_way] = g->corridor_count;
  g->corridors[g->corridor_count++] = (corridor){{from, to}, steps};
}

/* Adds the corridor on one side of a junction, and the junction at its far end if that is new. Returns its
 * steps. */
static int32_t follow_corridor(const contraction *c, int32_t from, int first_side) {
  graph *g = c->graph;
  int32_t cell = g->junctions[from].cell, steps = 0;
  int side = first_side;
  for (;;) {
    cell += side_step(side, g->floor.stride);
    steps++;
    if (c->junction_at[cell])
      break;
    unsigned onward = graph_open_sides(&g->floor, cell) & ~side_bit(side_opposite(side));
    if (sides_count(onward) != 1 || g->floor.cells[cell] == GRAPH_KEPT) {
      add_junction(c, cell);
      break;
    }
    side = sides_first(onward);
  }
  add_corridor(g, from, first_side, c->junction_at[cell] - 1, side_opposite(side), steps);
  return steps;
}

static bool contract_section(const contraction *c, budget *b) {
  graph *g = c->graph;
  int32_t entry = add_junction(c, c->section.entry);
  if (c->section.exit != NO_EXIT)
    add_corridor(g, entry, RETURN_WAY, add_junction(c, c->section.exit), RETURN_WAY, 0);
  for (int32_t from = entry; from < g->junction_count; from++) {
    uint64_t steps = 0;
    for (unsigned sides = sides_in_section(c, g->junctions[from].cell); sides; sides &= sides - 1)
      if (g->junctions[from].corridors[sides_first(sides)] == NO_CORRIDOR)
        steps += (uint64_t)follow_corridor(c, from, sides_first(sides));
    if (!budget_spend(b, WORK_PER_CELL * steps))
      return false;
  }
  return true;
}

bool graph_make(graph *g, graph_floor floor, const graph_section *sections, int32_t section_count,
                budget *b) {
  size_t most = (size_t)graph_count_junctions(floor, b) + 2 * (size_t)section_count;
  *g = (graph){.floor = floor,
               .junctions = budget_alloc(b, most, sizeof *g->junctions),
               .corridors = budget_alloc(b, 2 * most + (size_t)section_count, sizeof *g->corridors)};
  contraction c = {.graph = g, .junction_at = budget_zalloc(b, (size_t)floor.size, sizeof *c.junction_at)};
  bool done = g->junctions && g->corridors && c.junction_at;
  for (int32_t i = 0; done && i < section_count; i++) {
    c.section = sections[i];
    done = contract_section(&c, b);
  }
  budget_free(b, c.junction_at);
  if (!done)
    graph_free(g, b);
  return done;
}

void graph_free(graph *g, budget *b) {
  budget_free(b, g->junctions);
  budget_free(b, g->corridors);
  *g = (graph){0};
}

void graph_close(const graph *g, int32_t corridor_index, uint8_t *cells) {
  for (int end = 0; end < 2; end++) {
    const junction *j = &g->junctions[g->corridors[corridor_index].ends[end]];
    cells[j->cell] |= (uint8_t)(side_bit(junction_side_of(j, corridor_index)) << GRAPH_CLOSED_SHIFT);
  }
}

void graph_spell(const graph *g, int32_t cell, int side, int32_t steps, char *moves) {
  for (int32_t i = 0; i < steps; i++) {
    if (i > 0) {
      cell += side_step(side, g->floor.stride);
      side = sides_first(graph_open_sides(&g->floor, cell) & ~side_bit(side_opposite(side)));
    }
    moves[i] = side_letter(side);
  }
}
