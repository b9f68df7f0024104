/* mazed solve --show and --stats: results for people rather than programs. */
#ifndef SERVER_CLI_SHOW_H
#define SERVER_CLI_SHOW_H

#include "server/cli/options.h"

/* Draws each problem of a call that had "show". False, after saying so, when out of memory. */
bool show_results(const command_syntax *syntax, const api_result *result);

/* Draws one case, after a blank line and its heading. `moves` may be NULL. False when out of memory. */
bool show_case(size_t number, maze *grid, int32_t time, const char *moves);

/* Writes who did what on standard error, for a call that had "stats". */
void show_statistics(const api_result *result);

#endif
