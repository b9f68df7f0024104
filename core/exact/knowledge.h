/* What is known so far about the walks of one maze, and what the goal still wants to know.
 *
 * Only the times that the period allows are kept: the shortest, and every `period` from there. The functions
 * take any time, and ignore what is known already. A range is empty when its first is past its last. */
#ifndef CORE_EXACT_KNOWLEDGE_H
#define CORE_EXACT_KNOWLEDGE_H

#include "core/exact/graph.h"

typedef enum { GOAL_ONE_TIME, GOAL_LONGEST, GOAL_EVERY_TIME } search_goal;

/* These steer, and prove nothing. Each is from the budget, and NULL until a method gives it. */
typedef struct {
  bool *scarce;  /* for each cell: more like it would allow the matching more links */
  uint8_t *uses; /* for each corridor of `graph`, how much of it the linear program uses, from 0 to 255 */
} hints;

enum { NEXT_TO_NO_USE = 8 };

/* Moves the hints that `from` has into `to`, and frees those that they replace. */
void hints_move(hints *to, hints *from, budget *b);

/* Methods read these fields, and change them only through the functions below. */
typedef struct {
  const maze *grid;
  const reduction *maze;
  /* These two are NULL for the methods that open the search, and the same where thinning would not pay. */
  const graph *full_graph; /* has every walk */
  const graph *graph;      /* thinned: it has a longest walk, and is all that an upper bound needs */
  search_goal goal;
  maze_range wanted;  /* from the first open time that the goal wants to the last */
  int32_t longest;    /* the longest walk found; or, once it is found, the one time asked */
  const char *moves;  /* its letters, with no NUL */
  int32_t bound;      /* no walk is longer */
  int32_t open_count; /* times that are neither found nor ruled out, wanted or not */
  uint8_t *answers;   /* a maze_answer for each time kept, up to the bound */
  bool contradicted;  /* a walk has a length that was ruled out, so some method is wrong; nothing is wanted
                         then */
  hints hints;

  hints new_hints; /* where a method puts one, in a new block and at most once a turn */
  char *room;      /* for the letters of a walk */
  maze_range news; /* spans the times settled since the view was refreshed */
} knowledge;

/* Starts from what the reduction shows. The exit must be reachable, and the `time` of GOAL_ONE_TIME one that
 * the reduction allows. False when out of memory; knowledge_free is due either way. */
bool knowledge_init(knowledge *k, const maze *grid, const reduction *m, search_goal goal, int32_t time,
                    budget *b);
void knowledge_free(knowledge *k, budget *b);

/* A view is a copy for one method. False when out of memory; knowledge_close_view is due either way. */
bool knowledge_open_view(knowledge *view, const knowledge *k, budget *b);
void knowledge_close_view(knowledge *view, budget *b);

/* Brings a view up to date. All that it found before must have been merged. */
void knowledge_refresh(knowledge *view, const knowledge *k);

/* Adds what the view has found since it was refreshed. */
void knowledge_merge(knowledge *k, knowledge *view, budget *b);

maze_answer knowledge_answer(const knowledge *k, int32_t time);

/* Whether a walk of this length should be handed over: it is the longest yet, or the one time asked. */
bool knowledge_wants_walk(const knowledge *k, int32_t steps);

/* Takes a wanted walk. The caller must write its letters at the place returned. */
char *knowledge_take_walk(knowledge *k, int32_t steps);

/* Notes that some walk has this length. One whose walk is wanted counts only when that is handed over. */
void knowledge_confirm(knowledge *k, int32_t time);

/* These two need a proof. */
void knowledge_rule_out(knowledge *k, int32_t time);
void knowledge_lower_bound(knowledge *k, int32_t bound);

/* The part of a range from its first wanted time to its last. */
maze_range knowledge_trim(const knowledge *k, maze_range range);

static inline bool range_is_empty(maze_range range) {
  return range.first > range.last;
}

#endif
