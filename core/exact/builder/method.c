/* The builder finds walks by local search, at any size and width, and proves nothing. Its climber seeks ever
 * longer walks. Once that has passed a wanted time, its fitter brings a walk down or up to exactly that time.
 * The climb is the same whatever is asked, so a time that one question shows to be feasible, another finds
 * with about the same work. */
#include "core/exact/method.h"

#include "core/exact/builder/climber.h"
#include "core/exact/builder/fitter.h"

/* Spelling out a walk is dear on a large maze, so it waits for this much work for each step, and for the
 * work so far to grow by one part in so many. */
enum { WORK_PER_STEP_SPELT = 24, SPELLING_GROWTH = 12 };

typedef struct {
  knowledge *known;
  budget *budget;
  network network; /* of the thin graph, for the climber */
  network full;    /* for the fitter, if the graph is another */
  climber *climber;
  fitter *fitter;           /* NULL until it is needed */
  uint64_t climbed, fitted; /* the work of each, while both have some to do */
  uint64_t work, last_spelt, last_gain;
} builder;

static uint64_t builder_delay(const knowledge *known) {
  (void)known;
  return 0;
}

static void builder_finish(void *self) {
  builder *s = self;
  fitter_free(s->fitter);
  climber_free(s->climber);
  network_free(&s->network, s->budget);
  network_free(&s->full, s->budget);
  budget_free(s->budget, s);
}

static void *builder_start(knowledge *known, budget *b) {
  builder *s = budget_alloc(b, 1, sizeof *s);
  if (!s)
    return NULL;
  *s = (builder){.known = known, .budget = b};
  if (network_init(&s->network, known->graph, known->maze, b) &&
      (s->climber = climber_new(&s->network, known, b)))
    return s;
  builder_finish(s);
  return NULL;
}

static void climb_on(builder *s, uint64_t work) {
  uint64_t began = s->budget->work;
  climber_advance(s->climber, work);
  uint64_t work_by_now = s->work + (s->budget->work - began);
  walk_copy record = climber_record(s->climber);
  uint64_t wait = WORK_PER_STEP_SPELT * (uint64_t)record.length + s->last_spelt / SPELLING_GROWTH;
  bool due = record.length == s->known->wanted.last || work_by_now - s->last_spelt >= wait;
  if (due && !s->budget->stopped && knowledge_wants_walk(s->known, record.length)) {
    walk_spell(&s->network, record, knowledge_take_walk(s->known, record.length), s->budget);
    s->last_spelt = work_by_now;
  }
}

static bool begin_fitting(builder *s) {
  knowledge *known = s->known;
  if (known->full_graph == known->graph)
    s->fitter = fitter_new(&s->network, known, s->budget);
  else if (network_init(&s->full, known->full_graph, known->maze, s->budget))
    s->fitter = fitter_new(&s->full, known, s->budget);
  return s->fitter;
}

/* False when out of memory. */
static bool advance(builder *s, uint64_t work) {
  const knowledge *known = s->known;
  walk_copy record = climber_record(s->climber);
  int32_t reached =
      known->goal == GOAL_ONE_TIME || record.length < known->longest ? record.length : known->longest;
  /* A time near the record may need a different long walk to start from. */
  bool may_climb = known->wanted.last > record.length / 8 * 7;
  bool may_fit = known->wanted.first < reached;
  bool fits = may_fit && (!may_climb || s->fitted <= s->climbed);
  uint64_t began = s->budget->work;
  if (fits && !s->fitter && !begin_fitting(s))
    return false;
  if (fits)
    fitter_advance(s->fitter, &s->network, record);
  else
    climb_on(s, work);
  s->work += s->budget->work - began;
  *(fits ? &s->fitted : &s->climbed) += may_fit && may_climb ? s->budget->work - began : 0;
  return true;
}

/* The work after which the builder gives up. */
static uint64_t patience(const region *r) {
  uint64_t cells = r->cells < 6000 ? (uint64_t)r->cells : 6000;
  return cells * cells * 512;
}

static method_outlook builder_turn(void *self, uint64_t work) {
  builder *s = self;
  int32_t open_count = s->known->open_count;
  for (uint64_t end = s->work + work;
       s->work < end && !range_is_empty(s->known->wanted) && !s->budget->stopped;)
    if (!advance(s, end - s->work))
      return METHOD_FINISHED;
  s->last_gain = s->known->open_count < open_count ? s->work : s->last_gain;
  if (s->work > patience(s->network.region))
    return METHOD_RESIGNED;
  return s->work / 4 > s->last_gain + 1000 * (uint64_t)s->network.junctions ? METHOD_STALLED : METHOD_GOING;
}

const method builder_method = {.name = "builder",
                               .delay = builder_delay,
                               .start = builder_start,
                               .turn = builder_turn,
                               .finish = builder_finish};
