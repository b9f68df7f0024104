/* The tables that all others are joined from. */
#ifndef CORE_EXACT_FRONTIER_LEAF_H
#define CORE_EXACT_FRONTIER_LEAF_H

#include "core/exact/frontier/piece.h"

/* Gives a single junction or room its table and `inside`. False when the budget runs out. */
bool leaf_tabulate(piece *p, const room_graph *g, table_maker *maker, arena *a, budget *b);

#endif
