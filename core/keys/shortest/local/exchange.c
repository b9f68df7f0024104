/* An exchange cuts a way, joins one of the loose ends to a stop nearby, cuts a way of that stop, and so on,
 * until the last loose end is joined to the first. Every change of that form that gains can be begun so that
 * it is ahead after each join, which leaves few to try.
 *
 * Either way of a stop may be cut, and only the finished exchange must be a tour. So besides reversals, this
 * finds the changes that move a piece and keep its direction, which are those that doors most often allow. */
#include "core/keys/shortest/local/exchange.h"

enum { CUT_WORK = 3, TRACE_WORK = 8, FEW_REFUSALS = 2, MANY_REFUSALS = 40, FEW_CUTS = 3 };

/* The neighbours tried for each join. */
static const int32_t breadth[MOST_CUTS - 1] = {6, 4, 3, 2};

typedef struct {
  neighbours *near;
  key_tour *tour;
  /* Places. Cut i parts ends 2i and 2i + 1. Join i leads from end 2i + 1 to the next, or back to end 0. */
  int32_t ends[2 * MOST_CUTS];
  leg joins[MOST_CUTS];
  int32_t *touched, touched_count; /* the points at the ends of the exchange that was last tried */
  int32_t most_cuts;
  int32_t refusals_left; /* by the doors */
  bool is_thorough;
} exchange;

/* The place of the stop before a cut. */
static int32_t cut_place(const exchange *x, int32_t cut) {
  int32_t a = x->ends[2 * cut], b = x->ends[2 * cut + 1];
  return a < b ? a : b;
}

/* The end of a cut that lies before it, or after. */
static int32_t end_of_cut(const exchange *x, int32_t cut, bool after) {
  bool first_is_after = x->ends[2 * cut] > x->ends[2 * cut + 1];
  return 2 * cut + (first_is_after != after);
}

/* Follows the joins from the start's piece to the goal's. False if that leaves out a piece. */
static bool trace(const exchange *x, int32_t cuts, tour_change *change) {
  int32_t rank[MOST_CUTS] = {0}, by_rank[MOST_CUTS] = {0};
  for (int32_t i = 0; i < cuts; i++) {
    for (int32_t j = 0; j < cuts; j++)
      rank[i] += cut_place(x, j) < cut_place(x, i);
    by_rank[rank[i]] = i;
  }
  change->before = cut_place(x, by_rank[0]);
  change->last = cut_place(x, by_rank[cuts - 1]);
  change->piece_count = 0;
  for (int32_t end = end_of_cut(x, by_rank[0], false);;) {
    int32_t mate = (end % 2 ? end + 1 : end + 2 * cuts - 1) % (2 * cuts), cut = mate / 2;
    bool forward = mate == end_of_cut(x, cut, true);
    change->ways[change->piece_count] = x->joins[end % 2 ? end / 2 : cut];
    if (forward && rank[cut] == cuts - 1)
      return change->piece_count == cuts - 1;
    end = end_of_cut(x, by_rank[rank[cut] + (forward ? 1 : -1)], !forward);
    change->pieces[change->piece_count++] = (tour_piece){x->ends[mate], x->ends[end]};
  }
}

/* Tries joining the last loose end to the first, in fewer than `gain` steps. */
static bool close_up(exchange *x, int32_t cuts, int32_t gain) {
  int32_t point = x->tour->stops[x->ends[2 * cuts - 1]].point;
  leg *join = &x->joins[cuts - 1];
  tour_change change;
  *join = neighbours_glance(x->near, point);
  if (join->steps >= gain || x->ends[2 * cuts - 1] == x->ends[0])
    return false;
  budget_spend(x->tour->search->budget, TRACE_WORK);
  if (!trace(x, cuts, &change))
    return false;
  /* Far searches take most of the time, so they are made only from a long cut. */
  int32_t limit = x->tour->stops[cut_place(x, 0) + 1].way.steps * 3 / 2;
  if (limit >= gain)
    limit = gain - 1;
  *join = neighbours_measure(x->near, point, limit);
  if (join->steps >= gain || (join->steps > limit && join->doors == NOT_FOUND))
    return false;
  trace(x, cuts, &change);
  for (x->touched_count = 0; x->touched_count < 2 * cuts; x->touched_count++)
    x->touched[x->touched_count] = x->tour->stops[x->ends[x->touched_count]].point;
  if (tour_try(x->tour, &change, -1))
    return true;
  x->refusals_left--;
  return false;
}

static bool extend(exchange *x, int32_t cuts, int32_t gain);

/* Makes one more cut, between a place and the next in this direction, and goes on from there. */
static bool cut_at(exchange *x, int32_t cuts, int32_t place, int32_t direction, int32_t gain) {
  int32_t other = place + direction;
  if (other < 0 || other == x->tour->count || x->refusals_left <= 0 ||
      !budget_spend(x->tour->search->budget, CUT_WORK))
    return false;
  x->ends[2 * cuts] = place;
  x->ends[2 * cuts + 1] = other;
  for (int32_t earlier = 0; earlier < cuts; earlier++)
    if (cut_place(x, earlier) == cut_place(x, cuts))
      return false;
  gain += x->tour->stops[cut_place(x, cuts) + 1].way.steps;
  return (cuts > 0 && close_up(x, cuts + 1, gain)) || (cuts + 1 < x->most_cuts && extend(x, cuts + 1, gain));
}

static bool join_to(exchange *x, int32_t cuts, int32_t place, leg way, int32_t gain) {
  x->joins[cuts - 1] = way;
  return cut_at(x, cuts, place, 1, gain - way.steps) || cut_at(x, cuts, place, -1, gain - way.steps);
}

static bool are_next(int32_t place, int32_t other) {
  return place == other + 1 || other == place + 1;
}

/* Joins the last loose end to a stop that is less than `gain` away. */
static bool extend(exchange *x, int32_t cuts, int32_t gain) {
  const key_tour *tour = x->tour;
  int32_t from = x->ends[2 * cuts - 1], point = tour->stops[from].point,
          tries = cuts == 1 && x->is_thorough ? MOST_NEIGHBOURS : breadth[cuts - 1];
  const neighbourhood *near = neighbours_of(x->near, point);
  for (const neighbour *to = near->nearest; to < near->nearest + near->count && to->way.steps < gain; to++) {
    if (are_next(from, tour->place[to->point]))
      continue;
    if (join_to(x, cuts, tour->place[to->point], to->way, gain))
      return true;
    if (--tries == 0)
      break;
  }
  if (from == 0 || from >= tour->count - 2)
    return false;
  leg last_leg = tour_glance(tour, point, tour_goal(tour));
  return last_leg.steps < gain && join_to(x, cuts, tour->count - 1, last_leg, gain);
}

/* Long ways are few and have the most to gain, so they get a wider search. */
static bool cut_first(exchange *x, int32_t place, int32_t direction) {
  int32_t after = direction > 0 ? place + 1 : place;
  x->is_thorough = after < x->tour->count && x->tour->stops[after].way.steps > 2 * x->near->radius;
  x->refusals_left = x->is_thorough ? MANY_REFUSALS : FEW_REFUSALS;
  return cut_at(x, 0, place, direction, 0);
}

int32_t exchange_from(neighbours *near, int32_t point, int32_t touched[2 * MOST_CUTS]) {
  key_tour *tour = near->tour;
  exchange x = {.near = near, .tour = tour, .touched = touched};
  neighbours_centre(near, point);
  for (x.most_cuts = FEW_CUTS; x.most_cuts <= MOST_CUTS; x.most_cuts += MOST_CUTS - FEW_CUTS)
    if (cut_first(&x, tour->place[point], 1) || cut_first(&x, tour->place[point], -1))
      return x.touched_count;
  return 0;
}
