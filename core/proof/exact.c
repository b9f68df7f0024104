/* Finds the proof of an exact-time claim, by a second search after the answer is known. The rules that need
 * only a word or two go first, and the checker itself says whether they are enough. For what they leave,
 * the provers take turns as the engine's methods do. */
#include "core/proof/prover.h"

#include "core/rooms.h"

enum { SHORTEST_TURN = 1 << 14 };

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

static const prover *const provers[] = {&detours_prover, &sweep_prover, &prices_prover, &rooms_prover};
enum { PROVER_COUNT = sizeof provers / sizeof(const prover *) };

typedef struct {
  const prover *prover;
  void *self; /* NULL before its first turn */
  draft draft;
} runner;

typedef struct {
  obligation *obligation;
  draft *result;
  runner runners[PROVER_COUNT];
} contest;

static method_outlook take_turn(void *context, size_t index, uint64_t work, budget *b) {
  contest *c = context;
  runner *r = &c->runners[index];
  r->draft.budget = b;
  if (!r->self)
    r->self = r->prover->start(c->obligation, b);
  return r->self ? r->prover->turn(r->self, work, &r->draft) : METHOD_FINISHED;
}

static bool merge(void *context, size_t index, budget *b) {
  contest *c = context;
  draft *found = &c->runners[index].draft;
  (void)b;
  if (found->is_proof || found->is_refused) {
    draft_trade(c->result, found);
    return false;
  }
  if (found->is_pruning) {
    draft_trade(&c->obligation->pruning, found);
    draft_clear(found);
  }
  return true;
}

static void finish(void *context, size_t index, budget *b) {
  runner *r = &((contest *)context)->runners[index];
  if (r->self)
    r->prover->finish(r->self);
  budget_free(b, r->draft.text);
}

static void run_provers(obligation *o, draft *d) {
  const draft blank = {.grid = d->grid, .claim = d->claim};
  contest c = {.obligation = o, .result = d};
  schedule s = {.context = &c,
                .take_turn = take_turn,
                .merge = merge,
                .finish = finish,
                .shortest_turn = SHORTEST_TURN};
  for (size_t i = 0; i < PROVER_COUNT; i++) {
    s.slots[s.count].clock = provers[i]->delay(o);
    if (s.slots[s.count].clock != PROVER_NEVER)
      c.runners[s.count++] = (runner){.prover = provers[i], .draft = blank};
  }
  o->pruning = blank;
  schedule_run(&s, d->budget);
  budget_free(d->budget, o->pruning.text);
}

static void prove_on_graph(obligation *o, draft *d) {
  int32_t stride = grid_stride(d->grid);
  if (numbering_init(&o->numbering, o->maze, stride, d->budget)) {
    obligation_use_period(o, d);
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
