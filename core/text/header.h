/* Reads the numbers of judge text: a case's header, or the terminator. */
#ifndef CORE_TEXT_HEADER_H
#define CORE_TEXT_HEADER_H

#include "core/text/scanner.h"

typedef struct {
  maze_kind kind;
  int32_t rows, columns; /* 0 rows for the terminator */
  int32_t time;          /* -1 for keys-doors */
} case_header;

/* From a digit to just after the last one. `previous` is the case before, or NULL. */
maze_status header_read(scanner *s, const maze *previous, case_header *header, grid_error *error);

#endif
