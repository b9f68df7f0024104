/* A second stage of the longest walk's program, which knows on which side of the walk each face lies. It
 * covers the largest block.
 *
 * A breadth-first search from the entry gives each junction a way home: the corridor to its earliest
 * neighbour. Those from the exit make a sample walk. The largest face is the root, and has colour 0. The
 * colour changes across a corridor just where the walk and the sample differ. A junction that the walk misses
 * is idle. The walk and the idle junctions' ways home form a spanning tree of the block, so the other
 * corridors join its faces in a spanning tree too. That gives each face but the root one way out, towards the
 * root.
 *
 * A dart's face is the one before it, going clockwise round its junction. The new columns are 0 or 1 for a
 * walk:
 *
 *   has(f, 1)    face f has colour 1; has(f, 0) is 1 less this
 *   out(d, k)    dart d's corridor is the way out of its face, which has colour k
 *   idle(j, k)   junction j is idle, and the face before its top side has colour k
 *
 * If d's corridor is unused and its face has colour k, the colours of the face across it and of those round
 * an idle end follow. So twice that event is the sum of the two faces' `has`, less the corridor's use. */
#ifndef CORE_EXACT_BOUNDS_FACE_COLOURS_H
#define CORE_EXACT_BOUNDS_FACE_COLOURS_H

#include "core/exact/bounds/dual_graph.h"
#include "core/lp/lp.h"

/* A row's notes are PART_FACE_COLOURS, one of these, a dart's junction and side, and the colour of its face.
 */
typedef enum {
  ROW_OF_CORRIDOR, /* if unused, it is the way out of one of its faces or the way home of one idle end */
  ROW_OF_FACE,     /* it has one way out */
  ROW_OF_JUNCTION, /* it is passed or idle */
  ROW_OF_IDLENESS, /* a cut: if the junction is idle, the corridor is unused */
} face_colours_row;

typedef struct {
  const graph *graph;
  const dual_graph *dual;
  lp *lp;
  int32_t block;                          /* its place in the chain */
  int32_t *junctions, count;              /* of the block, in the search's order */
  int32_t root, root_junction, root_side; /* the face, and one of its darts */
  int32_t *homes;                         /* for each junction; NULL until the stage begins */
  bool *on_sample;                        /* for each corridor */
} face_colours;

/* Adds the columns and rows to a program that has only the corridors' columns. face_colours_free is due even
 * when the budget runs out. */
void face_colours_add(face_colours *s, const graph *g, const dual_graph *dual, lp *p);
void face_colours_free(face_colours *s, budget *b);

/* Adds the idleness cuts that the present values break. */
void face_colours_add_cuts(const face_colours *s);

#endif
