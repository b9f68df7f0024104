#include "core/proof/check.h"

#include "core/rooms.h"

#include <assert.h>
#include <stdio.h>

static_assert((uint8_t)CELL_DOOR(0) == CHECKER_DOOR + 'A' && CELL_KEY(0) == 'a' && CELL_WALL == 'X' &&
                  CELL_TREASURE == 'G',
              "the checker reads the grid's cells as they are");

/* What comes before each of the checker's blocks. They form a ring, so that all can be freed at the end. */
typedef struct header {
  struct header *before, *after;
  uint64_t bytes;
} header;

typedef struct {
  budget *budget;
  uint64_t last_work; /* the budget's count at which the allowance is spent */
  header ring;        /* its bytes are the sum of the others' */
} host;

static void *host_allocate(void *context, size_t bytes) {
  host *h = context;
  if (bytes > CHECKER_MOST_MEMORY - h->ring.bytes)
    return NULL;
  header *block = budget_zalloc(h->budget, 1, sizeof *block + bytes);
  if (!block)
    return NULL;
  *block = (header){&h->ring, h->ring.after, bytes};
  block->before->after = block->after->before = block;
  h->ring.bytes += bytes;
  return block + 1;
}

static void host_release(void *context, void *array) {
  host *h = context;
  if (!array)
    return;
  header *block = (header *)array - 1;
  block->before->after = block->after;
  block->after->before = block->before;
  h->ring.bytes -= block->bytes;
  budget_free(h->budget, block);
}

static bool host_spend(void *context, uint64_t work) {
  const host *h = context;
  return budget_spend(h->budget, work) && h->budget->work <= h->last_work;
}

/* No walk takes 0 steps or INT32_MAX, so a claim loses nothing by being kept between those. */
maze_range claim_lengths(maze_claim claim) {
  int32_t steps = claim.steps > 0 && claim.kind != MAZE_CLAIM_NO_WALK ? claim.steps : 0;
  if (claim.kind == MAZE_CLAIM_NO)
    return (maze_range){steps, steps};
  return (maze_range){steps < INT32_MAX ? steps + 1 : steps, INT32_MAX};
}

static int32_t place_index(const maze *grid, int32_t cell) {
  walk_cell place = grid_place(grid, cell);
  return place.row * grid_width(grid) + place.column;
}

checker_verdict check_within(const maze *grid, maze_claim claim, const char *text, size_t size,
                             uint64_t allowance, budget *b) {
  checker_claim stated = {.rows = grid_height(grid),
                          .columns = grid_width(grid),
                          .rooms = grid->rooms,
                          .cells = grid->cells,
                          .start = place_index(grid, grid->start),
                          .exit = grid->exit < 0 ? -1 : place_index(grid, grid->exit),
                          .exact_time = grid->kind == MAZE_EXACT_TIME,
                          .least = claim_lengths(claim).first,
                          .most = claim_lengths(claim).last,
                          .any_key = grid->unlock == UNLOCK_ANY,
                          .needs_keys = grid->goal == GOAL_KEYS,
                          .needs_end = grid_has_end(grid)};
  host h = {.budget = b, .last_work = b->work + allowance, .ring = {&h.ring, &h.ring, 0}};
  checker_verdict verdict = checker_run(&stated, size ? text : "", size,
                                        &(checker_host){host_allocate, host_release, host_spend, &h});
  while (h.ring.after != &h.ring)
    host_release(&h, h.ring.after + 1);
  return verdict;
}

void maze_check_proof(const maze *grid, maze_claim claim, const char *text, size_t size,
                      const maze_limits *limits, maze_proof_verdict *verdict) {
  budget b = budget_open(limits);
  checker_verdict found = check_within(grid, claim, text, size, CHECKER_MOST_WORK, &b);
  *verdict = (maze_proof_verdict){.valid = found.outcome == CHECKER_VALID, .line = found.line};
  if (found.outcome == CHECKER_TOO_LARGE)
    verdict->reason = budget_failure(&b);
  else if (found.outcome == CHECKER_TOO_SLOW)
    verdict->reason = b.stopped ? b.stopped : MAZE_REASON_TOO_HARD;
  snprintf(verdict->detail, sizeof verdict->detail, "%s", found.detail);
}
