/* The bitboard search as a method: on a grid that fits, it asks about each wanted time in turn, longest
 * first. A single time has been through it before the search begins. */
#include "core/exact/method.h"
#include "core/exact/bitboard/bitboard.h"

#include <string.h>

typedef struct {
  knowledge *known;
  budget *budget;
  bitboard board;
} board_search;

static uint64_t board_delay(const knowledge *known) {
  bitboard board;
  return known->goal != GOAL_ONE_TIME && bitboard_from_grid(&board, known->grid) ? 0 : METHOD_NEVER;
}

static void *board_start(knowledge *known, budget *b) {
  board_search *p = budget_alloc(b, 1, sizeof *p);
  if (p) {
    *p = (board_search){.known = known, .budget = b};
    bitboard_from_grid(&p->board, known->grid);
  }
  return p;
}

static method_outlook board_turn(void *self, uint64_t work) {
  board_search *p = self;
  knowledge *known = p->known;
  (void)work;
  for (int32_t time = known->wanted.last; time >= known->wanted.first; time -= known->maze->period) {
    char moves[BITBOARD_CELLS];
    maze_answer answer = bitboard_search(&p->board, time, BITBOARD_WORK, p->budget, moves);
    if (answer == MAZE_NO)
      knowledge_rule_out(known, time);
    else if (answer == MAZE_YES && knowledge_wants_walk(known, time))
      memcpy(knowledge_take_walk(known, time), moves, (size_t)time);
    else if (answer == MAZE_YES)
      knowledge_confirm(known, time);
  }
  return METHOD_FINISHED;
}

static void board_finish(void *self) {
  board_search *p = self;
  budget_free(p->budget, p);
}

const method bitboard_method = {.name = "bitboard",
                                .proof = BITBOARD_PROOF,
                                .opens = true,
                                .delay = board_delay,
                                .start = board_start,
                                .turn = board_turn,
                                .finish = board_finish};
