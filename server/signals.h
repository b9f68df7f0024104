/* SIGTERM, SIGINT and SIGHUP: the first asks for a clean stop, and a second ends the process at once. */
#ifndef SERVER_SIGNALS_H
#define SERVER_SIGNALS_H

#include <stdbool.h>

/* Gives an eventfd that the first signal writes to, or -1. It stays open for the life of the process, since
 * a signal may come at any time. */
int signals_catch(void);

bool signals_ask_to_stop(void);

#endif
