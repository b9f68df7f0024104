/* Reads the numbers of judge text: a case's header, or the terminator. */
#ifndef CORE_TEXT_FORMATS_HEADER_H
#define CORE_TEXT_FORMATS_HEADER_H

#include "core/text/reader.h"

typedef struct {
  int32_t rows, columns; /* 0 rows for the terminator */
  int32_t time;          /* -1 if there is no third number */
} case_header;

/* Takes the numbers off `text`, which begins with a digit. They may run over several lines. `previous` is the
 * header before, or NULL. */
maze_status header_read(span *text, const case_header *previous, case_header *header, reader *r);

/* How many whole numbers the line at `text` is made of; 0 if it has anything else. */
size_t numbers_on_line(span text);

#endif
