/* Reads the fields of a legend. */
#ifndef API_REQUEST_LEGEND_FIELDS_H
#define API_REQUEST_LEGEND_FIELDS_H

#include "api/operation.h"

enum { LEGEND_FIELD_COUNT = sizeof(maze_legend) / sizeof(const char *) };

/* They follow the last of an operation's own fields, with no comma. */
/* clang-format off */
#define AND_LEGEND_FIELD(field, argument, help) , {.name = #field, .in_query = true}
/* clang-format on */
#define AND_LEGEND_FIELDS LEGEND_FIELDS(AND_LEGEND_FIELD)

/* `fields` begins at the first of them. The strings last until the operation's `open` returns. */
bool api_read_legend(api_call *call, const api_field *fields, maze_legend *legend, api_error *error);

/* The one of that name, which must be among `fields`. */
const api_field *api_legend_field(const api_field *fields, const char *name);

#endif
