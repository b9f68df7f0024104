#include "server/export/programs/checker.h"

/* HUSTOJ's special judge. It has no status for a checker's failure, so there that counts against the
 * contestant. A scored one is named upj, not spj, and its status is the score in percent. */

static int report(verdict outcome, double score, const char *message) {
  puts(message);
  if (SCORED)
    return (int)(100 * score + 1e-9);
  if (outcome == FAILED)
    return 2;
  return outcome == ACCEPTED ? 0 : 1;
}

int main(int argc, char **argv) {
  if (argc < 4)
    GIVE_UP(FAILED, "Usage: checker INPUT ANSWER OUTPUT");
  return check(argv[1], argv[2], argv[3]);
}
