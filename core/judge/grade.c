#include "core/judge/grade.h"

#include "core/walk.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVES_IN_FEEDBACK = 120 };

maze_status grade_inspect(const grade_subject *subject, grade_finding *finding) {
  const claim *said = subject->said;
  *finding = (grade_finding){.what = said->flaw};
  if (said->flaw || !said->moves.size)
    return MAZE_OK;
  size_t count = 0;
  char *moves = claim_moves(said, &count);
  if (!moves)
    return MAZE_OUT_OF_MEMORY;
  bool has_length = subject->goal != SOLVE_DECIDE;
  int32_t time = has_length ? (int32_t)count : subject->time;
  maze_status status = walk_check_moves(subject->grid, time, moves, count, &finding->walk);
  free(moves);
  if (status == MAZE_OUT_OF_MEMORY)
    return status;
  if (status != MAZE_OK || finding->walk.fault)
    finding->what = MISTAKE_INVALID_WALK;
  else if (has_length && finding->walk.step != said->steps)
    finding->what = MISTAKE_MISCOUNTED_WALK;
  finding->has_walk = !finding->what;
  return MAZE_OK;
}

static bool is_better(solve_goal goal, int32_t steps, int32_t other) {
  return goal == SOLVE_SHORTEST ? steps < other : steps > other;
}

static grade_verdict find_wrong(grade_finding *finding, mistake what) {
  finding->what = what;
  return GRADE_WRONG;
}

/* A valid walk is judged against the best that is known. */
static grade_verdict decide_walk(const grade_subject *subject, const solve_outcome *truth,
                                 grade_finding *finding) {
  int32_t steps = subject->said->steps;
  bool has_length = subject->goal != SOLVE_DECIDE;
  finding->truth_refuted = truth->answer == MAZE_NO || (truth->answer == MAZE_YES && has_length &&
                                                        is_better(subject->goal, steps, truth->bound));
  if (finding->truth_refuted || (has_length && truth->answer == MAZE_UNKNOWN))
    return GRADE_UNKNOWN;
  if (!has_length || !is_better(subject->goal, truth->steps, steps))
    return GRADE_ACCEPTED;
  finding->score = steps < truth->steps ? (double)steps / truth->steps : (double)truth->steps / steps;
  return find_wrong(finding, MISTAKE_NOT_OPTIMAL);
}

/* A claim with no walk is right only if the truth is proved to be the same. */
static grade_verdict decide_claim(const grade_subject *subject, const solve_outcome *truth,
                                  grade_finding *finding) {
  const claim *said = subject->said;
  if (truth->answer == MAZE_UNKNOWN)
    return GRADE_UNKNOWN;
  if (said->answer != truth->answer)
    return find_wrong(finding, MISTAKE_OPPOSITE_ANSWER);
  if (said->answer == MAZE_NO || subject->goal == SOLVE_DECIDE)
    return GRADE_ACCEPTED;
  if (is_better(subject->goal, truth->steps, said->steps) ||
      is_better(subject->goal, said->steps, truth->bound))
    return find_wrong(finding, MISTAKE_WRONG_LENGTH);
  return truth->steps == truth->bound ? GRADE_ACCEPTED : GRADE_UNKNOWN;
}

void grade_decide(const grade_subject *subject, const solve_outcome *truth, grade_finding *finding) {
  if (finding->what)
    finding->verdict = GRADE_WRONG;
  else if (finding->has_walk)
    finding->verdict = decide_walk(subject, truth, finding);
  else
    finding->verdict = decide_claim(subject, truth, finding);
  if (finding->verdict == GRADE_ACCEPTED)
    finding->score = 1;
}

maze_status grade_by_jury(const grade_subject *subject, const claim *jury, solve_outcome *truth,
                          grade_finding *finding) {
  *truth = (solve_outcome){
      .answer = jury->answer, .steps = jury->steps, .bound = finding->has_walk ? jury->bound : jury->steps};
  bool is_certain = finding->what != MISTAKE_NONE;
  grade_decide(subject, truth, finding);
  if (is_certain || finding->verdict != GRADE_WRONG || !jury->moves.size)
    return MAZE_OK;
  grade_finding of_jury;
  maze_status status =
      grade_inspect(&(grade_subject){subject->grid, subject->time, subject->goal, jury}, &of_jury);
  if (status != MAZE_OK)
    return status;
  if (!of_jury.has_walk) {
    *finding = (grade_finding){.what = of_jury.what, .truth_refuted = true};
    return MAZE_OK;
  }
  size_t count = 0;
  truth->moves = claim_moves(jury, &count);
  truth->steps = of_jury.walk.step;
  return truth->moves ? MAZE_OK : MAZE_OUT_OF_MEMORY;
}

static void keep_printable(char *text, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (text[i] < ' ' || text[i] > '~')
      text[i] = '?';
}

static void quote_word(const claim *said, char word[GRADE_WORD_SIZE]) {
  size_t size = said->word.size < GRADE_WORD_SIZE ? said->word.size : GRADE_WORD_SIZE - 1;
  memcpy(word, said->word.bytes, size);
  keep_printable(word, size);
  if (size < said->word.size)
    memset(word + size - 3, '.', 3);
  word[size] = '\0';
}

void grade_quote_claim(const grade_subject *subject, char words[GRADE_WORD_SIZE]) {
  const claim *said = subject->said;
  if (said->answer == MAZE_YES && subject->goal != SOLVE_DECIDE && said->flaw != MISTAKE_MISSING_LENGTH)
    snprintf(words, GRADE_WORD_SIZE, "YES %d", (int)said->steps);
  else
    quote_word(said, words);
}

void grade_quote_truth(solve_goal goal, const solve_outcome *truth, char words[GRADE_WORD_SIZE]) {
  if (truth->answer != MAZE_YES || goal == SOLVE_DECIDE)
    snprintf(words, GRADE_WORD_SIZE, "%s", maze_answer_name(truth->answer));
  else if (truth->steps == truth->bound)
    snprintf(words, GRADE_WORD_SIZE, "YES %d", (int)truth->steps);
  else if (goal == SOLVE_SHORTEST)
    snprintf(words, GRADE_WORD_SIZE, "YES %d..%d", (int)truth->bound, (int)truth->steps);
  else
    snprintf(words, GRADE_WORD_SIZE, "YES %d..%d", (int)truth->steps, (int)truth->bound);
}

SENTENCE_FORMAT(2) static void add_feedback(char *feedback, const char *format, ...) {
  size_t used = strlen(feedback);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(feedback + used, GRADE_FEEDBACK_SIZE - used, format, arguments);
  va_end(arguments);
}

static void add_truth(char *feedback, const solve_outcome *truth) {
  if (truth->answer == MAZE_NO && truth->detail[0])
    add_feedback(feedback, " %s", truth->detail);
  else if (truth->answer == MAZE_YES && truth->moves && truth->steps <= MOVES_IN_FEEDBACK)
    add_feedback(feedback, " One walk is %s.", truth->moves);
  else if (truth->answer == MAZE_YES && truth->moves)
    add_feedback(feedback, " One walk takes %d steps and begins %.*s.", (int)truth->steps, MOVES_IN_FEEDBACK,
                 truth->moves);
}

static void add_flaw(char *feedback, const claim *said, size_t index, size_t cases) {
  char word[GRADE_WORD_SIZE];
  quote_word(said, word);
  switch (said->flaw) {
  case MISTAKE_MISSING_OUTPUT:
    add_feedback(feedback, "the answer is missing; the output ends after %zu of %zu.", index, cases);
    break;
  case MISTAKE_EXTRA_OUTPUT:
    if (index < cases)
      add_feedback(feedback, "line %zu has \"%s\" after the answer.", said->line, word);
    else
      add_feedback(feedback, "Extra output: line %zu has \"%s\", after the answer to the last case.",
                   said->line, word);
    break;
  case MISTAKE_LETTER_CASE:
    add_feedback(feedback, "line %zu has \"%s\", but YES and NO are written in capitals.", said->line, word);
    break;
  case MISTAKE_MISSING_LENGTH:
    add_feedback(feedback, "the YES on line %zu must be followed by its number of steps.", said->line);
    break;
  case MISTAKE_MISSING_MOVES:
    add_feedback(feedback, "the YES on line %zu must be followed by its moves, such as DDRRR.", said->line);
    break;
  case MISTAKE_UNASKED_MOVES:
    add_feedback(feedback, "the YES on line %zu is followed by moves, which were not asked for.", said->line);
    break;
  default:
    add_feedback(feedback, "line %zu has \"%s\" where YES or NO should be.", said->line, word);
  }
}

static void add_mistake(char *feedback, const grade_subject *subject, const grade_finding *finding,
                        const solve_outcome *truth) {
  char said[GRADE_WORD_SIZE], right[GRADE_WORD_SIZE];
  grade_quote_claim(subject, said);
  grade_quote_truth(subject->goal, truth, right);
  int steps = (int)subject->said->steps;
  switch (finding->what) {
  case MISTAKE_INVALID_WALK:
    add_feedback(feedback, "the walk is not valid. %s", finding->walk.detail);
    if (truth->answer != MAZE_NO)
      return;
    add_feedback(feedback, " The answer is NO.");
    break;
  case MISTAKE_MISCOUNTED_WALK:
    add_feedback(feedback, "the output says %d steps, but its walk takes %d.", steps,
                 (int)finding->walk.step);
    return;
  case MISTAKE_NOT_OPTIMAL:
    add_feedback(feedback, "the walk is valid and takes %d step%s, but the %s%s takes %d.", steps,
                 sentence_plural((size_t)steps), subject->goal == SOLVE_SHORTEST ? "shortest" : "longest",
                 truth->steps == truth->bound ? "" : " known", (int)truth->steps);
    break;
  default:
    add_feedback(feedback, "the answer is %s, not %s.", right, said);
  }
  add_truth(feedback, truth);
}

void grade_feedback(const grade_subject *subject, const grade_finding *finding, const solve_outcome *truth,
                    size_t index, size_t cases, char feedback[GRADE_FEEDBACK_SIZE]) {
  assert(finding->what);
  feedback[0] = '\0';
  if (index < cases)
    add_feedback(feedback, "Case %zu: ", index + 1);
  if (subject->said->flaw)
    add_flaw(feedback, subject->said, index, cases);
  else
    add_mistake(feedback, subject, finding, truth);
  keep_printable(feedback, strlen(feedback));
}

const char *grade_verdict_name(grade_verdict verdict) {
  static const char *const names[] = {
      [GRADE_UNKNOWN] = "unknown", [GRADE_ACCEPTED] = "accepted", [GRADE_WRONG] = "wrong-answer"};
  return names[verdict];
}

const char *mistake_name(mistake what) {
  static const char *const names[] = {
      [MISTAKE_NONE] = "none",
      [MISTAKE_MISSING_OUTPUT] = "missing-output",
      [MISTAKE_EXTRA_OUTPUT] = "extra-output",
      [MISTAKE_LETTER_CASE] = "letter-case",
      [MISTAKE_NOT_AN_ANSWER] = "not-an-answer",
      [MISTAKE_MISSING_LENGTH] = "missing-length",
      [MISTAKE_MISSING_MOVES] = "missing-moves",
      [MISTAKE_UNASKED_MOVES] = "unasked-moves",
      [MISTAKE_INVALID_WALK] = "invalid-walk",
      [MISTAKE_MISCOUNTED_WALK] = "miscounted-walk",
      [MISTAKE_OPPOSITE_ANSWER] = "opposite-answer",
      [MISTAKE_WRONG_LENGTH] = "wrong-length",
      [MISTAKE_NOT_OPTIMAL] = "not-optimal",
  };
  return names[what];
}
