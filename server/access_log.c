#include "server/access_log.h"

#include "api/api.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { BUFFER_SIZE = 512 << 10, BATCH_SIZE = 64 << 10 };

#define BATCH_DELAY (20 * MILLISECOND)

/* An entry as it waits in a buffer, followed by copies of the four texts that the request owned. */
typedef struct {
  access_entry entry;
  struct timespec time;
  size_t size;
  char texts[];
} record;

struct access_log {
  int descriptor;
  pthread_t writer;
  _Atomic uint64_t dropped_lines;

  /* The writer's. */
  json_writer lines;
  time_t stamp_second;
  char stamp[sizeof "2001-02-03T04:05:06.789Z"];

  /* One buffer is filled while the other is written. */
  pthread_mutex_t lock;
  pthread_cond_t changed;
  char *filling;
  size_t filled;
  bool closing, closed;
  _Alignas(record) char buffers[];
};

static const char *time_stamp(access_log *log, struct timespec now) {
  if (now.tv_sec != log->stamp_second) {
    struct tm parts;
    strftime(log->stamp, sizeof log->stamp, "%Y-%m-%dT%H:%M:%S.000Z", gmtime_r(&now.tv_sec, &parts));
    log->stamp_second = now.tv_sec;
  }
  char *digit = log->stamp + sizeof log->stamp - sizeof "Z";
  for (int64_t ms = now.tv_nsec / MILLISECOND; *--digit != '.'; ms /= 10)
    *digit = (char)('0' + ms % 10);
  return log->stamp;
}

static void format_line(access_log *log, const record *r) {
  const access_entry *entry = &r->entry;
  json_writer *w = &log->lines;
  json_open(w, '{');
  json_put_string(w, "time", time_stamp(log, r->time));
  json_put_string(w, "id", entry->id);
  json_put_string(w, "client", entry->client);
  json_put_string(w, "method", entry->method);
  json_put_string(w, "path", entry->path);
  json_put_integer(w, "status", entry->status);
  if (entry->code)
    json_put_string(w, "code", entry->code);
  if (entry->outcome)
    json_put_string(w, "outcome", entry->outcome);
  json_put_integer(w, "bytes_in", (int64_t)entry->bytes_in);
  json_put_integer(w, "bytes_out", (int64_t)entry->bytes_out);
  json_put_integer(w, "duration_us", entry->duration / MICROSECOND);
  json_close(w, '}');
  json_raw(w, "\n", 1);
}

/* Gives the number of lines that went out whole. This is the only place where the thread may be cancelled,
 * since it holds no lock here. */
static size_t write_lines(int descriptor, const char *bytes, size_t size, size_t count) {
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
  while (size) {
    ssize_t written = write(descriptor, bytes, size);
    if (written > 0) {
      bytes += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) {
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      break;
    }
  }
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  for (size_t i = 0; i < size; i++)
    count -= bytes[i] == '\n';
  return count;
}

static void write_records(access_log *log, const char *next, const char *end) {
  json_writer *w = &log->lines;
  while (next < end) {
    size_t count = 0;
    for (json_writer_rewind(w); next < end && w->size < BATCH_SIZE; count++) {
      const record *r = (const record *)next;
      format_line(log, r);
      next += r->size;
    }
    size_t written = w->state == JSON_WRITER_OK ? write_lines(log->descriptor, w->bytes, w->size, count) : 0;
    log->dropped_lines += count - written;
  }
}

static void *write_batches(void *its_log) {
  access_log *log = its_log;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  pthread_mutex_lock(&log->lock);
  while (log->filled || !log->closing) {
    if (!log->filled) {
      pthread_cond_wait(&log->changed, &log->lock);
      continue;
    }
    struct timespec until = clock_timespec(clock_now() + BATCH_DELAY);
    while (!log->closing && log->filled < BATCH_SIZE)
      if (pthread_cond_timedwait(&log->changed, &log->lock, &until) != 0)
        break;
    const char *batch = log->filling;
    size_t size = log->filled;
    log->filling = batch == log->buffers ? log->buffers + BUFFER_SIZE : log->buffers;
    log->filled = 0;
    pthread_mutex_unlock(&log->lock);
    write_records(log, batch, batch + size);
    pthread_mutex_lock(&log->lock);
  }
  log->closed = true;
  pthread_cond_signal(&log->changed);
  pthread_mutex_unlock(&log->lock);
  return NULL;
}

access_log *access_log_start(int descriptor) {
  enum { WRITER_STACK_SIZE = 1 << 20 }; /* the default would take 8 MiB of address space */
  access_log *log = malloc(sizeof *log + 2 * (size_t)BUFFER_SIZE);
  if (!log)
    return NULL;
  *log = (access_log){.descriptor = descriptor, .filling = log->buffers, .stamp_second = -1};
  pthread_mutex_init(&log->lock, NULL);
  clock_init_condition(&log->changed);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, WRITER_STACK_SIZE);
  int error = pthread_create(&log->writer, &attributes, write_batches, log);
  pthread_attr_destroy(&attributes);
  if (error) {
    free(log);
    errno = error;
    return NULL;
  }
  pthread_setname_np(log->writer, "log");
  return log;
}

static const char *keep_text(char **next, const char *text) {
  char *copy = *next;
  *next = stpcpy(copy, text) + 1;
  return copy;
}

void access_log_add(access_log *log, const access_entry *entry) {
  size_t texts = strlen(entry->id) + strlen(entry->client) + strlen(entry->method) + strlen(entry->path) + 4;
  size_t size = sizeof(record) + (texts + _Alignof(record) - 1) / _Alignof(record) * _Alignof(record);
  pthread_mutex_lock(&log->lock);
  size_t before = log->filled;
  if (size <= BUFFER_SIZE - before) {
    record *r = (record *)(log->filling + before);
    *r = (record){.entry = *entry, .size = size};
    clock_gettime(CLOCK_REALTIME, &r->time);
    char *next = r->texts;
    r->entry.id = keep_text(&next, entry->id);
    r->entry.client = keep_text(&next, entry->client);
    r->entry.method = keep_text(&next, entry->method);
    r->entry.path = keep_text(&next, entry->path);
    log->filled += size;
  } else {
    log->dropped_lines++;
  }
  pthread_mutex_unlock(&log->lock);
  if (before == 0 || (before < BATCH_SIZE && before + size >= BATCH_SIZE))
    pthread_cond_signal(&log->changed);
}

uint64_t access_log_dropped_lines(const access_log *log) {
  return log->dropped_lines;
}

void access_log_free(access_log *log) {
  if (!log)
    return;
  struct timespec until = clock_timespec(clock_now() + SECOND);
  pthread_mutex_lock(&log->lock);
  log->closing = true;
  pthread_cond_signal(&log->changed);
  while (!log->closed)
    if (pthread_cond_timedwait(&log->changed, &log->lock, &until) != 0)
      break;
  if (!log->closed)
    pthread_cancel(log->writer);
  pthread_mutex_unlock(&log->lock);
  pthread_join(log->writer, NULL);
  pthread_cond_destroy(&log->changed);
  pthread_mutex_destroy(&log->lock);
  json_writer_free(&log->lines);
  free(log);
}
