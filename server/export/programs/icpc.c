#include "server/export/programs/checker.h"

/* The ICPC package format's output validator, as Kattis and DOMjudge run it. */

static char message_path[FILENAME_MAX];

/* Only for the judges: a message for the team would give the secret data away. */
static int report(verdict outcome, const char *message) {
  FILE *file = fopen(message_path, "w");
  if (!file || outcome == FAILED)
    fprintf(stderr, "%s\n", message);
  if (file) {
    fprintf(file, "%s\n", message);
    fclose(file);
  }
  return outcome == ACCEPTED ? 42 : outcome == FAILED ? 1 : 43;
}

int main(int argc, char **argv) {
  if (argc < 4)
    finish(FAILED, "Usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT");
  snprintf(message_path, sizeof message_path, "%s/judgemessage.txt", argv[3]);
  check(argv[1], argv[2], NULL);
}
