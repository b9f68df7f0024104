#include "server/cli/progress.h"

#include "server/cli/streams.h"

#include <stdio.h>
#include <unistd.h>

#define FIRST_DRAW (500 * MILLISECOND)
#define BETWEEN_DRAWS (100 * MILLISECOND)
#define ERASE_TO_END "\033[K"

bool progress_is_visible(void) {
  return terminal_takes_escapes(STDERR_FILENO);
}

progress progress_begin(const char *command, api_call *call) {
  nanoseconds now = clock_now();
  return (progress){.command = command,
                    .call = call,
                    .began = now,
                    .next_draw = progress_is_visible() ? now + FIRST_DRAW : NEVER};
}

static bool is_due(const progress *p) {
  return p->next_draw != NEVER && clock_now() >= p->next_draw;
}

static void draw(progress *p, const char *status, const char *more) {
  nanoseconds now = clock_now();
  p->next_draw = now + BETWEEN_DRAWS;
  p->drawn = true;
  fprintf(stderr, "\rmazed %s: %s, %.1f s%s" ERASE_TO_END, p->command, status,
          (double)(now - p->began) / SECOND, more);
}

void progress_say(progress *p, const char *status) {
  if (is_due(p))
    draw(p, status, "");
}

void progress_show(progress *p) {
  if (!is_due(p))
    return;
  char count[64] = "working", walk[64] = "";
  size_t total = api_plan_of(p->call).task_count;
  if (total > 1)
    snprintf(count, sizeof count, "%zu of %zu done", p->done, total);
  api_progress latest = p->watched ? api_stream_latest(p->call) : (api_progress){0};
  if (latest.steps > 0)
    snprintf(walk, sizeof walk, ", best walk %d, bound %d", latest.steps, latest.bound);
  draw(p, count, walk);
}

void progress_end(progress *p) {
  if (p->drawn)
    fputs("\r" ERASE_TO_END, stderr);
  p->drawn = false;
}
