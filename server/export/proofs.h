/* The folder proofs/ of a package, in which no judge looks. */
#ifndef SERVER_EXPORT_PROOFS_H
#define SERVER_EXPORT_PROOFS_H

#include "server/export/staging.h"

extern const char *const proofs_files[]; /* as in package_format */

/* Writes nothing unless the problem has proofs. `first_number` is the judge's for the first secret file. */
void proofs_put(staging *s, const export_problem *p, size_t first_number);

#endif
