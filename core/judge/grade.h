/* Judges one claim of a contestant against the truth, and words the feedback. */
#ifndef CORE_JUDGE_GRADE_H
#define CORE_JUDGE_GRADE_H

#include "core/judge/answers.h"
#include "core/text/text.h"

enum { GRADE_WORD_SIZE = 32, GRADE_FEEDBACK_SIZE = 768 };

typedef enum { GRADE_UNKNOWN, GRADE_ACCEPTED, GRADE_WRONG } grade_verdict;

typedef struct {
  mistake what;
  maze_verdict walk; /* for MISTAKE_INVALID_WALK */
} grade_finding;

/* Finds what is wrong with a claim without knowing the answer: its own flaw, or a fault in its walk.
 * `problem` may be NULL for a claim with a flaw. */
maze_status grade_inspect(const text_case *problem, const claim *said, grade_finding *finding);

/* Completes an inspection. `truth` may be MAZE_UNKNOWN: a valid walk or a known mistake needs none. */
grade_verdict grade_decide(const claim *said, maze_answer truth, grade_finding *finding);

/* One line of ASCII on the mistake in case `index` (from 0) of `cases`. It uses as much of `truth` as is
 * there: the answer, the walk of a YES, the sentence of a NO. */
void grade_feedback(const claim *said, const grade_finding *finding, const maze_result *truth, size_t index,
                    size_t cases, char feedback[GRADE_FEEDBACK_SIZE]);

/* The claim's word, cut short and with '?' for what is not printable ASCII, so that it is safe in any log. */
void grade_quote(const claim *said, char word[GRADE_WORD_SIZE]);

/* The names that the HTTP API uses, such as "wrong-answer" and "letter-case". */
const char *grade_verdict_name(grade_verdict verdict);
const char *mistake_name(mistake what);

#endif
