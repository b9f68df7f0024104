#include "server/export/programs/checker.h"

/* Called, and answering, like a checker made with testlib. */

enum { HIDE_REASONS = 0 }; /* 1: give no reason for a wrong answer, since contestants would see it */

enum { INPUT_FILE, OUTPUT_FILE, ANSWER_FILE, REPORT_FILE, XML_SWITCH, MOST_OPERANDS };
enum { STATUS_POINTS = 7, MILLION = 1000000 };

static const char *report_path;
static bool report_as_xml;

static bool write_report(verdict outcome, double score, const char *message) {
  static const char *const names[] = {"accepted", "wrong-answer", "presentation-error", "fail", "points"};
  FILE *file = fopen(report_path, "w");
  if (!file)
    return false;
  if (report_as_xml)
    fprintf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"%s\"", names[outcome]);
  if (outcome == PARTLY_RIGHT)
    fprintf(file, report_as_xml ? " points = \"%f\"" : "%f ", score);
  fputs(report_as_xml ? ">" : "", file);
  for (; *message; message++)
    if (report_as_xml && strchr("&<>", *message))
      fprintf(file, "&#%d;", *message);
    else
      fputc(*message, file);
  fputs(report_as_xml ? "</result>\n" : "", file);
  return fclose(file) == 0;
}

/* The verdicts are in the order of testlib's statuses. Some judges read the opening words instead. Points are
 * a share of the test's, and are given once more as the fraction that DMOJ reads. */
static int report(verdict outcome, double score, const char *message) {
  static const char *const openings[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
  if (HIDE_REASONS && outcome != FAILED)
    message = "";
  if (report_path && !write_report(outcome, score, message)) {
    outcome = FAILED;
    message = "The report cannot be written.";
  }
  if (outcome == PARTLY_RIGHT) {
    fprintf(stderr, "points %f %s\npartial %.0f/%d\n", score, message, score * MILLION, MILLION);
    return STATUS_POINTS;
  }
  fprintf(stderr, "%s %s\n", openings[outcome], message);
  return (int)outcome;
}

int main(int argc, char **argv) {
  const char *operands[MOST_OPERANDS] = {NULL};
  int count = 0;
  for (int i = 1; i < argc; i++)
    if (strcmp(argv[i], "--testset") == 0 || strcmp(argv[i], "--group") == 0)
      i++;
    else if (count++ < MOST_OPERANDS)
      operands[count - 1] = argv[i];
  const char *xml = operands[XML_SWITCH];
  if (count <= ANSWER_FILE || count > MOST_OPERANDS ||
      (xml && strcmp(xml, "-appes") != 0 && strcmp(xml, "-APPES") != 0))
    GIVE_UP(FAILED, "Usage: checker INPUT OUTPUT ANSWER [REPORT [-appes]]");
  report_path = operands[REPORT_FILE];
  report_as_xml = xml != NULL;
  return check(operands[INPUT_FILE], operands[ANSWER_FILE], operands[OUTPUT_FILE]);
}
