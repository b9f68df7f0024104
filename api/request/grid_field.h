/* Reads "grid" in its three forms: rows as strings, rows as arrays of cells, or one string of lines. */
#ifndef API_REQUEST_GRID_FIELD_H
#define API_REQUEST_GRID_FIELD_H

#include "api/request/problem.h"

/* A grid as it was written. */
typedef struct {
  text_source source;
  bool has_numbers;
} written_grid;

/* Its rows go in `storage`. One string stays where it is, in the body's tree. */
bool api_gather_grid(api_call *call, const api_field *field, arena *storage, written_grid *written,
                     api_error *error);

/* `fields` are those of a problem. */
bool api_read_written(api_call *call, const api_field *fields, const written_grid *written,
                      const text_options *options, maze **grid, api_error *error);

/* Both of those. */
bool api_read_grid(api_call *call, const api_field *fields, const text_options *options, maze **grid,
                   api_error *error);

/* The part of a refusal that needs no call: its code, its sentence, its cells and the pointer within the
 * grid. */
void api_refuse_written(const written_grid *written, const text_error *cause, api_error *error);

#endif
