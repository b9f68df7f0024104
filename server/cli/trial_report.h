/* Shows a failed trial to the program's author. */
#ifndef SERVER_CLI_TRIAL_REPORT_H
#define SERVER_CLI_TRIAL_REPORT_H

#include "server/cli/trial.h"

/* Prints the fault, each case with its answer, and the texts. False when out of memory. */
bool trial_report(solve_goal goal, const generated_case *cases, size_t count, const trial *t);

#endif
