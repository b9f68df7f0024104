/* What solve and batch share: a list of problems, each one task, and their results. */
#ifndef API_SOLVING_SOLVING_H
#define API_SOLVING_SOLVING_H

#include "api/request/problem.h"

#include <stdatomic.h>

typedef enum { WITNESS_NONE, WITNESS_MOVES, WITNESS_PATH } witness_form;

/* A maze_result is mostly room for its sentence, so only what the reply needs is kept of it. */
typedef struct {
  api_problem problem; /* no grid if it was refused */
  span id;
  span refusal; /* the members of its error, as JSON */
  witness_form witness;

  maze_status status;
  maze_answer answer;
  maze_reason reason; /* MAZE_REASON_NONE with an UNKNOWN: it never ran */
  int32_t steps, longest_found, upper_bound;
  char *text; /* from malloc, or NULL: the moves of a YES, else the detail */
} solving_entry;

typedef enum { REPLY_ONE_RESULT, REPLY_RESULTS, REPLY_LINES } reply_form;

typedef struct {
  solving_entry *entries;
  size_t count;
  reply_form form;
  const char *warning;       /* about a text as a whole, or NULL */
  atomic_size_t total_steps; /* of all the witnesses found */
} solving;

enum { FIELD_WITNESS = PROBLEM_FIELD_COUNT, SOLVING_FIELD_COUNT };
#define SOLVING_FIELDS                  \
  PROBLEM_FIELDS, {                     \
    .name = "witness", .in_query = true \
  }

/* Leaves `*witness` as it was when the field is absent. */
bool solving_read_witness(const api_field *field, witness_form *witness, api_error *error);

/* Makes room for `count` entries, and as many tasks. Add each with solving_add. */
bool solving_reserve(api_call *call, solving *list, size_t count);
solving_entry *solving_add(solving *list, witness_form witness);

/* Charges the call for the result of an entry whose problem has been read. */
bool solving_charge(api_call *call, const solving *list, const solving_entry *entry);

/* Adds every case of the call's text. `fields` begins with SOLVING_FIELDS. */
bool solving_open_text(api_call *call, solving *list, const api_field *fields);

/* As struct api_operation has them. */
bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits);
bool solving_write(api_call *call, void *state);
void solving_close(void *state);

/* The forms of reply, for solving_write. */
void solving_write_json(api_call *call, const solving *list);
bool solving_write_lines(api_call *call, const solving *list);

#endif
