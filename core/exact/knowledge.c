#include "core/exact/knowledge.h"

#include <assert.h>
#include <string.h>

static const maze_range NO_TIMES = {INT32_MAX / 2, 0};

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
  if (k->contradicted)
    k->wanted = NO_TIMES;
  else
    k->wanted = knowledge_trim(k, (maze_range){k->goal == GOAL_LONGEST ? k->longest : 0, k->bound});
}

static void settle(knowledge *k, int32_t time, maze_answer answer) {
  maze_answer before = knowledge_answer(k, time);
  if (before != MAZE_UNKNOWN) {
    k->contradicted |= before != answer;
    return;
  }
  *answer_at(k, time) = (uint8_t)answer;
  k->open_count--;
  if (time < k->news.first)
    k->news.first = time;
  if (time > k->news.last)
    k->news.last = time;
}

static size_t times_kept(const knowledge *k) {
  return (size_t)(answer_at(k, k->bound) - k->answers) + 1;
}

/* Even a walk that contradicts the bound has to fit. */
static char *make_room(const knowledge *k, budget *b) {
  return budget_alloc(b, (size_t)k->maze->region.cells, 1);
}

bool knowledge_init(knowledge *k, const maze *grid, const reduction *m, search_goal goal, int32_t time,
                    budget *b) {
  *k = (knowledge){.grid = grid, .maze = m, .goal = goal, .longest = -1};
  k->bound = round_down(k, m->chain.bound);
  k->wanted = goal == GOAL_ONE_TIME ? (maze_range){time, time} : (maze_range){m->shortest, k->bound};
  k->open_count = (k->bound - m->shortest) / m->period + 1;
  k->answers = budget_zalloc(b, (size_t)k->open_count, 1);
  k->room = make_room(k, b);
  if (!k->answers || !k->room)
    return false;
  memcpy(knowledge_take_walk(k, m->shortest), m->shortest_moves, (size_t)m->shortest);
  return true;
}

static void free_hints(hints *h, budget *b) {
  budget_free(b, h->scarce);
  budget_free(b, h->uses);
  *h = (hints){0};
}

void knowledge_free(knowledge *k, budget *b) {
  free_hints(&k->hints, b);
  knowledge_close_view(k, b);
}

bool knowledge_open_view(knowledge *view, const knowledge *k, budget *b) {
  *view =
      (knowledge){.answers = budget_alloc(b, times_kept(k), 1), .room = make_room(k, b), .open_count = -1};
  return view->answers && view->room;
}

void knowledge_close_view(knowledge *view, budget *b) {
  budget_free(b, view->answers);
  budget_free(b, view->room);
  free_hints(&view->new_hints, b);
}

void knowledge_refresh(knowledge *view, const knowledge *k) {
  uint8_t *answers = view->answers;
  char *room = view->room;
  if (view->open_count != k->open_count)
    memcpy(answers, k->answers, times_kept(k));
  *view = *k;
  view->answers = answers;
  view->room = room;
  view->news = NO_TIMES;
}

void hints_move(hints *to, hints *from, budget *b) {
  if (from->scarce) {
    budget_free(b, to->scarce);
    to->scarce = from->scarce;
  }
  if (from->uses) {
    budget_free(b, to->uses);
    to->uses = from->uses;
  }
  *from = (hints){0};
}

void knowledge_merge(knowledge *k, knowledge *view, budget *b) {
  k->contradicted |= view->contradicted;
  if (view->moves == view->room && knowledge_wants_walk(k, view->longest))
    memcpy(knowledge_take_walk(k, view->longest), view->moves, (size_t)view->longest);
  for (int32_t time = view->news.first; time <= view->news.last; time += k->maze->period)
    if (*answer_at(view, time) != MAZE_UNKNOWN)
      settle(k, time, *answer_at(view, time));
  knowledge_lower_bound(k, view->bound);
  hints_move(&k->hints, &view->new_hints, b);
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
  k->moves = k->room;
  return k->room;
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
  const uint8_t *top = answer_at(k, k->bound);
  for (; *top != MAZE_YES && (k->bound > bound || *top == MAZE_NO); top--) {
    k->open_count -= *top == MAZE_UNKNOWN;
    k->bound -= k->maze->period;
  }
  k->contradicted |= k->bound > bound;
  update_wanted(k);
}
