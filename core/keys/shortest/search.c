/* Puts the methods on a schedule, and merges what they find. */
#include "core/keys/shortest/search.h"

#include <assert.h>

/* The shortest turn is enough for nearly every judge-size maze. */
enum { SHORTEST_TURN = 1 << 17, FEW_KEYS_DELAY = 8 };

typedef struct {
  const keys_method *method;
  void *state;
  keys_bfs bfs;
  keys_search search;
  int32_t steps, bound; /* the last improvements that it made, or 0 */
} method_run;

typedef struct {
  keys_knowledge *known;
  uint64_t until;
  method_run runs[SOLVE_MAX_METHODS];
} method_runs;

uint64_t keys_search_delay(const keys_knowledge *known, uint64_t searches) {
  uint64_t delay = SHORTEST_TURN + searches * (uint64_t)known->bfs->size;
  return known->key_count > FEW_KEYS ? delay : FEW_KEYS_DELAY * delay;
}

void keys_search_offer_spare(keys_search *search) {
  const keys_walk *best = search->has_found ? &search->found : search->known->best;
  if (search->spare.steps >= best->steps)
    return;
  keys_walk beaten = search->found;
  search->found = search->spare;
  search->spare = beaten;
  search->has_found = true;
  if (search->found.steps < search->steps)
    search->steps = search->found.steps;
}

bool keys_search_offer(keys_search *search, const int32_t *cells, int32_t count) {
  bool built = walker_follow(search->bfs, cells, count, &search->spare);
  if (built)
    keys_search_offer_spare(search);
  return built;
}

void keys_search_raise_bound(keys_search *search, int64_t bound) {
  if (bound > search->bound)
    search->bound = bound < search->steps ? (int32_t)bound : search->steps;
}

static bool begin(method_run *run, budget *b) {
  keys_search *search = &run->search;
  search->budget = b;
  search->bfs = search->ways.bfs = &run->bfs;
  if (!bfs_copy(&run->bfs, search->known->bfs, b))
    return false;
  run->state = budget_zalloc(b, 1, run->method->size);
  return run->state && run->method->begin(run->state, search);
}

static method_outlook take_turn(void *context, size_t method, uint64_t work, budget *b) {
  method_runs *all = context;
  method_run *run = &all->runs[method];
  keys_search *search = &run->search;
  search->known = all->known;
  search->steps = all->known->steps;
  search->bound = all->known->bound;
  method_outlook outlook = METHOD_FINISHED;
  if (run->state || begin(run, b))
    outlook = run->method->take_turn(run->state, b->work + work);
  return search->bound >= search->steps ? METHOD_CONCLUDED : outlook;
}

static bool merge(void *context, size_t method, budget *b) {
  method_runs *all = context;
  method_run *run = &all->runs[method];
  keys_knowledge *known = all->known;
  if (run->search.has_found) {
    if (run->search.found.steps < known->steps)
      run->steps = run->search.found.steps;
    keys_knowledge_take_walk(known, &run->search.found);
    run->search.has_found = false;
  }
  if (run->search.bound > known->bound) {
    keys_knowledge_raise_bound(known, run->search.bound);
    run->bound = known->bound;
  }
  return !keys_knowledge_is_settled(known) && b->work < all->until;
}

static void finish(void *context, size_t method, budget *b) {
  method_run *run = &((method_runs *)context)->runs[method];
  if (run->state)
    run->method->finish(run->state);
  budget_free(b, run->state);
  ways_close(b, &run->search.ways);
  keys_walk_free(b, &run->search.found);
  keys_walk_free(b, &run->search.spare);
  if (run->search.bfs)
    bfs_close(&run->bfs);
}

static void report(const method_run *run, const schedule_slot *slot, const solve_question *question) {
  const char *name = run->method->name;
  if (run->steps && run->bound)
    solve_report(question, name, slot->work, slot->peak_memory,
                 "a walk of %d steps, and none has fewer than %d", run->steps, run->bound);
  else if (run->steps)
    solve_report(question, name, slot->work, slot->peak_memory, "a walk of %d steps", run->steps);
  else if (run->bound)
    solve_report(question, name, slot->work, slot->peak_memory, "no walk has fewer than %d steps",
                 run->bound);
  else if (slot->work)
    solve_report(question, name, slot->work, slot->peak_memory, "nothing new");
}

void keys_search_run(keys_knowledge *known, const keys_method *const *methods, uint64_t allowance) {
  budget *b = known->bfs->budget;
  method_runs all = {.known = known, .until = allowance == KEYS_NEVER ? allowance : b->work + allowance};
  schedule s = {.context = &all,
                .take_turn = take_turn,
                .merge = merge,
                .finish = finish,
                .shortest_turn = SHORTEST_TURN};
  for (; *methods; methods++) {
    assert(s.count < SOLVE_MAX_METHODS);
    s.slots[s.count].clock = (*methods)->delay(known);
    if (s.slots[s.count].clock != KEYS_NEVER)
      all.runs[s.count++].method = *methods;
  }
  schedule_run(&s, b);
  for (size_t i = 0; known->question && i < s.count; i++)
    report(&all.runs[i], &s.slots[i], known->question);
}
