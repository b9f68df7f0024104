/* A place in judge text, and the ways to move on from it. A function that refuses the text leaves the
 * scanner at the fault, from which the line and column are worked out. */
#ifndef CORE_TEXT_SCANNER_H
#define CORE_TEXT_SCANNER_H

#include "core/grid.h"

typedef struct {
  const char *at, *end;
  const char *letters; /* for each byte, the cell that it stands for, or 0 */
  size_t line;         /* from 1 */
  int dots_unread;     /* of the ellipsis just passed */
} scanner;

static inline scanner scan_open(const char *text, size_t size) {
  return (scanner){.at = text, .end = text + size, .line = 1};
}

static inline bool scan_at_digit(const scanner *s) {
  return s->at < s->end && *s->at >= '0' && *s->at <= '9';
}

static inline bool scan_at_line_end(const scanner *s) {
  return s->at == s->end || *s->at == '\n' || *s->at == '\r';
}

/* These skip white space within the line, and across lines. They return whether there was any. */
bool scan_blanks(scanner *s);
bool scan_space(scanner *s);

void scan_to_line_end(scanner *s);

/* The spaces that web pages, word processors and East Asian keyboards put in, and the byte-order mark that
 * joined files keep. */
bool scan_is_wide_blank(int32_t code);

/* Takes one cell, or returns 0 and stays. */
char scan_cell(scanner *s);

/* Takes cells and blanks up to the line's end or any other character, storing as many as there is room for.
 * Gives their number. */
size_t scan_run(scanner *s, char *cells, size_t room);

/* Moves to the cell `index` places on, over any white space. */
void scan_to_cell(scanner *s, size_t index);

typedef struct {
  size_t line, column; /* from 1, the column in characters */
} text_place;

/* Where `at` is in the text. Lines end in LF, CRLF or CR. */
text_place scan_place(const char *text, const char *at);

#endif
