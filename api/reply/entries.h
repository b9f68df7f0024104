/* Writes a call's entries as JSON: the one result, {"results":[...]}, or a result a line. */
#ifndef API_REPLY_ENTRIES_H
#define API_REPLY_ENTRIES_H

#include "api/reply/path.h"
#include "api/reply/reply.h"

/* What the paths of a reply may still take. */
typedef struct {
  size_t bytes;
  size_t entries_to_come; /* a path leaves each of them as much as its own entry takes without it */
} path_room;

/* The members of one entry, for an object that is open. A path comes last, and is only begun: it takes its
 * size from `room`, or is left out with a warning. */
reply_path entry_write(const api_call *call, const api_entry *entry, json_writer *w, path_room *room);

/* An operation's `write`. In a reply that would pass its limit, the first entries keep their paths. */
bool entries_write(api_call *call, void *state);

/* The reply as a result a line. */
void entries_write_lines(api_call *call);

#endif
