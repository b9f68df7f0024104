/* It goes along its walk again and again, and crosses the faces that bring the length nearer to the target.
 * With heat it also crosses some that do not, so the length wanders about the target until it hits it. When
 * that takes long it starts afresh: from the longest walk, from the shortest, or by way of some unusual
 * corridor.
 *
 * Each face that it looks at shows one more length, crossed or not. When many times are wanted, each start is
 * at one of them at random, and goes on to the next in the direction that it came, while that is cheap. A
 * long run of them is filled from below instead, by growth that takes the smallest faces first. */
#include "core/exact/builder/fitter.h"

#include "core/exact/builder/faces.h"
#include "core/exact/builder/waypoints.h"

#include <stdlib.h>

/* The work that a start may waste. The least doubles for every second start, again for every fourth, and so
 * on. */
enum { PATIENCE_PER_JUNCTION = 32, LEAST_PATIENCE = 2000, WORK_PER_TARGET = 1000 };

enum { HEAT_OCTAVES = 5 };

/* A run of wanted times is long if it has one for so many junctions. */
enum { JUNCTIONS_PER_TIME_FILLED = 128, SHORTEST_RUN_FILLED = 64 };

/* After a step this many times the miss that it leaves, the pass goes on cold: small steps may do. */
enum { LUCKY_STEP = 8 };

struct fitter {
  knowledge *known;
  walk walk;
  grower grower;
  waypoints waypoints;
  int32_t target;
  bool descending;
  dart ahead;     /* the link that it has come to */
  int32_t heat;   /* how many strides from the target the length may wander in this pass */
  int32_t stride; /* about what the latest faces would gain or lose */
  uint32_t starts;
  uint64_t wasted, patience;
  /* What the last filling's times earned, less its work. Fitting has to make up a loss before the next. */
  int64_t filling_credit;
};

fitter *fitter_new(const network *n, knowledge *known, budget *b) {
  fitter *f = budget_zalloc(b, 1, sizeof *f);
  if (!f)
    return NULL;
  f->known = known;
  if (walk_init(&f->walk, n, b) && grower_init(&f->grower, &f->walk))
    return f;
  fitter_free(f);
  return NULL;
}

void fitter_free(fitter *f) {
  if (!f)
    return;
  budget *b = f->walk.budget;
  waypoints_free(&f->waypoints, b);
  grower_free(&f->grower, b);
  walk_free(&f->walk, b);
  budget_free(b, f);
}

/* Each time that it settles earns some more work. */
static void forgive_waste(fitter *f) {
  f->wasted -= f->wasted < WORK_PER_TARGET ? f->wasted : WORK_PER_TARGET;
}

static void report(fitter *f) {
  walk *w = &f->walk;
  if (w->length == f->target && knowledge_wants_walk(f->known, w->length))
    walk_spell(&w->network, walk_as_copy(w), knowledge_take_walk(f->known, w->length), w->budget);
  knowledge_confirm(f->known, w->length);
  w->changes = 0;
}

/* Unless it is `near` the target, it first goes as close as growth or shrinking alone can. */
static void begin_pass(fitter *f, int32_t near) {
  report(f);
  if (abs(f->walk.length - f->target) > near) {
    grower_begin(&f->grower, f->target);
    while (grower_cross(&f->grower, f->target))
      report(f);
  }
  f->ahead = walk_first(&f->walk);
}

static int32_t draw_target(fitter *f, int32_t below) {
  const knowledge *k = f->known;
  int32_t drawn = k->wanted.first, count = 0;
  for (int32_t time = drawn; time <= k->wanted.last && time < below && budget_spend(f->walk.budget, 1);
       time += k->maze->period)
    if (knowledge_answer(k, time) == MAZE_UNKNOWN && !walk_draw(&f->walk, ++count))
      drawn = time;
  return drawn;
}

/* The wanted times next to `time`, and next to those. */
static maze_range run_around(const fitter *f, int32_t time, int32_t below) {
  const knowledge *k = f->known;
  int32_t period = k->maze->period;
  maze_range run = {time, time};
  while (run.first > k->wanted.first && knowledge_answer(k, run.first - period) == MAZE_UNKNOWN)
    run.first -= period;
  while (run.last < k->wanted.last && run.last + period < below &&
         knowledge_answer(k, run.last + period) == MAZE_UNKNOWN)
    run.last += period;
  budget_spend(f->walk.budget, (uint64_t)(run.last - run.first) / (uint64_t)period);
  return run;
}

static bool is_long(const fitter *f, maze_range run) {
  return (run.last - run.first) / f->known->maze->period >
         SHORTEST_RUN_FILLED + f->walk.network.junctions / JUNCTIONS_PER_TIME_FILLED;
}

static bool is_filling(const fitter *f) {
  return f->grower.smallest_first;
}

static void begin_filling(fitter *f, maze_range run) {
  f->filling_credit = 0;
  walk_read(&f->walk, f->known->maze->shortest_moves);
  f->target = run.first;
  begin_pass(f, 0);
  f->target = run.last;
  f->grower.smallest_first = true;
  grower_begin(&f->grower, f->target);
}

static void fill(fitter *f) {
  if (!grower_cross(&f->grower, f->target)) {
    f->patience = 0;
  } else if (knowledge_answer(f->known, f->walk.length) == MAZE_UNKNOWN) {
    forgive_waste(f);
    f->filling_credit += WORK_PER_TARGET;
  }
  report(f);
}

static void begin_fitting(fitter *f, const network *of_record, walk_copy record) {
  walk *w = &f->walk;
  f->descending = !f->starts || walk_draw(w, 4) < (f->target > record.length / 8 * 7 ? 3 : 1);
  bool laid = f->descending ? walk_import(w, of_record, record)
                            : walk_draw(w, 4) && waypoints_lay(&f->waypoints, w, f->target);
  if (!laid)
    walk_read(w, f->known->maze->shortest_moves);
  grower_vary(&f->grower);
  /* Growth would always cross the unusual faces by a waypoint first, where a pass takes them as they come. */
  begin_pass(f, f->descending || walk_draw(w, 2) ? 0 : record.length);
  f->heat = 1;
}

static void start_afresh(fitter *f, const network *of_record, walk_copy record) {
  walk *w = &f->walk;
  int32_t below = f->known->longest < record.length ? f->known->longest : record.length;
  f->target = draw_target(f, below);
  maze_range run = run_around(f, f->target, below);
  f->grower.smallest_first = false;
  if (is_long(f, run) && f->filling_credit >= 0)
    begin_filling(f, run);
  else
    begin_fitting(f, of_record, record);
  f->starts++;
  f->wasted = 0;
  f->patience = PATIENCE_PER_JUNCTION * (uint64_t)w->network.junctions +
                (uint64_t)LEAST_PATIENCE * (f->starts & -f->starts);
}

static void look_ahead(fitter *f) {
  walk *w = &f->walk;
  int32_t j = dart_junction(f->ahead);
  for (unsigned sides = walk_unlinked(w, j); sides && w->length != f->target; sides &= sides - 1) {
    face beside = face_beside(w, dart_at(j, sides_first(sides)));
    if (!beside.corridors)
      continue;
    int32_t miss = abs(w->length + beside.gain - f->target);
    knowledge_confirm(f->known, w->length + beside.gain);
    f->stride = (7 * f->stride + abs(beside.gain) + 7) / 8;
    if (miss < abs(w->length - f->target) || (miss <= f->heat * f->stride && walk_draw(w, 2))) {
      face_cross(w, beside);
      f->ahead = walk_linked(w, f->ahead) ? f->ahead : beside.ear;
      report(f);
      f->heat *= miss * LUCKY_STEP >= abs(beside.gain);
    }
  }
  if (j != w->network.exit) {
    f->ahead = walk_next(w, f->ahead);
    return;
  }
  begin_pass(f, f->heat * f->stride);
  f->heat = 1 << walk_draw(w, HEAT_OCTAVES);
}

static void next_target(fitter *f) {
  maze_range rest = f->descending ? (maze_range){0, f->target} : (maze_range){f->target, f->known->longest};
  rest = knowledge_trim(f->known, rest);
  f->target = f->descending ? rest.last : rest.first;
  f->heat += !f->heat;
  forgive_waste(f);
  if (range_is_empty(rest))
    f->patience = 0;
}

static void go_on(fitter *f) {
  budget *b = f->walk.budget;
  uint64_t began = b->work;
  if (is_filling(f))
    fill(f);
  else if (knowledge_answer(f->known, f->target) != MAZE_UNKNOWN)
    next_target(f);
  else
    look_ahead(f);
  budget_spend(b, 6);
  f->wasted += b->work - began;
}

void fitter_advance(fitter *f, const network *of_record, walk_copy record) {
  uint64_t began = f->walk.budget->work;
  if (f->wasted >= f->patience)
    start_afresh(f, of_record, record);
  else
    go_on(f);
  f->filling_credit += (int64_t)(f->walk.budget->work - began) * (is_filling(f) ? -1 : 1);
}
