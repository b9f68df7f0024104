#include "server/pool/rounds.h"

#include <assert.h>

static size_t take_part(pool *p, search_round *round) {
  assert(round->taken < round->count);
  if (++round->taken == round->count)
    TAILQ_REMOVE(&p->offers, round, link);
  return round->taken - 1;
}

static void run_part(pool *p, search_round *round, size_t index) {
  pthread_mutex_unlock(&p->lock);
  round->part(round->argument, index);
  pthread_mutex_lock(&p->lock);
  round->ended++;
}

/* While the owner waits for the last parts, its turn is free for a helper in any round that those offer. */
static void run_round(void *context, size_t count, maze_task *part, void *argument) {
  (void)context;
  if (!count)
    return;
  worker *w = this_worker;
  pool *p = w->pool;
  search_round round = {.owner = w, .part = part, .argument = argument, .count = count};
  pthread_mutex_lock(&p->lock);
  TAILQ_INSERT_TAIL(&p->offers, &round, link);
  while (round.taken < count) {
    size_t index = take_part(p, &round);
    turns_update(p, w->job);
    run_part(p, &round, index);
  }
  if (round.ended < count) {
    round.is_awaited = true;
    turns_end(w);
    turns_linger(w);
    turns_await(w);
  }
  assert(round.ended == count);
  pthread_mutex_unlock(&p->lock);
}

const maze_runner rounds_runner = {.run = run_round};

void rounds_help(worker *w) {
  pool *p = w->pool;
  search_round *round = TAILQ_FIRST(&p->offers);
  while (round && round->owner->job != w->job)
    round = TAILQ_NEXT(round, link);
  if (!round)
    return;
  run_part(p, round, take_part(p, round));
  if (round->is_awaited && round->ended == round->count)
    turns_ask(round->owner);
}
