/* The exact method for mazes with narrow cuts: finds which lengths in a range some walk has. */
#ifndef CORE_EXACT_FRONTIER_FRONTIER_H
#define CORE_EXACT_FRONTIER_FRONTIER_H

#include "core/exact/frontier/room_finder.h"
#include "core/exact/method.h"

typedef struct frontier frontier;

typedef struct {
  bool longest_only; /* of the wanted lengths only the longest is found, and none is too long */
  /* If not NULL, rooms stand as single junctions. Then no walk can be traced, and what is found is only a
   * bound on the longest. Needs `longest_only`. */
  const room_style *rooms;
} frontier_mode;

typedef enum {
  FRONTIER_BUSY,     /* there is nothing new */
  FRONTIER_GOING,    /* frontier_found may show some of the lengths, and frontier_ceiling may have fallen */
  FRONTIER_COMPLETE, /* it shows all of them */
  FRONTIER_STUCK,    /* the maze is too wide, or the budget has run out */
} frontier_status;

/* `m`, its graph and `b` must outlive it. NULL when out of memory. */
frontier *frontier_new(const reduction *m, const graph *g, frontier_mode mode, budget *b);
void frontier_free(frontier *f);

/* Asks about a range of lengths, none below the shortest walk. Within the last range asked, the work so far
 * is kept and the rest pruned harder. */
void frontier_ask(frontier *f, maze_range wanted);

/* Goes on for about `work` steps, or one join. It must be neither stuck nor complete. */
frontier_status frontier_step(frontier *f, uint64_t work);

/* By the work that it needs before it can have anything new. */
method_outlook frontier_outlook(const frontier *f);

/* Whether the last step showed a walk of this length. */
bool frontier_found(const frontier *f, int32_t length);

/* The longest that it showed, or -1. */
int32_t frontier_longest(const frontier *f);

/* No walk of a wanted length is longer than this. */
int32_t frontier_ceiling(const frontier *f);

/* No walk at all is longer than this. */
int32_t frontier_bound(const frontier *f);

/* Recovers a walk that was found. False when the budget runs out. */
bool frontier_trace(frontier *f, int32_t length);

/* Writes the letters of the walk that was traced last. */
void frontier_moves(const frontier *f, char *moves);

#endif
