/* Compares a contestant's answers with the jury's, and replays each walk. Nothing is solved, so the jury is
 * believed unless a walk shows it to be wrong. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WITNESS = 0 };   /* 1: each YES must be followed by its moves */
enum { SHORTEST = 0 };  /* 1: a YES is first followed by the length of the shortest walk */
enum { LONGEST = 0 };   /* 1: or by that of the longest */
enum { SCORED = 0 };    /* 1: go on past a mistake, and give the mean of the cases' scores */
enum { ANY_KEY = 0 };   /* 1: any one key of its letter opens a door */
enum { EVERY_KEY = 0 }; /* 1: a walk must pick up every key */
enum { HAS_END = 1 };   /* 0: and may then finish anywhere */

enum { HAS_LENGTH = SHORTEST + LONGEST > 0, MOST_STEPS = 2147483647, MOST_CELLS = 1 << 30 };
enum { MESSAGE_SIZE = 512, LONGEST_QUOTE = 31, LONGEST_WALK_SHOWN = 120, LETTERS = 5 };

typedef enum {
  ACCEPTED,
  WRONG_ANSWER,
  WRONG_FORMAT,
  FAILED, /* the jury's files or the checker are at fault, not the contestant */
  PARTLY_RIGHT
} verdict;

typedef struct {
  char *text;       /* printable ASCII and line feeds */
  const char *next; /* how far it has been read */
} source;

typedef struct {
  bool has_keys; /* otherwise D is the exit, and no cell may be entered twice */
  long rows, columns, time, start;
  char *cells;
} maze;

typedef struct {
  bool yes;
  long steps, bound;             /* of a range such as 1887..1893: the walk found, and what none can better */
  const char *moves, *moves_end; /* with white space among them; the same when there are none */
} answer;

static source input, jury, contestant;
static long case_number; /* 0 between cases */
static bool case_is_wrong;
static verdict first_verdict = ACCEPTED;
static char first_message[MESSAGE_SIZE];

/* Tells the judge, in its own way, and gives the exit status. It is at the end of this file. */
static int report(verdict outcome, double score, const char *message);

/* Unless the problem is scored, the first mistake ends the program. A failure always does. */
__attribute__((format(printf, 2, 3))) static void blame(verdict outcome, const char *format, ...) {
  case_is_wrong = true;
  if (first_verdict != ACCEPTED && outcome != FAILED)
    return;
  first_verdict = outcome;
  int used = case_number ? snprintf(first_message, sizeof first_message, "Case %ld: ", case_number) : 0;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(first_message + used, sizeof first_message - (size_t)used, format, arguments);
  va_end(arguments);
  if (!SCORED || outcome == FAILED)
    exit(report(outcome, 0, first_message));
}

#define GIVE_UP(outcome, ...) (blame(outcome, __VA_ARGS__), exit(report(outcome, 0, first_message)))

static char *resize(char *block, size_t size) {
  char *resized = (char *)realloc(block, size);
  if (!resized)
    GIVE_UP(FAILED, "Memory ran out.");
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
    if (text[i] == '\r' && text[i + 1] != '\n') {
      text[i] = '\n';
    } else if ((text[i] <= ' ' || text[i] > '~') && text[i] != '\n') {
      size_t space = space_size(text + i);
      memset(text + i, space ? ' ' : '?', space ? space : 1);
    }
}

/* A NULL path is standard input. */
static void load(source *file, const char *name, const char *path) {
  verdict outcome = file == &contestant ? WRONG_FORMAT : FAILED;
  FILE *stream = path ? fopen(path, "rb") : stdin;
  if (!stream)
    GIVE_UP(outcome, "%s cannot be opened.", name);
  size_t size = 0;
  for (size_t room = 0; size == room;) {
    room = 2 * room + BUFSIZ;
    file->text = resize(file->text, room);
    size += fread(file->text + size, 1, room - size, stream);
  }
  if (ferror(stream))
    GIVE_UP(FAILED, "%s cannot be read.", name);
  fclose(stream);
  if (size >= 2 && (memcmp(file->text, "\xFF\xFE", 2) == 0 || memcmp(file->text, "\xFE\xFF", 2) == 0))
    GIVE_UP(outcome, "%s is UTF-16, and must be ASCII.", name);
  make_printable(file->text, size);
  file->next = file->text;
}

/* Moves to the next word and gives its size, which is 0 at the end. */
static size_t next_word(source *file) {
  file->next += strspn(file->next, " \n");
  return strcspn(file->next, " \n");
}

static void skip_word(source *file) {
  size_t size = next_word(file);
  file->next += size;
}

static bool next_word_is(source *file, const char *word) {
  return next_word(file) == strlen(word) && strncmp(file->next, word, strlen(word)) == 0;
}

/* Takes the number at `*at`, or gives -1. */
static long take_number(const char **at) {
  if (**at < '0' || **at > '9')
    return -1;
  char *end = NULL;
  long number = strtol(*at, &end, 10);
  *at = end;
  return number < MOST_STEPS ? number : (long)MOST_STEPS;
}

/* Reading the input */

/* -1 if the line has no more numbers. */
static long read_number(void) {
  input.next += strspn(input.next, " ");
  return take_number(&input.next);
}

/* With a length to find, both kinds have the same header, and only a treasure tells them apart. */
static void read_cells(maze *m) {
  long count = m->rows * m->columns;
  m->cells = resize(m->cells, (size_t)count + 1);
  for (long i = 0; i < count; i++) {
    if (!next_word(&input))
      GIVE_UP(FAILED, "The input is unreadable: a cell is missing.");
    m->cells[i] = *input.next++;
  }
  m->cells[count] = '\0';
  m->has_keys = HAS_LENGTH ? !HAS_END || strpbrk(m->cells, "Gg") : m->time < 0;
  const char *written = m->has_keys ? ".Xx#SsGgABCDEabcde" : ".Xx#SsDd";
  const char *meant = m->has_keys ? ".XXXSSGGABCDEabcde" : ".XXXSSDD";
  for (char *cell = m->cells; *cell; cell++) {
    const char *known = strchr(written, *cell);
    if (!known)
      GIVE_UP(FAILED, "The input is unreadable: a cell is unknown.");
    *cell = meant[known - written];
  }
}

/* False after the last case. */
static bool read_maze(maze *m) {
  if (!next_word(&input) || (m->rows = read_number()) == 0)
    return false;
  case_number++;
  m->columns = read_number();
  m->time = read_number();
  if (m->rows < 1 || m->columns < 1 || m->rows > MOST_CELLS / m->columns)
    GIVE_UP(FAILED, "The input is unreadable: a header is its rows, its columns and perhaps a time.");
  read_cells(m);
  const char *start = strchr(m->cells, 'S');
  if (!start || strchr(start + 1, 'S') || (HAS_END && !strchr(m->cells, m->has_keys ? 'G' : 'D')))
    GIVE_UP(FAILED, "The input is unreadable: a maze has one start and somewhere to go.");
  m->start = start - m->cells;
  return true;
}

/* Reading the answers */

static void refuse_word(source *file, const char *why) {
  if (file == &contestant && first_verdict != ACCEPTED) {
    case_is_wrong = true;
    return;
  }
  size_t size = next_word(file);
  int shown = size < LONGEST_QUOTE ? (int)size : (int)LONGEST_QUOTE;
  long line = 1;
  for (const char *at = file->text; at < file->next; at++)
    line += *at == '\n';
  if (file == &jury && !size)
    blame(FAILED, "The jury's answer file ends too soon.");
  else if (file == &jury)
    blame(FAILED, "The jury's answer file does not fit the input: line %ld has \"%.*s\" %s.", line, shown,
          file->next, why);
  else if (!size)
    blame(WRONG_FORMAT, "the answer is missing.");
  else
    blame(WRONG_FORMAT, "%sline %ld has \"%.*s\" %s.", case_number ? "" : "Extra output: ", line, shown,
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

static bool read_length(source *file, answer *said) {
  size_t size = next_word(file);
  const char *at = file->next;
  long least = take_number(&at), most = least;
  if (strncmp(at, "..", 2) == 0) {
    at += 2;
    most = take_number(&at);
  }
  if (least < 0 || most < least || at != file->next + size)
    return false;
  said->steps = SHORTEST ? most : least;
  said->bound = SHORTEST ? least : most;
  file->next = at;
  return true;
}

/* Where moves are due, any word but an answer is taken for them, so that the fault is found in the walk. */
static void read_moves(source *file, bool due, answer *said) {
  due = due && !next_word_resembles_answer(file);
  size_t size = next_word(file);
  said->moves = said->moves_end = file->next;
  for (; size && (due || strspn(file->next, "UDLR") == size); size = next_word(file)) {
    said->moves_end = file->next += size;
    due = false;
  }
}

static bool next_word_is_on_this_line(source *file) {
  if (!next_word(file))
    return false;
  const char *gap = file->next;
  while (gap[-1] == ' ')
    gap--;
  return gap[-1] != '\n';
}

/* Stray words are put down to the case on whose line they stand, so that the next is read from its own
 * answer. */
static void skip_rest_of_line(source *file, bool all_of_it) {
  while (next_word_is_on_this_line(file) && (all_of_it || !next_word_resembles_answer(file))) {
    refuse_word(file, "after the answer");
    skip_word(file);
  }
}

static answer read_answer(source *file) {
  answer said = {next_word_is(file, "YES"), 0, 0, NULL, NULL};
  bool resembles = next_word_resembles_answer(file);
  if (!said.yes && !next_word_is(file, "NO"))
    refuse_word(file, resembles ? "but YES and NO are written in capitals" : "where YES or NO should be");
  skip_word(file);
  if (said.yes && HAS_LENGTH && !read_length(file, &said))
    refuse_word(file, "where the number of steps should be");
  else if (said.yes)
    read_moves(file, WITNESS && file == &contestant && (said.steps > 0 || !HAS_LENGTH), &said);
  if (SCORED && file == &contestant)
    skip_rest_of_line(file, !resembles);
  return said;
}

static bool has_moves(answer said) {
  return said.moves != said.moves_end;
}

/* Replaying a walk */

typedef struct {
  const maze *in;
  long row, column, steps;
  long keys[LETTERS], held[LETTERS];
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
    return w->in->has_keys ? NULL : "it has been there before";
  w->entered[at] = true;
  if (cell >= 'a')
    w->held[cell - 'a']++;
  if (!w->in->has_keys || cell < 'A' || cell > 'E')
    return NULL;
  long held = w->held[cell - 'A'];
  return held > 0 && (ANY_KEY || held == w->keys[cell - 'A']) ? NULL : "the door is locked";
}

/* What is wrong with the way that the walk ends, or NULL. */
static const char *take_leave(const walker *w, answer said) {
  const maze *m = w->in;
  if (EVERY_KEY && memcmp(w->held, w->keys, sizeof w->keys) != 0)
    return "it ends there, with a key left lying";
  if (HAS_END && m->cells[w->row * m->columns + w->column] != (m->has_keys ? 'G' : 'D'))
    return m->has_keys ? "it ends there, off the treasure" : "it ends there, off the exit";
  if (HAS_LENGTH)
    return w->steps == said.steps ? NULL : "it ends there, not after the number of steps that was given";
  return m->has_keys || w->steps == m->time ? NULL : "it ends there at the wrong time";
}

/* Blames the walk with `outcome` unless it is valid. */
static void replay(const maze *m, answer said, verdict outcome) {
  size_t count = strlen(m->cells);
  walker w = {m, m->start / m->columns, m->start % m->columns, 0, {0}, {0}, resize(NULL, count)};
  memset(w.entered, false, count);
  w.entered[m->start] = true;
  for (size_t i = 0; i < count; i++)
    if (m->cells[i] >= 'a')
      w.keys[m->cells[i] - 'a']++;

  const char *fault = NULL;
  for (const char *move = said.moves; move < said.moves_end && !fault; move++)
    if (*move > ' ')
      fault = take_step(&w, *move);
  free(w.entered);
  if (!fault)
    fault = take_leave(&w, said);
  if (fault)
    blame(outcome, "the %swalk is not valid. Step %ld, at [%ld,%ld]: %s.", outcome == FAILED ? "jury's " : "",
          w.steps, w.row, w.column, fault);
}

/* Judging */

static bool is_better(long steps, long other) {
  return SHORTEST ? steps < other : steps > other;
}

static void blame_opposite(answer right) {
  if (!has_moves(right)) {
    blame(WRONG_ANSWER, "the answer is %s.", right.yes ? "YES, not NO" : "NO, not YES");
    return;
  }
  size_t size = strcspn(right.moves, " \n");
  bool whole = size <= LONGEST_WALK_SHOWN && right.moves + size == right.moves_end;
  blame(WRONG_ANSWER, "the answer is YES, not NO. One walk %s %.*s.", whole ? "is" : "begins",
        size < LONGEST_WALK_SHOWN ? (int)size : (int)LONGEST_WALK_SHOWN, right.moves);
}

/* Gives the case's score. The jury's own walk is replayed before it is held against anybody. */
static double judge(const maze *m, answer right, answer said) {
  if (said.yes && !has_moves(said) && WITNESS && (said.steps > 0 || !HAS_LENGTH))
    blame(WRONG_FORMAT, "a YES must be followed by its moves, such as DDRRR.");
  else if (has_moves(said) && !WITNESS)
    blame(WRONG_FORMAT, "the YES is followed by moves, which were not asked for.");
  else if (has_moves(said) && !case_is_wrong)
    replay(m, said, WRONG_ANSWER);
  if (case_is_wrong)
    return 0;
  if (has_moves(said) && (!right.yes || is_better(said.steps, right.bound)))
    blame(FAILED, "the jury says %s, but the contestant's walk is valid.",
          right.yes ? "that no walk is as good" : "NO");
  if (said.yes == right.yes &&
      (said.steps == right.steps || (has_moves(said) && is_better(said.steps, right.steps))))
    return 1;
  if (has_moves(right))
    replay(m, right, FAILED);
  if (said.yes != right.yes)
    blame_opposite(right);
  else
    blame(WRONG_ANSWER, "the %s walk takes %ld steps, not %ld.", SHORTEST ? "shortest" : "longest",
          right.steps, said.steps);
  if (!has_moves(said))
    return 0;
  return SHORTEST ? (double)right.steps / (double)said.steps : (double)said.steps / (double)right.steps;
}

/* Reads and counts the cases, each with the jury's answer. Given a place for the sum of their scores, it
 * judges the contestant's answers too. */
static long read_cases(double *scores) {
  static maze m;
  input.next = input.text;
  jury.next = jury.text;
  while (read_maze(&m)) {
    case_is_wrong = false;
    answer right = read_answer(&jury);
    if (scores)
      *scores += judge(&m, right, read_answer(&contestant));
  }
  long cases = case_number;
  case_number = 0;
  source *last = scores ? &contestant : &jury;
  if (next_word(last))
    refuse_word(last, "after the answer to the last case");
  return cases;
}

/* Gives the exit status. The jury's files are read through first, so that a fault in them is never put down
 * to the contestant. */
static int check(const char *input_path, const char *answer_path, const char *output_path) {
  load(&input, "The input", input_path);
  load(&jury, "The jury's answer file", answer_path);
  if (!next_word(&input))
    GIVE_UP(FAILED, "The input is unreadable: it is empty.");
  read_cases(NULL);
  load(&contestant, "The output", output_path);
  double scores = 0;
  long cases = read_cases(&scores);
  if (first_verdict != ACCEPTED)
    return report(scores > 0 ? PARTLY_RIGHT : first_verdict, scores > 0 ? scores / (double)cases : 0,
                  first_message);
  snprintf(first_message, sizeof first_message, "%ld of %ld cases are right.", cases, cases);
  return report(ACCEPTED, 1, first_message);
}
