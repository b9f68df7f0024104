/* A breadth-first search in which each way to a cell carries a set of letters, the fewer the better. A way is
 * dropped when another, no longer, has reached its cell with a subset. */
#ifndef CORE_KEYS_SHORTEST_LABELS_H
#define CORE_KEYS_SHORTEST_LABELS_H

#include "core/keys/bfs.h"

typedef struct {
  int32_t cell;
  letter_set letters;
  int32_t parent; /* the way one step shorter, or -1 */
  int32_t rival;  /* the way before it to the same cell, or -1 */
} label;

/* What doors and keys do to a way's letters. */
typedef struct {
  letter_set shut;                /* these doors stop it */
  letter_set needs[CELL_LETTERS]; /* a door adds these to its letters */
  bool letters_lock; /* its letters are the keys that it lacks: their doors stop it, and a key leaves them */
} label_rules;

typedef struct {
  const keys_bfs *bfs;
  const label_rules *rules;
  label *labels;
  size_t room;
  int32_t count, head, level_end;
  int32_t steps;   /* of the last way given */
  int32_t *newest; /* for each cell, its last label + 1 */
  bool failed;     /* the budget or memory ran out */
} label_search;

bool labels_open(label_search *search, const keys_bfs *bfs);
void labels_close(label_search *search);
void labels_begin(label_search *search, const int32_t *cells, int32_t count, letter_set letters,
                  const label_rules *rules);

/* The next way to a cell that is not floor; or NULL when there is none, or the work has reached `until`. */
const label *labels_next(label_search *search, uint64_t until);

static inline bool labels_are_exhausted(const label_search *search) {
  return search->head == search->count && !search->failed;
}

#endif
