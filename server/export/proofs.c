#include "server/export/proofs.h"

#include "server/export/templates.h"

/* The mazes are not called .in, since some judges take every such file in a zip for a test. */
const char *const proofs_files[] = {"proofs/README.md", "proofs/checker.c", "proofs/#-?.txt",
                                    "proofs/#-?.proof", NULL};

static void write_readme(FILE *out, const export_problem *p) {
  fputs(
      "# Proofs\n\n"
      "Every NO in the secret data has a proof here. `F-C.txt` is case C of test file F, and `F-C.proof` is\n"
      "its proof. They give the secret data away, so show one only to a contestant who disputes that "
      "case.\n\n"
      "    cc -O2 -o checker checker.c\n"
      "    for maze in *.txt; do ./checker",
      out);
  if (p->type->kind == MAZE_EXACT_TIME && !p->type->has_time)
    fputs(" --find longest", out);
  if (p->rules.unlock == UNLOCK_ANY)
    fputs(" --unlock any", out);
  if (p->rules.goal == GOAL_KEYS)
    fputs(" --goal keys", out);
  if (p->rules.then_end)
    fputs(" --end G", out);
  fputs(" \"$maze\" \"${maze%.txt}.proof\"; done\n", out);
}

void proofs_put(staging *s, const export_problem *p, size_t first_number) {
  if (!p->proofs)
    return;
  write_readme(staging_file(s, "proofs/README.md"), p);
  write_proof_checker(staging_file(s, "proofs/checker.c"));
  for (size_t at = 0; at < p->proof_count; at++) {
    const case_proof *proof = &p->proofs[at];
    size_t file = first_number + proof->file, number = proof->index + 1;
    fputs(proof->maze, staging_file(s, "proofs/%zu-%zu.txt", file, number));
    fputs(proof->proof.text, staging_file(s, "proofs/%zu-%zu.proof", file, number));
  }
}
