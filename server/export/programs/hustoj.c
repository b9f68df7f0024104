#include "server/export/programs/checker.h"

/* HUSTOJ's special judge. It has no status for a checker's failure, so there that counts against the
 * contestant. */

static int report(verdict outcome, const char *message) {
  puts(message);
  return outcome == ACCEPTED ? 0 : outcome == FAILED ? 2 : 1;
}

int main(int argc, char **argv) {
  if (argc < 4)
    finish(FAILED, "Usage: checker INPUT ANSWER OUTPUT");
  check(argv[1], argv[2], argv[3]);
}
