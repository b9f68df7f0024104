/* The proof checker, against brute force. An input is a line with a small maze, and then a proof, which must
 * not pass for any claim that is false. The line has a mark and then the rows, with "/" between them. The
 * mark is "t" for exact-time, "r" for the same in rooms, or the digit of a rule for keys-doors. */
#include "core/rooms.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/brute_keys.h"
#include "tests/support/brute_time.h"
#include "tests/support/keys_mazes.h"
#include "tests/support/sketch.h"
#include "tests/support/timed_mazes.h"

#include <string.h>

enum { LONGEST_SKETCH = 100, MOST_FLOOR = 26, MOST_KEYS = 10 };

static bool passes(const maze *grid, maze_claim claim, const char *text, size_t size) {
  maze_proof_verdict verdict;
  maze_check_proof(grid, claim, text, size, &(maze_limits){.work = 1 << 18, .memory_bytes = 1 << 24},
                   &verdict);
  REQUIRE(verdict.line >= 1 && (size_t)verdict.line <= size + 1 && verdict.detail[0]);
  return verdict.valid;
}

static int32_t count_cells(const maze *grid, bool (*is_wanted)(char cell)) {
  int32_t count = 0;
  for (int32_t cell = 0; cell < timed_cells(grid); cell++)
    count += is_wanted(grid->cells[cell]);
  return count;
}

static bool is_floor(char cell) {
  return cell != CELL_WALL;
}

/* Walls up the corners. False if the grid has no such shape. */
static bool make_rooms(maze *grid) {
  for (int32_t cell = 0; cell < timed_cells(grid); cell++) {
    int odd = cell / grid->columns % 2 + cell % grid->columns % 2;
    if (odd < 2 && (cell == grid->start || cell == grid->exit))
      return false;
    if (odd == 0)
      grid->cells[cell] = CELL_WALL;
  }
  grid->rooms = true;
  return grid->rows % 2 && grid->columns % 2;
}

static void try_exact_time(const maze *grid, const char *text, size_t size) {
  bool feasible[LONGEST_SKETCH];
  brute_times(grid, feasible);
  int32_t longest = -1;
  for (int32_t steps = 0; steps * grid_stride(grid) < timed_cells(grid); steps++)
    if (feasible[steps * grid_stride(grid)]) {
      REQUIRE(!passes(grid, (maze_claim){MAZE_CLAIM_NO, steps}, text, size));
      longest = steps;
    }
  REQUIRE(!passes(grid, (maze_claim){MAZE_CLAIM_UPPER_BOUND, longest - 1}, text, size) || longest < 0);
  /* These are true, and lead the fuzzer to the ends of the rules. */
  passes(grid, (maze_claim){MAZE_CLAIM_UPPER_BOUND, longest}, text, size);
  passes(grid, (maze_claim){MAZE_CLAIM_NO, longest + 2}, text, size);
}

static void try_keys_doors(const char *sketch, int rule, const char *text, size_t size) {
  maze *grid = keys_sketch(sketch, keys_rules_of(rule));
  if (count_cells(grid, cell_is_key) <= MOST_KEYS)
    REQUIRE(!passes(grid, (maze_claim){MAZE_CLAIM_NO, 0}, text, size) || brute_keys(grid) < 0);
  maze_free(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *line = (const char *)data, *end = memchr(line, '\n', size);
  if (!end || end == line || end - line > LONGEST_SKETCH)
    return 0;
  char sketch[LONGEST_SKETCH] = "";
  memcpy(sketch, line + 1, (size_t)(end - line - 1));
  size -= (size_t)(end + 1 - line);
  bool has_keys = line[0] >= '0' && line[0] <= '9';
  maze *grid;
  if (sketch_read(has_keys ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, sketch, &grid, NULL) != MAZE_OK)
    return 0;
  if (has_keys && count_cells(grid, cell_is_key) > 0)
    try_keys_doors(sketch, line[0] - '0', end + 1, size);
  else if (line[0] == 'r' ? make_rooms(grid) : !has_keys && count_cells(grid, is_floor) <= MOST_FLOOR)
    try_exact_time(grid, end + 1, size);
  maze_free(grid);
  return 0;
}
