/* An input validator. It holds standard input to the statement's format and limits, byte by byte, and exits
 * with 42 if it is valid, or with 43 at the first fault. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 6, MAX_TIME = 49, MAX_CASES = 50, MAX_KEYS = 0 }; /* 0: there is no time, or no limit */
enum { HAS_KEYS = 0, ONE_DOOR = 0, EVERY_KEY = 0, HAS_END = 1 };
enum { TIMED = MAX_TIME > 0, GOAL = HAS_KEYS ? 'G' : 'D' };
enum { VALID = 42, INVALID = 43, MIN_SIDE = 2, MOST_DIGITS = 9 };

static long line = 1;

static void require(bool holds, const char *rule) {
  if (!holds) {
    fprintf(stderr, "line %ld: %s\n", line, rule);
    exit(INVALID);
  }
}

static long read_number(int then) {
  long number = 0;
  int digits = 0, c;
  for (; (c = getchar()) >= '0' && c <= '9' && digits < MOST_DIGITS; digits++) {
    require(number || !digits, "A number has no leading zero.");
    number = number * 10 + (c - '0');
  }
  require(digits && c == then,
          "A header is whole numbers, with one space between them and a line feed after.");
  return number;
}

static void read_grid(long rows, long columns) {
  long counts['z' + 1] = {0};
  for (long row = 0; row < rows; row++) {
    line++;
    for (long column = 0; column < columns; column++) {
      int c = getchar();
      require(c > 0 && strchr(HAS_KEYS ? ".XSGABCDEabcde" : ".XSD", c),
              "A row has as many cells as the header says, and nothing else.");
      counts[c]++;
    }
    require(getchar() == '\n', "A line feed follows a row's last cell.");
  }
  require(counts['S'] == 1 && counts[GOAL] == HAS_END,
          "A case has one start, and one goal if the statement has one.");
  long keys = 0;
  for (int door = 'A'; door <= 'E' && HAS_KEYS; door++) {
    keys += counts[door - 'A' + 'a'];
    require(!counts[door] || counts[door - 'A' + 'a'], "Each door has a key.");
    require(!ONE_DOOR || counts[door] <= 1, "No two doors have the same letter.");
  }
  require(keys >= EVERY_KEY && (!MAX_KEYS || keys <= MAX_KEYS), "The keys are within their limits.");
}

int main(void) {
  for (long cases = 0;; cases++, line++) {
    long rows = read_number(' '), columns = read_number(TIMED ? ' ' : '\n');
    long time = TIMED ? read_number('\n') : 0;
    if (!rows && !columns && !time) {
      require(cases > 0, "There is a case before the terminator.");
      require(getchar() == EOF, "Nothing follows the terminator.");
      return VALID;
    }
    require(cases < MAX_CASES, "The cases are within their limit.");
    require(rows >= MIN_SIDE && rows <= MAX_SIDE, "The rows are within their limits.");
    require(columns >= MIN_SIDE && columns <= MAX_SIDE, "The columns are within their limits.");
    require(!TIMED || (time >= 1 && time <= MAX_TIME), "The time is within its limits.");
    read_grid(rows, columns);
  }
}
