/* Compares a contestant's answers with the jury's, and replays each walk. Nothing is solved, so the jury is
 * believed unless a walk shows it to be wrong. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WITNESS = 0 }; /* 1: each YES must be followed by its moves */

enum { MESSAGE_SIZE = 512, LONGEST_QUOTE = 31, LONGEST_WALK_SHOWN = 120, LETTERS = 5, MOST_CELLS = 1 << 30 };

typedef enum {
  ACCEPTED,
  WRONG_ANSWER,
  WRONG_FORMAT,
  FAILED /* the jury's files or the checker are at fault, not the contestant */
} verdict;

typedef struct {
  char *text;       /* printable ASCII and line feeds */
  const char *next; /* how far it has been read */
} source;

typedef struct {
  bool timed; /* exact-time, where D is the exit; otherwise keys-doors */
  long rows, columns, time, start;
  char *cells;
} maze;

typedef struct {
  bool yes;
  const char *moves, *moves_end; /* with white space among them; the same when there are none */
} answer;

static source input, jury, contestant;
static long case_number; /* 0 between cases */

/* Tells the judge, in its own way, and gives the exit status. It is at the end of this file. */
static int report(verdict outcome, const char *message);

__attribute__((noreturn, format(printf, 2, 3))) static void finish(verdict outcome, const char *format, ...) {
  char message[MESSAGE_SIZE];
  int used = case_number ? snprintf(message, sizeof message, "Case %ld: ", case_number) : 0;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + used, sizeof message - (size_t)used, format, arguments);
  va_end(arguments);
  exit(report(outcome, message));
}

static char *resize(char *block, size_t size) {
  char *resized = (char *)realloc(block, size);
  if (!resized)
    finish(FAILED, "Memory ran out.");
  return resized;
}

/* Reading the files */

/* The size of the white space that `at` begins with, or 0. Besides ASCII's, there are the byte-order mark and
 * the no-break, typographic and ideographic spaces. */
static size_t space_size(const char *at) {
  static const char *const spaces[] = {" ",        "\t",           "\v",           "\f",          "\r",
                                       "\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF"};
  for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++)
    if (strncmp(at, spaces[i], strlen(spaces[i])) == 0)
      return strlen(spaces[i]);
  return strncmp(at, "\xE2\x80", 2) == 0 && (at[2] & 0xFF) >= 0x80 && (at[2] & 0xFF) <= 0x8B ? 3 : 0;
}

/* Makes all white space ' ' or '\n', and what cannot be printed '?', so that any word can be quoted. */
static void make_printable(char *text, size_t size) {
  while (size && text[size - 1] && strchr(" \t\r\n\x1A", text[size - 1]))
    size--;
  text[size] = '\0';
  for (size_t i = 0; i < size; i++)
    if ((text[i] <= ' ' || text[i] > '~') && text[i] != '\n') {
      size_t space = space_size(text + i);
      memset(text + i, space ? ' ' : '?', space ? space : 1);
    }
}

/* A NULL path is standard input. */
static void load(source *file, const char *path) {
  verdict blame = file == &contestant ? WRONG_FORMAT : FAILED;
  const char *name = file == &contestant ? "The output"
                     : file == &jury     ? "The jury's answer file"
                                         : "The input";
  FILE *stream = path ? fopen(path, "rb") : stdin;
  if (!stream)
    finish(blame, "%s cannot be opened.", name);
  size_t size = 0;
  for (size_t room = 0; size == room;) {
    room = 2 * room + BUFSIZ;
    file->text = resize(file->text, room);
    size += fread(file->text + size, 1, room - size, stream);
  }
  if (ferror(stream))
    finish(FAILED, "%s cannot be read.", name);
  fclose(stream);
  if (size >= 2 && (memcmp(file->text, "\xFF\xFE", 2) == 0 || memcmp(file->text, "\xFE\xFF", 2) == 0))
    finish(blame, "%s is UTF-16, and must be ASCII.", name);
  make_printable(file->text, size);
  file->next = file->text;
}

/* Moves to the next word and gives its size, which is 0 at the end. */
static size_t next_word(source *file) {
  file->next += strspn(file->next, " \n");
  return strcspn(file->next, " \n");
}

static bool next_word_is(source *file, const char *word) {
  return next_word(file) == strlen(word) && strncmp(file->next, word, strlen(word)) == 0;
}

/* Reading the input */

/* -1 if the line has no more numbers. */
static long read_number(void) {
  input.next += strspn(input.next, " ");
  char *end = NULL;
  long number = *input.next >= '0' && *input.next <= '9' ? strtol(input.next, &end, 10) : -1;
  input.next = end ? end : input.next;
  return number;
}

static char read_cell(bool timed) {
  const char *written = timed ? ".Xx#SsDd" : ".Xx#SsGgABCDEabcde";
  const char *meant = timed ? ".XXXSSDD" : ".XXXSSGGABCDEabcde";
  input.next += strspn(input.next, " \n");
  const char *known = *input.next ? strchr(written, *input.next++) : NULL;
  if (!known)
    finish(FAILED, "The input is unreadable: a cell is missing or unknown.");
  return meant[known - written];
}

/* False after the last case. */
static bool read_maze(maze *m) {
  if (!next_word(&input) || (m->rows = read_number()) == 0)
    return false;
  case_number++;
  m->columns = read_number();
  m->time = read_number();
  m->timed = m->time >= 0;
  if (m->rows < 1 || m->columns < 1 || m->rows > MOST_CELLS / m->columns)
    finish(FAILED, "The input is unreadable: a header is its rows, its columns and perhaps a time.");
  long count = m->rows * m->columns;
  m->cells = resize(m->cells, (size_t)count + 1);
  for (long i = 0; i < count; i++)
    m->cells[i] = read_cell(m->timed);
  m->cells[count] = '\0';
  const char *start = strchr(m->cells, 'S');
  if (!start || strchr(start + 1, 'S') || !strchr(m->cells, m->timed ? 'D' : 'G'))
    finish(FAILED, "The input is unreadable: a maze has one start and somewhere to go.");
  m->start = start - m->cells;
  return true;
}

/* Reading the answers */

__attribute__((noreturn)) static void refuse_word(source *file, const char *why) {
  size_t size = next_word(file);
  int shown = size < LONGEST_QUOTE ? (int)size : (int)LONGEST_QUOTE;
  long line = 1;
  for (const char *at = file->text; at < file->next; at++)
    line += *at == '\n';
  if (file == &jury && !size)
    finish(FAILED, "The jury's answer file ends too soon.");
  if (file == &jury)
    finish(FAILED, "The jury's answer file does not fit the input: line %ld has \"%.*s\" %s.", line, shown,
           file->next, why);
  if (!size)
    finish(WRONG_FORMAT, "the answer is missing.");
  finish(WRONG_FORMAT, "%sline %ld has \"%.*s\" %s.", case_number ? "" : "Extra output: ", line, shown,
         file->next, why);
}

/* YES or NO, in any letter case. */
static bool next_word_resembles_answer(source *file) {
  size_t size = next_word(file);
  const char *word = size == 3 ? "yes" : "no";
  for (size_t i = 0; i < size; i++)
    if (i == strlen(word) || (file->next[i] | ' ') != word[i])
      return false;
  return size >= 2;
}

/* Where moves are due, any word but an answer is taken for them, so that the fault is found in the walk. */
static answer read_answer(source *file, bool moves_due) {
  answer said = {next_word_is(file, "YES"), NULL, NULL};
  if (!said.yes && !next_word_is(file, "NO"))
    refuse_word(file, next_word_resembles_answer(file) ? "but YES and NO are written in capitals"
                                                       : "where YES or NO should be");
  file->next += next_word(file);
  moves_due = moves_due && !next_word_resembles_answer(file);
  size_t size = next_word(file);
  said.moves = said.moves_end = file->next;
  for (; said.yes && size && (moves_due || strspn(file->next, "UDLR") == size); size = next_word(file)) {
    said.moves_end = file->next += size;
    moves_due = false;
  }
  return said;
}

static bool has_moves(answer said) {
  return said.moves != said.moves_end;
}

/* Replaying a walk */

typedef struct {
  const maze *in;
  long row, column, steps;
  long keys_left[LETTERS]; /* -1 where the maze has none, so that the door stays shut */
  char *entered;
} walker;

/* What is wrong with the step, or NULL. */
static const char *take_step(walker *w, char move) {
  w->steps++;
  w->row += (move == 'D') - (move == 'U');
  w->column += (move == 'R') - (move == 'L');
  if (!strchr("UDLR", move))
    return "the move is not U, D, L or R";
  if (w->row < 0 || w->row >= w->in->rows || w->column < 0 || w->column >= w->in->columns)
    return "it is outside the grid";
  long at = w->row * w->in->columns + w->column;
  char cell = w->in->cells[at];
  if (cell == 'X')
    return "it is in a wall";
  if (w->entered[at])
    return w->in->timed ? "it has been there before" : NULL;
  w->entered[at] = true;
  if (cell >= 'a')
    w->keys_left[cell - 'a']--;
  return !w->in->timed && cell >= 'A' && cell <= 'E' && w->keys_left[cell - 'A'] ? "the door is locked"
                                                                                 : NULL;
}

/* Finishes with `blame` unless the walk is valid. */
static void replay(const maze *m, answer said, verdict blame) {
  size_t count = strlen(m->cells);
  walker w = {m, m->start / m->columns, m->start % m->columns, 0, {0}, resize(NULL, count)};
  memset(w.entered, false, count);
  w.entered[m->start] = true;
  for (size_t i = 0; i < count; i++)
    if (m->cells[i] >= 'a')
      w.keys_left[m->cells[i] - 'a']++;
  for (int letter = 0; letter < LETTERS; letter++)
    w.keys_left[letter] -= !w.keys_left[letter];

  const char *fault = NULL;
  for (const char *move = said.moves; move < said.moves_end && !fault; move++)
    if (*move > ' ')
      fault = take_step(&w, *move);
  free(w.entered);
  if (!fault && m->cells[w.row * m->columns + w.column] != (m->timed ? 'D' : 'G'))
    fault = m->timed ? "it ends there, off the exit" : "it ends there, off the treasure";
  if (!fault && m->timed && w.steps != m->time)
    fault = "it ends there at the wrong time";
  if (fault)
    finish(blame, "the %swalk is not valid. Step %ld, at [%ld,%ld]: %s.", blame == FAILED ? "jury's " : "",
           w.steps, w.row, w.column, fault);
}

/* Judging */

static void judge(const maze *m, answer right, answer said) {
  if (said.yes && has_moves(said) != WITNESS)
    finish(WRONG_FORMAT, "%s",
           WITNESS ? "a YES must be followed by its moves, such as DDRRR."
                   : "the YES is followed by moves, which were not asked for.");
  if (has_moves(said))
    replay(m, said, WRONG_ANSWER);
  if (said.yes == right.yes)
    return;
  if (has_moves(said))
    finish(FAILED, "the jury says NO, but the contestant's walk is valid.");
  if (!has_moves(right))
    finish(WRONG_ANSWER, "the answer is %s.", right.yes ? "YES, not NO" : "NO, not YES");
  replay(m, right, FAILED);
  size_t size = strcspn(right.moves, " \n");
  bool whole = size <= LONGEST_WALK_SHOWN && right.moves + size == right.moves_end;
  finish(WRONG_ANSWER, "the answer is YES, not NO. One walk %s %.*s.", whole ? "is" : "begins",
         size < LONGEST_WALK_SHOWN ? (int)size : (int)LONGEST_WALK_SHOWN, right.moves);
}

/* Reads and counts the cases, each with the jury's answer, and with `judging` the contestant's too. */
static long read_cases(bool judging) {
  static maze m;
  input.next = input.text;
  jury.next = jury.text;
  while (read_maze(&m)) {
    answer right = read_answer(&jury, false);
    if (judging)
      judge(&m, right, read_answer(&contestant, WITNESS));
  }
  long cases = case_number;
  case_number = 0;
  source *last = judging ? &contestant : &jury;
  if (next_word(last))
    refuse_word(last, "after the answer to the last case");
  return cases;
}

/* The jury's files are read through first, so that a fault in them is never put down to the contestant. */
__attribute__((noreturn)) static void check(const char *input_path, const char *answer_path,
                                            const char *output_path) {
  load(&input, input_path);
  load(&jury, answer_path);
  if (!next_word(&input))
    finish(FAILED, "The input is unreadable: it is empty.");
  read_cases(false);
  load(&contestant, output_path);
  long cases = read_cases(true);
  finish(ACCEPTED, "%ld of %ld cases are right.", cases, cases);
}
