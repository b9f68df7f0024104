/* Finds the proof of an exact-time claim, by a second search after the answer is known. The rules that need
 * only a word or two go first, and the checker itself says whether they are enough. For what they leave,
 * the provers take turns as the engine's methods do. */
#include "core/proof/prover.h"

#include "core/rooms.h"

/* `detours` keeps a byte for each cell and each number of steps back. */
enum { SHORTEST_TURN = 1 << 14, MOST_DETOUR_BYTES = 1 << 26 };

bool obligation_is_short(const obligation *o) {
  return 2 * (int64_t)o->lengths.last * o->numbering.stride <
         (int64_t)o->maze->shortest + o->maze->chain.bound;
}

void obligation_begin(const obligation *o, draft *d) {
  draft_begin(d);
  draft_write(d, "%scolours\n", o->is_narrowed ? "distance\n" : "");
}

void obligation_end(const obligation *o, draft *d) {
  if (o->period)
    draft_write(d, "detours %d\n", o->period);
}

static void write_rule(draft *d, const char *rule) {
  draft_begin(d);
  draft_write(d, "%s\n", rule);
}

static bool try_detours(const obligation *o, draft *d, int32_t period) {
  obligation_begin(o, d);
  draft_write(d, "detours %d\n", period);
  return draft_try(d, CHECKER_MOST_WORK);
}

/* As a prover, `detours` counts the steps back exactly. That settles times a little above the shortest. */
typedef struct {
  const obligation *obligation;
  budget *budget;
} detours;

static int32_t exact_period(const obligation *o) {
  return (o->lengths.last - o->maze->shortest / o->numbering.stride) / 2 + 1;
}

static uint64_t detours_delay(const obligation *o) {
  uint64_t bytes = (uint64_t)exact_period(o) * (uint64_t)o->maze->region.cells;
  return bytes > MOST_DETOUR_BYTES ? PROVER_NEVER : 4 * bytes;
}

static void *detours_start(const obligation *o, budget *b) {
  detours *self = budget_alloc(b, 1, sizeof *self);
  if (self)
    *self = (detours){o, b};
  return self;
}

static method_outlook detours_turn(void *self, uint64_t work, draft *d) {
  const obligation *o = ((detours *)self)->obligation;
  (void)work;
  return try_detours(o, d, exact_period(o)) ? METHOD_CONCLUDED : METHOD_FINISHED;
}

static void detours_finish(void *self) {
  budget_free(((detours *)self)->budget, self);
}

static const prover detours_prover = {detours_delay, detours_start, detours_turn, detours_finish};

static const prover *const provers[] = {&detours_prover, &sweep_prover, &prices_prover, &rooms_prover};
enum { PROVER_COUNT = sizeof provers / sizeof(const prover *) };

typedef struct {
  obligation *obligation;
  draft *result;
  struct {
    const prover *prover;
    void *self;
    draft draft;
  } runners[PROVER_COUNT];
} contest;

static method_outlook take_turn(void *context, size_t index, uint64_t work, budget *b) {
  contest *c = context;
  const prover *p = c->runners[index].prover;
  c->runners[index].draft.budget = b;
  if (!c->runners[index].self)
    c->runners[index].self = p->start(c->obligation, b);
  if (!c->runners[index].self)
    return METHOD_FINISHED;
  return p->turn(c->runners[index].self, work, &c->runners[index].draft);
}

static bool merge(void *context, size_t index, budget *b) {
  contest *c = context;
  draft *found = &c->runners[index].draft;
  if (found->is_pruning) {
    c->obligation->pruning.budget = b;
    draft_adopt(&c->obligation->pruning, found);
    draft_clear(found);
  }
  if (!found->is_proof && !found->is_refused)
    return true;
  draft result = *c->result;
  result.budget = b;
  draft_adopt(&result, found);
  result.budget = c->result->budget;
  *c->result = result;
  return false;
}

static void finish(void *context, size_t index, budget *b) {
  contest *c = context;
  if (c->runners[index].self)
    c->runners[index].prover->finish(c->runners[index].self);
  budget_free(b, c->runners[index].draft.text);
}

static void run_provers(obligation *o, draft *d) {
  contest c = {.obligation = o, .result = d};
  schedule s = {.context = &c,
                .take_turn = take_turn,
                .merge = merge,
                .finish = finish,
                .shortest_turn = SHORTEST_TURN};
  for (size_t i = 0; i < PROVER_COUNT; i++) {
    s.slots[s.count].clock = provers[i]->delay(o);
    if (s.slots[s.count].clock == PROVER_NEVER)
      continue;
    c.runners[s.count].prover = provers[i];
    c.runners[s.count++].draft = (draft){.grid = d->grid, .claim = d->claim};
  }
  schedule_run(&s, d->budget);
  budget_free(d->budget, o->pruning.text);
}

static int32_t common_divisor(int32_t a, int32_t b) {
  return b ? common_divisor(b, a % b) : a;
}

/* A period that `detours` may find in the steps back. The ends often lie within a corridor of a regular maze,
 * so the corridors at a block's ends do not count. */
static int32_t likely_period(const obligation *o) {
  const graph *g = &o->numbering.graph;
  int32_t divisor = 0, known = o->maze->period / 2;
  for (const corridor *c = g->corridors; c < g->corridors + g->corridor_count; c++)
    if (!junction_is_end(&g->junctions[c->ends[0]]) && !junction_is_end(&g->junctions[c->ends[1]]))
      divisor = common_divisor(c->steps, divisor);
  int32_t period = divisor > 0 && divisor % known == 0 ? divisor : known;
  return period / o->numbering.stride;
}

/* Takes the first lengths off the obligation, as far as the period rules them out. */
static void use_period(obligation *o, draft *d) {
  int32_t period = likely_period(o), first = o->lengths.first, stride = o->numbering.stride;
  draft trial = {.grid = d->grid, .budget = d->budget};
  for (int32_t i = 0; period > 1 && i < period && o->lengths.first <= o->lengths.last; i++) {
    trial.claim = (maze_claim){MAZE_CLAIM_NO, o->lengths.first};
    bool fits = (o->lengths.first * stride - o->maze->shortest) % o->maze->period == 0;
    if (fits && (2 * period * stride == o->maze->period || !try_detours(o, &trial, period)))
      break;
    o->lengths.first += 2;
  }
  budget_free(d->budget, trial.text);
  o->period = o->lengths.first > first ? period : 0;
}

static void prove_on_graph(obligation *o, draft *d) {
  int32_t stride = grid_stride(d->grid);
  if (numbering_init(&o->numbering, o->maze, stride, d->budget)) {
    use_period(o, d);
    if (o->lengths.first <= o->lengths.last && o->lengths.first <= o->maze->chain.bound / stride) {
      run_provers(o, d);
    } else {
      obligation_begin(o, d);
      obligation_end(o, d);
      draft_submit(d);
    }
  }
  numbering_free(&o->numbering, d->budget);
}

/* Writes the proof, if the reduction shows that a line or two will do. */
static bool write_easy_proof(const reduction *m, maze_range lengths, draft *d) {
  int64_t stride = grid_stride(d->grid), first = stride * lengths.first;
  if (m->shortest < 0 || stride * lengths.last < m->shortest) {
    write_rule(d, "distance");
    return true;
  }
  write_rule(d, "colours");
  if (first > m->chain.bound)
    return true;
  draft_write(d, "detours %d\n", (int32_t)(m->period / 2 / stride));
  return lengths.first == lengths.last && (first - m->shortest) % m->period != 0;
}

static void prove_reduced(const reduction *m, maze_range lengths, draft *d) {
  if (write_easy_proof(m, lengths, d)) {
    draft_submit(d);
    return;
  }
  write_rule(d, "colours"); /* The reduction does not know the colours of rooms. */
  if (d->grid->rooms && draft_try(d, CHECKER_MOST_WORK))
    return;
  int64_t last = (int64_t)grid_stride(d->grid) * lengths.last;
  reduction near = {0};
  if (last <= m->chain.bound && !reduce_further(&near, m, (int32_t)last, d->budget))
    return;
  bool is_narrowed = near.region.open && near.region.cells < m->region.cells;
  prove_on_graph(
      &(obligation){.maze = is_narrowed ? &near : m, .is_narrowed = is_narrowed, .lengths = lengths}, d);
  reduction_free(&near, d->budget);
}

void prove_exact_time(draft *d) {
  walk_cell start = grid_place(d->grid, d->grid->start), exit = grid_place(d->grid, d->grid->exit);
  maze_range lengths = claim_lengths(d->claim);
  bool has_wrong_parity = (lengths.first ^ (start.row + start.column + exit.row + exit.column)) & 1;
  reduction m;
  if (has_wrong_parity && lengths.first == lengths.last) {
    write_rule(d, "colours");
    draft_submit(d);
  } else if (reduce(&m, d->grid, d->budget)) {
    prove_reduced(&m, (maze_range){lengths.first + has_wrong_parity, lengths.last}, d);
    reduction_free(&m, d->budget);
  }
}
