/* Gives turns to the methods, by counted work, until the best walk meets the bound or all have given up. */
#include "core/keys/shortest/shortest.h"

#include "core/keys/shortest/search.h"

#include <stdio.h>

/* A turn grows with the method's work so far. The shortest is enough for nearly every judge-size maze. */
enum { SHORTEST_TURN = 1 << 17, LONGEST_TURN = 1 << 22 };

static const keys_method *const methods[] = {
    &key_orders_method,
    &key_letters_method,
    &annealing_method,
    &spanning_tree_method,
};

enum { METHOD_COUNT = sizeof methods / sizeof(const keys_method *) };

typedef struct {
  const keys_method *method;
  void *state;
  bool finished;
  uint64_t work;
  size_t memory, peak_memory;
  int32_t steps, bound; /* the last improvements that it made, or 0 */
} method_run;

static void finish(method_run *run, budget *b) {
  if (run->state)
    run->method->finish(run->state);
  budget_free(b, run->state);
  run->state = NULL;
  run->finished = true;
}

static void give_turn(method_run *run, keys_search *search) {
  const keys_search before = *search;
  const budget spent = *search->budget;
  budget *b = search->budget;
  int32_t steps = search->best->steps;
  bool going = run->state || ((run->state = budget_zalloc(b, 1, run->method->size)) &&
                              run->method->begin(run->state, search));
  uint64_t turn = run->work / 4 + SHORTEST_TURN;
  going = going && run->method->take_turn(run->state, b->work + (turn < LONGEST_TURN ? turn : LONGEST_TURN));
  run->work += b->work - spent.work;
  run->memory += b->memory - spent.memory;
  run->peak_memory = run->memory > run->peak_memory ? run->memory : run->peak_memory;
  run->steps = search->best->steps < steps ? search->best->steps : run->steps;
  run->bound = search->bound > before.bound ? search->bound : run->bound;
  if (!going)
    finish(run, b);
}

/* A method's first turn costs some searches of the whole maze, which counts against it from the outset. */
static method_run *next_to_run(method_run *runs, const keys_search *search) {
  method_run *next = NULL;
  uint64_t least = UINT64_MAX;
  for (method_run *run = runs; run < runs + METHOD_COUNT; run++) {
    uint64_t claim = (run->work + 16 * (uint64_t)search->bfs->size) * run->method->work_weight;
    if (!run->finished && claim < least) {
      least = claim;
      next = run;
    }
  }
  return next;
}

static void report(const method_run *run, const solve_question *question) {
  const char *name = run->method->name;
  if (run->steps && run->bound)
    solve_report(question, name, run->work, run->peak_memory,
                 "a walk of %d steps, and none has fewer than %d", run->steps, run->bound);
  else if (run->steps)
    solve_report(question, name, run->work, run->peak_memory, "a walk of %d steps", run->steps);
  else if (run->bound)
    solve_report(question, name, run->work, run->peak_memory, "no walk has fewer than %d steps", run->bound);
  else if (run->work)
    solve_report(question, name, run->work, run->peak_memory, "nothing new");
}

static void run_methods(keys_search *search) {
  method_run runs[METHOD_COUNT];
  for (int i = 0; i < METHOD_COUNT; i++)
    runs[i] = (method_run){.method = methods[i]};
  for (method_run *run; !keys_search_is_over(search) && (run = next_to_run(runs, search));)
    give_turn(run, search);
  for (int i = 0; i < METHOD_COUNT; i++) {
    finish(&runs[i], search->budget);
    report(&runs[i], search->question);
  }
}

void shortest_find(keys_bfs *bfs, const solve_question *question, keys_walk *walk, solve_outcome *outcome) {
  budget *b = bfs->budget;
  keys_search search = {.bfs = bfs, .budget = b, .question = question, .best = walk};
  uint64_t work = b->work;
  bool undecided = keys_search_survey(&search);
  solve_report(question, "survey", b->work - work, b->memory, "%d of %d keys can matter", search.key_count,
               bfs->key_count);
  if (undecided)
    run_methods(&search);
  keys_search_close(&search);
  outcome->bound = search.bound;
  if (search.bound == walk->steps)
    return;
  outcome->reason = b->stopped || b->was_short ? budget_failure(b) : MAZE_REASON_TOO_HARD;
  snprintf(outcome->detail, sizeof outcome->detail,
           "This is the shortest walk found %s. It takes %d steps, and none can take fewer than %d.",
           sentence_limit(outcome->reason), walk->steps, search.bound);
}
