/* The body of a reply in JSON Lines. A line is encoded only when the socket has room for it, so the work
 * never waits for a slow reader, and no text piles up for one. */
#include "server/http/request.h"

#include <sys/param.h>

/* Proxies take silence for failure, and it is by sending that a reader is found to have left. */
#define PROGRESS_INTERVAL (250 * MILLISECOND)

bool stream_fill(request *r) {
  stream *s = &r->stream;
  if (s->unsent.size || s->ended)
    return s->unsent.size;
  nanoseconds now = r->service->now, elapsed = now - r->job->received;
  api_lines lines = {0};
  if (r->job_is_in_pool && elapsed >= s->last_progress + PROGRESS_INTERVAL) {
    lines = api_stream_progress(r->job->call, (uint64_t)(elapsed / MILLISECOND));
    if (lines.size) /* there is none in the middle of a long line */
      s->last_progress = elapsed;
  }
  if (!lines.size && !lines.last)
    lines = api_stream_read(r->job->call);
  s->unsent = (span){lines.bytes, lines.size};
  s->ended = lines.last;
  return lines.size;
}

size_t stream_copy(request *r, char *out, size_t room) {
  stream *s = &r->stream;
  size_t size = MIN(room, s->unsent.size);
  memcpy(out, s->unsent.bytes, size);
  s->unsent = (span){s->unsent.bytes + size, s->unsent.size - size};
  r->bytes_sent += size;
  return size;
}
