/* The parity cuts of a round trip. */
#ifndef CORE_KEYS_SHORTEST_RELAXED_COMBS_H
#define CORE_KEYS_SHORTEST_RELAXED_COMBS_H

#include "core/keys/shortest/relaxed/program.h"
#include "core/random.h"

/* Adds some that the program's values break. False when the budget or memory runs out. */
bool combs_add(tour_program *program, rng *random);

#endif
