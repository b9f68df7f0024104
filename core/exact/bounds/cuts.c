/* Runs the searches for cuts, and makes rows of what they find. A search gives only a cut's parts, and both
 * its terms and its notes are made from those, so the two cannot disagree. */
#include "core/exact/bounds/separation.h"

#include <math.h>

enum { JUNCTIONS_A_TASK = 4096, LOOP_TASK = 0, LARGE_FACE_TASK, FIRST_PARITY_TASK };

/* ---- From parts to terms ---- */

typedef struct {
  const graph *graph;
  lp *lp;
  uint8_t *half_of; /* for each junction, 0 outside the sets of the part being read */
  const int32_t *next;
} cut_reader;

typedef struct {
  const int32_t *junctions;
  int32_t size;
} junction_set;

static junction_set read_set(cut_reader *r) {
  junction_set set = {r->next + 1, r->next[0]};
  r->next += 1 + set.size;
  budget_spend(r->lp->budget, 2 * (uint64_t)set.size);
  return set;
}

static void mark(cut_reader *r, junction_set set, uint8_t half) {
  for (int32_t i = 0; i < set.size; i++)
    r->half_of[set.junctions[i]] = half;
}

/* Adds the corridors that lead from a set to a junction with a lower mark. */
static void add_border(cut_reader *r, junction_set set, int32_t factor) {
  for (const int32_t *j = set.junctions; j < set.junctions + set.size; j++)
    FOR_EACH_CORRIDOR (c, r->graph, *j)
      if (r->half_of[graph_across(r->graph, c, *j)] < r->half_of[*j])
        lp_add_term(r->lp, c, factor);
}

static void add_junctions(cut_reader *r, junction_set set) {
  for (int32_t i = 0; i < set.size; i++)
    FOR_EACH_CORRIDOR (c, r->graph, set.junctions[i])
      lp_add_term(r->lp, c, 1);
}

static void read_loop(cut_reader *r) {
  junction_set set = read_set(r), visited = read_set(r);
  mark(r, set, 1);
  add_border(r, set, -visited.size);
  add_junctions(r, visited);
  mark(r, set, 0);
}

static void read_domino(cut_reader *r) {
  junction_set first = read_set(r), second = read_set(r);
  mark(r, first, 1);
  mark(r, second, 2);
  add_border(r, first, -1);
  add_border(r, second, -1);
  add_junctions(r, (junction_set){r->next, 2});
  r->next += 2;
  mark(r, first, 0);
  mark(r, second, 0);
}

/* Subtracts a part's terms from the row being written, and returns its constant. Every cut then says that
 * its parts add up to at least 1: a loop's part is 1 more than what it has to spare. */
static int32_t read_part(cut_reader *r) {
  switch ((cut_part)*r->next++) {
  case PART_LOOP:
    read_loop(r);
    return 1;
  case PART_DOMINO:
    read_domino(r);
    return 1;
  case PART_DISUSE:
    lp_add_term(r->lp, *r->next++, 1);
    return 1;
  default:
    lp_add_term(r->lp, *r->next++, -1);
    return 0;
  }
}

static void read_cuts(cut_reader *r, const findings *cuts) {
  r->lp->out_of_memory |= cuts->out_of_memory;
  if (cuts->count == 0)
    return;
  for (r->next = cuts->numbers; r->next < cuts->numbers + cuts->count && lp_spend(r->lp, 8); r->next++) {
    const int32_t *first = r->next;
    int32_t constants = 0;
    while (*r->next != PART_END)
      constants += read_part(r);
    for (const int32_t *note = first; r->lp->keeps_notes && note < r->next; note++)
      lp_add_note(r->lp, *note);
    lp_end_row(r->lp, LP_CUT, constants - 1);
  }
}

/* ---- The searches ---- */

typedef struct {
  survey survey;
  cut_effort effort;
  size_t slices; /* of the junctions, and of the faces */
  domino_list dominoes[MOST_TASKS];
  passages passages;
  findings cuts[FIRST_PARITY_TASK + MOST_TASKS];
} separation;

static findings slice_of(const separation *s, int32_t count, size_t index) {
  return (findings){.from = (int32_t)((size_t)count * index / s->slices),
                    .to = (int32_t)((size_t)count * (index + 1) / s->slices)};
}

static void find_dominoes(void *context, size_t task, budget *b) {
  separation *s = context;
  s->dominoes[task].members = slice_of(s, s->survey.graph->junction_count, task);
  dominoes_find(&s->survey, s->effort.domino_size, (uint8_t)task, &s->dominoes[task], b);
}

static void find_cuts(void *context, size_t task, budget *b) {
  separation *s = context;
  findings *cuts = &s->cuts[task];
  if (task == LOOP_TASK) {
    loop_cuts_find(&s->survey, s->effort.reach, cuts, b);
  } else if (task == LARGE_FACE_TASK) {
    parity_cuts_find_large(&s->survey, &s->passages, cuts, b);
  } else {
    *cuts = slice_of(s, s->survey.dual->count, task - FIRST_PARITY_TASK);
    parity_cuts_find(&s->survey, &s->passages, cuts, b);
  }
}

/* A cut that the last search did not find broken has a corridor whose use has moved since. */
static void take_survey(survey *s, relaxation *r, float least_move) {
  const graph *g = s->graph;
  for (int32_t c = 0; c < g->corridor_count && lp_spend(&r->lp, 1); c++) {
    const int32_t *ends = g->corridors[c].ends;
    s->visits[ends[0]] += s->uses[c] / 2;
    s->visits[ends[1]] += s->uses[c] / 2;
    if (fabsf(s->uses[c] - r->searched_uses[c]) >= least_move) {
      r->searched_uses[c] = s->uses[c];
      s->is_stirred[ends[0]] = s->is_stirred[ends[1]] = true;
    }
  }
}

/* False when the budget runs out. */
static bool search(separation *s, budget *b) {
  size_t lists = s->effort.domino_size > 0 ? s->slices : 0;
  bool done = budget_run_tasks(b, lists, find_dominoes, s);
  for (size_t i = 0; i < lists; i++)
    done = done && !s->dominoes[i].members.out_of_memory;
  done = done && passages_init(&s->passages, &s->survey, s->dominoes, lists, b) &&
         budget_run_tasks(b, FIRST_PARITY_TASK + s->slices, find_cuts, s);
  passages_free(&s->passages, b);
  for (size_t i = 0; i < lists; i++) {
    budget_free(b, s->dominoes[i].members.numbers);
    budget_free(b, s->dominoes[i].all);
  }
  return done;
}

void cuts_add(relaxation *r, cut_effort effort) {
  budget *b = r->lp.budget;
  size_t junctions = (size_t)r->graph->junction_count, slices = junctions / JUNCTIONS_A_TASK + 1;
  separation s = {.survey = {.graph = r->graph,
                             .dual = &r->dual,
                             .uses = r->lp.values,
                             .visits = budget_zalloc(b, junctions, sizeof *s.survey.visits),
                             .is_stirred = budget_zalloc(b, junctions, sizeof *s.survey.is_stirred),
                             .face_reach = effort.face_reach,
                             .seed = rng_next(&r->random)},
                  .effort = effort,
                  .slices = slices < MOST_TASKS ? slices : MOST_TASKS};
  cut_reader reader = {r->graph, &r->lp, budget_zalloc(b, junctions, sizeof *reader.half_of), NULL};
  r->lp.out_of_memory |= !s.survey.visits || !s.survey.is_stirred || !reader.half_of;
  take_survey(&s.survey, r, effort.least_move);
  if (lp_spend(&r->lp, 0) && !search(&s, b))
    r->lp.out_of_memory = true;
  for (size_t task = 0; task < FIRST_PARITY_TASK + s.slices; task++) {
    read_cuts(&reader, &s.cuts[task]);
    budget_free(b, s.cuts[task].numbers);
  }
  budget_free(b, s.survey.visits);
  budget_free(b, s.survey.is_stirred);
  budget_free(b, reader.half_of);
}
