/* Depth-first search in which every test looks at the whole board at once.
 *
 * Before each choice the free cells are cut down to those that the rest of the walk could still use:
 *   - a cell with fewer than two free neighbours cannot be passed through;
 *   - a cell that is cut off from the exit cannot lead to it.
 * The branch is then dropped if the exit is too far, or if too few cells of either chessboard colour remain,
 * since a walk alternates between the colours. None of these tests discards a walk, so a search that ends
 * without finding one proves that there is none.
 *
 * The neighbour with the fewest ways on is tried first: it is the one that would otherwise be lost. */
#include "core/exact/bitboard.h"

#include "core/exact/bits.h"
#include "core/exact/proofs.h"
#include "core/grid.h"

#include <string.h>

enum { SIDE = 8, WORK_PER_NODE = 8 };

static const uint64_t NOT_FIRST_COLUMN = UINT64_C(0xFEFEFEFEFEFEFEFE);
static const uint64_t NOT_LAST_COLUMN = UINT64_C(0x7F7F7F7F7F7F7F7F);
static const uint64_t BLACK_CELLS = UINT64_C(0xAA55AA55AA55AA55);

typedef struct {
  uint64_t exit;
  uint64_t give_up_at; /* in the budget's work */
  budget *budget;
  bool gave_up;
  char *moves_end;
} board_search;

static inline uint64_t leftward(uint64_t cells) {
  return cells >> 1 & NOT_LAST_COLUMN;
}

static inline uint64_t rightward(uint64_t cells) {
  return cells << 1 & NOT_FIRST_COLUMN;
}

static inline uint64_t beside(uint64_t cells) {
  return leftward(cells) | rightward(cells) | cells << SIDE | cells >> SIDE;
}

static inline uint64_t beside_two(uint64_t cells) {
  uint64_t left = leftward(cells), right = rightward(cells), up = cells >> SIDE, down = cells << SIDE;
  return (left & right) | (up & down) | ((left | right) & (up | down));
}

static inline uint64_t beside_three(uint64_t cells) {
  uint64_t left = leftward(cells), right = rightward(cells), up = cells >> SIDE, down = cells << SIDE;
  return (left & right & (up | down)) | (up & down & (left | right));
}

static inline uint64_t without_dead_ends(uint64_t free, uint64_t head, uint64_t exit) {
  for (;;) {
    uint64_t passable = free & (beside_two(free | head) | exit);
    if (passable == free)
      return free;
    free = passable;
  }
}

static inline bool enough_of_each_colour(uint64_t free, uint64_t head, int32_t left) {
  uint64_t own = head & BLACK_CELLS ? BLACK_CELLS : ~BLACK_CELLS;
  return bits_count(free & own) >= left / 2 && bits_count(free & ~own) >= (left + 1) / 2;
}

/* The free cells within `reach` steps of the exit. */
static inline uint64_t near_exit(uint64_t free, uint64_t exit, int32_t reach) {
  uint64_t cells = exit;
  for (; reach > 0; reach--) {
    uint64_t grown = (cells | beside(cells)) & free;
    if (grown == cells)
      break;
    cells = grown;
  }
  return cells;
}

static char move_letter(uint64_t from, uint64_t to) {
  return (char)(to == from << 1 ? 'R' : to == from >> 1 ? 'L' : to > from ? 'D' : 'U');
}

/* Is there a walk of `left` steps from `head` through `free`, which holds the exit and not the head? */
static bool extend(board_search *s, uint64_t head, uint64_t free, int32_t left) {
  if (left == 1) {
    s->moves_end[-1] = move_letter(head, s->exit);
    return beside(head) & s->exit;
  }
  if (!budget_spend(s->budget, WORK_PER_NODE) || s->budget->work > s->give_up_at) {
    s->gave_up = true;
    return false;
  }
  uint64_t choices = beside(head) & free & ~s->exit;
  if (choices & (choices - 1)) {
    free = near_exit(without_dead_ends(free, head, s->exit), s->exit, left - 1);
    if (!enough_of_each_colour(free, head, left))
      return false;
    choices &= free;
  }
  uint64_t two = beside_two(free), three = beside_three(free);
  const uint64_t tightest_first[] = {choices & ~two, choices & two & ~three, choices & three};
  for (int rank = 0; rank < 3; rank++) {
    for (uint64_t cells = tightest_first[rank]; cells && !s->gave_up; cells &= cells - 1) {
      uint64_t next = cells & -cells;
      if (extend(s, next, free & ~next, left - 1)) {
        s->moves_end[-left] = move_letter(head, next);
        return true;
      }
    }
  }
  return false;
}

maze_answer bitboard_search(const bitboard *board, int32_t time, uint64_t work, budget *b, char *moves) {
  board_search s = {.exit = board->exit, .give_up_at = b->work + work, .budget = b};
  s.moves_end = moves + time;
  if (time > 0 && extend(&s, board->start, board->open & ~board->start, time))
    return MAZE_YES;
  return s.gave_up ? MAZE_UNKNOWN : MAZE_NO;
}

int32_t bitboard_distance(const bitboard *board) {
  int32_t steps = 0;
  for (uint64_t cells = board->start; !(cells & board->exit); steps++) {
    uint64_t grown = (cells | beside(cells)) & board->open;
    if (grown == cells)
      return -1;
    cells = grown;
  }
  return steps;
}

static void write_shortest(const bitboard *board, int32_t steps, char *moves) {
  uint64_t within[SIDE * SIDE] = {board->exit};
  for (int32_t i = 1; i < steps; i++)
    within[i] = beside(within[i - 1]) & board->open;
  for (uint64_t head = board->start; steps > 0; steps--) {
    uint64_t closer = beside(head) & within[steps - 1];
    uint64_t next = closer & head << SIDE ? head << SIDE : closer & -closer;
    *moves++ = move_letter(head, next);
    head = next;
  }
}

static uint64_t bit_of(const maze *grid, int32_t cell) {
  return UINT64_C(1) << (cell / grid->columns * SIDE + cell % grid->columns);
}

bool bitboard_from_grid(bitboard *board, const maze *grid) {
  if (grid->rows > SIDE || grid->columns > SIDE)
    return false;
  uint64_t open = 0;
  const char *cell = grid->cells;
  for (int32_t row = 0; row < grid->rows; row++)
    for (int32_t column = 0; column < grid->columns; column++)
      open |= (uint64_t)(*cell++ != 'X') << (row * SIDE + column);
  *board = (bitboard){open, bit_of(grid, grid->start), bit_of(grid, grid->exit)};
  return true;
}

bool bitboard_decide(const maze *grid, const solve_question *question, uint64_t work, budget *b,
                     solve_outcome *result) {
  bitboard board;
  if (!bitboard_from_grid(&board, grid))
    return false;
  int32_t time = question->time, shortest = bitboard_distance(&board);
  char moves[BITBOARD_CELLS];
  maze_answer answer = MAZE_YES;
  if (refute_by_distance(grid, time, shortest, bits_count(board.open), result))
    answer = MAZE_NO;
  else if (time == shortest)
    write_shortest(&board, time, moves);
  else if ((answer = bitboard_search(&board, time, work, b, moves)) == MAZE_NO)
    refute_by_method(BITBOARD_PROOF, time, shortest, time, result);
  if (answer == MAZE_YES && prove_by_walk(time, b, result))
    memcpy(result->moves, moves, (size_t)time);
  if (question->statistics)
    solve_report(question, "bitboard", b->work, 0, "answered %s", maze_answer_name(answer));
  return answer != MAZE_UNKNOWN;
}
