/* The builder as a method of the search. It aims at the longest wanted time. When every time is wanted, half
 * of its work goes to the gaps below its longest walk. */
#include "core/exact/method.h"
#include "core/exact/builder/builder.h"

typedef struct {
  knowledge *known;
  budget *budget;
  builder *builder;
  uint64_t work;
  int32_t surveyed; /* the longest walk at the last survey */
  int32_t last_gap; /* the time below it that was tried last */
} building;

static uint64_t building_delay(const knowledge *known) {
  (void)known;
  return 0;
}

static void building_finish(void *state) {
  building *s = state;
  builder_free(s->builder);
  budget_free(s->budget, s);
}

static void *building_start(knowledge *known, budget *b) {
  building *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (building){.known = known, .budget = b, .builder = builder_new(&known->maze->region, b)};
  if (s->builder)
    return s;
  building_finish(s);
  return NULL;
}

static bool aim_at(building *s, int32_t time, uint64_t work) {
  if (!builder_run(s->builder, time, work))
    return false;
  if (knowledge_wants_walk(s->known, time))
    builder_moves(s->builder, knowledge_take_walk(s->known, time));
  knowledge_confirm(s->known, time);
  return true;
}

static void survey(building *s) {
  knowledge *known = s->known;
  uint8_t *found = budget_zalloc(s->budget, (size_t)known->maze->region.cells / 2 + 1, 1);
  if (!found)
    return;
  builder_survey(s->builder, found);
  s->surveyed = known->longest;
  for (int32_t time = known->maze->shortest; time <= s->surveyed && budget_spend(s->budget, 2); time += 2)
    if (found[time / 2])
      knowledge_confirm(known, time);
  budget_free(s->budget, found);
}

static void fill_gaps(building *s, uint64_t work, uint64_t attempt) {
  if (s->known->longest > s->surveyed)
    survey(s);
  for (uint64_t end = s->budget->work + work; s->budget->work < end && budget_spend(s->budget, 64);) {
    maze_range gaps = knowledge_trim(s->known, (maze_range){s->last_gap + 1, s->surveyed});
    s->last_gap = range_is_empty(gaps) ? 0 : gaps.first;
    if (!s->last_gap)
      break;
    aim_at(s, s->last_gap, attempt);
  }
}

/* The work after which the builder gives up. */
static uint64_t patience(const region *r) {
  uint64_t cells = r->cells < 6000 ? (uint64_t)r->cells : 6000;
  return cells * cells * 512;
}

static method_outlook building_turn(void *state, uint64_t work) {
  building *s = state;
  knowledge *known = s->known;
  uint64_t began = s->budget->work, attempt = 64 * (uint64_t)known->maze->region.cells;
  work += known->goal == GOAL_ONE_TIME ? 0 : attempt + s->work / 4;
  if (!aim_at(s, known->wanted.last, work) && builder_longest(s->builder) > known->longest &&
      (known->goal != GOAL_ONE_TIME || work > attempt))
    aim_at(s, builder_longest(s->builder), attempt);
  if (known->goal == GOAL_EVERY_TIME)
    fill_gaps(s, work, attempt);
  s->work += s->budget->work - began;
  return s->work > patience(&known->maze->region) ? METHOD_RESIGNED : METHOD_GOING;
}

const method builder_method = {.name = "builder",
                               .delay = building_delay,
                               .start = building_start,
                               .turn = building_turn,
                               .finish = building_finish};
