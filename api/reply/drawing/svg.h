/* The pieces of an SVG text. As with JSON, a failure sticks in the writer. */
#ifndef API_REPLY_DRAWING_SVG_H
#define API_REPLY_DRAWING_SVG_H

#include "api/reply/json_writer.h"
#include "core/sentence.h"

/* For our own markup, of a few hundred bytes at most. */
void svg_markup(json_writer *w, const char *format, ...) SENTENCE_FORMAT(2);

/* For anyone else's text, between tags. What XML cannot hold becomes U+FFFD. */
void svg_text(json_writer *w, span text);

/* Writes a path's data in few bytes: whole relative steps, with those in one line joined. All zero but for
 * `w`, it is at the origin. */
typedef struct {
  json_writer *w;
  int32_t x, y;
  int32_t line_x, line_y; /* the end of what has been written */
  bool begun;
} svg_pen;

void pen_move(svg_pen *pen, int32_t x, int32_t y);

/* Straight along a row or a column. */
void pen_line(svg_pen *pen, int32_t x, int32_t y);

/* Writes what is still pending. */
void pen_lift(svg_pen *pen);

#endif
