/* A problem for a judge, before it is laid out in any format. */
#ifndef SERVER_EXPORT_PROBLEM_H
#define SERVER_EXPORT_PROBLEM_H

#include "core/judge/problems.h"

enum { PROBLEM_SECONDS = 1, PROBLEM_MEBIBYTES = 256 };

/* Strict judge text, terminator and all, and its answers. */
typedef struct {
  char *input, *output;
} test_file;

/* The proof of one NO. */
typedef struct {
  size_t file, index; /* among the secret files, and in that file; from 0 */
  char *maze;         /* that case alone, as judge text */
  maze_proof proof;
} case_proof;

typedef struct {
  const judge_problem *type;
  judge_rules rules;
  input_limits limits;
  bool witness; /* a YES must come with its moves */
  bool scored;  /* the checker goes on past a mistake, and gives points */
  const struct checker_style *style;
  bool hide_reasons; /* the checker gives only its verdict */
  test_file sample, *secret;
  size_t secret_count;
  case_proof *proofs; /* NULL unless they were asked for */
  size_t proof_count;
  bool catches_mistakes; /* the data is of the sort that fails every wrong and slow solution */
} export_problem;

#endif
