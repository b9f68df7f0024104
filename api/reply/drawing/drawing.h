/* A result as an SVG picture: the maze, its walk and its answer. */
#ifndef API_REPLY_DRAWING_DRAWING_H
#define API_REPLY_DRAWING_DRAWING_H

#include "api/operation.h"

/* The call's whole reply. False, with the call's error set, when out of memory. */
bool drawing_write(api_call *call, const api_entry *entry);

#endif
