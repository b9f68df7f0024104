/* The fast way, for rows of nothing but default letters and no legend, which is most of what is read. These
 * give NULL for anything else, and leave every refusal to the general way. */
#ifndef CORE_TEXT_PLAIN_H
#define CORE_TEXT_PLAIN_H

#include "core/text/reader.h"

/* The whole source, as one grid. */
maze *plain_read_grid(reader *r);

/* Rows that each follow a line break, which are taken off `text`. */
maze *plain_read_case(reader *r, span *text, int32_t rows, int32_t columns);

#endif
