/* A problem for a judge, before it is laid out in any format. */
#ifndef SERVER_EXPORT_PROBLEM_H
#define SERVER_EXPORT_PROBLEM_H

#include "core/judge/validate.h"

enum { PROBLEM_SECONDS = 1, PROBLEM_MEBIBYTES = 256 };

/* Strict judge text, terminator and all, and its answers. */
typedef struct {
  char *input, *output;
} test_file;

typedef struct {
  input_limits limits;
  bool witness;  /* a YES must come with its moves */
  bool one_door; /* no two doors have the same letter */
  const struct checker_style *style;
  bool hide_reasons; /* the checker gives only its verdict */
  test_file *secret;
  size_t secret_count;
  bool catches_mistakes; /* the data is of the sort that fails every wrong and slow solution */
} problem;

#endif
