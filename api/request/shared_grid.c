/* What maze a grid is depends on a problem's legend and kind. Each way to read it is a view.
 *
 * The first few views are read at once, and the problems that have one share its maze. Any other is made only
 * while its problem's task runs, so memory does not grow with the number of problems. Most often it differs
 * from a kept one only in its ends, and is then a copy of that. */
#include "api/request/shared_grid.h"

#include "api/request/grid_field.h"

#include <stdlib.h>

enum { MOST_KEPT_VIEWS = 8 };

typedef struct grid_view {
  text_options options;
  maze *grid;
  char *warning;    /* from malloc, or NULL */
  api_error *error; /* likewise */

  /* Of one that waits for its task. */
  bool waits;
  const struct grid_view *like;  /* a kept one that differs only in its ends, or NULL */
  uint32_t in_query, at_the_top; /* a bit for each field of the legend that stands there */
  struct grid_view *earlier;
} grid_view;

struct shared_grid {
  written_grid written;
  size_t bytes; /* of its rows */
  grid_view *kept[MOST_KEPT_VIEWS];
  size_t kept_count, failures;
  grid_view *latest; /* of all views */
};

bool shared_grid_open(api_call *call, const api_field *grid) {
  shared_grid *shared = api_allocate(call, 1, sizeof *shared);
  if (!shared)
    return false;
  *shared = (shared_grid){0};
  text_source *source = &shared->written.source;
  if (!api_gather_grid(call, grid, &call->storage, &shared->written, &call->error) ||
      (!source->rows && !api_keep(call, &source->text)))
    return false;
  shared->bytes = source->text.size;
  for (size_t row = 0; row < source->count; row++)
    shared->bytes += source->rows[row].text.size + 1;
  call->shared = shared;
  return true;
}

static void empty_view(grid_view *view) {
  maze_free(view->grid);
  free(view->warning);
  free(view->error);
  view->grid = NULL;
  view->warning = NULL;
  view->error = NULL;
}

void shared_grid_close(shared_grid *shared) {
  for (grid_view *view = shared ? shared->latest : NULL; view; view = view->earlier)
    empty_view(view);
}

static void *copy_of(const void *bytes, size_t size) {
  void *copy = malloc(size);
  return copy ? memcpy(copy, bytes, size) : NULL;
}

/* Takes NULL. */
static bool keep_sentence(grid_view *view, const char *warning) {
  view->warning = warning ? copy_of(warning, strlen(warning) + 1) : NULL;
  return view->warning || !warning;
}

static bool keep_warning(grid_view *view) {
  char sentence[MAZE_DETAIL_SIZE];
  return !grid_warning(view->grid, sentence) || keep_sentence(view, sentence);
}

/* Choosing a problem's view. */

static bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static bool read_alike(const text_options *a, const text_options *b) {
#define AND_SAME(field, argument, help) &&same_text(a->legend.field, b->legend.field)
  return a->has_kind == b->has_kind && a->kind == b->kind && a->has_time == b->has_time &&
         a->time_optional == b->time_optional LEGEND_FIELDS(AND_SAME);
}

static const grid_view *find_alike_but_for_ends(const shared_grid *shared, text_options options) {
  for (size_t i = 0; i < shared->kept_count; i++) {
    const grid_view *kept = shared->kept[i];
    options.legend.start = kept->options.legend.start;
    options.legend.end = kept->options.legend.end;
    if (read_alike(&kept->options, &options))
      return kept;
  }
  return NULL;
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

static grid_view *add_view(api_call *call, const text_options *options) {
  grid_view *view = api_allocate(call, 1, sizeof *view);
  if (!view)
    return NULL;
  *view = (grid_view){.options = *options, .earlier = call->shared->latest};
  call->shared->latest = view;
#define AND_KEEP(field, argument, help) &&keep_text(call, &view->options.legend.field)
  return true LEGEND_FIELDS(AND_KEEP) ? view : NULL;
}

/* A reading that fails is paid for like one that is kept, so that a short request cannot cause many. */
static bool read_now(api_call *call, const api_field *fields, grid_view *view, api_error *error) {
  shared_grid *shared = call->shared;
  if (api_read_written(call, fields, &shared->written, &view->options, &view->grid, error))
    return keep_warning(view) || api_fail_memory(error);
  view->grid = NULL;
  shared->failures++;
  if (!account_charge(&call->account, shared->bytes))
    api_fail_memory(error);
  return false;
}

static void let_wait(const api_field *fields, grid_view *view, api_problem *problem) {
  view->waits = true;
  for (int i = 0; i < LEGEND_FIELD_COUNT; i++) {
    const api_field *field = &fields[FIELD_LEGEND + i];
    if (field->inherited)
      view->at_the_top |= UINT32_C(1) << i;
    else if (!field->json && field->query)
      view->in_query |= UINT32_C(1) << i;
  }
  problem->kind = text_options_kind(&view->options);
  if (view->like)
    api_describe_grid(view->like->grid, NULL, problem);
  problem->grid = NULL;
}

bool shared_grid_give(api_call *call, const api_field *fields, const text_options *options, bool may_wait,
                      api_problem *problem, api_error *error) {
  shared_grid *shared = call->shared;
  grid_view *view = NULL;
  for (size_t i = 0; i < shared->kept_count && !view; i++)
    if (read_alike(&shared->kept[i]->options, options))
      view = shared->kept[i];
  if (!view) {
    problem->view = view = add_view(call, options);
    if (!view)
      return api_fail_memory(error);
    view->like = find_alike_but_for_ends(shared, *options);
    if (may_wait && (view->like || shared->kept_count + shared->failures >= MOST_KEPT_VIEWS)) {
      let_wait(fields, view, problem);
      return true;
    }
    if (!read_now(call, fields, view, error))
      return false;
    if (shared->kept_count < MOST_KEPT_VIEWS)
      shared->kept[shared->kept_count++] = view;
  }
  problem->view = view;
  api_describe_grid(view->grid, view->warning, problem);
  return true;
}

/* Making a view in its task. */

bool shared_grid_waits(const api_problem *problem) {
  return problem->view && problem->view->waits;
}

/* The task's limits, as the reader draws on them. */
typedef struct {
  const maze_limits *limits;
  ptrdiff_t held;
  bool cut_short; /* by the caller, who may run the task again */
} loan;

static bool borrow_memory(void *its_loan, ptrdiff_t bytes) {
  loan *l = its_loan;
  const maze_limits *limits = l->limits;
  if (bytes > 0 && limits->memory_bytes && (size_t)(l->held + bytes) >= limits->memory_bytes)
    return false;
  if (limits->reserve_memory && !limits->reserve_memory(limits->context, bytes) && bytes > 0) {
    l->cut_short = true;
    return false;
  }
  l->held += bytes;
  return true;
}

static bool is_stopped(void *its_loan) {
  loan *l = its_loan;
  l->cut_short |= l->limits->should_stop && l->limits->should_stop(l->limits->context);
  return l->cut_short;
}

/* As api_blame would, had the fields been kept. */
static void blame(const grid_view *view, size_t index, const char *name, api_error *error) {
  static const api_field fields[] = {PROBLEM_FIELDS};
  uint32_t bit = name ? UINT32_C(1) << (api_legend_field(fields, name) - &fields[FIELD_LEGEND]) : 0;
  if (view->in_query & bit) {
    error->parameter = name;
    return;
  }
  api_error_in_field(error, name ? name : "grid");
  if (name && !(view->at_the_top & bit)) {
    api_error_in_element(error, index);
    api_error_in_field(error, "problems");
  }
}

/* MAZE_BAD_INPUT leaves an error in the view. */
static maze_status make_view(const shared_grid *shared, grid_view *view, size_t index, loan *l) {
  const grid_view *like = view->like;
  if (like) {
    ptrdiff_t bytes = like->grid->rows * like->grid->columns;
    if (!borrow_memory(l, bytes))
      return MAZE_OUT_OF_MEMORY;
    view->grid = text_move_ends(like->grid, &like->options.legend, &view->options.legend);
    if (view->grid)
      return keep_sentence(view, like->warning) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
    borrow_memory(l, -bytes);
  }
  text_options options = view->options;
  options.reserve = borrow_memory;
  options.should_stop = is_stopped;
  options.context = l;
  text_error cause;
  maze_status status = text_read_grid(&shared->written.source, &options, &view->grid, &cause);
  if (status == MAZE_OK)
    return keep_warning(view) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
  view->grid = NULL;
  if (status != MAZE_BAD_INPUT)
    return status;
  api_error error;
  api_refuse_written(&shared->written, &cause, &error);
  blame(view, index, cause.fault.field, &error);
  view->error = copy_of(&error, api_error_size(&error));
  return view->error ? MAZE_BAD_INPUT : MAZE_OUT_OF_MEMORY;
}

bool shared_grid_run(const api_call *call, size_t task, const maze_limits *limits,
                     const maze_runner *runner) {
  api_entry *entry = &call->result.entries[task];
  grid_view *view = entry->problem.view;
  if (view->error)
    return true;
  entry->problem.warning = NULL;
  empty_view(view);
  loan l = {.limits = limits};
  maze_status status = make_view(call->shared, view, task, &l);
  bool settled = !l.cut_short;
  if (status == MAZE_OK) {
    api_describe_grid(view->grid, view->warning, &entry->problem);
    maze_limits rest = *limits;
    if (rest.memory_bytes)
      rest.memory_bytes -= (size_t)l.held;
    settled = call->operation->run(call, call->state, task, &rest, runner);
  } else if (settled) {
    entry->error = view->error ? view->error : api_error_of_status(status);
  }
  if (!call->keeps_grids || status != MAZE_OK) {
    maze_free(view->grid);
    entry->problem.grid = view->grid = NULL;
  }
  borrow_memory(&l, -l.held);
  return settled;
}
