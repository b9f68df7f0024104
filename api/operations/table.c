/* The table of operations. Each has its own file in this folder. */
#include "api/api.h"

#include <string.h>

extern const api_operation api_solve, api_batch, api_verify, api_times, api_grade, api_validate, api_generate,
    api_read, api_draw;

const api_named_operation api_operations[] = {
    {"solve", &api_solve},       {"batch", &api_batch},
    {"verify", &api_verify},     {"times", &api_times},
    {"grade", &api_grade},       {"validate", &api_validate},
    {"generate", &api_generate}, {"read", &api_read},
    {"draw", &api_draw},         {0},
};

const api_operation *api_find(const char *name) {
  const api_named_operation *row = api_operations;
  while (row->name && strcmp(row->name, name) != 0)
    row++;
  return row->operation;
}
