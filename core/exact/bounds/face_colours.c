/* Where a walk runs in long parallel lines, the plain program joins them at both ends by half-used corridors.
 * That is the mean of two ways to close the lines into loops, and breaks no cut, because each way has the
 * corridors that the other lacks. But all those loops would lie on the same side of the rest, and so would
 * cut faces of one colour off from the root. Counting the two colours apart shows that, as Grinberg's
 * condition for a Hamiltonian cycle does. The rows are in face_colours.h. */
#include "core/exact/bounds/face_colours.h"

#include "core/exact/bounds/cuts.h"

enum { COLOURS = 2 };
static const float LEAST_IDLENESS = 0.02F;

typedef struct {
  int32_t junction;
  int side;
} side_dart;

/* ---- The columns ---- */

static int32_t corridor_of(const face_colours *s, side_dart d) {
  return s->graph->junctions[d.junction].corridors[d.side];
}

static int end_of(const face_colours *s, side_dart d) {
  return s->graph->corridors[corridor_of(s, d)].ends[1] == d.junction;
}

static int32_t face_of(const face_colours *s, side_dart d) {
  return s->dual->beside[corridor_of(s, d)][end_of(s, d)];
}

static side_dart dart_at(const face_colours *s, int32_t c, int end) {
  int32_t j = s->graph->corridors[c].ends[end];
  return (side_dart){j, junction_side_of(&s->graph->junctions[j], c)};
}

static int32_t colour_column(const face_colours *s, int32_t face) {
  return s->graph->corridor_count + face;
}

static int32_t out_column(const face_colours *s, int32_t c, int end, int colour) {
  return colour_column(s, s->dual->count) + (2 * c + end) * COLOURS + colour;
}

static int32_t idle_column(const face_colours *s, int32_t j, int colour) {
  return out_column(s, s->graph->corridor_count, 0, 0) + j * COLOURS + colour;
}

/* The column for the dart's junction being idle while the dart's face has this colour. */
static int32_t idle_column_at(const face_colours *s, side_dart d, int colour) {
  for (int side = SIDE_UP; side != d.side; side = (side + 1) % SIDES) {
    int32_t c = corridor_of(s, (side_dart){d.junction, side});
    colour ^= c != NO_CORRIDOR && s->on_sample[c];
  }
  return idle_column(s, d.junction, colour);
}

/* ---- The rows ---- */

static void add_term(const face_colours *s, int32_t column, int32_t factor) {
  s->lp->columns[column].upper = 1;
  lp_add_term(s->lp, column, factor);
}

/* Subtracts has(face, colour) from the row being written, and returns what that adds to its limit. */
static int32_t subtract_has(const face_colours *s, int32_t face, int colour) {
  if (face != s->root)
    add_term(s, colour_column(s, face), colour ? -1 : 1);
  return !colour;
}

/* The same for twice the event that the dart's corridor is unused and its face has this colour. */
static int32_t subtract_unused(const face_colours *s, side_dart d, int colour) {
  int32_t c = corridor_of(s, d);
  lp_add_term(s->lp, c, 1);
  int32_t limit = subtract_has(s, face_of(s, d), colour);
  return limit + subtract_has(s, s->dual->beside[c][!end_of(s, d)], colour ^ s->on_sample[c]);
}

static void end_row(const face_colours *s, face_colours_row kind, side_dart d, int colour, int32_t limit) {
  const int32_t notes[] = {PART_FACE_COLOURS, (int32_t)kind, d.junction, d.side, colour};
  for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
    lp_add_note(s->lp, notes[i]);
  lp_end_row(s->lp, kind == ROW_OF_IDLENESS ? LP_CUT : LP_EQUAL, limit);
}

static void add_corridor_row(const face_colours *s, int32_t c, int colour) {
  int32_t limit = subtract_unused(s, dart_at(s, c, 0), colour);
  for (int end = 0; end < 2; end++) {
    side_dart d = dart_at(s, c, end);
    int its_colour = colour ^ (end && s->on_sample[c]);
    if (face_of(s, d) != s->root)
      add_term(s, out_column(s, c, end, its_colour), 2);
    if (s->homes[d.junction] == c)
      add_term(s, idle_column_at(s, d, its_colour), 2);
  }
  end_row(s, ROW_OF_CORRIDOR, dart_at(s, c, 0), colour, limit);
}

static void add_face_row(const face_colours *s, side_dart d, int colour) {
  const dual_graph *dual = s->dual;
  int32_t face = face_of(s, d);
  for (const int32_t *c = &dual->edges[dual->first[face]]; c < &dual->edges[dual->first[face + 1]]; c++)
    add_term(s, out_column(s, *c, dual->beside[*c][1] == face, colour), 1);
  end_row(s, ROW_OF_FACE, d, colour, subtract_has(s, face, colour));
}

/* Adds the rows of a junction, and of the corridors and faces that begin there. */
static void add_rows_at(const face_colours *s, int32_t j) {
  side_dart d = {j, 0};
  FOR_EACH_CORRIDOR (c, s->graph, j) {
    d.side = junction_side_of(&s->graph->junctions[j], c);
    int32_t face = face_of(s, d);
    for (int colour = 0; colour < COLOURS; colour++) {
      if (end_of(s, d) == 0)
        add_corridor_row(s, c, colour);
      if (face != s->root && s->dual->edges[s->dual->first[face]] == c)
        add_face_row(s, d, colour);
    }
    s->lp->values[colour_column(s, face)] = face == s->root ? 0 : 0.5F;
  }
  FOR_EACH_CORRIDOR (c, s->graph, j)
    lp_add_term(s->lp, c, 1);
  for (int colour = 0; colour < COLOURS; colour++)
    add_term(s, idle_column(s, j, colour), 2);
  end_row(s, ROW_OF_JUNCTION, d, 0, junction_capacity(&s->graph->junctions[j]));
}

void face_colours_add_cuts(const face_colours *s) {
  for (int32_t i = 0; i < s->count && lp_spend(s->lp, 2); i++) {
    const float *idle = &s->lp->values[idle_column(s, s->junctions[i], 0)];
    for (side_dart d = {s->junctions[i], 0}; idle[0] + idle[1] > LEAST_IDLENESS && d.side < SIDES; d.side++) {
      if (corridor_of(s, d) == NO_CORRIDOR || corridor_of(s, d) == s->homes[d.junction])
        continue;
      for (int colour = 0; colour < COLOURS; colour++) {
        add_term(s, idle_column_at(s, d, colour), 2);
        end_row(s, ROW_OF_IDLENESS, d, colour, subtract_unused(s, d, colour));
      }
    }
  }
}

/* ---- The block, its ways home and its root ---- */

/* Gives its entry. A block's junctions begin with that and its exit. */
static int32_t choose_block(face_colours *s) {
  int32_t chosen = 0, most = 0;
  for (int32_t entry = 0, place = 0, end; entry < s->graph->junction_count; entry = end, place++) {
    for (end = entry + 2; end < s->graph->junction_count && !junction_is_end(&s->graph->junctions[end]);)
      end++;
    if (end - entry > most) {
      most = end - entry;
      chosen = entry;
      s->block = place;
    }
  }
  return chosen;
}

/* The checker of proofs finds the same ways home: it too goes clockwise from the top. */
static void search_block(face_colours *s, int32_t entry) {
  for (int32_t j = 0; j < s->graph->junction_count; j++)
    s->homes[j] = NO_CORRIDOR;
  s->junctions[s->count++] = entry;
  for (int32_t head = 0, most_edges = 0; head < s->count; head++) {
    for (int turn = 0; turn < SIDES; turn++) {
      side_dart d = {s->junctions[head], (SIDE_UP + turn) % SIDES};
      if (corridor_of(s, d) == NO_CORRIDOR)
        continue;
      int32_t next = graph_across(s->graph, corridor_of(s, d), d.junction);
      if (next != entry && s->homes[next] == NO_CORRIDOR) {
        s->homes[next] = corridor_of(s, d);
        s->junctions[s->count++] = next;
      }
      if (dual_graph_edge_count(s->dual, face_of(s, d)) > most_edges) {
        s->root = face_of(s, d);
        s->root_junction = d.junction;
        s->root_side = d.side;
        most_edges = dual_graph_edge_count(s->dual, s->root);
      }
    }
  }
  for (int32_t j = entry + 1; j != entry; j = graph_across(s->graph, s->homes[j], j))
    s->on_sample[s->homes[j]] = true;
}

void face_colours_add(face_colours *s, const graph *g, const dual_graph *dual, lp *p) {
  size_t junctions = (size_t)g->junction_count;
  *s = (face_colours){.graph = g,
                      .dual = dual,
                      .lp = p,
                      .junctions = budget_alloc(p->budget, junctions, sizeof *s->junctions),
                      .homes = budget_alloc(p->budget, junctions, sizeof *s->homes),
                      .on_sample = budget_zalloc(p->budget, (size_t)g->corridor_count, sizeof *s->on_sample)};
  if (!s->junctions || !s->homes || !s->on_sample || !lp_widen(p, idle_column(s, g->junction_count, 0))) {
    p->out_of_memory = true;
    return;
  }
  search_block(s, choose_block(s));
  for (int32_t i = 0; i < s->count && lp_spend(p, 60); i++)
    add_rows_at(s, s->junctions[i]);
}

void face_colours_free(face_colours *s, budget *b) {
  budget_free(b, s->junctions);
  budget_free(b, s->homes);
  budget_free(b, s->on_sample);
}
