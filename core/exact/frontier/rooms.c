/* A room is any set of junctions, with the corridors between them. All that is kept of it is how many cells
 * of each colour it has, and its doors: the corridors that leave it. */
#include "core/exact/frontier/rooms.h"

#include <assert.h>

enum { WORK_PER_JUNCTION = 6 };

typedef struct {
  const graph *graph;
  int32_t *labels; /* once numbered, each junction's index in the merged graph */
  room *rooms;
  int32_t room_count, junction_count;
} merger;

static bool is_door(const merger *m, int32_t index) {
  const int32_t *ends = m->graph->corridors[index].ends;
  return m->labels[ends[0]] != m->labels[ends[1]];
}

static int junction_colour(const graph *g, int32_t index) {
  return region_colour(g->junctions[index].cell);
}

/* Gives the rooms the first indices, and the other junctions the rest. `doors` starts zeroed. */
static void number_rooms(merger *m, int32_t *doors, budget *b) {
  const graph *g = m->graph;
  for (int32_t i = 0; i < g->corridor_count; i++, budget_spend(b, 1))
    for (int end = 0; end < 2 && is_door(m, i); end++)
      if (m->labels[g->corridors[i].ends[end]] != NO_ROOM)
        doors[m->labels[g->corridors[i].ends[end]]]++;
  for (int32_t i = 0; i < g->junction_count; i++, budget_spend(b, 1)) {
    int32_t *count = m->labels[i] == NO_ROOM ? NULL : &doors[m->labels[i]];
    if (count && *count >= 0 && *count <= ROOM_MAX_DOORS)
      *count = ~m->room_count++;
    m->labels[i] = count && *count < 0 ? ~*count : NO_ROOM;
  }
  m->junction_count = m->room_count;
  for (int32_t i = 0; i < g->junction_count; i++)
    if (m->labels[i] == NO_ROOM)
      m->labels[i] = m->junction_count++;
}

static bool has_door(const room *r, int32_t index) {
  for (int32_t i = 0; i < r->door_count; i++)
    if (r->doors[i].corridor == index)
      return true;
  return false;
}

/* Lists the doors of one wall, going along it with a hand on it until the first door comes round again. */
static void follow_wall(const merger *m, room *r, int32_t at, int side) {
  const graph *g = m->graph;
  for (;; side = (side + 1) % SIDES) {
    int32_t index = g->junctions[at].corridors[side];
    if (index == NO_CORRIDOR)
      continue;
    if (!is_door(m, index)) {
      at = graph_across(g, index, at);
      side = junction_side_of(&g->junctions[at], index);
    } else if (has_door(r, index)) {
      return;
    } else {
      assert(r->door_count < ROOM_MAX_DOORS);
      r->doors[r->door_count++] = (door){index, junction_colour(g, at)};
    }
  }
}

static void add_to_room(const merger *m, room *r, int32_t at) {
  const graph *g = m->graph;
  int colour = junction_colour(g, at);
  r->capacity[colour] += 2;
  for (int way = 0; way < WAY_COUNT; way++) {
    int32_t index = g->junctions[at].corridors[way];
    if (index == NO_CORRIDOR)
      continue;
    const corridor *c = &g->corridors[index];
    if (way == RETURN_WAY && is_door(m, index)) {
      r->doors[r->door_count++] = (door){index, colour};
    } else if (way == RETURN_WAY) {
      r->capacity[colour]--;
    } else if (is_door(m, index) && !has_door(r, index)) {
      follow_wall(m, r, at, way);
    } else if (!is_door(m, index) && c->ends[0] == at) {
      r->capacity[!colour] += c->steps / 2 * 2;
      r->capacity[colour] += (c->steps - 1) / 2 * 2;
    }
  }
}

/* The corridors keep their indices. Those inside a room become loops, which nothing lists. */
static bool merge_into(const merger *m, junction *merged, budget *b) {
  const graph *g = m->graph;
  for (int32_t i = 0; i < m->room_count; i++)
    merged[i].corridors[RETURN_WAY] = NO_CORRIDOR;
  for (int32_t i = 0; i < g->junction_count && budget_spend(b, WORK_PER_JUNCTION); i++) {
    int32_t index = m->labels[i];
    if (index < m->room_count)
      add_to_room(m, &m->rooms[index], i);
    if (index >= m->room_count || junction_is_end(&g->junctions[i]))
      merged[index] = g->junctions[i];
  }
  return !b->stopped;
}

bool rooms_merge(room_graph *g, int32_t *labels, budget *b) {
  merger m = {.graph = &g->graph};
  m.labels = labels;
  int32_t *doors = budget_zalloc(b, (size_t)g->graph.junction_count, sizeof *doors);
  if (!doors)
    return false;
  number_rooms(&m, doors, b);
  budget_free(b, doors);
  m.rooms = budget_zalloc(b, (size_t)m.room_count, sizeof *m.rooms);
  junction *junctions = budget_alloc(b, (size_t)m.junction_count, sizeof *junctions);
  corridor *corridors = budget_alloc(b, (size_t)g->graph.corridor_count, sizeof *corridors);
  if (!m.rooms || !junctions || !corridors || !merge_into(&m, junctions, b)) {
    budget_free(b, m.rooms);
    budget_free(b, junctions);
    budget_free(b, corridors);
    return false;
  }
  for (int32_t i = 0; i < g->graph.corridor_count; i++) {
    corridor c = g->graph.corridors[i];
    corridors[i] = (corridor){{labels[c.ends[0]], labels[c.ends[1]]}, c.steps};
    budget_spend(b, 1);
  }
  g->graph.junctions = junctions;
  g->graph.corridors = corridors;
  g->graph.junction_count = m.junction_count;
  g->rooms = m.rooms;
  g->room_count = m.room_count;
  return true;
}

void rooms_free(room_graph *g, budget *b) {
  if (g->rooms)
    graph_free(&g->graph, b);
  budget_free(b, g->rooms);
  *g = (room_graph){0};
}
