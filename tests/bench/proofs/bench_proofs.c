/* Reads a problem a line: a time, "keys" or "longest", and then the rows, all parted by spaces. Prints for
 * each the CPU milliseconds to answer, to prove and to check, and the proof's bytes, which are 0 if it has
 * none. It prints nothing for a YES, or for a longest walk that is not proved longest. */
#include "core/maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LIMIT_MS = 5000, MOST_ROWS = 4096 };

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

static bool is_late(void *began) {
  return now_ms() - *(const double *)began > LIMIT_MS;
}

/* False if there is nothing to prove. */
static bool answer(const maze *grid, const char *question, const maze_limits *limits, maze_claim *claim) {
  if (strcmp(question, "longest") == 0) {
    maze_best best;
    maze_status status = maze_find(grid, MAZE_LONGEST, false, limits, &best);
    *claim = (maze_claim){MAZE_CLAIM_UPPER_BOUND, best.bound};
    return status == MAZE_OK && best.optimal;
  }
  maze_result result;
  *claim = (maze_claim){MAZE_CLAIM_NO, (int32_t)strtol(question, NULL, 10)};
  return maze_solve(grid, claim->steps, false, limits, &result) == MAZE_OK && result.answer == MAZE_NO;
}

static void measure(const maze *grid, const char *question) {
  double began = now_ms();
  maze_limits limits = {.should_stop = is_late, .context = &began, .memory_bytes = 512 << 20};
  maze_claim claim;
  if (!answer(grid, question, &limits, &claim))
    return;
  double answering = now_ms() - began;
  maze_proof proof;
  began = now_ms();
  if (maze_prove(grid, claim, &limits, &proof) != MAZE_OK)
    abort();
  double proving = now_ms() - began;
  maze_proof_verdict verdict;
  began = now_ms();
  maze_check_proof(grid, claim, proof.text, proof.size, NULL, &verdict);
  printf("%f %f %f %zu\n", answering, proving, now_ms() - began, verdict.valid ? proof.size : 0);
  maze_proof_free(&proof);
}

int main(void) {
  static const char *rows[MOST_ROWS];
  char *line = NULL;
  for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
    const char *question = strtok(line, " \n");
    size_t count = 0;
    while (count < MOST_ROWS && (rows[count] = strtok(NULL, " \n")))
      count++;
    maze *grid;
    if (!question || maze_new(strcmp(question, "keys") == 0 ? MAZE_KEYS_DOORS : MAZE_EXACT_TIME, rows, count,
                              &grid, NULL) != MAZE_OK)
      abort();
    measure(grid, question);
    maze_free(grid);
  }
  free(line);
  return 0;
}
