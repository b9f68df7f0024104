/* A district fits in a core's cache and needs nothing from the others, so a batch of them runs as tasks.
 * Districts go where the walk has been worked on least, and where it most disagrees with the linear program.
 */
#include "core/exact/builder/districts.h"

#include "core/exact/builder/district.h"

#include <string.h>

enum { MOST_DISTRICTS = 32, WORK_PER_JUNCTION = 300, LAPS_PER_CLIMB = 4 };

/* The first gains are the cheapest, so a junction gets this much polishing, times the districts that it has
 * been in. */
enum { QUICK_POLISHING = 100 };

/* In junctions: from this, doubled up to so many times. */
enum { LEAST_SIZE = 600, MOST_DOUBLINGS = 3 };

/* The centre is the best of so many draws, each of which looks so far for a disagreement. */
enum { CENTRES_DRAWN = 32, JUNCTIONS_LOOKED_AT = 300 };

/* A batch covers at most one part in so many of the maze, so that its districts seldom touch. */
enum { MAZE_SHARE = 4 };

typedef struct {
  district district;
  rng random;
  int climbs_before;
  account accounts[SWEEP_ACCOUNTS];
} assignment;

typedef struct {
  const districts *districts;
  const climb *whole;
  climb_kind kind;
  const uint8_t *uses;
  size_t count;
  assignment assignments[MOST_DISTRICTS];
} batch;

bool districts_init(districts *ds, const network *n, budget *b) {
  *ds = (districts){.places = budget_zalloc(b, (size_t)n->junctions + 1, sizeof *ds->places),
                    .climbs = budget_zalloc(b, (size_t)n->junctions + 1, 1)};
  return ds->places && ds->climbs;
}

void districts_free(districts *ds, budget *b) {
  budget_free(b, ds->places);
  budget_free(b, ds->climbs);
}

bool districts_suit(const network *n) {
  return n->junctions >= MAZE_SHARE * LEAST_SIZE;
}

/* A junction that is in no district yet, or 0. */
static int32_t draw_centre(const districts *ds, walk *w, const uint8_t *uses) {
  int32_t centre = 0;
  for (int i = 0; i < CENTRES_DRAWN; i++) {
    int32_t j = 1 + walk_draw(w, w->network.junctions);
    for (int k = 0; uses && k < JUNCTIONS_LOOKED_AT && !steering_objects(w, uses, j); k++) {
      j = j % w->network.junctions + 1;
      budget_spend(w->budget, 4);
    }
    if (!ds->places[j] && (!centre || ds->climbs[j] < ds->climbs[centre]))
      centre = j;
  }
  return centre;
}

static void run_climb(climb *c, const batch *all, assignment *a) {
  walk *w = &c->walk;
  w->random = a->random;
  climb_resume(c, a->district.walk);
  memcpy(c->accounts, all->districts->accounts, sizeof c->accounts);
  c->sweeper.cells_per_hole = all->whole->sweeper.cells_per_hole;
  sweeper_skip_laps(&c->sweeper, LAPS_PER_CLIMB * a->climbs_before);
  uint64_t quick = QUICK_POLISHING * (uint64_t)(a->climbs_before + 1);
  if (quick < c->polishing)
    c->polishing = quick;
  climb_begin(c, all->kind, all->uses);
  while (c->phase != CLIMB_OVER && !w->budget->stopped)
    climb_advance(c);
  walk_save(w, &a->district.walk);
  memcpy(a->accounts, c->accounts, sizeof a->accounts);
}

static void work_on_district(void *its_batch, size_t index, budget *b) {
  batch *all = its_batch;
  assignment *a = &all->assignments[index];
  district_lay_out(&a->district, &all->whole->walk, all->districts->places, b);
  climb *c = a->district.walk.length ? budget_alloc(b, 1, sizeof *c) : NULL;
  if (!c)
    return;
  if (climb_init(c, &a->district.network, b) && !b->stopped)
    run_climb(c, all, a);
  climb_free(c);
  budget_free(b, c);
}

static void assign(batch *all, districts *ds, climb *whole, int32_t size, size_t wanted) {
  walk *w = &whole->walk;
  for (int32_t centre; all->count < wanted && (centre = draw_centre(ds, w, all->uses));) {
    assignment *a = &all->assignments[all->count];
    a->random = (rng){rng_next(&w->random)};
    a->climbs_before = ds->climbs[centre];
    memcpy(a->accounts, ds->accounts, sizeof a->accounts);
    if (!district_gather(&a->district, &whole->sweeper.rewirer.strands, ds->places,
                         (int32_t)all->count * size, centre, size)) {
      district_free(&a->district, ds->places, w->budget);
      return;
    }
    all->count++;
  }
}

void districts_improve(districts *ds, climb *whole, climb_kind kind, const uint8_t *uses, uint64_t work) {
  int32_t size = LEAST_SIZE << walk_draw(&whole->walk, MOST_DOUBLINGS + 1);
  while (size > whole->walk.network.junctions / MAZE_SHARE)
    size /= 2;
  budget *b = whole->walk.budget;
  size_t wanted = 1 + work / (WORK_PER_JUNCTION * (uint64_t)size);
  size_t most = (size_t)(whole->walk.network.junctions / MAZE_SHARE / size);
  if (most > MOST_DISTRICTS)
    most = MOST_DISTRICTS;
  batch all = {.districts = ds, .whole = whole, .kind = kind, .uses = uses};
  assign(&all, ds, whole, size, wanted < most ? wanted : most);
  budget_run_tasks(b, all.count, work_on_district, &all);
  for (assignment *a = all.assignments; a < all.assignments + all.count; a++) {
    const network *n = &a->district.network;
    if (!b->stopped)
      district_paste(&a->district, &whole->sweeper.rewirer);
    for (int32_t i = 1; i <= n->junctions; i++)
      if (ds->climbs[n->origins[i]] < UINT8_MAX)
        ds->climbs[n->origins[i]]++;
    memcpy(ds->accounts, a->accounts, sizeof ds->accounts);
    district_free(&a->district, ds->places, b);
  }
}
