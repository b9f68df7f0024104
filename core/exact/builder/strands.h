/* Tells which junctions are linked into one strand, and in what order, in logarithmic time while links come
 * and go. A closed loop is held as a strand and one more link. */
#ifndef CORE_EXACT_BUILDER_STRANDS_H
#define CORE_EXACT_BUILDER_STRANDS_H

#include "core/exact/builder/walk.h"

typedef struct {
  int32_t child[2], parent; /* junctions; 0 for none */
  int32_t size;             /* of the tree below it, itself included */
  bool reversed;            /* the order below this node is yet to be turned round */
  uint8_t held;             /* the junction's links that the strands know of */
} strand_node;

typedef struct {
  strand_node *nodes; /* one for each junction */
  walk *walk;
  dart *loops; /* the link that closes each */
  int32_t loop_count;
} strands;

/* False when out of memory; strands_free is due either way. */
bool strands_init(strands *s, walk *w);
void strands_free(strands *s, budget *b);

/* Forgets all, and takes the whole walk as one strand. */
void strands_load(strands *s);

/* Catches up with the journal's changes from `first` on. No junction may have more than two links. */
void strands_follow(strands *s, int32_t first);

bool strands_connected(strands *s, int32_t a, int32_t b);

/* How many junctions its strand has, and how many come before it from one end. */
int32_t strands_size(strands *s, int32_t j);
int32_t strands_rank(strands *s, int32_t j);

#endif
