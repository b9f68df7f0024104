#include "core/exact/knowledge.h"

#include <assert.h>
#include <string.h>

static uint8_t *answer_at(const knowledge *k, int32_t time) {
  return &k->answers[(time - k->maze->shortest) / k->maze->period];
}

/* The last time kept that is at most `time`, which is no less than the shortest. */
static int32_t round_down(const knowledge *k, int32_t time) {
  return time - (time - k->maze->shortest) % k->maze->period;
}

maze_answer knowledge_answer(const knowledge *k, int32_t time) {
  bool kept = time >= k->maze->shortest && time <= k->bound && time == round_down(k, time);
  return kept ? *answer_at(k, time) : MAZE_NO;
}

maze_range knowledge_trim(const knowledge *k, maze_range range) {
  int32_t period = k->maze->period;
  range.first = range.first > k->wanted.first ? round_down(k, range.first + period - 1) : k->wanted.first;
  range.last = range.last < k->wanted.last ? range.last : k->wanted.last;
  if (range_is_empty(range))
    return range;
  range.last = round_down(k, range.last);
  while (!range_is_empty(range) && *answer_at(k, range.first) != MAZE_UNKNOWN)
    range.first += period;
  while (!range_is_empty(range) && *answer_at(k, range.last) != MAZE_UNKNOWN)
    range.last -= period;
  return range;
}

static void update_wanted(knowledge *k) {
  k->wanted = knowledge_trim(k, (maze_range){k->goal == GOAL_LONGEST ? k->longest : 0, k->bound});
}

static void settle(knowledge *k, int32_t time, maze_answer answer) {
  if (knowledge_answer(k, time) != MAZE_UNKNOWN) {
    assert(knowledge_answer(k, time) == answer);
    return;
  }
  *answer_at(k, time) = (uint8_t)answer;
  k->open_count--;
}

bool knowledge_init(knowledge *k, const maze *grid, const reduction *m, search_goal goal, int32_t time,
                    budget *b) {
  *k = (knowledge){.grid = grid, .maze = m, .goal = goal, .longest = -1};
  k->bound = round_down(k, m->chain.bound);
  k->wanted = goal == GOAL_ONE_TIME ? (maze_range){time, time} : (maze_range){m->shortest, k->bound};
  k->open_count = (k->bound - m->shortest) / m->period + 1;
  k->answers = budget_zalloc(b, (size_t)k->open_count, 1);
  k->moves = budget_alloc(b, (size_t)k->bound, 1);
  if (!k->answers || !k->moves)
    return false;
  memcpy(knowledge_take_walk(k, m->shortest), m->shortest_moves, (size_t)m->shortest);
  return true;
}

void knowledge_free(knowledge *k, budget *b) {
  budget_free(b, k->answers);
  budget_free(b, k->moves);
  budget_free(b, k->scarce);
  budget_free(b, k->disuse);
}

bool knowledge_wants_walk(const knowledge *k, int32_t steps) {
  return !range_is_empty(k->wanted) &&
         (steps > k->longest || (k->goal == GOAL_ONE_TIME && steps == k->wanted.first));
}

char *knowledge_take_walk(knowledge *k, int32_t steps) {
  assert(knowledge_wants_walk(k, steps));
  k->longest = steps;
  settle(k, steps, MAZE_YES);
  update_wanted(k);
  return k->moves;
}

void knowledge_confirm(knowledge *k, int32_t time) {
  if (time > k->longest || knowledge_wants_walk(k, time))
    return;
  settle(k, time, MAZE_YES);
  update_wanted(k);
}

void knowledge_rule_out(knowledge *k, int32_t time) {
  settle(k, time, MAZE_NO);
  knowledge_lower_bound(k, k->bound);
}

void knowledge_lower_bound(knowledge *k, int32_t bound) {
  assert(bound >= k->longest);
  for (const uint8_t *top = answer_at(k, k->bound); k->bound > bound || *top == MAZE_NO; top--) {
    k->open_count -= *top == MAZE_UNKNOWN;
    k->bound -= k->maze->period;
  }
  update_wanted(k);
}
