/* A problem as a request for solve, in plain rows, whatever alphabet it came in. */
#ifndef API_REPLY_PLAIN_PROBLEM_H
#define API_REPLY_PLAIN_PROBLEM_H

#include "api/request/problem.h"

/* Its members, for an object that is open. */
void api_write_plain_problem(json_writer *w, const api_problem *problem);

#endif
