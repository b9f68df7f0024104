/* A quick try for a walk on a small board. */
#ifndef CORE_EXACT_BITBOARD_STRETCH_H
#define CORE_EXACT_BITBOARD_STRETCH_H

#include "core/exact/bitboard/board.h"

#include <stdbool.h>

/* Writes the letters of a walk of `time` steps, if it finds one. False proves nothing. */
bool stretch_walk(const bitboard *board, int32_t time, char *moves);

#endif
