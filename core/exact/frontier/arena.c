#include "core/exact/frontier/arena.h"

#include <string.h>

/* Fresh memory takes time to touch, so it counts as work. */
enum { SMALLEST_CHUNK = 2048, LARGEST_CHUNK = 1 << 22, BYTES_PER_WORK = 32 };

typedef struct arena_chunk {
  struct arena_chunk *older;
  uint64_t words[];
} arena_chunk;

static char *add_chunk(arena *a, size_t bytes, budget *b) {
  arena_chunk *chunk = budget_alloc(b, 1, sizeof *chunk + bytes);
  if (!chunk)
    return NULL;
  chunk->older = a->chunks;
  a->chunks = chunk;
  a->total += bytes;
  return (char *)chunk->words;
}

/* An array that would fill much of a chunk gets one of its own. */
static char *find_room(arena *a, size_t bytes, budget *b) {
  if (bytes > a->room || !a->next) {
    size_t usual = a->total / 2 < LARGEST_CHUNK ? a->total / 2 + SMALLEST_CHUNK : LARGEST_CHUNK;
    if (bytes > usual / 4)
      return add_chunk(a, bytes, b);
    a->next = add_chunk(a, usual, b);
    a->room = usual;
    if (!a->next)
      return NULL;
  }
  a->room -= bytes;
  a->next += bytes;
  return a->next - bytes;
}

void *arena_take(arena *a, const void *from, size_t count, size_t size, budget *b) {
  size_t bytes = count * size;
  char *array = find_room(a, (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t), b);
  for (size_t done = 0, slice; array && done < bytes; done += slice) {
    slice = bytes - done < LARGEST_CHUNK ? bytes - done : LARGEST_CHUNK;
    if (from)
      memcpy(array + done, (const char *)from + done, slice);
    if (!budget_spend(b, 1 + slice / BYTES_PER_WORK))
      return NULL;
  }
  return array;
}

void arena_clear(arena *a, budget *b) {
  for (arena_chunk *chunk = a->chunks, *older; chunk; chunk = older) {
    older = chunk->older;
    budget_free(b, chunk);
  }
  *a = (arena){0};
}
