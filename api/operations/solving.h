/* What solve and batch share: a list of problems, each one task, and their results. */
#ifndef API_OPERATIONS_SOLVING_H
#define API_OPERATIONS_SOLVING_H

#include "api/reply/results.h"

#include <stdatomic.h>

typedef enum { REPLY_JSON, REPLY_JSON_LINES, REPLY_TEXT } reply_form;

typedef struct {
  api_results results;
  reply_form form;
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
api_result *solving_add(solving *list, witness_form witness);

/* Reads an entry from SOLVING_FIELDS. It gets no grid if the request is large and its time is up. */
bool solving_read_problem(api_call *call, const api_field *fields, api_result *entry, api_error *error);

/* For an entry whose problem has been read: charges the call for its result. */
bool solving_accept(api_call *call, const solving *list, api_result *entry);

/* Adds every case of the call's text. `fields` begins with SOLVING_FIELDS. */
bool solving_open_text(api_call *call, solving *list, const api_field *fields);

/* As struct api_operation has them. */
bool solving_run(const api_call *call, void *state, size_t task, const maze_limits *limits);
bool solving_conclude(api_call *call, void *state);
bool solving_write(api_call *call, void *state);
reply_path solving_write_line(const api_call *call, const void *state, size_t task, json_writer *w);
void solving_close(void *state);

#define SOLVING_OPERATION(opener)                                                                      \
  {                                                                                                    \
    .state_size = sizeof(solving), .open = (opener), .run = solving_run, .conclude = solving_conclude, \
    .write = solving_write, .write_line = solving_write_line, .close = solving_close                   \
  }

#endif
