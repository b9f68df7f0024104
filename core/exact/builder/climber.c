/* The climber makes one climb after another (climb.c), on the whole maze or on a batch of districts. Only the
 * whole can turn a pattern that spans the maze, or pair holes that lie far apart. Districts are quicker, can
 * go where they are needed, and use several cores. Each kind of climb, on each scale, has more work the more
 * it has lately gained. */
#include "core/exact/builder/climber.h"

#include "core/exact/builder/districts.h"

/* A ploy is a kind of climb on the whole, one on districts, or the growth of a new walk. */
enum { FIRST_IN_DISTRICTS = CLIMB_KINDS, NEW_WALK = 2 * CLIMB_KINDS, PLOYS };

enum {
  MEMORY_WORK = 250,    /* for each junction */
  STEERED_PERCENT = 70, /* of new walks */
};

/* A climb of a huge maze would take too long, so as a whole that is only polished, in spells. */
enum {
  MOST_CLIMBED_WHOLE = 100000, /* junctions */
  POLISHING_SPELL = 1 << 20,
  FIRST_POLISHING = 150, /* work for each junction, before any district is cut */
};

/* The first walk is polished again while that closes one part in so many of the gap to the bound. */
enum { GAP_SHARE = 64, GAP_SHARE_WITH_USES = 8 };

/* It is grown again while it is below so many percent of the bound. */
static const int32_t worth_another_try[] = {94, 75, 75, 65, 65, 65};

struct climber {
  const knowledge *known;
  climb whole;
  districts districts;
  size_t tries; /* at the first walk */
  bool has_first_walk;
  account accounts[PLOYS];
  int ploy;              /* the one in hand */
  uint64_t work;         /* that it has taken */
  int32_t length_before; /* it began */
};

climber *climber_new(const network *n, const knowledge *known, budget *b) {
  climber *c = budget_zalloc(b, 1, sizeof *c);
  if (!c)
    return NULL;
  c->known = known;
  if (!climb_init(&c->whole, n, b) || !districts_init(&c->districts, n, b)) {
    climber_free(c);
    return NULL;
  }
  walk_read(&c->whole.walk, known->moves);
  climb_grow(&c->whole, NULL);
  return c;
}

void climber_free(climber *c) {
  if (!c)
    return;
  budget *b = c->whole.walk.budget;
  districts_free(&c->districts, b);
  climb_free(&c->whole);
  budget_free(b, c);
}

walk_copy climber_record(const climber *c) {
  return climb_record(&c->whole);
}

static bool is_huge(const climber *c) {
  return c->whole.walk.network.junctions > MOST_CLIMBED_WHOLE;
}

static void begin_ploy(climber *c, int ploy, uint64_t work) {
  climb *whole = &c->whole;
  walk *w = &whole->walk;
  const uint8_t *uses = c->known->hints.uses;
  c->ploy = ploy;
  c->length_before = w->length;
  if (ploy == CLIMB_PLAIN && is_huge(c)) {
    for (uint64_t end = w->budget->work + POLISHING_SPELL; w->budget->work < end && !w->budget->stopped;)
      climb_sweep(whole);
  } else if (ploy >= FIRST_IN_DISTRICTS && ploy < NEW_WALK) {
    districts_improve(&c->districts, whole, (climb_kind)(ploy - FIRST_IN_DISTRICTS), uses, work);
  } else if (ploy == NEW_WALK) {
    walk_save(w, &whole->best);
    walk_read(w, c->known->maze->shortest_moves);
    grower_vary(&whole->sweeper.rewirer.grower);
    climb_grow(whole, walk_draw(w, 100) < STEERED_PERCENT ? uses : NULL);
  } else {
    climb_begin(whole, (climb_kind)ploy, uses);
  }
}

/* A bit for each ploy that suits the maze and what is known. */
static unsigned open_ploys(const climber *c) {
  unsigned kinds = 1U << CLIMB_SHAKEN;
  if (c->known->hints.uses)
    kinds |= 1U << CLIMB_ROUNDED | 1U << CLIMB_STEERED;
  if (is_huge(c))
    return 1U << CLIMB_PLAIN | (kinds | 1U << CLIMB_PLAIN) << FIRST_IN_DISTRICTS;
  unsigned ploys = kinds | 1U << NEW_WALK;
  if (districts_suit(&c->whole.walk.network))
    ploys |= kinds << FIRST_IN_DISTRICTS;
  return ploys;
}

/* Whether the first walk needs more polishing before anything else is tried. */
static bool polishes_on(const climber *c, int32_t gain) {
  if (is_huge(c))
    return c->whole.swept < FIRST_POLISHING * (uint64_t)c->whole.walk.network.junctions;
  int32_t gap = c->known->bound - c->length_before;
  return gain > gap / (c->known->hints.uses ? GAP_SHARE_WITH_USES : GAP_SHARE);
}

/* Books the ploy that has ended. */
static int choose_ploy(climber *c) {
  int32_t gain = c->whole.walk.length - c->length_before;
  uint64_t work = c->work, junctions = (uint64_t)c->whole.walk.network.junctions;
  c->work = 0;
  if (c->ploy == CLIMB_PLAIN && polishes_on(c, gain))
    return CLIMB_PLAIN;
  if (c->ploy != CLIMB_PLAIN || is_huge(c))
    account_book(c->accounts, PLOYS, c->ploy, gain, work, MEMORY_WORK * junctions);
  return account_next(c->accounts, open_ploys(c));
}

/* The greedy walk is the better start on open floor, and growth from a shortest walk nearly everywhere else.
 * That may by bad luck shut itself out of much of the maze. */
static void choose_first_walk(climber *c) {
  climb *whole = &c->whole;
  walk *w = &whole->walk;
  grower *g = &whole->sweeper.rewirer.grower;
  w->changes = 0;
  if (grower_cross(g, INT32_MAX / 2))
    return;
  if (w->length > whole->best.length)
    walk_save(w, &whole->best);
  if (c->tries < sizeof worth_another_try / sizeof *worth_another_try &&
      whole->best.length < (int64_t)c->known->maze->chain.bound * worth_another_try[c->tries] / 100) {
    g->noise = c->tries++ > 0;
    walk_read(w, c->known->maze->shortest_moves);
    climb_grow(whole, NULL);
    return;
  }
  g->noise = 0;
  climb_resume(whole, whole->best);
  c->has_first_walk = true;
  c->work = 0;
  begin_ploy(c, CLIMB_PLAIN, 0);
}

/* Takes up a longer walk that another method has found, and crosses it with the best one. No ploy is credited
 * with the gain. */
static void adopt(climber *c) {
  climb *whole = &c->whole;
  int32_t record = climb_record(whole).length;
  if (whole->walk.length > whole->best.length)
    walk_save(&whole->walk, &whole->best);
  walk_read(&whole->walk, c->known->moves);
  strands_load(&whole->sweeper.rewirer.strands);
  climb_end(whole);
  c->length_before += whole->walk.length - record;
}

void climber_advance(climber *c, uint64_t work) {
  climb *whole = &c->whole;
  uint64_t began = whole->walk.budget->work;
  int32_t cells = whole->walk.network.region->cells, record = climb_record(whole).length;
  whole->sweeper.cells_per_hole = cells / (cells - record);
  if (!c->has_first_walk)
    choose_first_walk(c);
  else if (c->known->longest > record && climb_may_end(whole))
    adopt(c);
  else if (whole->phase != CLIMB_OVER)
    climb_advance(whole);
  else
    begin_ploy(c, choose_ploy(c), work);
  c->work += whole->walk.budget->work - began;
}
