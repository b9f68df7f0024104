#include "server/cli/progress.h"

#include "api/reply/stream.h"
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

void progress_show(progress *p) {
  if (p->next_draw == NEVER)
    return;
  nanoseconds now = clock_now();
  if (now < p->next_draw)
    return;
  p->next_draw = now + BETWEEN_DRAWS;
  p->drawn = true;
  char count[64] = "working", walk[64] = "";
  size_t total = api_task_count(p->call);
  if (total > 1)
    snprintf(count, sizeof count, "%zu of %zu done", p->done, total);
  const task_progress *latest = api_stream_latest(p->call);
  if (latest && latest->task == p->task && latest->known.steps > 0)
    snprintf(walk, sizeof walk, ", best walk %d, bound %d", latest->known.steps, latest->known.bound);
  fprintf(stderr, "\rmazed %s: %s, %.1f s%s" ERASE_TO_END, p->command, count,
          (double)(now - p->began) / SECOND, walk);
}

void progress_end(progress *p) {
  if (p->drawn)
    fputs("\r" ERASE_TO_END, stderr);
  p->drawn = false;
}
