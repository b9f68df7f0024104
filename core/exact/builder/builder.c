/* From cheap to dear: adjust the longest walk known by bumps; lay a greedy walk of about the right length and
 * bump that; and only then take the memory for a local search. */
#include "core/exact/builder/builder.h"

#include "core/exact/builder/bumps.h"
#include "core/exact/builder/improver.h"

/* The work of a survey, and of one try within it, for each cell. Tiny mazes count as larger. */
enum { SURVEY_WORK = 256, SURVEY_TRY_WORK = 16, SURVEY_LEAST_CELLS = 256 };

struct builder {
  walk walk; /* its target is 0 when no search is under way */
  greedy greedy;
  improver *improver; /* NULL until it is needed */
  walk_copy record;   /* the longest walk that an earlier search ended with */
  rng random;
};

builder *builder_new(const region *r, budget *b) {
  builder *w = budget_zalloc(b, 1, sizeof *w);
  if (!w)
    return NULL;
  w->record.links = budget_alloc(b, (size_t)r->size, 1);
  if (!walk_init(&w->walk, r, b) || !w->record.links || !greedy_init(&w->greedy, &w->walk)) {
    builder_free(w);
    return NULL;
  }
  w->walk.longest = w->greedy.shortest;
  w->walk.seen[w->greedy.shortest / 2] = 1;
  return w;
}

void builder_free(builder *w) {
  if (!w)
    return;
  budget *b = w->walk.budget;
  improver_free(w->improver);
  greedy_free(&w->greedy, b);
  walk_free(&w->walk);
  budget_free(b, w->record.links);
  budget_free(b, w);
}

static void update_record(builder *w) {
  if (w->walk.length > w->record.length)
    walk_save(&w->walk, &w->record);
}

static void end_search(builder *w) {
  if (w->improver)
    improver_conclude(w->improver);
  improver_free(w->improver);
  w->improver = NULL;
  update_record(w);
  w->walk.target = 0;
}

static void begin_search(builder *w, int32_t steps) {
  walk *k = &w->walk;
  k->target = steps;
  if (w->record.length) {
    walk_restore(k, &w->record);
    bumps_everywhere(k, steps);
    if (k->length == steps)
      return;
    update_record(w);
  }
  if (greedy_lay(&w->greedy, k, &w->random) && k->length < w->record.length && w->record.length < steps)
    walk_restore(k, &w->record);
}

bool builder_run(builder *w, int32_t steps, uint64_t work) {
  budget *b = w->walk.budget;
  uint64_t begun = b->work;
  assert(steps >= w->greedy.shortest && (steps - w->greedy.shortest) % 2 == 0);
  if (steps != w->walk.target && !b->stopped) {
    end_search(w);
    begin_search(w, steps);
  }
  while (walk_miss(&w->walk) && b->work - begun < work && budget_spend(b, 1)) {
    if (w->improver)
      improver_advance(w->improver);
    else if (!(w->improver = improver_new(&w->walk, &w->greedy, &w->random)))
      greedy_lay(&w->greedy, &w->walk,
                 &w->random); /* with no memory to do better, try one greedy walk after another */
  }
  return !b->stopped && !walk_miss(&w->walk);
}

void builder_moves(const builder *w, char *moves) {
  walk_moves(&w->walk, moves);
}

int32_t builder_longest(const builder *w) {
  return w->walk.longest;
}

/* Ends the search, and notes the lengths that bumps lead to from its walk, up and then down. */
static void bump_up_and_down(builder *w) {
  if (w->walk.budget->stopped)
    return;
  end_search(w);
  bumps_everywhere(&w->walk, w->walk.longest);
  bumps_everywhere(&w->walk, w->greedy.shortest);
}

void builder_survey(builder *w, uint8_t *found) {
  walk *k = &w->walk;
  uint64_t cells = (uint64_t)k->region->cells + SURVEY_LEAST_CELLS;
  uint64_t end = k->budget->work + cells * SURVEY_WORK;
  if (k->length)
    bump_up_and_down(w);
  for (int32_t steps = w->greedy.shortest; steps < k->longest; steps += 2) {
    if (k->seen[steps / 2])
      continue;
    if (k->budget->stopped || k->budget->work >= end)
      break;
    builder_run(w, steps, cells * SURVEY_TRY_WORK);
    bump_up_and_down(w);
  }
  for (int32_t i = 0; i <= k->longest / 2; i++)
    found[i] |= k->seen[i];
}
