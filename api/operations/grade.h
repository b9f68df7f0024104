#ifndef API_OPERATIONS_GRADE_H
#define API_OPERATIONS_GRADE_H

#include "core/judge/grade.h"

typedef struct {
  grade_verdict verdict;
  size_t cases;
  size_t index;                     /* of the case that is wrong or undecided; `cases` for extra output */
  char detail[GRADE_FEEDBACK_SIZE]; /* empty when accepted */
  const text_case *problem;         /* the case that is wrong, or NULL */
  const char *moves;                /* a walk through it, where the contestant said NO; or NULL */
  size_t warning_count;
  char warnings[3][MAZE_DETAIL_SIZE + 32];
} api_grading;

#endif
