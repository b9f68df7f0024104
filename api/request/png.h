/* A maze as a PNG picture. It is a format of core/text/ that stands here, since it needs libpng. */
#ifndef API_REQUEST_PNG_H
#define API_REQUEST_PNG_H

#include "core/text/text.h"

extern const text_format png_format;

/* Whether the bytes begin as a PNG does, even one whose line breaks were stripped. */
static inline bool is_png(span bytes) {
  return span_begins(bytes, "\x89PNG");
}

#endif
