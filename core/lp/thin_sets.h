/* Finds the sets of nodes that a fractional solution joins too thinly to the rest: those that hold no sink,
 * and whose border has less capacity than one of their nodes demands. */
#ifndef CORE_LP_THIN_SETS_H
#define CORE_LP_THIN_SETS_H

#include "core/budget.h"

typedef struct {
  const int32_t *nodes; /* the first is the one whose demand is not met */
  int32_t size;
  const int32_t *border; /* the links that leave it */
  int32_t border_size;
} thin_set;

/* Any graph: it need not be planar, and a node may have any number of links. */
typedef struct {
  int32_t node_count, link_count;
  const int32_t (*ends)[2]; /* for each link */
  const float *capacities;  /* for each link, from 0 to 2 */
  const float *demands;     /* for each node, from 0 to 2, or THIN_SETS_SINK */
  int32_t reach;            /* the most nodes in a set */
  float tolerance; /* a set that lacks less than this and about 0.05 more may be missed, which saves time */
  bool (*found)(void *context, const thin_set *set); /* false ends the search */
  void *context;
} thin_sets_question;

#define THIN_SETS_SINK (-1.0F)

/* False when out of memory. */
bool thin_sets_find(const thin_sets_question *question, budget *b);

#endif
