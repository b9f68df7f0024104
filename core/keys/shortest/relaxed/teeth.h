/* Finds the teeth that parity cuts are made of. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_TEETH_H
#define CORE_KEYS_SHORTEST_RELAXED_TEETH_H

#include "core/keys/shortest/relaxed/program.h"
#include "core/random.h"

/* A set of nodes: one, or two smaller clusters. */
typedef struct {
  int32_t first, size; /* in `order` */
  int32_t halves[2];
  float border; /* the values of the links that leave it */
} cluster;

/* Two clusters that share no node and leave some out. A round trip enters and leaves each, and their union,
 * so the links between the two and those that leave the union add up to at least 3. */
typedef struct {
  int32_t halves[2];
  float between;
  float slack; /* by how much the values exceed that */
} tooth;

typedef struct {
  int32_t node, link;
} used_end;

typedef struct {
  const tour_program *program;
  int32_t *first_end; /* for each node, and one more: where its links that have some value begin */
  used_end *ends;
  cluster *clusters; /* the single nodes first */
  int32_t cluster_count;
  int32_t *order, *place; /* the nodes, so that each cluster's stand together, and each node's place there */
  tooth *teeth;
  size_t tooth_count, tooth_room;
} tooth_set;

/* False when the budget or memory runs out; teeth_free is due either way. */
bool teeth_find(tooth_set *set, const tour_program *program, rng *random);
void teeth_free(tooth_set *set);

static inline bool teeth_link_is_used(const tour_program *program, int32_t link) {
  return program->lp.values[link] >= 0.01F;
}

static inline bool cluster_holds(const tooth_set *set, int32_t index, int32_t node) {
  return (uint32_t)(set->place[node] - set->clusters[index].first) < (uint32_t)set->clusters[index].size;
}

#endif
