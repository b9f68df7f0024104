/* Recognises an earlier export, so that replacing it deletes nothing that somebody else put there. */
#ifndef SERVER_EXPORT_EARLIER_H
#define SERVER_EXPORT_EARLIER_H

#include <limits.h>
#include <stdbool.h>

/* True if the folder holds anything that export does not write, or that cannot be looked into. `path` is then
 * one such thing. */
bool earlier_find_foreign(const char *folder, char path[PATH_MAX]);

#endif
