/* A walk that visits a junction in a set with no end in it must enter the set and leave it. So the uses on
 * the set's border add up to at least those at the junction. */
#include "core/exact/bounds/cuts.h"
#include "core/lp/thin_sets.h"

enum { ROOM_JUNCTIONS_A_DOOR = 4, MOST_AVERAGED = 1 << 16 };

typedef struct {
  relaxation *relaxation;
  const float *demands; /* the uses at each junction */
  int64_t most_terms;   /* nested sets can have long borders in common, which would swell the program */
} loop_search;

/* In a large room with few doors, a cut for one junction would only move the fault to the next, so there the
 * cut is the sum of those for all its much-visited junctions. */
static bool add_cut(void *context, const thin_set *set) {
  const loop_search *s = context;
  lp *p = &s->relaxation->lp;
  float crossing = 0;
  for (int32_t i = 0; i < set->border_size; i++)
    crossing += p->values[set->border[i]];
  float demand = s->demands[set->nodes[0]], much = crossing < demand ? (demand + crossing) / 2 : demand;
  int32_t candidates = set->size > ROOM_JUNCTIONS_A_DOOR * set->border_size ? set->size : 1;
  int32_t averaged = 0, last = 0;
  for (; last < candidates && averaged < MOST_AVERAGED; last++)
    averaged += s->demands[set->nodes[last]] >= much;

  lp_add_note(p, PART_LOOP);
  relaxation_note_set(s->relaxation, set->nodes, set->size);
  lp_add_note(p, averaged);
  for (int32_t i = 0; i < last && lp_spend(p, 3); i++)
    if (s->demands[set->nodes[i]] >= much) {
      lp_add_note(p, set->nodes[i]);
      relaxation_add_junction(s->relaxation, set->nodes[i]);
    }
  for (int32_t i = 0; i < set->border_size; i++)
    lp_add_term(p, set->border[i], -averaged);
  lp_end_row(p, LP_CUT, 0);
  return p->term_count < s->most_terms && lp_spend(p, (uint64_t)set->border_size);
}

void loop_cuts_add(relaxation *r, int32_t reach) {
  const graph *g = r->graph;
  lp *p = &r->lp;
  float *demands = budget_alloc(p->budget, (size_t)g->junction_count, sizeof *demands);
  int32_t(*ends)[2] = budget_alloc(p->budget, (size_t)g->corridor_count, sizeof *ends);
  p->out_of_memory |= !demands || !ends;
  for (int32_t j = 0; j < g->junction_count && lp_spend(p, 1); j++) {
    float visit = relaxation_visit(r, j);
    demands[j] = junction_is_end(&g->junctions[j]) ? THIN_SETS_SINK : 2 * (visit < 1 ? visit : 1);
  }
  for (int32_t c = 0; c < g->corridor_count && lp_spend(p, c % 4 == 0); c++)
    for (int end = 0; end < 2; end++)
      ends[c][end] = g->corridors[c].ends[end];
  loop_search search = {r, demands, p->term_count + 2 * (int64_t)g->corridor_count};
  thin_sets_question question = {.node_count = g->junction_count,
                                 .link_count = g->corridor_count,
                                 .ends = (const int32_t(*)[2])ends,
                                 .capacities = p->values,
                                 .demands = demands,
                                 .reach = reach,
                                 .found = add_cut,
                                 .context = &search};
  if (lp_spend(p, 0) && !thin_sets_find(&question, p->budget))
    p->out_of_memory = true;
  budget_free(p->budget, demands);
  budget_free(p->budget, ends);
}
