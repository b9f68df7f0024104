/* A first walk in linear time, which settles most questions about open mazes.
 *
 * It is a depth-first search from the start that keeps as far from the exit as it can, and hugs walls and its
 * own trail. It uses up the far side of the maze first and works inwards, so it seldom cuts itself off from
 * the cells still to come. Once the trail and the way home add up to the time wanted, it heads for the exit.
 * Then steps are bumped out over pairs of free cells, or U-turns pressed flat, to take up the difference:
 *
 *     . .         o-o
 *          <->    | |
 *     o-o         o o
 */
#include "core/exact/distance.h"
#include "core/exact/method.h"
#include "core/sides.h"

#include <string.h>

/* What speaks for a step. Going home outweighs all the rest together, and straight lanes pack well. */
enum { SCORE_HOMEWARD = 64, SCORE_OUTWARD = 8, SCORE_PER_CLOSED_SIDE = 2, SCORE_UPRIGHT = 1 };

/* A cell's mark. ON_TRAIL comes with the side that leads back towards the start. */
enum { WALL, FRESH, ABANDONED, ON_TRAIL = SIDES };

typedef struct {
  knowledge *known;
  const region *region;
  budget *budget;
  int32_t step[SIDES];
  int32_t *level; /* for each cell, one more than its distance to the exit */
  uint8_t *marks;
  int32_t length;
} greedy;

static unsigned fresh_sides(const greedy *g, int32_t cell) {
  const uint8_t *at = &g->marks[cell];
  int32_t stride = g->step[SIDE_DOWN];
  return sides_of(at[1] == FRESH, at[stride] == FRESH, at[-1] == FRESH, at[-stride] == FRESH);
}

static int side_back(const greedy *g, int32_t cell) {
  return g->marks[cell] - ON_TRAIL;
}

static void lead_back(const greedy *g, int32_t cell, int side) {
  g->marks[cell] = (uint8_t)(ON_TRAIL + side);
}

static int best_side(const greedy *g, int32_t cell, unsigned sides, bool homeward) {
  int best = 0, best_score = INT32_MIN;
  for (; sides; sides &= sides - 1) {
    int side = sides_first(sides);
    int32_t next = cell + g->step[side];
    bool outward = g->level[next] > g->level[cell];
    int score = outward * (homeward ? -SCORE_HOMEWARD : SCORE_OUTWARD) -
                sides_count(fresh_sides(g, next)) * SCORE_PER_CLOSED_SIDE + side % 2 * SCORE_UPRIGHT;
    if (score > best_score) {
      best = side;
      best_score = score;
    }
  }
  return best;
}

static void descend(greedy *g, int32_t aim) {
  int32_t cell = g->region->start;
  memcpy(g->marks, g->region->open, (size_t)g->region->size);
  lead_back(g, cell, 0);
  for (g->length = 0; cell != g->region->exit && budget_spend(g->budget, 4);) {
    unsigned fresh = fresh_sides(g, cell);
    int side = fresh ? best_side(g, cell, fresh, g->length + g->level[cell] > aim) : side_back(g, cell);
    if (fresh)
      lead_back(g, cell + g->step[side], side_opposite(side));
    else
      g->marks[cell] = ABANDONED;
    g->length += fresh ? 1 : -1;
    cell += g->step[side];
  }
}

static bool is_free(const greedy *g, int32_t cell) {
  return g->marks[cell] == FRESH || g->marks[cell] == ABANDONED;
}

/* Bumps out the step back from `cell`, if it can. */
static bool bump(greedy *g, int32_t cell) {
  int back = side_back(g, cell);
  for (unsigned sides = sides_flanking(back); sides; sides &= sides - 1) {
    int side = sides_first(sides);
    int32_t beside = cell + g->step[side];
    if (is_free(g, beside) && is_free(g, beside + g->step[back])) {
      lead_back(g, cell, side);
      lead_back(g, beside, back);
      lead_back(g, beside + g->step[back], side_opposite(side));
      g->length += 2;
      return true;
    }
  }
  return false;
}

/* Presses flat a U-turn that leads back from `cell`, if there is one. */
static bool flatten(greedy *g, int32_t cell) {
  int out = side_back(g, cell);
  int32_t first = cell + g->step[out], second = first + g->step[side_back(g, first)];
  if (first == g->region->start || second == g->region->start || side_back(g, second) != side_opposite(out))
    return false;
  lead_back(g, cell, side_back(g, first));
  g->length -= 2;
  return true;
}

/* Moves a corner that leads back from `cell` across to a free cell, if it can. That frees another cell, which
 * may have a free neighbour. */
static bool turn_corner(greedy *g, int32_t cell) {
  int first = side_back(g, cell);
  int32_t corner = cell + g->step[first];
  int second = side_back(g, corner);
  if (corner == g->region->start || first == second || !is_free(g, cell + g->step[second]))
    return false;
  lead_back(g, cell, second);
  lead_back(g, cell + g->step[second], first);
  g->marks[corner] = ABANDONED;
  return true;
}

/* Brings the length as near to `time` as one pass from the exit to the start can. Gives what it gained. */
static int32_t adjust(greedy *g, int32_t time) {
  int32_t before = g->length;
  for (int32_t cell = g->region->exit;
       g->length != time && cell != g->region->start && budget_spend(g->budget, 1);) {
    bool too_short = g->length < time;
    if (too_short ? bump(g, cell) || (turn_corner(g, cell) && bump(g, cell)) : flatten(g, cell))
      continue;
    cell += g->step[side_back(g, cell)];
  }
  return g->length - before;
}

static void spell(const greedy *g, char *moves) {
  for (int32_t cell = g->region->exit, i = g->length; i--; cell += g->step[side_back(g, cell)]) {
    moves[i] = side_letter(side_opposite(side_back(g, cell)));
    budget_spend(g->budget, 1);
  }
}

static method_outlook greedy_turn(void *self, uint64_t work) {
  greedy *g = self;
  int32_t time = g->known->wanted.last, aim = time;
  (void)work;
  /* The way home may be barred by the trail itself, and so be far longer than reckoned. */
  do {
    descend(g, aim);
    while (adjust(g, time) > time - g->length && g->length < time)
      continue;
    aim /= 2;
  } while (g->length > time && !g->budget->stopped);
  if (!g->budget->stopped && knowledge_wants_walk(g->known, g->length))
    spell(g, knowledge_take_walk(g->known, g->length));
  return METHOD_FINISHED;
}

static uint64_t greedy_delay(const knowledge *known) {
  (void)known;
  return 0;
}

static void greedy_finish(void *self) {
  greedy *g = self;
  budget_free(g->budget, g->level);
  budget_free(g->budget, g->marks);
  budget_free(g->budget, g);
}

static void *greedy_start(knowledge *known, budget *b) {
  const region *r = &known->maze->region;
  greedy *g = budget_alloc(b, 1, sizeof *g);
  if (!g)
    return NULL;
  *g = (greedy){.known = known, .region = r, .budget = b, .step = {1, r->stride, -1, -r->stride}};
  g->level = distance_levels(r, r->exit, b);
  g->marks = budget_alloc(b, (size_t)r->size, 1);
  if (g->level && g->marks)
    return g;
  greedy_finish(g);
  return NULL;
}

const method greedy_method = {.name = "greedy",
                              .opens = true,
                              .delay = greedy_delay,
                              .start = greedy_start,
                              .turn = greedy_turn,
                              .finish = greedy_finish};
