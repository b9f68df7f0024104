/* One problem as an SVG picture, which is the call's whole reply. */
#ifndef API_REPLY_DRAWING_DRAWING_H
#define API_REPLY_DRAWING_DRAWING_H

#include "api/operation.h"

/* With its answer. */
bool drawing_write_outcome(api_call *call, const api_entry *entry);

/* With a walk that has been checked, as far as that keeps to the rules. */
bool drawing_write_walk(api_call *call, const api_problem *problem, span moves, const maze_verdict *verdict);

#endif
