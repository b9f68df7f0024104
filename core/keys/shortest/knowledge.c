#include "core/keys/shortest/knowledge.h"

void keys_knowledge_free(keys_knowledge *known) {
  budget_free(known->bfs->budget, known->keys);
}

static void report_progress(const keys_knowledge *known) {
  const solve_question *question = known->question;
  if (question && question->on_progress)
    question->on_progress(
        question->context,
        &(solve_progress){.steps = known->best->steps, .moves = known->best->moves, .bound = known->bound});
}

void keys_knowledge_take_walk(keys_knowledge *known, keys_walk *walk) {
  if (walk->steps >= known->best->steps)
    return;
  keys_walk beaten = *known->best;
  *known->best = *walk;
  *walk = beaten;
  if (known->best->steps < known->steps)
    known->steps = known->best->steps;
  report_progress(known);
}

void keys_knowledge_raise_bound(keys_knowledge *known, int64_t bound) {
  if (bound <= known->bound || keys_knowledge_is_settled(known))
    return;
  known->bound = bound < known->steps ? (int32_t)bound : known->steps;
  report_progress(known);
}

int32_t keys_knowledge_key_at(const keys_knowledge *known, int32_t cell, budget *b) {
  int32_t low = 0;
  for (int32_t count = known->key_count; count > 1; count -= count / 2) {
    budget_spend(b, 1);
    low += known->keys[low + count / 2].cell <= cell ? count / 2 : 0;
  }
  return low < known->key_count && known->keys[low].cell == cell ? low : -1;
}
