#include "tests/support/threads.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { MOST_WORKERS = 64 };

typedef struct batch {
  maze_task *task;
  void *argument;
  size_t count, begun, ended;
  TAILQ_ENTRY(batch) link;
} batch;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  TAILQ_HEAD(, batch) waiting; /* the batches with tasks that have not begun, oldest first */
  bool closing;
  int thread_count;
  pthread_t threads[MOST_WORKERS];
} team;

/* With the lock held, runs a task of `next`, or waits for a change if that is NULL. */
static void work_or_wait(team *t, batch *next) {
  if (!next) {
    pthread_cond_wait(&t->changed, &t->lock);
    return;
  }
  size_t index = next->begun++;
  if (next->begun == next->count)
    TAILQ_REMOVE(&t->waiting, next, link);
  pthread_mutex_unlock(&t->lock);
  next->task(next->argument, index);
  pthread_mutex_lock(&t->lock);
  if (++next->ended == next->count)
    pthread_cond_broadcast(&t->changed);
}

static void run(void *its_team, size_t count, maze_task *task, void *argument) {
  team *t = its_team;
  batch own = {.task = task, .argument = argument, .count = count};
  pthread_mutex_lock(&t->lock);
  TAILQ_INSERT_TAIL(&t->waiting, &own, link);
  pthread_cond_broadcast(&t->changed);
  while (own.ended < count)
    work_or_wait(t, own.begun < count ? &own : TAILQ_FIRST(&t->waiting));
  pthread_mutex_unlock(&t->lock);
}

static void *serve(void *its_team) {
  team *t = its_team;
  pthread_mutex_lock(&t->lock);
  while (!t->closing)
    work_or_wait(t, TAILQ_FIRST(&t->waiting));
  pthread_mutex_unlock(&t->lock);
  return NULL;
}

maze_runner threads_start(int workers) {
  team *t = calloc(1, sizeof *t);
  if (!t || workers > MOST_WORKERS || pthread_mutex_init(&t->lock, NULL) ||
      pthread_cond_init(&t->changed, NULL))
    abort();
  TAILQ_INIT(&t->waiting);
  for (; t->thread_count < workers - 1; t->thread_count++)
    if (pthread_create(&t->threads[t->thread_count], NULL, serve, t))
      abort();
  return (maze_runner){run, t};
}

void threads_stop(maze_runner *runner) {
  team *t = runner->context;
  pthread_mutex_lock(&t->lock);
  t->closing = true;
  pthread_cond_broadcast(&t->changed);
  pthread_mutex_unlock(&t->lock);
  for (int i = 0; i < t->thread_count; i++)
    pthread_join(t->threads[i], NULL);
  pthread_cond_destroy(&t->changed);
  pthread_mutex_destroy(&t->lock);
  free(t);
  *runner = (maze_runner){0};
}

static void run_backwards(void *context, size_t count, maze_task *task, void *argument) {
  (void)context;
  while (count--)
    task(argument, count);
}

const maze_runner backwards_runner = {run_backwards, NULL};
