/* The table of problem kinds. A row describes a kind and calls nothing, so that every layer may read it:
 * core/solve.c picks the kind's solver, and core/judge/problems.c its questions. */
#ifndef CORE_KINDS_H
#define CORE_KINDS_H

#include "core/maze.h"
#include "core/read_errors.h"

enum { KIND_COUNT = MAZE_KEYS_DOORS + 1 };
#define KIND_NAMES "exact-time or keys-doors" /* for help and messages */

typedef struct {
  const char *name;
  const char *example; /* a small grid, as JSON */

  /* Its cells. */
  const char *letters;       /* for each of the 256 bytes, the cell that it stands for by default, or 0 */
  const char *letters_prose; /* the same, for error messages */
  int key_letters;           /* how many of a-z are keys by default; 0 if the kind has no keys and doors */
  struct {
    char cell;
    const char *name;                      /* in sentences */
    read_code missing_code, repeated_code; /* no second one if there may be several */
  } end;

  /* Its walks. */
  bool timed;    /* a problem has a `time`, on which its walk must end, and its header a third number */
  bool revisits; /* a walk may enter a cell again */
} problem_kind;

/* NULL if there is no such kind. */
const problem_kind *kind_of(maze_kind kind);

/* The kind of a problem that names none: the first whose `timed` is this. */
maze_kind kind_implied(bool timed);

#endif
