#include "core/text/scanner.h"

#include "core/utf8.h"

bool scan_is_wide_blank(int32_t code) {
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
  return scan_is_wide_blank(character.code) ? character.size : 0;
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

char scan_cell(scanner *s) {
  if (s->dots_unread) {
    s->dots_unread--;
    return CELL_FLOOR;
  }
  if (s->at == s->end)
    return 0;
  if (s->letters[(uint8_t)*s->at])
    return s->letters[(uint8_t)*s->at++];
  utf8_character character = utf8_read(s->at, s->end);
  if (character.code != UTF8_ELLIPSIS)
    return 0;
  s->at += character.size;
  s->dots_unread = 2;
  return CELL_FLOOR;
}

size_t scan_run(scanner *s, char *cells, size_t room) {
  for (size_t count = 0;; count++) {
    char cell = scan_cell(s);
    if (!cell && scan_blanks(s))
      cell = scan_cell(s);
    if (!cell)
      return count;
    if (count < room)
      cells[count] = cell;
  }
}

void scan_to_cell(scanner *s, size_t index) {
  for (scan_space(s); index > 0 && scan_cell(s); index--)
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
