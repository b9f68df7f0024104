/* Iterated local search for a shorter walk over the same keys. Exchanges are tried from every stop, and again
 * from those that one of them touches, until none gains. Then a kick cuts the tour in four places, mostly
 * close together, and swaps two of the pieces, which no one exchange can take back. Exchanges repair the tour
 * around those cuts, and the result stays unless it is longer. Where there are doors, some kicks give way to
 * a search for detours. */
#include "core/keys/shortest/local/detours.h"
#include "core/keys/shortest/local/exchange.h"
#include "core/random.h"

enum {
  KICK_CUTS = 4,
  KICK_WORK = 20,
  KICKS_A_FAR_KICK = 5,
  LONGEST_KICKED_PIECE = 30,
  KICK_SLACK_IN_WAYS = 24
};

/* A way is long if it has so many times the mean steps. */
enum { LONG_WAY = 6 };

/* After building a walk, or looking for a detour, so many times that work goes into other things. */
enum { OFFER_PAUSE = 16, DETOUR_PAUSE = 3 };

/* In kicks a stop that bring no shorter walk. */
enum { KICKS_TO_DRIFT = 2, KICKS_TO_STALL = 8, KICKS_TO_RESIGN = 2000 };

typedef struct {
  key_tour tour;
  neighbours near;
  rng random;
  int32_t *waiting; /* a ring of the points from which exchanges are still to be tried */
  bool *is_waiting;
  int32_t first_waiting, waiting_count;
  int64_t fruitless_kicks;
  int32_t least_steps; /* of any tour so far */
  int32_t *company;    /* for each point, as it was before the last load */
  bool drifts;         /* the next result stays even if it is longer */
  uint64_t next_offer;
  int32_t *detour_steps;
  int32_t detour_place; /* that the pass for detours has come to */
  uint64_t next_detour;
} local_search;

static void wake(local_search *s, int32_t point) {
  if (s->is_waiting[point])
    return;
  s->is_waiting[point] = true;
  s->waiting[(s->first_waiting + s->waiting_count++) % (tour_goal(&s->tour) + 1)] = point;
}

static int32_t next_waiting(local_search *s) {
  int32_t point = s->waiting[s->first_waiting];
  s->first_waiting = (s->first_waiting + 1) % (tour_goal(&s->tour) + 1);
  s->waiting_count--;
  s->is_waiting[point] = false;
  return point;
}

static void improve(local_search *s) {
  int32_t point = next_waiting(s), touched[2 * MOST_CUTS];
  int32_t count = s->tour.place[point] < 0 ? 0 : exchange_from(&s->near, point, touched);
  for (int32_t i = 0; i < count; i++)
    wake(s, touched[i]);
}

typedef enum { CLOSE_ALONG_THE_TOUR, CLOSE_IN_THE_MAZE, ANYWHERE } kick_kind;

/* Far kicks are dear, but only they can change the order of whole rooms. */
static kick_kind choose_kick(local_search *s) {
  if (s->drifts || (s->fruitless_kicks > s->tour.count && rng_below(&s->random, KICKS_A_FAR_KICK) == 0))
    return ANYWHERE;
  return rng_below(&s->random, 2) ? CLOSE_ALONG_THE_TOUR : CLOSE_IN_THE_MAZE;
}

/* The places to cut after, rising. */
static void choose_cuts(local_search *s, kick_kind kind, int32_t cuts[KICK_CUTS]) {
  const key_tour *tour = &s->tour;
  int32_t place = rng_below(&s->random, tour->count - 1), longest = 2 + tour->count / 16;
  const neighbourhood *near = neighbours_of(&s->near, tour->stops[place].point);
  if (longest > LONGEST_KICKED_PIECE)
    longest = LONGEST_KICKED_PIECE;
  for (int32_t i = 0; i < KICK_CUTS; i++) {
    int32_t at = i;
    for (; at > 0 && cuts[at - 1] > place; at--)
      cuts[at] = cuts[at - 1];
    cuts[at] = place;
    if (kind == CLOSE_ALONG_THE_TOUR)
      place += 1 + rng_below(&s->random, longest);
    else if (kind == CLOSE_IN_THE_MAZE && near->count > 0)
      place = tour->place[near->nearest[rng_below(&s->random, near->count)].point];
    else
      place = rng_below(&s->random, tour->count - 1);
  }
}

static void kick(local_search *s) {
  key_tour *tour = &s->tour;
  int32_t cuts[KICK_CUTS], ends[2 * KICK_CUTS];
  kick_kind kind = choose_kick(s);
  choose_cuts(s, kind, cuts);
  if (cuts[0] == cuts[1] || cuts[1] == cuts[2] || cuts[2] == cuts[3] || cuts[3] >= tour->count - 1)
    return;
  for (int32_t i = 0; i < 2 * KICK_CUTS; i++)
    ends[i] = tour->stops[cuts[i / 2] + i % 2].point;
  tour_change change = {.before = cuts[0],
                        .last = cuts[3],
                        .piece_count = 3,
                        .pieces = {{cuts[2] + 1, cuts[3]}, {cuts[1] + 1, cuts[2]}, {cuts[0] + 1, cuts[1]}},
                        .ways = {tour_glance(tour, ends[0], ends[5]), tour_glance(tour, ends[6], ends[3]),
                                 tour_glance(tour, ends[4], ends[1]), tour_glance(tour, ends[2], ends[7])}};
  int64_t slack = kind == ANYWHERE ? tour->steps : KICK_SLACK_IN_WAYS * tour->steps / tour->count;
  if (!tour_try(tour, &change, (int32_t)(slack < NO_WAY / 4 ? slack : NO_WAY / 4)))
    return;
  for (int32_t i = 0; i < 2 * KICK_CUTS; i++)
    wake(s, ends[i]);
}

/* Goes backwards through the long ways, again and again. A way that gained is tried until it does not. */
static void try_detour(local_search *s) {
  key_tour *tour = &s->tour;
  const budget *b = tour->search->budget;
  uint64_t began = b->work;
  int32_t *place = &s->detour_place, touched[DETOUR_TOUCHES];
  while (*place > 0 && tour->stops[*place].way.steps < LONG_WAY * tour->steps / tour->count)
    --*place;
  if (*place == 0) {
    *place = tour->count - 2;
    budget_spend(tour->search->budget, (uint64_t)tour->count);
  } else if (detour_take(tour, *place, s->detour_steps, touched)) {
    for (int i = 0; i < DETOUR_TOUCHES; i++)
      wake(s, touched[i]);
    *place = tour->place[touched[1]];
    return;
  } else {
    --*place;
  }
  s->next_detour = b->work + DETOUR_PAUSE * (b->work - began);
}

/* The first walks take longest to build, but then the tour is changing fast. */
static bool offer(local_search *s, bool at_once) {
  const keys_search *search = s->tour.search;
  uint64_t before = search->budget->work;
  const keys_walk *best = search->has_found ? &search->found : search->known->best;
  if (s->tour.steps >= best->steps || (before < s->next_offer && !at_once))
    return true;
  bool built = tour_offer(&s->tour);
  uint64_t now = search->budget->work, pause = OFFER_PAUSE * (now - before);
  s->next_offer = now + (pause < now / 3 ? pause : now / 3);
  return built;
}

/* Judges the last kick, and gives the next. False when the budget or memory runs out. */
static bool go_on(local_search *s) {
  key_tour *tour = &s->tour;
  if (tour->steps <= tour->kept_steps || s->drifts)
    tour_keep(tour);
  else
    tour_undo(tour);
  s->fruitless_kicks++;
  if (tour->steps < s->least_steps) {
    s->least_steps = (int32_t)tour->steps;
    s->fruitless_kicks = 0;
  }
  s->drifts = (s->fruitless_kicks + 1) % (KICKS_TO_DRIFT * tour->count) == 0;
  if (!offer(s, s->drifts) || !budget_spend(tour->search->budget, KICK_WORK))
    return false;
  if (tour->search->known->letters && tour->search->budget->work >= s->next_detour && !s->drifts)
    try_detour(s);
  else
    kick(s);
  return true;
}

/* A number that changes when the stop gets other stops beside it. */
static int32_t company_of(const key_tour *tour, int32_t place) {
  int32_t before = place > 0 ? tour->stops[place - 1].point : 0;
  return 1 + before + (place + 1 < tour->count ? tour->stops[place + 1].point : 0);
}

/* The best walk may be another method's, or this tour's own, which has picked up keys in passing. */
static bool load_best_walk(local_search *s) {
  key_tour *tour = &s->tour;
  for (int32_t place = 0; place < tour->count; place++)
    s->company[tour->stops[place].point] = company_of(tour, place);
  if (!tour_load(tour) || tour->count < 4)
    return false;
  if (!tour->search->known->every_key)
    neighbours_forget(&s->near);
  s->least_steps = (int32_t)tour->steps;
  if (s->detour_place > tour->count - 2)
    s->detour_place = 0;
  for (int32_t place = 0; place < tour->count; place++)
    if (s->company[tour->stops[place].point] != company_of(tour, place))
      wake(s, tour->stops[place].point);
  return true;
}

static method_outlook take_turn(void *state, uint64_t until) {
  local_search *s = state;
  const keys_search *search = s->tour.search;
  int32_t best = search->known->best->steps;
  if (best < s->least_steps && best < s->tour.steps && !load_best_walk(s))
    return METHOD_FINISHED;
  while (search->budget->work < until && !keys_search_is_over(search)) {
    if (s->waiting_count > 0)
      improve(s);
    else if (!go_on(s))
      return METHOD_FINISHED;
  }
  if (!offer(s, false))
    return METHOD_FINISHED;
  if (s->fruitless_kicks > (int64_t)KICKS_TO_RESIGN * s->tour.count || search->known->key_count <= FEW_KEYS)
    return METHOD_RESIGNED;
  return s->fruitless_kicks > (int64_t)KICKS_TO_STALL * s->tour.count ? METHOD_STALLED : METHOD_GOING;
}

static bool begin(void *state, keys_search *search) {
  local_search *s = state;
  size_t points = (size_t)search->known->key_count + 2;
  s->waiting = budget_alloc(search->budget, points, sizeof *s->waiting);
  s->is_waiting = budget_zalloc(search->budget, points, sizeof *s->is_waiting);
  s->company = budget_zalloc(search->budget, points, sizeof *s->company);
  s->detour_steps = budget_alloc(search->budget, points, sizeof *s->detour_steps);
  s->near.tour = &s->tour;
  return tour_open(&s->tour, search) && neighbours_open(&s->near, &s->tour) && s->waiting && s->is_waiting &&
         s->company && s->detour_steps && load_best_walk(s);
}

static void finish(void *state) {
  local_search *s = state;
  budget_free(s->tour.search->budget, s->waiting);
  budget_free(s->tour.search->budget, s->is_waiting);
  budget_free(s->tour.search->budget, s->company);
  budget_free(s->tour.search->budget, s->detour_steps);
  neighbours_close(&s->near);
  tour_close(&s->tour);
}

static uint64_t delay(const keys_knowledge *known) {
  return keys_search_delay(known, 8);
}

const keys_method local_search_method = {"local search", sizeof(local_search), delay, begin, take_turn,
                                         finish};
