/* What maze a grid is depends on a problem's legend and kind. The first few ways to read it are kept, and the
 * problems that read it so share one maze. */
#include "api/request/shared_grid.h"

enum { MOST_KEPT_READINGS = 4 };

typedef struct grid_reading {
  text_options options;
  api_problem problem; /* only what api_give_grid fills in */
  api_error error;
} grid_reading;

struct shared_grid {
  size_t count;
  grid_reading readings[MOST_KEPT_READINGS];
};

bool api_give_grid(api_call *call, maze *grid, api_problem *problem, api_error *error) {
  problem->grid = grid;
  problem->kind = grid->kind;
  problem->rows = grid_height(grid);
  problem->columns = grid_width(grid);
  problem->start = grid_place(grid, grid->start);
  char sentence[MAZE_DETAIL_SIZE];
  if (!grid_warning(grid, sentence))
    return true;
  span warning = span_of(sentence);
  if (!api_keep(call, &warning))
    return api_fail_memory(error);
  problem->warning = warning.bytes;
  return true;
}

void api_drop_grid(api_problem *problem) {
  if (!problem->shared)
    maze_free(problem->grid);
  problem->grid = NULL;
}

static bool read_own(api_call *call, const api_field *fields, const text_options *options,
                     api_problem *problem, api_error *error) {
  maze *grid;
  return api_read_grid(call, fields, options, &grid, error) && api_give_grid(call, grid, problem, error);
}

static bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static bool read_alike(const text_options *a, const text_options *b) {
#define AND_SAME(field, argument, help) &&same_text(a->legend.field, b->legend.field)
  return a->has_kind == b->has_kind && a->kind == b->kind && a->has_time == b->has_time &&
         a->time_optional == b->time_optional LEGEND_FIELDS(AND_SAME);
}

static bool keep_text(api_call *call, const char **text) {
  if (!*text)
    return true;
  span kept = span_of(*text);
  if (!api_keep(call, &kept))
    return false;
  *text = kept.bytes;
  return true;
}

static bool keep_legend(api_call *call, text_options *options) {
#define AND_KEEP(field, argument, help) &&keep_text(call, &options->legend.field)
  return true LEGEND_FIELDS(AND_KEEP);
}

bool api_take_grid(api_call *call, const api_field *fields, const text_options *options, api_problem *problem,
                   api_error *error) {
  if (!fields[FIELD_GRID].inherited)
    return read_own(call, fields, options, problem, error);
  if (!call->shared) {
    if (!(call->shared = api_allocate(call, 1, sizeof *call->shared)))
      return api_fail_memory(error);
    call->shared->count = 0;
  }
  shared_grid *shared = call->shared;
  grid_reading *reading = shared->readings;
  while (reading < shared->readings + shared->count && !read_alike(&reading->options, options))
    reading++;
  if (reading == shared->readings + MOST_KEPT_READINGS)
    return read_own(call, fields, options, problem, error);
  if (reading == shared->readings + shared->count) {
    *reading = (grid_reading){.options = *options};
    shared->count++;
    if (!keep_legend(call, &reading->options))
      return api_fail_memory(error);
    read_own(call, fields, options, &reading->problem, &reading->error);
  }
  if (reading->error.code)
    return api_fail_with(error, &reading->error);
  api_problem asked = *problem;
  *problem = reading->problem;
  problem->shared = reading;
  problem->id = asked.id;
  problem->goal = asked.goal;
  problem->time = asked.time;
  problem->witness = asked.witness;
  return true;
}

void shared_grid_close(shared_grid *shared) {
  for (size_t i = 0; shared && i < shared->count; i++)
    api_drop_grid(&shared->readings[i].problem);
}
