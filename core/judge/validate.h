/* Checks judge input byte by byte against the format and limits that its statement promises. The reader in
 * core/text/ forgives whatever it can. This forgives nothing: contestants' programs rely on the promise. */
#ifndef CORE_JUDGE_VALIDATE_H
#define CORE_JUDGE_VALIDATE_H

#include "core/maze.h"

enum { INPUT_MIN_SIDE = 2, INPUT_MAX_FAULTS = 100 };

typedef struct {
  maze_kind kind;
  int32_t max_side;
  int32_t max_time;  /* exact-time only */
  int32_t max_cases; /* in one file; 0 for no limit */
} input_limits;

typedef struct {
  size_t line, column; /* from 1, the column in characters */
  char detail[160];    /* ASCII */
} input_fault;

typedef struct {
  size_t cases;
  size_t fault_count;
  bool truncated;                       /* there are more faults than these */
  input_fault faults[INPUT_MAX_FAULTS]; /* in the order of the text */
} input_report;

/* Those of the original problems: HDU 1010 and POJ 2157. */
input_limits input_original_limits(maze_kind kind);

/* The kind that the first header stands for; exact-time if there is no telling. */
maze_kind input_kind(const char *text, size_t size);

void input_validate(const char *text, size_t size, const input_limits *limits, input_report *report);

#endif
