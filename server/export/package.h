/* The table of package formats. Each lays a problem out as some judge wants it. */
#ifndef SERVER_EXPORT_PACKAGE_H
#define SERVER_EXPORT_PACKAGE_H

#include "server/export/staging.h"

#define PACKAGE_FORMAT_NAMES "flat, hydro, dmoj, fps, icpc or icpc-2025"

typedef struct {
  const char *name;
  staging_writer *write;
  const char *style; /* of its checker; NULL if it cannot carry one */
  bool any_style;    /* that is only the default */
  bool is_icpc;      /* a package's name is of a-z and 0-9, and an archive holds one folder of that name */
  bool zip_is_for_domjudge; /* which wants no such folder, and has no scores */
  bool one_file;            /* so it needs no folder */
  size_t most_files;        /* of secret data, under its judge's default settings; 0 for any number */
  /* Every name that it may write in a folder, the C solution's first, and then NULL. `%` is the number of a
   * secret file, `#` that of any test if the sample is 1, `?` any number, and `*` the name of a built-in
   * submission. */
  const char *const *files;
} package_format;

extern const package_format package_formats[]; /* ends with a NULL name */

/* The C solution opens with these words and that number. */
#define PACKAGE_STAMP "Exported by mazed. Secret files: "

/* NULL if there is none of that name. */
const package_format *package_format_find(const char *name);

#endif
