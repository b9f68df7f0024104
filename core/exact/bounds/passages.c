/* Lays out the ways from face to face for one round, with their costs, so that a search reads each face's in
 * one run of memory. */
#include "core/exact/bounds/separation.h"

#include <string.h>

static bool gather_dominoes(passages *p, size_t list_count, budget *b) {
  size_t count = 0;
  for (size_t i = 0; i < list_count; i++)
    count += p->lists[i].count;
  p->dominoes = budget_alloc(b, count, sizeof *p->dominoes);
  for (size_t i = 0; p->dominoes && i < list_count; i++)
    for (size_t d = 0; d < p->lists[i].count; d++)
      p->dominoes[p->domino_count++] = p->lists[i].all[d];
  return p->dominoes && budget_spend(b, 4 * count);
}

/* Each face's passages are written from its last to its first. */
static void add_passage(passages *p, const int32_t faces[2], passage either_way) {
  for (int end = 0; end < 2; end++) {
    either_way.to = faces[!end];
    p->all[--p->first[faces[end]]] = either_way;
  }
}

bool passages_init(passages *p, const survey *s, const domino_list *lists, size_t list_count, budget *b) {
  const dual_graph *dual = s->dual;
  int32_t corridors = s->graph->corridor_count;
  *p = (passages){.first = budget_zalloc(b, (size_t)dual->count + 1, sizeof *p->first), .lists = lists};
  if (!p->first || !gather_dominoes(p, list_count, b))
    return false;
  for (int32_t d = 0; d < p->domino_count; d++)
    for (int end = 0; end < 2; end++)
      p->first[p->dominoes[d].faces[end]]++;
  for (int32_t face = 0; face < dual->count; face++) {
    p->first[face] += dual_graph_edge_count(dual, face);
    p->first[face + 1] += p->first[face];
  }
  p->all = budget_alloc(b, (size_t)p->first[dual->count], sizeof *p->all);
  if (!p->all)
    return false;
  for (int32_t d = 0; d < p->domino_count; d++) {
    const domino *one = &p->dominoes[d];
    add_passage(p, one->faces, (passage){.index = corridors + d, (int16_t)one->cost, one->is_odd});
  }
  for (int32_t c = 0; c < corridors && budget_spend(b, 1); c++) {
    if (s->graph->corridors[c].steps == 0)
      continue;
    bool is_used = s->uses[c] > 0.5F;
    float slack = is_used ? 1 - s->uses[c] : s->uses[c];
    add_passage(p, dual->beside[c],
                (passage){.index = c, (int16_t)(slack * SLACK_COST + 1), is_used != dual->on_sample[c]});
  }
  return !b->stopped;
}

void passages_free(passages *p, budget *b) {
  budget_free(b, p->first);
  budget_free(b, p->all);
  budget_free(b, p->dominoes);
}
