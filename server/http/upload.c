/* Gathers a body. Memory is taken as bytes come, so that merely announcing a large body takes none. */
#include "server/http/request.h"

#include <stdlib.h>
#include <sys/param.h>

void upload_free(upload *u) {
  free(u->bytes);
  u->bytes = NULL;
  u->size = 0;
  memory_record(&u->memory, 0);
}

static refusal keep(upload *u, const char *data, size_t size, uint64_t max_size) {
  if (u->received > max_size)
    return REFUSE_BODY_TOO_LARGE;
  size_t needed = u->size + size;
  if (needed > u->memory.held) {
    size_t capacity = MAX(needed, (size_t)MIN(2 * u->memory.held, MIN(u->declared, max_size)));
    char *larger = memory_resize(&u->memory, capacity) ? realloc(u->bytes, capacity) : NULL;
    if (!larger)
      return REFUSE_OUT_OF_MEMORY;
    u->bytes = larger;
  }
  memcpy(u->bytes + u->size, data, size);
  u->size = needed;
  return NOT_REFUSED;
}

void upload_add(request *r, const char *data, size_t size) {
  upload *u = &r->upload;
  uint64_t max_size = r->service->settings->max_body_bytes;
  u->received += size;
  if (!r->refusal && !r->route->get) {
    r->refusal = keep(u, data, size, max_size);
    if (r->refusal)
      upload_free(u);
  }
}
