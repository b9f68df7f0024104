/* Reads a program's output as words, whatever white space parts them, into one claim for each case. */
#ifndef CORE_JUDGE_ANSWERS_H
#define CORE_JUDGE_ANSWERS_H

#include "core/solver.h"
#include "core/span.h"

typedef enum {
  MISTAKE_NONE,
  /* These show in the output alone. */
  MISTAKE_MISSING_OUTPUT,
  MISTAKE_EXTRA_OUTPUT,
  MISTAKE_LETTER_CASE,
  MISTAKE_NOT_AN_ANSWER,
  MISTAKE_MISSING_LENGTH,
  MISTAKE_MISSING_MOVES,
  MISTAKE_UNASKED_MOVES,
  /* These need the maze. */
  MISTAKE_INVALID_WALK,
  MISTAKE_MISCOUNTED_WALK,
  MISTAKE_OPPOSITE_ANSWER,
  MISTAKE_WRONG_LENGTH,
  MISTAKE_NOT_OPTIMAL,
} mistake;

/* What an output must be like. */
typedef struct {
  solve_goal goal; /* for a shortest or longest walk, a YES is followed by its length */
  bool witness;    /* a YES must have moves; without it, it must not */
  bool each;       /* reading goes on past a flaw */
  bool of_jury;    /* a YES may have moves or not, and an answer may be UNKNOWN */
} output_form;

typedef struct {
  mistake flaw;
  maze_answer answer; /* when there is no flaw */
  size_t line;        /* where `word` stands, from 1 */
  span word;          /* what stands in the answer's place, or is extra; empty when the output has ended */
  /* A length, or both ends of a range such as "1887..1893": the walk found, and what no walk can better. */
  int32_t steps, bound;
  span moves; /* after a YES; it may hold white space, and is empty when there are none */
} claim;

/* Reads decoded text into `claims`, which has room for `cases` + 1, and returns how many it filled. One
 * stands after the last case when the output goes on. Without `each`, the first with a flaw is the last. */
size_t answers_read(span text, const output_form *form, size_t cases, claim *claims);

/* A claim's moves without their white space, and with a NUL. From malloc; NULL when out of memory. */
char *claim_moves(const claim *said, size_t *count);

#endif
