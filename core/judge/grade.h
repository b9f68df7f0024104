/* Judges one claim of a contestant against the truth, and words the feedback. */
#ifndef CORE_JUDGE_GRADE_H
#define CORE_JUDGE_GRADE_H

#include "core/judge/answers.h"

enum { GRADE_WORD_SIZE = 32, GRADE_FEEDBACK_SIZE = 768 };

typedef enum { GRADE_UNKNOWN, GRADE_ACCEPTED, GRADE_WRONG } grade_verdict;

/* A case, and what was said of it. */
typedef struct {
  maze *grid; /* NULL for output after the last case */
  int32_t time;
  solve_goal goal;
  const claim *said;
} grade_subject;

typedef struct {
  grade_verdict verdict;
  double score; /* from 0 to 1 */
  mistake what;
  bool has_walk;      /* the claim has a valid one */
  bool truth_refuted; /* the truth is shown to be wrong, so the verdict is unknown */
  maze_verdict walk;  /* of the claim's walk */
} grade_finding;

/* Finds what is wrong with a claim without knowing the answer: its own flaw, or a fault in its walk. */
maze_status grade_inspect(const grade_subject *subject, grade_finding *finding);

/* Completes an inspection. The truth may be UNKNOWN, or a walk that is not proved the best. A certain mistake
 * needs none, and nor does a valid walk where any walk will do. */
void grade_decide(const grade_subject *subject, const solve_outcome *truth, grade_finding *finding);

/* The same against the jury's claim, which becomes `truth`; free that with solve_outcome_free. Of a range,
 * the walk found counts as the best. The jury's own walk is replayed before it is held against anybody. */
maze_status grade_by_jury(const grade_subject *subject, const claim *jury, solve_outcome *truth,
                          grade_finding *finding);

/* Writes one line of ASCII on the mistake in case `index` (from 0) of `cases`. It uses as much of `truth` as
 * is there: the answer, the walk of a YES, the sentence of a NO. */
void grade_feedback(const grade_subject *subject, const grade_finding *finding, const solve_outcome *truth,
                    size_t index, size_t cases, char feedback[GRADE_FEEDBACK_SIZE]);

/* Write an answer with its length but no moves, such as "YES 8". The claim's is cut short and has '?' for
 * what is not printable ASCII, so that it is safe in any log; it is empty if the output had ended. */
void grade_quote_claim(const grade_subject *subject, char words[GRADE_WORD_SIZE]);
void grade_quote_truth(solve_goal goal, const solve_outcome *truth, char words[GRADE_WORD_SIZE]);

/* The names that the HTTP API uses, such as "wrong-answer" and "letter-case". */
const char *grade_verdict_name(grade_verdict verdict);
const char *mistake_name(mistake what);

#endif
