/* Tasks run on many threads and one other thread pulls the lines, with no lock between them. A settled task
 * adds its index to a list that only grows, and a running one swaps its latest report into a box. */
#include "api/reply/stream.h"

#include "api/reply/entries.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { PIECE_SIZE = 64 << 10 };

struct api_stream {
  /* Shared. */
  atomic_size_t *settled; /* each task's index + 1, in the order that they were settled; then zeros */
  atomic_size_t settled_count;
  _Atomic(task_progress *) posted; /* from malloc, with its moves after it */
  atomic_bool finished;

  /* The puller's. */
  json_writer out;
  bool *sent;
  size_t next_settled, next_unsent, sent_count;
  size_t sent_bytes; /* of the results in earlier pieces */
  reply_path path;   /* of an unfinished line */
  task_progress *latest;
  size_t drawn_task; /* whose moves went out last, and how many: a better walk has another length */
  int32_t drawn_steps;
};

/* A stream holds two pieces, and a few copies of a walk in its reports. */
static size_t stream_memory(const api_call *call) {
  enum { COPIES_OF_A_WALK = 3 };
  size_t longest = 0;
  for (size_t i = 0; i < call->result.entry_count; i++) {
    const api_problem *problem = &call->result.entries[i].problem;
    size_t cells = (size_t)problem->rows * (size_t)problem->columns;
    if (problem->witness && cells > longest)
      longest = cells;
  }
  return (size_t)2 * PIECE_SIZE + COPIES_OF_A_WALK * longest;
}

bool api_stream_open(api_call *call) {
  size_t count = call->task_count;
  if (call->error.code || !call->operation->streams)
    return false;
  api_stream *stream = api_allocate(call, 1, sizeof *stream);
  atomic_size_t *settled = api_allocate(call, count, sizeof *settled);
  bool *sent = api_allocate(call, count, sizeof *sent);
  if (call->error.code || !account_charge(&call->account, stream_memory(call))) {
    call->task_count = 0;
    return api_fail_memory(&call->error);
  }
  for (size_t task = 0; task < count; task++) {
    atomic_init(&settled[task], 0);
    sent[task] = false;
  }
  *stream = (api_stream){.settled = settled, .sent = sent};
  call->stream = stream;
  return true;
}

void api_settle(api_call *call, size_t task) {
  if (!call->stream)
    return;
  size_t place = atomic_fetch_add(&call->stream->settled_count, 1);
  assert(place < call->task_count);
  atomic_store(&call->stream->settled[place], task + 1);
}

void stream_finish(api_stream *stream) {
  if (stream)
    atomic_store(&stream->finished, true);
}

void stream_close(api_stream *stream) {
  if (!stream)
    return;
  json_writer_free(&stream->out);
  free(atomic_load(&stream->posted));
  free(stream->latest);
}

/* Short of memory, a report is left out. */
static void post_progress(void *context, const solve_progress *known) {
  const task_progress *progress = context;
  size_t moves_size = progress->with_moves && known->moves && known->steps > 0 ? (size_t)known->steps : 0;
  task_progress *report = malloc(sizeof *report + moves_size);
  if (!report)
    return;
  *report = *progress;
  report->known = *known;
  report->known.moves = moves_size ? memcpy(report + 1, known->moves, moves_size) : NULL;
  free(atomic_exchange(&progress->stream->posted, report));
}

void stream_follow(const api_call *call, task_progress *progress, solve_question *question) {
  progress->stream = call->stream;
  question->on_progress = call->stream ? post_progress : NULL;
  question->context = progress;
}

static const task_progress *latest_report(api_stream *stream) {
  task_progress *posted = atomic_exchange(&stream->posted, NULL);
  if (posted) {
    free(stream->latest);
    stream->latest = posted;
  }
  return stream->latest;
}

api_progress api_stream_latest(api_call *call) {
  api_stream *stream = call->stream;
  api_progress progress = {.settled = atomic_load(&stream->settled_count)};
  while (stream->next_settled < progress.settled && stream->settled[stream->next_settled])
    stream->sent[stream->settled[stream->next_settled++] - 1] = true;
  const task_progress *latest = latest_report(stream);
  if (latest && !stream->sent[latest->task]) {
    progress.steps = latest->known.steps;
    progress.bound = latest->known.bound;
  }
  return progress;
}

static api_lines hand_out(const api_stream *stream, bool last, bool in_a_line) {
  static const char failure[] = "\n{\"error\":" API_OUT_OF_MEMORY_JSON "}\n";
  if (stream->out.state != JSON_WRITER_OK)
    return (api_lines){failure + !in_a_line, sizeof failure - 1 - !in_a_line, true};
  return (api_lines){stream->out.bytes, stream->out.size, last};
}

/* Those that were settled come first, and when the call is finished, the rest in order. */
static bool next_task(const api_call *call, bool finished, size_t *task) {
  api_stream *stream = call->stream;
  size_t entry =
      stream->next_settled < call->task_count ? atomic_load(&stream->settled[stream->next_settled]) : 0;
  if (entry) {
    stream->next_settled++;
    *task = entry - 1;
    return true;
  }
  while (finished && stream->next_unsent < call->task_count && stream->sent[stream->next_unsent])
    stream->next_unsent++;
  *task = stream->next_unsent;
  return finished && *task < call->task_count;
}

static void begin_line(const api_call *call, size_t task) {
  api_stream *stream = call->stream;
  json_open(&stream->out, '{');
  if (call->shape != SHAPE_ONE)
    json_put_integer(&stream->out, "index", (int64_t)task);
  else
    api_put_id(&stream->out, call->id);
  size_t limit = call->request.limits->max_reply_bytes, used = stream->sent_bytes + stream->out.size;
  path_room room = {.bytes = SIZE_MAX, .entries_to_come = call->task_count - stream->sent_count++};
  if (limit)
    room.bytes = used < limit ? limit - used : 0;
  stream->path = entry_write(call, &call->result.entries[task], &stream->out, &room);
  stream->sent[task] = true;
}

static void write_done(const api_call *call, json_writer *w) {
  json_open(w, '{');
  json_put_boolean(w, "done", true);
  if (call->shape != SHAPE_ONE) {
    api_put_id(w, call->id);
    api_put_warnings(w, &call->result.warning, call->result.warning != NULL);
  }
  json_raw(w, "}\n", 2);
}

/* True when the stream has ended. */
static bool write_piece(const api_call *call) {
  api_stream *stream = call->stream;
  json_writer *w = &stream->out;
  bool finished = atomic_load(&stream->finished);
  while (w->size < PIECE_SIZE && w->state == JSON_WRITER_OK) {
    size_t task;
    if (!path_is_open(&stream->path)) {
      if (!next_task(call, finished, &task))
        return finished;
      begin_line(call, task);
    }
    if (!path_is_open(&stream->path) || path_continue(w, &stream->path, PIECE_SIZE))
      json_raw(w, "}\n", 2);
  }
  return false;
}

api_lines api_stream_read(api_call *call) {
  api_stream *stream = call->stream;
  bool resumed = path_is_open(&stream->path);
  json_writer_rewind(&stream->out);
  bool ended = write_piece(call);
  if (ended)
    write_done(call, &stream->out);
  stream->sent_bytes += stream->out.size;
  return hand_out(stream, ended, resumed);
}

static void write_known(const api_call *call, const task_progress *latest) {
  api_stream *stream = call->stream;
  json_writer *w = &stream->out;
  const solve_progress *known = &latest->known;
  if (call->shape != SHAPE_ONE)
    json_put_integer(w, "index", (int64_t)latest->task);
  if (known->steps > 0)
    json_put_integer(w, latest->steps_name, known->steps);
  if (known->bound > 0)
    json_put_integer(w, latest->bound_name, known->bound);
  if (known->undecided)
    json_put_integer(w, "open_times", known->undecided);
  if (known->moves && (latest->task != stream->drawn_task || known->steps != stream->drawn_steps)) {
    json_put_span(w, "moves", (span){known->moves, (size_t)known->steps});
    stream->drawn_task = latest->task;
    stream->drawn_steps = known->steps;
  }
}

api_lines api_stream_progress(api_call *call, uint64_t elapsed_ms) {
  api_stream *stream = call->stream;
  json_writer *w = &stream->out;
  if (path_is_open(&stream->path))
    return (api_lines){0};
  json_writer_rewind(w);
  json_open(w, '{');
  json_key(w, "progress");
  json_open(w, '{');
  json_put_integer(w, "elapsed_ms", (int64_t)elapsed_ms);
  if (call->shape != SHAPE_ONE) {
    json_put_integer(w, "settled", (int64_t)atomic_load(&stream->settled_count));
    json_put_integer(w, "total", (int64_t)call->task_count);
  }
  const task_progress *latest = latest_report(stream);
  if (latest && !stream->sent[latest->task])
    write_known(call, latest);
  json_raw(w, "}}\n", 3);
  return hand_out(stream, false, false);
}
