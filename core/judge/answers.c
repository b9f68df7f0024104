#include "core/judge/answers.h"

#include "core/text/decode.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *next, *end;
  size_t line, last_line; /* of `word`, and of the word before it */
  span word;
} word_reader;

static size_t space_at(const char *at, const char *end) {
  return *at > ' ' && *at <= '~' ? 0 : text_leading_space(at, (size_t)(end - at));
}

static void next_word(word_reader *r) {
  r->last_line = r->line;
  const char *word = r->next < r->end ? r->next + space_at(r->next, r->end) : r->end;
  for (const char *p = r->next; p < word; p++)
    r->line += *p == '\n' || (*p == '\r' && (p + 1 == word || p[1] != '\n'));
  for (r->next = word; r->next < r->end && !space_at(r->next, r->end);)
    r->next++;
  r->word = (span){word, (size_t)(r->next - word)};
}

static bool is_exactly(span word, const char *text) {
  return word.size == strlen(text) && span_begins(word, text);
}

static bool resembles_answer(span word) {
  return span_is(word, "yes") || span_is(word, "no");
}

static bool is_only_moves(span word) {
  for (size_t i = 0; i < word.size; i++)
    if (word.bytes[i] != 'U' && word.bytes[i] != 'D' && word.bytes[i] != 'L' && word.bytes[i] != 'R')
      return false;
  return word.size > 0;
}

/* Where moves are due, any word but an answer is taken for them, so that the fault is found in the walk. */
static span take_moves(word_reader *r, bool witness) {
  span moves = {r->word.bytes, 0};
  bool due = witness && r->word.size && !resembles_answer(r->word);
  for (; due || is_only_moves(r->word); due = false) {
    moves.size = (size_t)(r->next - moves.bytes);
    next_word(r);
  }
  return moves;
}

/* -1 unless the text begins with a digit. A number too large for any walk stays too large. */
static int32_t take_number(span *text) {
  int64_t number = -1;
  while (text->size && is_ascii_digit(*text->bytes)) {
    int digit = *span_take(text, 1).bytes - '0';
    number = number < 0 ? digit : number * 10 + digit;
    if (number > INT32_MAX)
      number = INT32_MAX;
  }
  return (int32_t)number;
}

/* Takes a length, or the range that solve prints when a limit came first. */
static bool take_length(word_reader *r, solve_goal goal, claim *said) {
  span rest = r->word;
  int32_t least = take_number(&rest), most = least;
  if (span_begins(rest, "..")) {
    span_take(&rest, 2);
    most = take_number(&rest);
  }
  if (least < 0 || most < least || rest.size)
    return false;
  said->steps = goal == SOLVE_SHORTEST ? most : least;
  said->bound = goal == SOLVE_SHORTEST ? least : most;
  next_word(r);
  return true;
}

static mistake take_rest_of_yes(word_reader *r, const output_form *form, claim *said) {
  bool has_length = form->goal != SOLVE_DECIDE;
  if (has_length && !take_length(r, form->goal, said))
    return MISTAKE_MISSING_LENGTH;
  bool moves_due = form->witness && !(has_length && said->steps == 0);
  said->moves = take_moves(r, moves_due);
  if (moves_due && !said->moves.size)
    return MISTAKE_MISSING_MOVES;
  return said->moves.size && !form->witness && !form->of_jury ? MISTAKE_UNASKED_MOVES : MISTAKE_NONE;
}

static claim take_claim(word_reader *r, const output_form *form) {
  claim said = {.word = r->word, .line = r->line};
  next_word(r);
  if (is_exactly(said.word, "NO")) {
    said.answer = MAZE_NO;
  } else if (is_exactly(said.word, "YES")) {
    said.answer = MAZE_YES;
    said.flaw = take_rest_of_yes(r, form, &said);
  } else if (form->of_jury && is_exactly(said.word, "UNKNOWN")) {
    said.answer = MAZE_UNKNOWN;
  } else if (!said.word.size) {
    said.flaw = MISTAKE_MISSING_OUTPUT;
  } else {
    said.flaw = resembles_answer(said.word) ? MISTAKE_LETTER_CASE : MISTAKE_NOT_AN_ANSWER;
  }
  return said;
}

/* Stray words are put down to the case on whose line they stand, so that the next case is read from its own
 * answer. A line that begins with no answer, such as "Case 1: YES", is that case's all through. */
static void take_rest_of_line(word_reader *r, claim *said) {
  while (r->word.size && r->line == r->last_line &&
         (said->flaw == MISTAKE_NOT_AN_ANSWER || !resembles_answer(r->word))) {
    if (!said->flaw)
      *said = (claim){.flaw = MISTAKE_EXTRA_OUTPUT, .word = r->word, .line = r->line};
    next_word(r);
  }
}

size_t answers_read(span text, const output_form *form, size_t cases, claim *claims) {
  word_reader r = {.next = text.bytes, .end = span_end(text), .line = 1};
  next_word(&r);
  for (size_t i = 0; i < cases; i++) {
    claims[i] = take_claim(&r, form);
    if (form->each)
      take_rest_of_line(&r, &claims[i]);
    else if (claims[i].flaw)
      return i + 1;
  }
  if (!r.word.size)
    return cases;
  claims[cases] = (claim){.flaw = MISTAKE_EXTRA_OUTPUT, .word = r.word, .line = r.line};
  return cases + 1;
}

char *claim_moves(const claim *said, size_t *count) {
  char *moves = malloc(said->moves.size + 1);
  if (!moves)
    return NULL;
  word_reader r = {.next = said->moves.bytes, .end = span_end(said->moves)};
  *count = 0;
  for (next_word(&r); r.word.size; next_word(&r)) {
    memcpy(moves + *count, r.word.bytes, r.word.size);
    *count += r.word.size;
  }
  moves[*count] = '\0';
  return moves;
}
