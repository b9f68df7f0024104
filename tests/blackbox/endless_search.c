/* Gives the tests work that never ends, whatever the engine learns. Linked into a second copy of the program,
 * this hands mazes of one size to a method that toils and settles nothing. All others are solved as usual. */
#include "core/exact/search.h"
#include "core/grid.h"

enum { ENDLESS_ROWS = 37, ENDLESS_COLUMNS = 41 }; /* as in problems.py */

static uint64_t at_once(const knowledge *known) {
  (void)known;
  return 0;
}

static void *start(knowledge *known, budget *b) {
  (void)known;
  return b;
}

static method_outlook toil(void *state, uint64_t work) {
  volatile uint64_t number = 1; /* so that a step takes about as long as a real one */
  for (uint64_t step = 0; step < work && budget_spend(state, 1); step++)
    number = number * number + step;
  return METHOD_GOING;
}

static void finish(void *state) {
  (void)state;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's --wrap sets the names.
 */
__typeof__(search_run) __real_search_run, __wrap_search_run;

const method *__wrap_search_run(const method *const *methods, knowledge *known,
                                const solve_question *question, budget *b) {
  static const method endless = {
      .name = "endless", .delay = at_once, .start = start, .turn = toil, .finish = finish};
  bool marked = known->grid->rows == ENDLESS_ROWS && known->grid->columns == ENDLESS_COLUMNS;
  return __real_search_run(marked ? (const method *[]){&endless, NULL} : methods, known, question, b);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
