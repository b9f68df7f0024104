/* Holds standard input to the statement's format and limits, byte by byte, and stops at the first fault. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CELLS
#define CELLS ".XSD"
#define GOAL 'D'
#define MAX_SIDE 6
#define MAX_TIME 49 /* 0: a header has no time */
#define MAX_CASES 50
#endif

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
      require(c > 0 && strchr(CELLS, c), "A row has as many of \"" CELLS "\" as the header says.");
      counts[c]++;
    }
    require(getchar() == '\n', "A line feed follows a row's last cell.");
  }
  require(counts['S'] == 1 && counts[GOAL] == 1, "A case has one start and one goal.");
  for (int door = 'A'; door <= 'E'; door++)
    require(door == GOAL || !counts[door] || counts[door - 'A' + 'a'], "Each door has a key.");
}

int main(void) {
  for (long cases = 0;; cases++, line++) {
    long rows = read_number(' '), columns = read_number(MAX_TIME ? ' ' : '\n');
    long time = MAX_TIME ? read_number('\n') : 0;
    if (!rows && !columns && !time) {
      require(cases > 0, "There is a case before the terminator.");
      require(getchar() == EOF, "Nothing follows the terminator.");
      return VALID;
    }
    require(cases < MAX_CASES, "The cases are within their limit.");
    require(rows >= MIN_SIDE && rows <= MAX_SIDE, "The rows are within their limits.");
    require(columns >= MIN_SIDE && columns <= MAX_SIDE, "The columns are within their limits.");
    require(!MAX_TIME || (time >= 1 && time <= MAX_TIME), "The time is within its limits.");
    read_grid(rows, columns);
  }
}
