#include "core/text/scanner.h"

#include "core/utf8.h"

/* The spaces that web pages, word processors and East Asian keyboards put in, and the byte-order mark that
 * joined files keep. */
static bool is_wide_blank(int32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 ||
         code == 0xFEFF;
}

/* The size of the blank that the scanner is at, or 0. */
static inline size_t blank_size(const scanner *s) {
  if (s->at == s->end)
    return 0;
  if ((uint8_t)*s->at < 0x80)
    return *s->at == ' ' || *s->at == '\t' || *s->at == '\v' || *s->at == '\f';
  utf8_character character = utf8_read(s->at, s->end);
  return is_wide_blank(character.code) ? character.size : 0;
}

bool scan_blanks(scanner *s) {
  const char *from = s->at;
  for (size_t size; !s->dots_unread && (size = blank_size(s));)
    s->at += size;
  return s->at != from;
}

bool scan_space(scanner *s) {
  const char *from = s->at;
  for (scan_blanks(s); !s->dots_unread && s->at < s->end && scan_at_line_end(s); scan_blanks(s)) {
    s->at += s->at[0] == '\r' && s->at + 1 < s->end && s->at[1] == '\n' ? 2 : 1;
    s->line++;
  }
  return s->at != from;
}

void scan_to_line_end(scanner *s) {
  while (!scan_at_line_end(s))
    s->at++;
}

char scan_cell(scanner *s, const char *letters) {
  if (s->dots_unread) {
    s->dots_unread--;
    return '.';
  }
  if (s->at == s->end)
    return 0;
  if (letters[(uint8_t)*s->at])
    return letters[(uint8_t)*s->at++];
  utf8_character character = utf8_read(s->at, s->end);
  if (character.code != UTF8_ELLIPSIS)
    return 0;
  s->at += character.size;
  s->dots_unread = 2;
  return '.';
}

cell_run scan_run(scanner *s, const char *letters, char *cells, size_t room) {
  cell_run run = {0};
  for (;; run.cells++) {
    bool gap = false;
    char letter = scan_cell(s, letters);
    if (!letter && (gap = scan_blanks(s)))
      letter = scan_cell(s, letters);
    if (!letter)
      return run;
    run.gaps += gap && run.cells > 0;
    if (run.cells < room)
      cells[run.cells] = letter;
  }
}

void scan_to_cell(scanner *s, const char *letters, size_t index) {
  for (scan_space(s); index > 0 && scan_cell(s, letters); index--)
    scan_space(s);
}

text_place scan_place(const char *text, const char *at) {
  text_place place = {1, 1};
  for (const char *next = text; next < at; next += utf8_read(next, at).size) {
    if (*next != '\n' && *next != '\r')
      place.column++;
    else if (*next == '\r' || next == text || next[-1] != '\r')
      place = (text_place){place.line + 1, 1};
  }
  return place;
}
