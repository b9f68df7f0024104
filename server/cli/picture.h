/* Draws a maze and a walk on standard output. Colour only adds to what the characters already say. */
#ifndef SERVER_CLI_PICTURE_H
#define SERVER_CLI_PICTURE_H

#include "api/api.h"

typedef struct {
  bool colour;
  bool unicode;  /* the walk is a line; in ASCII, it is an arrow out of each cell */
  int32_t width; /* the terminal's, or INT32_MAX */
} picture_style;

typedef enum { INK_PLAIN, INK_FAINT, INK_WALK, INK_GOOD, INK_BAD, INK_KEY, INK_DOOR } picture_ink;

/* From standard output, NO_COLOR, TERM and the locale, whose characters it makes the program's own. */
picture_style picture_choose_style(void);

void picture_print(const picture_style *style, picture_ink ink, const char *text);

/* `moves` is a valid walk, or empty, and `found` may be NULL. False when out of memory. */
bool picture_draw(const picture_style *style, const maze *grid, const char *moves, const evidence *found);

#endif
