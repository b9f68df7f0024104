#include "api/reply/drawing/svg.h"

#include "core/utf8.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

void svg_markup(json_writer *w, const char *format, ...) {
  char markup[512];
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(markup, sizeof markup, format, arguments);
  va_end(arguments);
  assert(size >= 0 && (size_t)size < sizeof markup);
  json_raw(w, markup, (size_t)size);
}

void svg_text(json_writer *w, span text) {
  for (const char *at = text.bytes, *end = at + text.size; at < end;) {
    utf8_character c = utf8_read(at, end);
    if (c.code < ' ' || c.code == 0xFFFE || c.code == 0xFFFF)
      svg_markup(w, "\xEF\xBF\xBD");
    else if (c.code == '<' || c.code == '>' || c.code == '&')
      svg_markup(w, "&#%d;", c.code);
    else
      json_raw(w, at, c.size);
    at += c.size;
  }
}

/* By hand, since a large maze has a million of these. A minus sign separates as well as a space does. */
static void put_step(json_writer *w, char before, int32_t step) {
  char text[sizeof "m-2147483648"], *end = text + sizeof text, *at = end;
  uint32_t rest = (uint32_t)(step < 0 ? -step : step);
  do
    *--at = (char)('0' + rest % 10);
  while (rest /= 10);
  if (step < 0)
    *--at = '-';
  if (step >= 0 || before != ' ')
    *--at = before;
  json_raw(w, at, (size_t)(end - at));
}

void pen_lift(svg_pen *pen) {
  if (pen->x != pen->line_x)
    put_step(pen->w, 'h', pen->x - pen->line_x);
  if (pen->y != pen->line_y)
    put_step(pen->w, 'v', pen->y - pen->line_y);
  pen->line_x = pen->x;
  pen->line_y = pen->y;
}

void pen_move(svg_pen *pen, int32_t x, int32_t y) {
  if (pen->begun && x == pen->x && y == pen->y)
    return;
  pen_lift(pen);
  put_step(pen->w, 'm', x - pen->x);
  put_step(pen->w, ' ', y - pen->y);
  *pen = (svg_pen){pen->w, x, y, x, y, true};
}

void pen_line(svg_pen *pen, int32_t x, int32_t y) {
  assert(pen->begun && (x == pen->x || y == pen->y));
  int64_t onward =
      (int64_t)(x - pen->x) * (pen->x - pen->line_x) + (int64_t)(y - pen->y) * (pen->y - pen->line_y);
  if (onward <= 0)
    pen_lift(pen);
  pen->x = x;
  pen->y = y;
}
