/* Writes a package's files beside their destination, and moves them there only when they are whole. The first
 * failure sticks. */
#ifndef SERVER_EXPORT_STAGING_H
#define SERVER_EXPORT_STAGING_H

#include "core/span.h"
#include "server/export/problem.h"

#include <limits.h>
#include <stdio.h>

typedef enum { STAGING_FOLDER, STAGING_ZIP, STAGING_ONE_FILE } staging_form;

typedef struct {
  staging_form form;
  span top_folder; /* in a zip; empty for none */
  bool replace;    /* else a destination that exists is a failure */

  size_t file_count;
  char failure[256]; /* empty while all is well */

  char destination[PATH_MAX];
  char folder[PATH_MAX]; /* hidden, and gone again at the end */
  struct zip *archive;
  FILE *file, *sink; /* the one being written, and where writing goes after a failure */
  char name[64];
} staging;

typedef void staging_writer(staging *s, const export_problem *p);

/* `s` is zero but for its first three members. Signals that would end the program are held back meanwhile.
 * False, with the destination as it was, after any failure. */
bool staging_run(staging *s, const char *destination, staging_writer *write, const export_problem *p);

/* Ends the file before, and begins the one of this name; its folders are made as needed. */
FILE *staging_file(staging *s, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds a zip of what `write` writes. */
void staging_zip(staging *s, const char *name, staging_writer *write, const export_problem *p);

#endif
