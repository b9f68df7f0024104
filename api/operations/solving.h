/* What the operations that solve have in common. Each problem is one task. */
#ifndef API_OPERATIONS_SOLVING_H
#define API_OPERATIONS_SOLVING_H

#include "api/request/problem.h"

#include <stdatomic.h>

/* An operation's state. */
typedef struct {
  bool show, stats;          /* the command's parameters */
  bool as_text;              /* a whole reply is a judge's lines, which give no reasons */
  atomic_size_t kept_bytes;  /* of moves and evidence, which a reply cannot do without */
  atomic_size_t proof_bytes; /* of the proofs found, kept or not */
  size_t proof_allowance;
} solving;

enum { FIELD_EVIDENCE = PROBLEM_FIELD_COUNT, FIELD_PROOF, SOLVE_FIELD_COUNT };
/* clang-format off */
#define SOLVE_FIELDS PROBLEM_FIELDS, {.name = "evidence", .in_query = true}, {.name = "proof", .in_query = true}
/* clang-format on */

/* Makes a task of each entry that has been read. */
bool solving_begin(api_call *call, solving *s);

/* As struct api_operation has them. */
bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits,
                 const maze_runner *runner);
bool solving_conclude(api_call *call, void *state);
void solving_close(api_call *call, void *state);

/* False, with the call's error set, if the moves and the evidence alone were too much for a reply. */
bool solving_kept_all(api_call *call, solving *s);

#endif
