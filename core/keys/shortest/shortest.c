/* A survey, and then the methods, until the best walk meets the bound or all have given up. */
#include "core/keys/shortest/shortest.h"

#include "core/keys/shortest/search.h"

#include <stdio.h>

static const keys_method *const methods[] = {
    &key_orders_method,    &key_letters_method,    &local_search_method, &spanning_tree_method,
    &keys_frontier_method, &branch_and_cut_method, &letter_cases_method, NULL,
};

void shortest_find(keys_bfs *bfs, const solve_question *question, keys_walk *walk, solve_outcome *outcome) {
  budget *b = bfs->budget;
  keys_knowledge known = {
      .bfs = bfs, .question = question, .best = walk, .steps = walk->steps, .letters = EVERY_LETTER};
  uint64_t work = b->work;
  bool undecided = keys_survey(&known);
  solve_report(question, "survey", b->work - work, b->memory, "%d of %d keys can matter", known.key_count,
               bfs->key_count);
  if (undecided)
    keys_search_run(&known, methods, KEYS_NEVER);
  keys_knowledge_free(&known);
  outcome->bound = known.bound;
  if (keys_knowledge_is_settled(&known))
    return;
  outcome->reason = b->stopped || b->was_short ? budget_failure(b) : MAZE_REASON_TOO_HARD;
  snprintf(outcome->detail, sizeof outcome->detail,
           "This is the shortest walk found %s. It takes %d steps, and none can take fewer than %d.",
           sentence_limit(outcome->reason), walk->steps, known.bound);
}
