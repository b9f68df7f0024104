/* The proof checker. It needs only the C library, and nothing else of mazed. */
#ifndef CORE_PROOF_CHECKER_H
#define CORE_PROOF_CHECKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A cell is a byte: 'X' is a wall, 'G' a treasure, 'a' to 'z' a key, and its capital plus this its door. */
enum { CHECKER_DOOR = 0x80 };

/* A maze of up to 2^28 cells, and the claim that it has no walk. */
typedef struct {
  int32_t rows, columns;
  bool rooms;        /* `cells` is then a grid of 2 * rows + 1 by 2 * columns + 1, with the walls between */
  const char *cells; /* row by row */
  int32_t start;     /* row * columns + column */
  int32_t exit;      /* the same, or -1 where every treasure is an end */
  bool exact_time;
  int32_t least, most; /* exact-time: the claim is only about walks of so many steps, from 0 */
  bool any_key;        /* keys-doors: one key of its letter opens a door */
  bool needs_keys;     /* keys-doors: a walk must pick up every key */
  bool needs_end;      /* keys-doors: a walk must finish on an end */
} checker_claim;

/* What the checker asks of its caller, who ends a check by refusing, and afterwards frees all that is left.
 */
typedef struct {
  void *(*allocate)(void *context, size_t bytes); /* zeroed, or NULL */
  void (*release)(void *context, void *block);    /* which may be NULL */
  bool (*spend)(void *context, uint64_t work);    /* in steps of about 5 ns */
  void *context;
} checker_host;

/* No check takes more steps, and a caller allows it no more bytes at once. */
#define CHECKER_MOST_WORK ((uint64_t)1 << 32)
#define CHECKER_MOST_MEMORY ((uint64_t)1 << 30)

enum { CHECKER_MOST_PORTS = 24 }; /* of a piece in a sweep */

typedef enum { CHECKER_VALID, CHECKER_FAULT, CHECKER_TOO_SLOW, CHECKER_TOO_LARGE } checker_outcome;

typedef struct {
  checker_outcome outcome;
  int32_t line;       /* the last that was read, from 1 */
  const char *detail; /* a static sentence */
} checker_verdict;

checker_verdict checker_run(const checker_claim *claim, const char *proof, size_t size,
                            const checker_host *host);

#endif
