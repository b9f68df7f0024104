/* Depth-first search in which every test looks at the whole board at once.
 *
 * A walk alternates between the chessboard colours, so it needs a known number of cells of each. What the
 * board has beyond that is spare, and a branch that loses more is dropped. A cell is lost when it has fewer
 * than two links left to its neighbours, or when the exit is out of its reach. Once a colour has none to
 * spare, all its cells are needed, and then as in a pencil puzzle:
 *   - a needed cell with just two links must use both, and so the cells at their other ends are needed too;
 *   - a cell that must use two links loses its others.
 * None of these tests discards a walk, so a search that ends without finding one proves that there is none.
 *
 * The neighbour with the fewest ways on is tried first: it is the one that would otherwise be lost. Most
 * walks are found sooner still by stretching a shortest one, so that is tried before any branching. */
#include "core/exact/bitboard/bitboard.h"

#include "core/bits.h"
#include "core/exact/bitboard/stretch.h"
#include "core/exact/reasons.h"
#include "core/grid.h"

#include <string.h>

enum { WORK_PER_NODE = 16 };

/* What is left for the rest of a walk. */
typedef struct {
  uint64_t head;
  uint64_t cells; /* with the head and the exit */
  link_set links, forced;
  int32_t spare_black, spare_white;
} position;

typedef struct {
  uint64_t exit;
  uint64_t give_up_at; /* in the budget's work */
  budget *budget;
  bool gave_up;
  char *moves_end;
} board_search;

/* False when those cells could not be spared. */
static inline bool lose_cells(position *p, uint64_t lost) {
  p->cells ^= lost;
  p->links = links_except(p->links, links_at(p->links, lost));
  for (; lost; lost &= lost - 1) {
    bool black = lost & -lost & BLACK_CELLS;
    p->spare_black -= black;
    p->spare_white -= !black;
  }
  return (p->spare_black | p->spare_white) >= 0;
}

/* Applies the rules for links until they show nothing new. False when they show that there is no walk. */
static inline bool deduce(position *p, uint64_t ends) {
  for (uint64_t needed = count_links(p->forced, ends).one;;) {
    needed |= p->cells & ((p->spare_black ? 0 : BLACK_CELLS) | (p->spare_white ? 0 : ~BLACK_CELLS));
    link_counts open = count_links(p->links, ends);
    uint64_t dead_ends = p->cells & ~open.two;
    if (dead_ends) {
      if (dead_ends & needed || !lose_cells(p, dead_ends))
        return false;
      continue;
    }
    link_set forced = links_at(p->links, needed & ~open.three);
    forced = (link_set){forced.across | p->forced.across, forced.down | p->forced.down};
    link_counts used = count_links(p->forced = forced, ends);
    if (used.three)
      return false;
    link_set lost = links_except(links_at(p->links, used.two), forced);
    if (!(lost.across | lost.down | (used.one & ~needed & ~open.three)))
      return true;
    p->links = links_except(p->links, lost);
    needed |= used.one;
  }
}

/* The cells within `reach` steps of the exit, for a walk that has left the head. */
static inline uint64_t near_exit(const position *p, uint64_t exit, int32_t reach) {
  uint64_t cells = exit;
  for (uint64_t before = 0; reach > 0 && cells != before; reach--) {
    before = cells;
    cells |= linked_to(p->links, cells) & ~p->head;
  }
  return cells;
}

static inline bool has_choice(const position *p) {
  uint64_t choices = linked_to(p->links, p->head);
  return choices & (choices - 1);
}

static inline bool prune(const board_search *s, position *p, int32_t left) {
  while (has_choice(p)) {
    if (!deduce(p, p->head | s->exit))
      return false;
    uint64_t far = has_choice(p) ? p->cells & ~p->head & ~near_exit(p, s->exit, left - 1) : 0;
    if (!far)
      break;
    if (far & count_links(p->forced, 0).one || !lose_cells(p, far))
      return false;
  }
  return true;
}

/* Of some cells, one with the fewest links. */
static inline uint64_t tightest(uint64_t cells, link_counts open) {
  cells = cells & ~open.two ? cells & ~open.two : cells & ~open.three ? cells & ~open.three : cells;
  return cells & -cells;
}

static inline void leave_head(position *p) {
  link_set behind = links_at(p->links, p->head);
  p->cells ^= p->head;
  p->links = links_except(p->links, behind);
  p->forced = links_except(p->forced, behind);
}

/* Most steps offer no choice, and need no tests. Returns the steps that are then left. */
static inline int32_t take_only_steps(const board_search *s, position *p, int32_t left) {
  for (; left > 1; left--) {
    uint64_t next = linked_to(p->links, p->head) & ~s->exit;
    if (!next || next & (next - 1))
      break;
    s->moves_end[-left] = move_letter(p->head, next);
    leave_head(p);
    p->head = next;
  }
  return left;
}

/* Is there a walk of `left` steps from the head? */
static bool extend(board_search *s, position p, int32_t left) {
  left = take_only_steps(s, &p, left);
  if (left == 1) {
    s->moves_end[-1] = move_letter(p.head, s->exit);
    return beside(p.head) & s->exit;
  }
  if (!budget_spend(s->budget, WORK_PER_NODE) || s->budget->work > s->give_up_at) {
    s->gave_up = true;
    return false;
  }
  link_set too_soon = links_at(links_at(p.links, p.head), s->exit);
  p.links = links_except(p.links, too_soon);
  if ((too_soon.across & p.forced.across) | (too_soon.down & p.forced.down) || !prune(s, &p, left))
    return false;
  uint64_t head = p.head, choices = linked_to(p.links, head);
  leave_head(&p);
  for (link_counts open = count_links(p.links, 0); choices && !s->gave_up; choices ^= p.head) {
    p.head = tightest(choices, open);
    if (extend(s, p, left - 1)) {
      s->moves_end[-left] = move_letter(head, p.head);
      return true;
    }
  }
  return false;
}

maze_answer bitboard_search(const bitboard *board, int32_t time, uint64_t work, budget *b, char *moves) {
  board_search s = {.exit = board->exit, .give_up_at = b->work + work, .budget = b};
  s.moves_end = moves + time;
  int32_t black = board->start & BLACK_CELLS ? time / 2 + 1 : (time + 1) / 2;
  position p = {.head = board->start,
                .cells = board->open,
                .links = links_among(board->open),
                .spare_black = bits_count(board->open & BLACK_CELLS) - black,
                .spare_white = bits_count(board->open & ~BLACK_CELLS) - (time + 1 - black)};
  if (time == 0 || p.spare_black < 0 || p.spare_white < 0 || !deduce(&p, board->start | board->exit))
    return MAZE_NO;
  if (stretch_walk(&(bitboard){p.cells, board->start, board->exit}, time, moves) || extend(&s, p, time))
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

static uint64_t bit_of(const maze *grid, int32_t cell) {
  return UINT64_C(1) << (cell / grid->columns * BOARD_SIDE + cell % grid->columns);
}

bool bitboard_from_grid(bitboard *board, const maze *grid) {
  if (grid->rows > BOARD_SIDE || grid->columns > BOARD_SIDE)
    return false;
  uint64_t open = 0;
  const char *cell = grid->cells;
  for (int32_t row = 0; row < grid->rows; row++)
    for (int32_t column = 0; column < grid->columns; column++)
      open |= (uint64_t)(*cell++ != 'X') << (row * BOARD_SIDE + column);
  *board = (bitboard){open, bit_of(grid, grid->start), bit_of(grid, grid->exit)};
  return true;
}

bool bitboard_decide(const maze *grid, const solve_question *question, uint64_t work, budget *b,
                     solve_outcome *result) {
  bitboard board;
  if (!bitboard_from_grid(&board, grid))
    return false;
  int32_t time = question->time, shortest = bitboard_distance(&board);
  uint64_t own_colour = board.start & BLACK_CELLS ? BLACK_CELLS : ~BLACK_CELLS;
  int32_t own = bits_count(board.open & own_colour), other = bits_count(board.open & ~own_colour);
  char moves[BITBOARD_CELLS];
  maze_answer answer = MAZE_YES;
  if (refute_by_distance(grid, time, shortest, own + other, result) ||
      refute_by_colours(time, own + other, colour_bound(own, other, board.exit & own_colour), result))
    answer = MAZE_NO;
  else if ((answer = bitboard_search(&board, time, work, b, moves)) == MAZE_NO)
    refute_by_method(BITBOARD_PROOF, time, shortest, time, result);
  if (answer == MAZE_YES && prove_by_walk(time, b, result))
    memcpy(result->moves, moves, (size_t)time);
  if (question->statistics)
    solve_report(question, "bitboard", b->work, 0, "answered %s", maze_answer_name(answer));
  return answer != MAZE_UNKNOWN;
}
