/* The way in to the provers. */
#include "core/keys/flood.h"
#include "core/proof/prover.h"
#include "core/rooms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A letter is named by the cell of one of its keys, which means the same under every legend. */
static void prove_keys_doors(draft *d) {
  keys_bfs bfs;
  keys_flood flood;
  bool is_shut_in = bfs_open(&bfs, d->grid, d->budget) && !flood_run(&flood, &bfs, EVERY_LETTER);
  draft_begin(d);
  draft_write(d, "keys");
  for (int letter = 0; is_shut_in && letter < CELL_LETTERS; letter++)
    if (flood.unlocked & letter_bit(letter)) {
      walk_cell key = bfs_place(&bfs, flood.first_key[letter]);
      draft_write(d, " [%d,%d]", key.row / grid_stride(d->grid), key.column / grid_stride(d->grid));
    }
  draft_write(d, "\n");
  bfs_close(&bfs);
  if (is_shut_in)
    draft_submit(d);
}

static void hand_over(const draft *d, maze_proof *proof) {
  proof->text = malloc(d->size + 1);
  if (!proof->text) {
    budget_starve(d->budget);
    return;
  }
  memcpy(proof->text, d->text, d->size);
  proof->text[d->size] = '\0';
  proof->size = d->size;
}

maze_status maze_prove_on(const maze_runner *runner, const maze *grid, maze_claim claim,
                          const maze_limits *limits, maze_proof *proof) {
  budget b = budget_open(limits);
  b.runner = runner;
  draft d = {.grid = grid, .claim = claim, .budget = &b};
  *proof = (maze_proof){0};
  if (grid->kind == MAZE_EXACT_TIME)
    prove_exact_time(&d);
  else
    prove_keys_doors(&d);
  if (d.is_proof)
    hand_over(&d, proof);
  budget_free(&b, d.text);
  if (d.is_refused) {
    snprintf(proof->detail, sizeof proof->detail, "The checker refused line %d of the proof. %s",
             d.verdict.line, d.verdict.detail);
    return MAZE_INTERNAL_ERROR;
  }
  if (!proof->text) {
    proof->reason = b.stopped || b.was_short ? budget_failure(&b) : MAZE_REASON_TOO_HARD;
    snprintf(proof->detail, sizeof proof->detail, "The answer stands, but no proof of it was found %s.",
             sentence_limit(proof->reason));
  }
  return MAZE_OK;
}

maze_status maze_prove(const maze *grid, maze_claim claim, const maze_limits *limits, maze_proof *proof) {
  return maze_prove_on(NULL, grid, claim, limits, proof);
}

void maze_proof_free(maze_proof *proof) {
  free(proof->text);
  proof->text = NULL;
}
