/* A problem's sample: the built-in mazes under its rules, with the solvers' answers. */
#ifndef SERVER_EXPORT_SAMPLE_H
#define SERVER_EXPORT_SAMPLE_H

#include "core/judge/generate_options.h"
#include "server/export/problem.h"

/* Fills in `p->sample`, whose texts are from malloc. False when out of memory. */
bool sample_make(export_problem *p, const generate_options *options);

#endif
