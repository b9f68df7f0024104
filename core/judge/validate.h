/* Checks judge input byte by byte against the format and limits that its statement promises. The reader in
 * core/text/ forgives whatever it can. This forgives nothing: contestants' programs rely on the promise. */
#ifndef CORE_JUDGE_VALIDATE_H
#define CORE_JUDGE_VALIDATE_H

#include "core/judge/problems.h"
#include "core/span.h"

enum { INPUT_MAX_FAULTS = 100 };

/* What a statement promises. */
typedef struct {
  const judge_problem *problem;
  judge_rules rules;
  input_limits limits;
} input_format;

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

/* The kind that a text stands for, when this is asked of it: by its first header, or where both kinds have
 * the same header, by its letters. It is exact-time if there is no telling. */
maze_kind input_kind(span text, solve_goal goal);

void input_validate(span text, const input_format *format, input_report *report);

#endif
