/* Local search for a shorter walk over the same keys. A change puts a key next to one of its nearest, by
 * reversing the stops between them or by moving a few. The first round takes only changes that do no harm.
 * Each later one is twice as long, and also takes some that do, fewer and fewer, to get out of dead ends. */
#include "core/bits.h"
#include "core/keys/shortest/tour.h"
#include "core/random.h"

enum { FIRST_TRIES_A_KEY = 128, TRY_WORK = 10, TRIED_NEIGHBOURS = 8, MOST_MOVED = 3 };

enum { MOST_ROUNDS = 10, MOST_FRUITLESS_ROUNDS = 4 };

/* The first heat of a round, in 256ths of the mean way between stops. */
enum { HEAT = 90 };

/* Moving many stops takes time, so it must be a gain. */
enum { MOST_STOPS_FOR_NO_GAIN = 200, MOST_STOPS = 50000 };

typedef struct {
  key_tour tour;
  rng random;
  int round, fruitless;
  int32_t steps_before; /* the best walk's, when the round began */
  int64_t tries, tries_left;
  int64_t heat; /* at the round's beginning, in 256ths of a step */
  uint64_t next_offer;
} annealer;

/* A change after which the stop `a` is next to the stop `b`. It may be out of the tour's range. */
static tour_change propose(rng *random, int32_t a, int32_t b) {
  uint64_t bits = rng_next(random);
  int32_t after = (int32_t)(bits & 1), moved = (int32_t)(bits >> 8 & 0xFF) % (MOST_MOVED + 1);
  if (moved == 0) {
    int32_t last = (a > b ? a : b) - after;
    return (tour_change){(a < b ? a : b) - after, last, last, .reverse_first = true};
  }
  bool leads = bits & 2, reverse = leads != after;
  int32_t before_part = leads ? a - 1 : a - moved, gap = b - 1 + after;
  if (gap > before_part)
    return (tour_change){before_part, before_part + moved, gap, .reverse_first = reverse};
  return (tour_change){gap, before_part, before_part + moved, .reverse_second = reverse};
}

static void try_once(annealer *an) {
  key_tour *tour = &an->tour;
  int32_t a = 1 + (int32_t)(an->tries_left / 16 % (tour->count - 2));
  const neighbourhood *near = tour_neighbours(tour, tour->stops[a].point);
  int32_t choice = rng_below(&an->random, an->tries_left % 4 ? TRIED_NEIGHBOURS : NEAR_KEYS);
  int32_t b = choice < near->count ? tour->place[near->points[choice]] : 0;
  tour_change c = propose(&an->random, a, b);
  if (b < 0 || c.first < 0 || c.first >= c.middle || c.middle > c.last || c.last >= tour->count - 1 ||
      c.last - c.first > MOST_STOPS)
    return;
  /* About exponential: each further `heat` of harm is half as likely to be taken. */
  uint64_t bits = rng_next(&an->random);
  int64_t luck = bits_lowest(bits | UINT64_C(1) << 8) * 256 + (int64_t)(bits >> 56);
  int64_t slack = an->heat * an->tries_left / an->tries * luck >> 16;
  tour_try(tour, c, c.last - c.first > MOST_STOPS_FOR_NO_GAIN ? -1 : (int32_t)slack);
}

static bool begin_round(annealer *an) {
  int32_t steps = an->tour.search->best->steps;
  an->fruitless = steps == an->steps_before ? an->fruitless + 1 : 0;
  an->steps_before = steps;
  if (an->round == MOST_ROUNDS || an->fruitless == MOST_FRUITLESS_ROUNDS || !tour_load(&an->tour) ||
      an->tour.count < 4)
    return false;
  an->tries = an->tries_left = (int64_t)an->tour.count * FIRST_TRIES_A_KEY << an->round;
  an->heat = an->round++ ? an->tour.steps * HEAT / an->tour.count : 0;
  return true;
}

/* Building the walk takes a while, so it is done only as often as that is a small share of the work. */
static bool offer(annealer *an) {
  const keys_search *search = an->tour.search;
  uint64_t before = search->budget->work;
  bool built = an->tour.steps >= search->best->steps || tour_offer(&an->tour);
  an->next_offer = search->budget->work + 8 * (search->budget->work - before);
  return built;
}

static bool take_turn(void *state, uint64_t until) {
  annealer *an = state;
  budget *b = an->tour.search->budget;
  for (; an->tries_left > 0 && b->work < until && budget_spend(b, TRY_WORK); an->tries_left--)
    try_once(an);
  if (an->tries_left == 0)
    return offer(an) && begin_round(an);
  return b->work < an->next_offer || offer(an);
}

static bool begin(void *state, keys_search *search) {
  annealer *an = state;
  return tour_open(&an->tour, search) && begin_round(an);
}

static void finish(void *state) {
  tour_close(&((annealer *)state)->tour);
}

const keys_method annealing_method = {"annealing", sizeof(annealer), 8, begin, take_turn, finish};
