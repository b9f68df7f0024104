/* A tooth has little slack if its halves and their union each have a thin border. So clusters are joined, the
 * thinnest union first, and every two that are ever neighbours make a tooth. Ties fall by chance, so that
 * each call finds others. */
#include "core/keys/shortest/relaxed/teeth.h"

#include "core/heap.h"

/* Borders are compared in this fraction of a use, with so many of those added by chance. */
enum { FINENESS = 256, NOISE = 24 };

static const float WIDEST_BORDER = 4;

typedef struct {
  tooth_set *set;
  budget *budget;
  rng *random;
  int32_t *owner;     /* for each node, the largest cluster that holds it */
  int32_t *next_node; /* in the owner's list, which begins at its `first` */
  float *between;     /* for each cluster, 0 but while its links to another are summed */
  heap unions;
} joiner;

static void list_used_links(tooth_set *set) {
  const tour_program *p = set->program;
  for (int32_t link = 0; link < p->link_count; link++)
    for (int end = 0; end < 2 && teeth_link_is_used(p, link); end++)
      set->first_end[p->ends[link][end]]++;
  for (int32_t node = 0; node < p->node_count; node++)
    set->first_end[node + 1] += set->first_end[node];
  for (int32_t link = 0; link < p->link_count; link++)
    for (int end = 0; end < 2 && teeth_link_is_used(p, link); end++) {
      int32_t node = p->ends[link][end];
      set->ends[--set->first_end[node]] = (used_end){p->ends[link][1 - end], link};
      set->clusters[node].border += p->lp.values[link];
    }
}

static bool add_tooth(joiner *j, int32_t a, int32_t b, float between) {
  tooth_set *set = j->set;
  float border = set->clusters[a].border + set->clusters[b].border - 2 * between;
  if (border >= WIDEST_BORDER || set->clusters[a].size + set->clusters[b].size == set->program->node_count)
    return true;
  if (!BUDGET_RESERVE(j->budget, set->teeth, set->tooth_room, set->tooth_count + 1))
    return false;
  set->teeth[set->tooth_count] = (tooth){{a, b}, between, border + between - 3};
  int32_t key = (border > 2 ? (int32_t)((border - 2) * FINENESS) : 0) + rng_below(j->random, NOISE);
  return heap_push(&j->unions, key, (int32_t)set->tooth_count++, j->budget);
}

/* Makes a tooth of the cluster and each older one next to it. */
static bool meet_neighbours(joiner *j, int32_t index) {
  const tooth_set *set = j->set;
  bool going = true;
  for (int pass = 0; pass < 2; pass++)
    for (int32_t node = set->clusters[index].first; node >= 0; node = j->next_node[node])
      for (int32_t e = set->first_end[node]; e < set->first_end[node + 1]; e++) {
        int32_t other = j->owner[set->ends[e].node];
        if (other >= index)
          continue;
        if (pass == 0) {
          j->between[other] += set->program->lp.values[set->ends[e].link];
        } else if (j->between[other] > 0) {
          going = going && add_tooth(j, other, index, j->between[other]);
          j->between[other] = 0;
        }
      }
  return going && budget_spend(j->budget, 8 + 3 * (uint64_t)set->clusters[index].size);
}

static bool is_outermost(const joiner *j, int32_t index) {
  return j->owner[j->set->clusters[index].first] == index;
}

static bool join(joiner *j, tooth halves) {
  tooth_set *set = j->set;
  const cluster *a = &set->clusters[halves.halves[0]], *b = &set->clusters[halves.halves[1]];
  int32_t index = set->cluster_count++, last = a->first;
  set->clusters[index] = (cluster){a->first,
                                   a->size + b->size,
                                   {halves.halves[0], halves.halves[1]},
                                   a->border + b->border - 2 * halves.between};
  while (j->next_node[last] >= 0)
    last = j->next_node[last];
  j->next_node[last] = b->first;
  for (int32_t node = a->first; node >= 0; node = j->next_node[node])
    j->owner[node] = index;
  return meet_neighbours(j, index);
}

/* Until now, a cluster's `first` has been a node. */
static void put_in_order(const joiner *j) {
  tooth_set *set = j->set;
  int32_t placed = 0;
  for (int32_t index = 0; index < set->cluster_count; index++)
    for (int32_t node = set->clusters[index].first; node >= 0 && j->owner[node] == index;
         node = j->next_node[node])
      set->order[set->place[node] = placed++] = node;
  for (int32_t index = 0; index < set->cluster_count; index++)
    set->clusters[index].first = set->place[set->clusters[index].first];
}

static bool join_all(joiner *j) {
  tooth_set *set = j->set;
  for (int32_t node = 0; node < set->cluster_count; node++) {
    set->clusters[node] = (cluster){.first = node, .size = 1};
    j->owner[node] = node;
    j->next_node[node] = -1;
  }
  list_used_links(set);
  bool going = true;
  for (int32_t node = 0; going && node < set->cluster_count; node++)
    going = meet_neighbours(j, node);
  while (going && j->unions.count > 0) {
    tooth next = set->teeth[heap_pop(&j->unions).item];
    going = budget_spend(j->budget, 8);
    if (going && is_outermost(j, next.halves[0]) && is_outermost(j, next.halves[1]))
      going = join(j, next);
  }
  if (going)
    put_in_order(j);
  return going;
}

bool teeth_find(tooth_set *set, const tour_program *program, rng *random) {
  budget *b = program->budget;
  size_t nodes = (size_t)program->node_count;
  *set = (tooth_set){.program = program,
                     .first_end = budget_zalloc(b, nodes + 1, sizeof *set->first_end),
                     .ends = budget_alloc(b, 2 * (size_t)program->link_count, sizeof *set->ends),
                     .clusters = budget_alloc(b, 2 * nodes, sizeof *set->clusters),
                     .cluster_count = program->node_count,
                     .order = budget_alloc(b, nodes, sizeof *set->order),
                     .place = budget_alloc(b, nodes, sizeof *set->place)};
  joiner j = {.set = set,
              .budget = b,
              .random = random,
              .owner = budget_alloc(b, nodes, sizeof *j.owner),
              .next_node = budget_alloc(b, nodes, sizeof *j.next_node),
              .between = budget_zalloc(b, 2 * nodes, sizeof *j.between)};
  bool found = set->first_end && set->ends && set->clusters && set->order && set->place && j.owner &&
               j.next_node && j.between && join_all(&j);
  void *blocks[] = {j.owner, j.next_node, j.between, j.unions.entries};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(b, blocks[i]);
  return found;
}

void teeth_free(tooth_set *set) {
  void *blocks[] = {set->first_end, set->ends, set->clusters, set->order, set->place, set->teeth};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(set->program->budget, blocks[i]);
}
