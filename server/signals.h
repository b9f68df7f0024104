/* What SIGTERM, SIGINT and their like do. */
#ifndef SERVER_SIGNALS_H
#define SERVER_SIGNALS_H

#include <stdbool.h>

/* They end the process. That is the default, but for process 1 of a container, where they would do nothing.
 */
void signals_end_process(void);

/* SIGTERM and SIGINT only ask to stop. */
void signals_catch_for_command(void);

/* So does SIGHUP, and a second signal ends the process at once. Gives an eventfd that the first writes to, or
 * -1. It stays open for the life of the process, since a signal may come at any time. */
int signals_catch_for_service(void);

bool signals_ask_to_stop(void);

#endif
