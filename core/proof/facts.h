/* Writes the linear program's cuts as facts that the checker derives. */
#ifndef CORE_PROOF_FACTS_H
#define CORE_PROOF_FACTS_H

#include "core/lp/lp.h"
#include "core/proof/draft.h"
#include "core/proof/numbering.h"

typedef struct {
  const numbering *numbering;
  draft *draft;
  int32_t count;    /* of the facts so far */
  bool *in_set;     /* for each junction; false between calls */
  int32_t *numbers; /* room for a list of junctions or of corridors */
} fact_writer;

/* False when out of memory; facts_free is due either way. */
bool facts_init(fact_writer *w, const numbering *n, draft *d);
void facts_free(fact_writer *w);

/* Writes the lines that lead to a cut, from its notes, and returns the number of the last one's fact. */
int32_t facts_write_cut(fact_writer *w, const lp *p, int32_t row);

#endif
