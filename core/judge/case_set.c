#include "core/judge/case_set.h"

#include "core/judge/generate_options.h"
#include "core/random.h"

#include <assert.h>
#include <stdlib.h>

uint64_t case_digest(const maze *grid, int32_t time) {
  uint64_t header = rng_next(&(rng){((uint64_t)time << 32) + (uint64_t)grid->rows});
  uint64_t digest = header ^ generate_seed(grid->cells, (size_t)grid->rows * (size_t)grid->columns);
  return digest ? digest : 1;
}

bool case_set_open(case_set *set, size_t most) {
  *set = (case_set){.slot_count = 2 * most + 1};
  set->slots = calloc(set->slot_count, sizeof *set->slots);
  return set->slots != NULL;
}

void case_set_close(case_set *set) {
  free(set->slots);
}

static uint64_t *slot_for(const case_set *set, uint64_t digest) {
  size_t slot = (size_t)(digest % set->slot_count);
  while (set->slots[slot] && set->slots[slot] != digest)
    slot = (slot + 1) % set->slot_count;
  return &set->slots[slot];
}

bool case_set_has(const case_set *set, uint64_t digest) {
  return *slot_for(set, digest) == digest;
}

void case_set_add(case_set *set, uint64_t digest) {
  assert(set->count < set->slot_count / 2);
  *slot_for(set, digest) = digest;
  set->count++;
}
