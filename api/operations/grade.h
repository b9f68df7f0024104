#ifndef API_OPERATIONS_GRADE_H
#define API_OPERATIONS_GRADE_H

#include "core/judge/grade.h"

/* Only a case that is not accepted needs this much. */
typedef struct {
  grade_finding finding;
  solve_outcome truth;
} api_grade_grounds;

typedef struct {
  grade_subject subject;
  grade_verdict verdict;
  double score;
  const char *reason; /* why the verdict is unknown */
  bool unproved;      /* its walk was judged against a best that a limit left unproved */
  maze_status status;
  api_grade_grounds *grounds; /* from malloc; NULL if it is accepted, or was never looked at */
} api_graded_case;

typedef struct {
  grade_verdict verdict;
  size_t cases;
  api_graded_case *graded; /* with `each`, one for every case; and after them one for any extra output */
  size_t index;            /* of the case that is wrong or undecided; `cases` for extra output */
  bool each;
  size_t passed;
  double score;
  size_t warning_count;
  char warnings[4][MAZE_DETAIL_SIZE + 32];
} api_grading;

/* What there is to say of one case. */
typedef struct {
  mistake what;
  char expected[GRADE_WORD_SIZE], got[GRADE_WORD_SIZE]; /* empty where there is nothing */
  char detail[GRADE_FEEDBACK_SIZE];                     /* empty if it is accepted */
  const char *moves;                                    /* a walk that shows the mistake, or NULL */
} api_case_report;

void api_report_case(const api_grading *grading, size_t index, api_case_report *report);

#endif
