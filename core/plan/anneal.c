/* Improves a plan by rotations: (A + B) + C becomes (A + C) + B. A rotation changes the cost of just two
 * joins, so each is judged by the ratio of those costs alone, which lets the small parts shift while the
 * large ones set the bill. Worse rotations are let through at random, less and less as the search cools. */
#include "core/plan/plan.h"

enum { WORK_PER_ROTATION = 8, PARTS_IN_CACHE = 1 << 14, COST_PER_CROSSING = 64 };

static const double FIRST_HEAT = 0.3;

static double two_to(int32_t power) {
  return (double)(UINT64_C(1) << power);
}

/* A join's table has 2^width entries, and each takes a look at 2^shared ways across. */
static double join_cost(int32_t width, int32_t shared) {
  return two_to(width) * (two_to(shared) + COST_PER_CROSSING) / 32;
}

static int32_t shared_within(const plan *p, const part *whole) {
  return (p->parts[whole->halves[0]].width + p->parts[whole->halves[1]].width - whole->width) / 2;
}

double plan_cost(const plan *p) {
  double cost = 0;
  for (int32_t i = p->first_movable; i < p->end_movable; i++)
    cost += join_cost(p->parts[i].width, shared_within(p, &p->parts[i]));
  return cost;
}

/* At least 1, with a tail that grows with the heat. */
static double tolerance(uint64_t dice, double heat) {
  double factor = 1 + heat * (double)(dice & 0xFF) / 256;
  for (dice >>= 8; dice & 1; dice >>= 1)
    factor *= 1 + heat;
  return factor;
}

static void try_rotation(plan *p, int32_t index, double heat) {
  uint64_t dice = rng_next(&p->random);
  part *whole = &p->parts[index];
  size_t side = dice & 1, kept = dice >> 1 & 1;
  side ^= whole->halves[side] < p->first_movable;
  if (whole->halves[side] < p->first_movable)
    return;
  part *inner = &p->parts[whole->halves[side]];
  int32_t a = inner->halves[kept], b = inner->halves[!kept], c = whole->halves[!side];
  int32_t a_c = plan_shared(p, &p->parts[a], &p->parts[c]);
  int32_t width = p->parts[a].width + p->parts[c].width - 2 * a_c;
  if (a_c == 0 || width > PLAN_MAX_WIDTH)
    return;
  int32_t a_b = shared_within(p, inner), ab_c = shared_within(p, whole);
  double before = join_cost(inner->width, a_b) + join_cost(whole->width, ab_c);
  double after = join_cost(width, a_c) + join_cost(whole->width, a_b + ab_c - a_c);
  if (after > before * tolerance(dice >> 2, heat))
    return;
  plan_unite(p, whole->halves[side], a, c);
  whole->halves[!side] = b;
}

static size_t movable_parts(const plan *p) {
  return (size_t)(p->end_movable - p->first_movable);
}

static void copy_parts(const plan *p, part *to, const part *from, budget *b) {
  for (size_t i = 0; i < movable_parts(p) && budget_spend(b, WORK_PER_ROTATION); i++)
    to[i] = from[i];
}

bool anneal_begin(plan *p, uint64_t work, budget *b) {
  p->before = budget_alloc(b, movable_parts(p), sizeof *p->before);
  if (!p->before)
    return false;
  copy_parts(p, p->before, &p->parts[p->first_movable], b);
  p->cost_before = plan_cost(p);
  p->rounds = p->rounds_left = work / (WORK_PER_ROTATION * (movable_parts(p) + 1)) + 1;
  return !b->stopped;
}

bool anneal_on(plan *p, uint64_t work, budget *b) {
  for (uint64_t began = b->work; p->rounds_left > 0; p->rounds_left--) {
    if (b->work - began >= work)
      return false;
    double heat = FIRST_HEAT * (double)(p->rounds_left - 1) / (double)p->rounds;
    for (int32_t i = p->first_movable; i < p->end_movable; i++) {
      if (!budget_spend(b, p->count > PARTS_IN_CACHE ? 2 * WORK_PER_ROTATION : WORK_PER_ROTATION))
        return false;
      try_rotation(p, i, heat);
    }
  }
  if (plan_cost(p) > p->cost_before)
    copy_parts(p, &p->parts[p->first_movable], p->before, b);
  budget_free(b, p->before);
  p->before = NULL;
  return !b->stopped;
}
