#include "server/export/programs/checker.h"

/* The ICPC package format's output validator, as Kattis and DOMjudge run it. */

static const char *feedback_folder;

static bool write_feedback(const char *name, const char *text) {
  char path[FILENAME_MAX];
  snprintf(path, sizeof path, "%s/%s", feedback_folder ? feedback_folder : "", name);
  FILE *file = feedback_folder ? fopen(path, "w") : NULL;
  if (file)
    fprintf(file, "%s\n", text);
  return file && fclose(file) == 0;
}

/* The message is only for the judges: one for the team would give the secret data away. In this format,
 * output that earns any points is accepted. */
static int report(verdict outcome, double score, const char *message) {
  if (!write_feedback("judgemessage.txt", message) || outcome == FAILED)
    fprintf(stderr, "%s\n", message);
  if (outcome != ACCEPTED && outcome != PARTLY_RIGHT)
    return outcome == FAILED ? 1 : 43;
  char digits[32];
  snprintf(digits, sizeof digits, "%.9g", score);
  return !SCORED || write_feedback("score.txt", digits) ? 42 : 1;
}

int main(int argc, char **argv) {
  if (argc < 4)
    GIVE_UP(FAILED, "Usage: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT");
  feedback_folder = argv[3];
  return check(argv[1], argv[2], NULL);
}
