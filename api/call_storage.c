/* Memory that lasts as long as a call. */
#include "api/operation.h"

void *api_allocate(api_call *call, size_t count, size_t size) {
  void *block = !size || count <= SIZE_MAX / size ? arena_alloc(&call->storage, count * size) : NULL;
  if (!block)
    api_fail_memory(&call->error);
  return block;
}

bool api_keep(api_call *call, span *text) {
  char *copy = api_allocate(call, text->size + 1, 1);
  if (!copy)
    return false;
  if (text->size)
    memcpy(copy, text->bytes, text->size);
  copy[text->size] = '\0';
  text->bytes = copy;
  return true;
}
