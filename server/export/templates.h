/* The files that are built in for a package: programs/, and for each problem a folder in problems/. They are
 * named by their paths in the project. A failed write shows in the stream's error flag. */
#ifndef SERVER_EXPORT_TEMPLATES_H
#define SERVER_EXPORT_TEMPLATES_H

#include "server/embedded.h"
#include "server/export/problem.h"

#include <stdio.h>

#define TEMPLATE_PROBLEMS "server/export/problems/"

extern const embedded_file template_files[];

/* Whether some problem has a file of this name in its submissions/. */
bool template_is_submission(const char *name);

/* Of a file in one of the folders in problems/. */
const char *problem_text(const char *folder, const char *name);

/* If the text goes on with `word`, steps over it. */
bool template_take(const char **text, const char *word);

/* If the text goes on with the name of one of the problem's settings, such as WITNESS, and then `after`,
 * steps over both and gives the value. */
bool template_take_setting(const char **text, const char *after, const export_problem *p, int *value);

/* Writes a program as one file: each `#include "PATH"` is replaced by that file, and each `NAME = 123` gets
 * the setting's value, unless `p` is NULL. */
void write_program(FILE *out, const char *source, const export_problem *p);

#define CHECKER_STYLE_NAMES "icpc, testlib or hustoj"

typedef struct checker_style {
  const char *name, *path;
  const char *arguments, *verdicts;
  const char *scored_verdicts;
  const char *hydro_name; /* what Hydro's config.yaml calls it */
} checker_style;

/* NULL if there is none of that name. */
const checker_style *checker_style_find(const char *name);

void write_checker(FILE *out, const export_problem *p);
void write_proof_checker(FILE *out);
void write_input_validator(FILE *out, const export_problem *p);

#endif
