/* A problem's statement, in the markup that a judge reads. */
#ifndef SERVER_EXPORT_STATEMENT_H
#define SERVER_EXPORT_STATEMENT_H

#include "server/export/problem.h"

#include <stdio.h>

typedef enum {
  MARKUP_MARKDOWN,
  MARKUP_DMOJ, /* Markdown with formulas between tildes */
  MARKUP_LATEX,
  MARKUP_HTML,
} statement_markup;

/* HUSTOJ gives a program one time limit for all the files together. */
int statement_total_seconds(const export_problem *p);

typedef enum { SECTION_STORY, SECTION_INPUT, SECTION_OUTPUT, SECTION_COUNT } statement_section;

/* What a statement may have beside its sections. Some judges add these themselves. */
enum { STATEMENT_TITLE = 1, STATEMENT_SAMPLE = 2, STATEMENT_LIMITS = 4, STATEMENT_TOTAL_LIMITS = 8 };

void write_section(FILE *out, const export_problem *p, statement_markup markup, statement_section section);
void write_statement(FILE *out, const export_problem *p, statement_markup markup, int extras);

#endif
