/* Reads a program's output as words, whatever white space parts them, into one claim for each case. */
#ifndef CORE_JUDGE_ANSWERS_H
#define CORE_JUDGE_ANSWERS_H

#include "core/maze.h"
#include "core/span.h"

typedef enum {
  MISTAKE_NONE,
  /* These show in the output alone. */
  MISTAKE_MISSING_OUTPUT,
  MISTAKE_EXTRA_OUTPUT,
  MISTAKE_LETTER_CASE,
  MISTAKE_NOT_AN_ANSWER,
  MISTAKE_MISSING_MOVES,
  MISTAKE_UNASKED_MOVES,
  /* These need the maze. */
  MISTAKE_INVALID_WALK,
  MISTAKE_OPPOSITE_ANSWER,
} mistake;

typedef struct {
  mistake flaw;
  maze_answer answer; /* YES or NO, when there is no flaw */
  size_t line;        /* where `word` stands, from 1 */
  span word;          /* what stands in the answer's place; empty when the output has ended */
  span moves;         /* after a YES; it may hold white space, and is empty when there are none */
} claim;

/* Reads decoded text into `claims`, which has room for `cases` + 1, and returns how many it filled. The first
 * with a flaw is the last; it stands after the last case when the output goes on. With `witness`, a YES
 * must have moves, and without it must not. */
size_t answers_read(const char *text, size_t size, size_t cases, bool witness, claim *claims);

/* Copies a claim's moves without their white space, and returns how many there are. */
size_t claim_copy_moves(const claim *said, char *moves);

#endif
