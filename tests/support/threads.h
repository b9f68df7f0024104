/* A maze_runner on threads of its own, for tests and benchmarks. */
#ifndef TESTS_SUPPORT_THREADS_H
#define TESTS_SUPPORT_THREADS_H

#include "core/maze.h"

/* `workers` counts the thread that solves, so one fewer are started. Aborts if they cannot be. */
maze_runner threads_start(int workers);
void threads_stop(maze_runner *runner);

/* Runs the tasks on the calling thread, last to first. It shows without any race whether their order matters.
 */
extern const maze_runner backwards_runner;

#endif
