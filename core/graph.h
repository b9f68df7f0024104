/* A maze as junctions and the corridors between them, so that a corridor costs the same however long it is.
 * A graph never changes once it is made, so any thread may read it. */
#ifndef CORE_GRAPH_H
#define CORE_GRAPH_H

#include "core/budget.h"
#include "core/sides.h"

/* What a cell is to a graph. A kept cell is floor that becomes a junction even in the middle of a corridor.
 */
enum { GRAPH_WALL = 0, GRAPH_FLOOR = 1, GRAPH_KEPT = 3 };

/* A cell may also have some of its sides closed, as a mask that is shifted by so many bits. A corridor is
 * left out if it is closed at both its ends. */
enum { GRAPH_CLOSED_SHIFT = 4 };

/* Cells row by row, inside a border of walls. */
typedef struct {
  const uint8_t *cells;
  int32_t stride, size;
} graph_floor;

enum { NO_EXIT = -1 };

/* All that can be reached from `entry`, where that and `exit` are left only by the given sides. Sections
 * share no cell but such ends, and each section has a junction of its own for them. */
typedef struct {
  int32_t entry, exit; /* different cells; `exit` may be NO_EXIT */
  unsigned entry_sides, exit_sides;
} graph_section;

/* A junction's ways out: its four sides, and the return corridor, of no length, from a section's exit to its
 * entry. With that, a walk from one to the other is a cycle. */
enum { RETURN_WAY = SIDES, WAY_COUNT, NO_CORRIDOR = -1 };

/* A cell that has other than two neighbours, is kept, or is an end of its section. */
typedef struct {
  int32_t cell;
  int32_t corridors[WAY_COUNT];
} junction;

typedef struct {
  int32_t ends[2]; /* junctions; they can be the same only in a section that one cell cuts in two */
  int32_t steps;
} corridor;

typedef struct {
  graph_floor floor;
  /* Both go section by section. A section begins with its entry, its exit and its return corridor, and goes
   * outwards. */
  junction *junctions;
  corridor *corridors;
  int32_t junction_count, corridor_count;
} graph;

/* How many cells have other than two neighbours, or are kept. */
int32_t graph_count_junctions(graph_floor floor, budget *b);

/* The floor's cells must outlive the graph. False, with nothing to free, when the budget runs out. */
bool graph_make(graph *g, graph_floor floor, const graph_section *sections, int32_t section_count, budget *b);
void graph_free(graph *g, budget *b);

/* Closes a corridor, which is no loop, in a copy of the floor's cells. */
void graph_close(const graph *g, int32_t corridor_index, uint8_t *cells);

/* Writes the letters of the first `steps` steps along the corridor that leaves `cell` by `side`. */
void graph_spell(const graph *g, int32_t cell, int side, int32_t steps, char *moves);

/* The sides on which a cell has floor, and is not closed. */
static inline unsigned graph_open_sides(const graph_floor *floor, int32_t cell) {
  const uint8_t *at = &floor->cells[cell];
  return sides_of(at[1] & 1U, at[floor->stride] & 1U, at[-1] & 1U, at[-floor->stride] & 1U) &
         ~(unsigned)(*at >> GRAPH_CLOSED_SHIFT);
}

static inline bool junction_is_end(const junction *j) {
  return j->corridors[RETURN_WAY] != NO_CORRIDOR;
}

/* How many of its corridors a walk can take, the return corridor aside. */
static inline int junction_capacity(const junction *j) {
  return 2 - junction_is_end(j);
}

static inline int junction_side_of(const junction *j, int32_t corridor_index) {
  int side = 0;
  while (j->corridors[side] != corridor_index)
    side++;
  return side;
}

/* The junction at the other end of a corridor. */
static inline int32_t graph_across(const graph *g, int32_t corridor_index, int32_t from) {
  return g->corridors[corridor_index].ends[0] ^ g->corridors[corridor_index].ends[1] ^ from;
}

/* Runs a statement with `c` as each corridor at a junction, the return corridor aside. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `c` is declared here. */
#define FOR_EACH_CORRIDOR(c, g, junction_index)               \
  for (int32_t c##_side = 0, c; c##_side < SIDES; c##_side++) \
    if ((c = (g)->junctions[junction_index].corridors[c##_side]) != NO_CORRIDOR)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
