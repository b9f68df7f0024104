#include "core/judge/answers.h"

#include "core/text/decode.h"

#include <string.h>

typedef struct {
  const char *next, *end;
  size_t line; /* of `word` */
  span word;
} word_reader;

static size_t space_at(const char *at, const char *end) {
  return *at > ' ' && *at <= '~' ? 0 : text_leading_space(at, (size_t)(end - at));
}

static void next_word(word_reader *r) {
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

static claim take_claim(word_reader *r, bool witness) {
  claim said = {.word = r->word, .line = r->line};
  next_word(r);
  if (is_exactly(said.word, "NO")) {
    said.answer = MAZE_NO;
  } else if (is_exactly(said.word, "YES")) {
    said.answer = MAZE_YES;
    said.moves = take_moves(r, witness);
    if (witness != (said.moves.size > 0))
      said.flaw = witness ? MISTAKE_MISSING_MOVES : MISTAKE_UNASKED_MOVES;
  } else if (!said.word.size) {
    said.flaw = MISTAKE_MISSING_OUTPUT;
  } else {
    said.flaw = resembles_answer(said.word) ? MISTAKE_LETTER_CASE : MISTAKE_NOT_AN_ANSWER;
  }
  return said;
}

size_t answers_read(const char *text, size_t size, size_t cases, bool witness, claim *claims) {
  word_reader r = {.next = text, .end = text + size, .line = 1};
  next_word(&r);
  for (size_t i = 0; i < cases; i++) {
    claims[i] = take_claim(&r, witness);
    if (claims[i].flaw)
      return i + 1;
  }
  if (!r.word.size)
    return cases;
  claims[cases] = (claim){.flaw = MISTAKE_EXTRA_OUTPUT, .word = r.word, .line = r.line};
  return cases + 1;
}

size_t claim_copy_moves(const claim *said, char *moves) {
  word_reader r = {.next = said->moves.bytes, .end = said->moves.bytes + said->moves.size};
  size_t count = 0;
  for (next_word(&r); r.word.size; next_word(&r)) {
    memcpy(moves + count, r.word.bytes, r.word.size);
    count += r.word.size;
  }
  return count;
}
