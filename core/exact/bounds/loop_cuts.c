/* A walk that visits a junction in a set with no end in it must enter the set and leave it. So the uses on
 * the set's border add up to at least those at the junction. */
#include "core/exact/bounds/separation.h"
#include "core/lp/thin_sets.h"

enum { ROOM_JUNCTIONS_A_DOOR = 4, MOST_AVERAGED = 1 << 16 };

typedef struct {
  const survey *survey;
  findings *cuts;
  budget *budget;
  int64_t terms_left; /* nested sets can have long borders in common, which would swell the program */
} loop_search;

/* In a large room with few doors, a cut for one junction would only move the fault to the next, so there the
 * cut is the sum of those for all its much-visited junctions. */
static bool note_cut(void *context, const thin_set *set) {
  loop_search *s = context;
  const float *visits = s->survey->visits;
  float entries = 0;
  for (int32_t i = 0; i < set->border_size; i++)
    entries += s->survey->uses[set->border[i]] / 2;
  float much = (visits[set->nodes[0]] + entries) / 2;
  int32_t candidates = set->size > ROOM_JUNCTIONS_A_DOOR * set->border_size ? set->size : 1;

  findings_add(s->cuts, PART_LOOP, s->budget);
  findings_add_set(s->cuts, set->nodes, set->size, s->budget);
  size_t count_place = s->cuts->count;
  findings_add(s->cuts, 0, s->budget);
  int32_t averaged = 0;
  for (int32_t i = 0; i < candidates && averaged < MOST_AVERAGED; i++)
    if (i == 0 || visits[set->nodes[i]] >= much) {
      findings_add(s->cuts, set->nodes[i], s->budget);
      averaged++;
    }
  findings_add(s->cuts, PART_END, s->budget);
  if (s->cuts->out_of_memory)
    return false;
  s->cuts->numbers[count_place] = averaged;
  s->terms_left -= set->border_size + 2 * averaged + set->size / 4;
  return budget_spend(s->budget, (uint64_t)set->size) && s->terms_left > 0;
}

void loop_cuts_find(const survey *s, int32_t reach, findings *cuts, budget *b) {
  const graph *g = s->graph;
  float *demands = budget_alloc(b, (size_t)g->junction_count, sizeof *demands);
  int32_t(*ends)[2] = budget_alloc(b, (size_t)g->corridor_count, sizeof *ends);
  cuts->out_of_memory = !demands || !ends;
  if (!cuts->out_of_memory) {
    for (int32_t j = 0; j < g->junction_count; j++) {
      float visit = s->visits[j] < 1 ? s->visits[j] : 1;
      demands[j] = s->is_stirred[j] ? 2 * visit : 0;
      if (junction_is_end(&g->junctions[j]))
        demands[j] = THIN_SETS_SINK;
    }
    for (int32_t c = 0; c < g->corridor_count; c++)
      for (int end = 0; end < 2; end++)
        ends[c][end] = g->corridors[c].ends[end];
    loop_search search = {s, cuts, b, 3 * (int64_t)g->corridor_count};
    thin_sets_question question = {.node_count = g->junction_count,
                                   .link_count = g->corridor_count,
                                   .ends = (const int32_t(*)[2])ends,
                                   .capacities = s->uses,
                                   .demands = demands,
                                   .reach = reach,
                                   .tolerance = 0.08F,
                                   .found = note_cut,
                                   .context = &search};
    if (budget_spend(b, (uint64_t)g->junction_count) && !thin_sets_find(&question, b))
      cuts->out_of_memory = true;
  }
  budget_free(b, demands);
  budget_free(b, ends);
}
