/* libmaze: solvers for two grid-maze problems.
 *
 * The library keeps no global state, starts no threads and prints nothing. A maze never changes once it
 * is made, so any number of threads may solve the same one. */
#ifndef MAZE_H
#define MAZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define MAZE_PUBLIC __attribute__((visibility("default")))
#else
#define MAZE_PUBLIC
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define MAZE_DETAIL_SIZE 256

typedef struct maze maze;

typedef enum {
  MAZE_EXACT_TIME, /* reach D on exactly step `time`, entering no cell twice */
  MAZE_KEYS_DOORS, /* reach a G; a door opens once every key of its letter is held */
} maze_kind;

typedef enum {
  MAZE_OK,
  MAZE_BAD_INPUT,
  MAZE_OUT_OF_MEMORY,
  MAZE_INTERNAL_ERROR, /* a checker refused a solver's walk or proof, so no answer is given */
} maze_status;

typedef enum { MAZE_UNKNOWN, MAZE_YES, MAZE_NO } maze_answer;

typedef enum {
  MAZE_REASON_NONE,
  /* NO */
  MAZE_REASON_UNREACHABLE,
  MAZE_REASON_TOO_SOON,
  MAZE_REASON_PARITY,
  MAZE_REASON_TOO_LATE,
  MAZE_REASON_NO_SUCH_WALK,
  MAZE_REASON_LOCKED,
  /* UNKNOWN */
  MAZE_REASON_TIMEOUT, /* `should_stop` said so */
  MAZE_REASON_MEMORY,
  MAZE_REASON_WORK,     /* `work` was spent */
  MAZE_REASON_TOO_HARD, /* every method gave up, so neither more time nor more memory would help */
} maze_reason;

typedef enum {
  MAZE_FAULT_NONE,
  MAZE_FAULT_WRONG_START,
  MAZE_FAULT_NOT_ADJACENT,
  MAZE_FAULT_OUTSIDE,
  MAZE_FAULT_WALL,
  MAZE_FAULT_REVISIT,
  MAZE_FAULT_LOCKED,
  MAZE_FAULT_WRONG_END,
  MAZE_FAULT_WRONG_TIME,
} maze_fault;

typedef struct {
  const char *code;    /* stable, such as "two-starts" */
  int32_t row, column; /* the cell at fault, from 0; -1 where none applies */
  char detail[MAZE_DETAIL_SIZE];
} maze_error;

/* How a grid is written, in the words of the HTTP API's fields of these names. NULL leaves the default. */
typedef struct {
  const char *wall,
      *floor; /* characters, or values such as "1,2"; with one alone, the other is what is left */
  const char *start, *end;  /* the same, or a cell such as "0,-1" */
  const char *keys, *doors; /* up to 26 each, paired in order; "a-z" is a range */
  const char *unlock;       /* a door needs "all" the keys of its letter, or "any" one */
  const char *goal;         /* reach the "end", or pick up all the "keys" and then reach any `end` */
  const char *other;        /* what every symbol is that nothing names: "floor" or "wall" */
  const char *separator;    /* what parts the cells of a row: "none", "space", "tab" or one character */
  const char *format;       /* a bare "grid", one case of "judge" text, or "rooms" */
  const char *scale;        /* for pictures, which only the program reads */
} maze_legend;

/* What a solver may spend. Zero or NULL means no limit. A limit can turn an answer into UNKNOWN, never
 * into another answer. */
typedef struct {
  size_t memory_bytes;
  uint64_t work; /* counted steps of roughly 5 ns each, the same on every run */
  /* Polled about once a millisecond. This is where a deadline or a cancellation goes. */
  bool (*should_stop)(void *context);
  /* For a pool shared by several solves: asked before memory is taken (bytes > 0; false refuses it, which
   * ends the solve), and told when it is given back (bytes < 0). */
  bool (*reserve_memory)(void *context, ptrdiff_t bytes);
  void *context;
} maze_limits;

typedef void maze_task(void *argument, size_t index);

/* Threads that the caller lends to a hard search. They change no result, unless a limit is hit.
 *
 * `run` calls `task(argument, index)` once for each index below `count`, in any order and on any threads, and
 * returns when all those calls have. Tasks never wait for each other, so a plain loop will do. A task may
 * call `run` in turn, so the calling thread should take tasks itself, and wait only when none is left.
 * The hooks of maze_limits are then called from every thread that is in a task, several at once. */
typedef struct {
  void (*run)(void *context, size_t count, maze_task *task, void *argument);
  void *context;
} maze_runner;

typedef struct {
  maze_answer answer;
  maze_reason reason;
  char *moves;   /* for a YES with a witness: `steps` letters of "UDLR" and a NUL; else NULL */
  int32_t steps; /* the witness's length */
  /* For an exact-time UNKNOWN: the longest walk found, and a length that none exceeds; else -1. */
  int32_t longest_found, upper_bound;
  char detail[MAZE_DETAIL_SIZE]; /* for NO and UNKNOWN, a sentence that says why */
} maze_result;

typedef enum { MAZE_SHORTEST, MAZE_LONGEST } maze_extreme;

/* The shortest or the longest walk. A limit leaves a YES with the best walk so far, once there is any. */
typedef struct {
  maze_answer answer; /* NO means that there is no walk at all */
  maze_reason reason; /* for NO, UNKNOWN and a YES that is not optimal */
  char *moves;        /* for a YES with a witness: `steps` letters of "UDLR" and a NUL; else NULL */
  int32_t steps;
  int32_t bound; /* for a YES: no walk is shorter (MAZE_SHORTEST) or longer (MAZE_LONGEST) than this */
  bool optimal;  /* `steps` is `bound` */
  char detail[MAZE_DETAIL_SIZE]; /* a sentence, wherever there is a reason */
} maze_best;

/* The times first, first + 2, ..., last. */
typedef struct {
  int32_t first, last;
} maze_range;

/* A time in neither list is proved infeasible. */
typedef struct {
  maze_range *feasible, *undecided;
  size_t feasible_count, undecided_count;
  maze_reason reason; /* why some times are undecided, else MAZE_REASON_NONE */
} maze_time_list;

typedef struct {
  maze_fault fault;
  int32_t step; /* the earliest faulty step, from 1; for a valid walk, its length */
  char detail[MAZE_DETAIL_SIZE];
} maze_verdict;

typedef enum {
  MAZE_CLAIM_NO,          /* the answer is NO: for exact-time, no walk takes exactly `steps` */
  MAZE_CLAIM_NO_WALK,     /* there is no walk at all, as when maze_find answers NO */
  MAZE_CLAIM_UPPER_BOUND, /* no exact-time walk takes more than `steps` */
} maze_claim_kind;

/* What a proof is to show. */
typedef struct {
  maze_claim_kind kind;
  int32_t steps;
} maze_claim;

typedef struct {
  char *text; /* `size` bytes of ASCII lines, and a NUL; NULL if no proof was found */
  size_t size;
  maze_reason reason;            /* why none was found: one of the reasons of an UNKNOWN */
  char detail[MAZE_DETAIL_SIZE]; /* the same, as a sentence */
} maze_proof;

typedef struct {
  bool valid;
  int32_t line;                  /* at which the check ended, from 1 */
  maze_reason reason;            /* the limit that cut it short, or MAZE_REASON_NONE */
  char detail[MAZE_DETAIL_SIZE]; /* a sentence, which never quotes the text */
} maze_proof_verdict;

/* Makes a maze from `count` rows such as "S.X.". On MAZE_BAD_INPUT, `error` (which may be NULL) says why. */
MAZE_PUBLIC maze_status maze_new(maze_kind kind, const char *const *rows, size_t count, maze **out,
                                 maze_error *error);
/* The same from `size` bytes of text: a row on each line, in characters or in separated values, a drawing of
 * rooms, or a Moving AI map. `legend` may be NULL. Read so, a legend ends with `goal`. */
MAZE_PUBLIC maze_status maze_read(maze_kind kind, const char *text, size_t size, const maze_legend *legend,
                                  maze **out, maze_error *error);
/* The same for a legend of `legend_size` bytes. Through the lines below, a program that calls maze_read says
 * how large its own maze_legend is, so the struct can grow. */
MAZE_PUBLIC maze_status maze_read_sized(maze_kind kind, const char *text, size_t size,
                                        const maze_legend *legend, size_t legend_size, maze **out,
                                        maze_error *error);
static inline maze_status maze_read_whole_legend(maze_kind kind, const char *text, size_t size,
                                                 const maze_legend *legend, maze **out, maze_error *error) {
  return maze_read_sized(kind, text, size, legend, sizeof *legend, out, error);
}
#define maze_read maze_read_whole_legend
MAZE_PUBLIC void maze_free(maze *grid);

/* Writes a sentence that names the doors that have no key. False if there is none. */
MAZE_PUBLIC bool maze_warning(const maze *grid, char sentence[MAZE_DETAIL_SIZE]);

/* Keys-doors ignores `time`, and `limits` may be NULL. Every witness has passed maze_verify. Running out
 * of memory is MAZE_OK with an UNKNOWN. */
MAZE_PUBLIC maze_status maze_solve(const maze *grid, int32_t time, bool witness, const maze_limits *limits,
                                   maze_result *result);
MAZE_PUBLIC void maze_result_free(maze_result *result);

/* Finds the shortest walk, or for exact-time the longest. Otherwise as maze_solve. */
MAZE_PUBLIC maze_status maze_find(const maze *grid, maze_extreme extreme, bool witness,
                                  const maze_limits *limits, maze_best *best);
MAZE_PUBLIC void maze_best_free(maze_best *best);

/* Lists every feasible time of an exact-time maze, as far as `limits` allow. */
MAZE_PUBLIC maze_status maze_times(const maze *grid, const maze_limits *limits, maze_time_list *times);
MAZE_PUBLIC void maze_time_list_free(maze_time_list *times);

/* Searches for a proof of what maze_solve or maze_find has said. Every proof has passed maze_check_proof. A
 * false claim has none, and the search for one may take as long as `limits` allow. */
MAZE_PUBLIC maze_status maze_prove(const maze *grid, maze_claim claim, const maze_limits *limits,
                                   maze_proof *proof);
MAZE_PUBLIC void maze_proof_free(maze_proof *proof);

/* The same four, on the threads of `runner`, which may be NULL. */
MAZE_PUBLIC maze_status maze_solve_on(const maze_runner *runner, const maze *grid, int32_t time, bool witness,
                                      const maze_limits *limits, maze_result *result);
MAZE_PUBLIC maze_status maze_find_on(const maze_runner *runner, const maze *grid, maze_extreme extreme,
                                     bool witness, const maze_limits *limits, maze_best *best);
MAZE_PUBLIC maze_status maze_times_on(const maze_runner *runner, const maze *grid, const maze_limits *limits,
                                      maze_time_list *times);
MAZE_PUBLIC maze_status maze_prove_on(const maze_runner *runner, const maze *grid, maze_claim claim,
                                      const maze_limits *limits, maze_proof *proof);

/* Replays `moves` from the start. A letter outside "UDLR" is MAZE_BAD_INPUT. */
MAZE_PUBLIC maze_status maze_verify(const maze *grid, int32_t time, const char *moves, maze_verdict *verdict);

/* Any `size` bytes get a verdict. With NULL for `limits`, a check ends within 2^32 steps and 1 GiB. */
MAZE_PUBLIC void maze_check_proof(const maze *grid, maze_claim claim, const char *text, size_t size,
                                  const maze_limits *limits, maze_proof_verdict *verdict);

/* The names that the HTTP API uses, such as "exact-time", "YES", "too-soon" and "revisit". */
MAZE_PUBLIC const char *maze_kind_name(maze_kind kind);
MAZE_PUBLIC const char *maze_answer_name(maze_answer answer);
MAZE_PUBLIC const char *maze_reason_name(maze_reason reason);
MAZE_PUBLIC const char *maze_fault_name(maze_fault fault);
MAZE_PUBLIC const char *maze_version(void);

#ifdef __cplusplus
}
#endif

#endif
