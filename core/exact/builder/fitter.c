/* It goes along its walk again and again, and crosses the faces that bring the length nearer to the target.
 * With heat it also crosses some that do not, so the length wanders about the target until it hits it. When
 * that takes long it starts afresh: from the longest walk, from the shortest, or by way of some unusual
 * corridor.
 *
 * Each face that it looks at shows one more length, crossed or not. When many times are wanted it takes them
 * from the top down, so the walk that served one is a good start for the next. */
#include "core/exact/builder/fitter.h"

#include "core/exact/builder/faces.h"
#include "core/exact/builder/waypoints.h"

#include <stdlib.h>

/* Every second start has twice the patience, every fourth four times, and so on. */
enum { PATIENCE_PER_FORK = 16, LEAST_PATIENCE = 2000, MOST_HEAT_DOUBLINGS = 5, MOST_LAPS = 20 };

struct fitter {
  knowledge *known;
  walk walk;
  grower grower;
  waypoints waypoints;
  int32_t target;
  port ahead;     /* the link that it has come to */
  int32_t heat;   /* how many strides from the target the length may wander in this pass */
  int32_t stride; /* about what the latest faces would gain or lose */
  int32_t passes; /* for this target */
  int32_t laps;   /* over all the targets */
  uint32_t starts;
  uint64_t wasted; /* the work since it last started afresh or reached a target */
};

fitter *fitter_new(const network *n, knowledge *known, budget *b) {
  fitter *f = budget_zalloc(b, 1, sizeof *f);
  if (!f)
    return NULL;
  f->known = known;
  f->heat = 1;
  f->starts = 1;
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

static void report(fitter *f) {
  walk *w = &f->walk;
  if (w->length == f->target && knowledge_wants_walk(f->known, w->length))
    walk_spell(&w->network, walk_as_copy(w), knowledge_take_walk(f->known, w->length), w->budget);
  knowledge_confirm(f->known, w->length);
  w->changes = 0;
}

/* Takes the length as near to `goal` as growth or shrinking alone can, and begins a pass. */
static void approach(fitter *f, int32_t goal) {
  report(f);
  grower_begin(&f->grower, goal);
  while (grower_cross(&f->grower, goal))
    report(f);
  f->ahead = walk_first(&f->walk);
}

static void start_afresh(fitter *f, walk_copy record) {
  walk *w = &f->walk;
  int32_t source = walk_draw(w, 4);
  if (source == 0 || (source == 1 && f->target > record.length / 8 * 7))
    walk_restore(w, record);
  else if (source == 1 || !waypoints_lay(&f->waypoints, w, f->target))
    walk_read(w, f->known->maze->shortest_moves);
  f->grower.noise = walk_draw(w, 2) * walk_draw(w, network_steps(&w->network, 16));
  f->wasted = 0;
  f->starts++;
}

static void end_pass(fitter *f, walk_copy record) {
  walk *w = &f->walk;
  f->passes++;
  if (f->wasted >
      (PATIENCE_PER_FORK * (uint64_t)w->network.forks + LEAST_PATIENCE) * (f->starts & -f->starts))
    start_afresh(f, record);
  report(f);
  f->ahead = walk_first(w);
  if (abs(w->length - f->target) > f->heat * f->stride)
    approach(f, f->target);
  f->heat = 1 << walk_draw(w, f->passes < MOST_HEAT_DOUBLINGS ? f->passes + 1 : MOST_HEAT_DOUBLINGS);
}

static void look_ahead(fitter *f, walk_copy record) {
  walk *w = &f->walk;
  int32_t fork = port_fork(f->ahead);
  for (unsigned sides = walk_unlinked(w, fork); sides && w->length != f->target; sides &= sides - 1) {
    face beside = face_beside(w, port_at(fork, sides_first(sides)));
    if (!beside.corridors)
      continue;
    int32_t miss = abs(w->length + beside.gain - f->target);
    knowledge_confirm(f->known, w->length + beside.gain);
    f->stride = (7 * f->stride + abs(beside.gain) + 7) / 8;
    if (miss < abs(w->length - f->target) || (miss <= f->heat * f->stride && walk_draw(w, 2))) {
      face_cross(w, beside);
      f->ahead = walk_linked(w, f->ahead) ? f->ahead : beside.ear;
      report(f);
    }
  }
  if (fork == w->network.exit)
    end_pass(f, record);
  else
    f->ahead = walk_next(w, f->ahead);
}

static void next_target(fitter *f, walk_copy record) {
  maze_range below = knowledge_trim(f->known, (maze_range){0, f->target - 1});
  bool lapped = range_is_empty(below);
  f->target =
      lapped ? knowledge_trim(f->known, (maze_range){0, f->known->goal == GOAL_ONE_TIME ? record.length
                                                                                        : f->known->longest})
                   .last
             : below.last;
  f->passes = 0;
  if (!lapped)
    return;
  f->laps += f->laps < MOST_LAPS;
  walk_restore(&f->walk, record);
  if (f->known->wanted.first < f->target) {
    approach(f, f->known->wanted.first);
    walk_restore(&f->walk, record);
  }
  approach(f, f->target);
}

void fitter_advance(fitter *f, walk_copy record) {
  budget *b = f->walk.budget;
  uint64_t began = b->work;
  bool settled = knowledge_answer(f->known, f->target) != MAZE_UNKNOWN;
  f->wasted *= !settled;
  if (settled || f->passes >> f->laps)
    next_target(f, record);
  else
    look_ahead(f, record);
  budget_spend(b, 6);
  f->wasted += b->work - began;
}
