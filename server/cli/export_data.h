/* Makes the secret data of an export. */
#ifndef SERVER_CLI_EXPORT_DATA_H
#define SERVER_CLI_EXPORT_DATA_H

#include "server/cli/options.h"
#include "server/export/problem.h"

typedef struct {
  const command_syntax *syntax;
  parameter_list parameters; /* for generate */
  const char *seed;
  size_t count;        /* of the cases */
  uint64_t timeout_ms; /* for all of them; 0 for none */
  uint64_t workers;
  bool proof; /* of each NO */
} export_order;

/* Fills in the `p->secret_count` files. False, after a line on standard error, if that fails. */
bool export_data_make(const export_order *order, export_problem *p);

void export_data_free(export_problem *p);

#endif
