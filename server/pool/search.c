/* Answers the solver's two questions: may I go on, and may I have this memory?
 *
 * A search gives way, and begins again later, in two cases. When memory runs short, the one that holds most
 * gives it back, though never the oldest, so one always gets on. And when a batch has more hard tasks than
 * searches, the younger half of those end once they have had four times the turns that the next task had, and
 * that the settled ones needed. So no task is stuck behind endless ones, and a batch of like tasks loses
 * little. A task is pure, so neither case changes its result. */
#include "server/pool/search.h"

#include "server/pool/rounds.h"

#include <assert.h>
#include <sys/param.h>

enum { MEMORY_STEP = 64 << 10, LARGE_SEARCH = 8 << 20, GROWTH_OF_TURNS = 4 };

/* How often a search looks for memory: for what is being freed for it, and for room to begin again. */
#define MEMORY_RETRY MILLISECOND
#define RESTART_RETRY (20 * MILLISECOND)

typedef enum { GOES_ON, YIELDS_MEMORY, YIELDS_TO_A_TASK } search_course;

typedef struct search {
  pool *pool;
  job *job;
  uint32_t turns;
  _Atomic search_course course;
  reservation memory;   /* it only grows, until the run ends */
  atomic_size_t in_use; /* by the solver, or asked for */
  atomic_size_t held;   /* a copy of `memory.held` that needs no lock */
  size_t needed;        /* the most that any of its runs has held or wanted */
  TAILQ_ENTRY(search) link;
} search;

static bool is_oldest(const search *s) {
  return s == TAILQ_FIRST(&s->pool->searches);
}

static bool is_in_younger_half(const search *s) {
  size_t older = 0;
  for (const search *each = TAILQ_FIRST(&s->pool->searches); each != s; each = TAILQ_NEXT(each, link))
    older += each->job == s->job;
  return older >= s->job->tasks.searches / 2;
}

/* Counts a turn, and says whether the search should now make way for a task of its own job. */
static bool has_had_its_turns(search *s) {
  const job *j = s->job;
  s->turns++;
  if (j->runs_to_the_end || !j->tasks.hard_count || turns_allow_search(s->pool, j))
    return false;
  uint32_t expected = MAX(j->tasks.hard[j->tasks.first_hard].turns, j->tasks.usual_turns);
  return s->turns / GROWTH_OF_TURNS >= expected && is_in_younger_half(s);
}

static bool should_stop(void *its_search) {
  search *s = its_search;
  job *j = s->job;
  nanoseconds now = clock_now();
  if (job_is_stopped(j, now) || s->course != GOES_ON)
    return true;
  if (now - this_worker->turn_began < TURN_LENGTH)
    return false;
  pthread_mutex_lock(&s->pool->lock);
  if (j->steps->tick)
    j->steps->tick(j);
  turns_pause(this_worker); /* first, or its successors would take all the job's turns */
  if (has_had_its_turns(s))
    s->course = YIELDS_TO_A_TASK;
  pthread_mutex_unlock(&s->pool->lock);
  return j->stop || s->course != GOES_ON;
}

/* Tells the largest searches to yield, until they will have made room for `asker` or it is one of them. */
static void make_room(search *asker, size_t wanted) {
  pool *p = asker->pool;
  while (asker->course == GOES_ON) {
    size_t room = asker->memory.held + p->solver_memory.capacity - p->solver_memory.used, most = 0;
    search *largest = asker, *s;
    TAILQ_FOREACH (s, &p->searches, link) {
      size_t size = s == asker ? wanted : s->memory.held;
      if (s->course != GOES_ON) {
        room += size;
      } else if (size > most && !is_oldest(s)) {
        largest = s;
        most = size;
      }
    }
    if (room >= wanted)
      return;
    assert(most);
    largest->course = YIELDS_MEMORY;
  }
}

static bool hold_at_least(search *s, size_t bytes) {
  bool granted = reservation_resize(&s->memory, MAX(bytes, s->memory.held));
  s->held = s->memory.held;
  return granted;
}

/* One search at a time has room made for it. Without its claim, others would take that first. */
static bool wait_to_grow(search *s, size_t wanted) {
  worker *w = this_worker;
  bool granted = false;
  turns_end(w);
  while (!granted && s->course == GOES_ON && !job_is_stopped(s->job, clock_now())) {
    if (reservation_claim(&s->memory, wanted))
      make_room(s, wanted);
    turns_sleep(w, MEMORY_RETRY);
    granted = s->course == GOES_ON && hold_at_least(s, wanted);
  }
  reservation_drop_claim(&s->memory);
  turns_ask(w);
  turns_await(w);
  return granted;
}

/* The solver keeps to one problem's limit by itself, so a refusal here is never the answer. */
static bool reserve_memory(void *its_search, ptrdiff_t bytes) {
  search *s = its_search;
  size_t in_use = atomic_fetch_add(&s->in_use, (size_t)bytes) + (size_t)bytes;
  if (bytes <= 0 || in_use <= s->held)
    return true;
  size_t wanted = MIN(roundup(in_use, (size_t)MEMORY_STEP), s->pool->config.problem_memory);
  pthread_mutex_lock(&s->pool->lock);
  s->job->tasks.are_large |= wanted > LARGE_SEARCH;
  bool granted = hold_at_least(s, wanted) || wait_to_grow(s, wanted);
  if (!granted) {
    s->in_use -= (size_t)bytes;
    s->needed = MAX(s->needed, wanted);
    if (s->course == GOES_ON) /* the job is stopped, and the task must not count as settled */
      s->course = YIELDS_MEMORY;
  }
  pthread_mutex_unlock(&s->pool->lock);
  return granted;
}

/* True if it settles the task. The search holds no memory afterwards. */
static bool run_task(search *s, size_t task) {
  pool *p = s->pool;
  job *j = s->job;
  const maze_limits limits = {.memory_bytes = p->config.problem_memory,
                              .should_stop = should_stop,
                              .reserve_memory = reserve_memory,
                              .context = s};
  s->course = GOES_ON;
  pthread_mutex_unlock(&p->lock);
  bool settled = j->steps->run(j, task, &limits, &rounds_runner) && s->course == GOES_ON;
  if (settled && j->steps->settle)
    j->steps->settle(j, task);
  pthread_mutex_lock(&p->lock);
  s->needed = MAX(s->needed, s->memory.held);
  reservation_set(&s->memory, 0);
  s->held = 0;
  if (!settled && !j->stop)
    p->restarts++;
  return settled;
}

/* Waits until twice the memory that the search had come to is free, or until it is the oldest, which takes
 * what it needs. False if it is stopped first, or has to make way for another task. */
static bool wait_to_begin_again(search *s, worker *w) {
  size_t wanted = MIN(2 * s->needed, s->pool->config.problem_memory);
  bool may_begin = false;
  turns_end(w);
  while (!may_begin && !job_is_stopped(s->job, clock_now()) && !has_had_its_turns(s)) {
    turns_sleep(w, RESTART_RETRY);
    may_begin = hold_at_least(s, wanted) || is_oldest(s);
  }
  turns_ask(w);
  turns_await(w);
  return may_begin;
}

static void enlist(pool *p, search *s) {
  search *younger = TAILQ_FIRST(&p->searches);
  while (younger && younger->job->received <= s->job->received)
    younger = TAILQ_NEXT(younger, link);
  if (younger)
    TAILQ_INSERT_BEFORE(younger, s, link);
  else
    TAILQ_INSERT_TAIL(&p->searches, s, link);
  s->job->tasks.searches++;
}

void search_next_task(worker *w) {
  pool *p = w->pool;
  job *j = w->job;
  assert(j->is_hard && w->lane == &p->lanes[LANE_HARD]);
  hard_task task = job_pop_hard_task(j);
  search s = {.pool = p, .job = j, .memory = {.quota = &p->solver_memory}};
  enlist(p, &s);
  turns_update(p, j);

  bool settled = run_task(&s, task.index);
  while (!settled && s.course == YIELDS_MEMORY && wait_to_begin_again(&s, w))
    settled = run_task(&s, task.index);

  TAILQ_REMOVE(&p->searches, &s, link);
  j->tasks.searches--;
  if (settled)
    j->tasks.usual_turns = (j->tasks.usual_turns + s.turns + 1) / 2;
  if (settled || j->stop)
    return;
  assert(s.course != GOES_ON);
  task.turns = MAX(task.turns, s.turns);
  job_push_hard_task(j, task);
}
