/* A statement is written once, in a little Markdown: a heading for each section, `code` and $formulas$.
 * {NAME} is a setting's value. A line that begins with NAME? is kept only if that setting is on, and one that
 * begins with NAME! only if it is off; a line may begin with several. */
#include "server/export/statement.h"

#include "server/export/templates.h"

#include <string.h>

typedef struct {
  const char *open, *close;
} tags;

typedef struct {
  tags title, heading, paragraph, code, block;
  const char *formula, *at_most;
} markup_rules;

#define MARKDOWN                                                                                      \
  .title = {"# ", "\n\n"}, .heading = {"\n## ", "\n\n"}, .paragraph = {"", "\n"}, .code = {"`", "`"}, \
  .block = {"```\n", "```\n"}, .at_most = "\\le"

static const markup_rules rules[] = {
    [MARKUP_MARKDOWN] = {MARKDOWN, .formula = "$"},
    [MARKUP_DMOJ] = {MARKDOWN, .formula = "~"},
    [MARKUP_LATEX] = {.title = {"\\problemname{", "}\n\n"},
                      .heading = {"\n\\section*{", "}\n\n"},
                      .paragraph = {"", "\n"},
                      .code = {"\\texttt{", "}"},
                      .block = {"\\begin{verbatim}\n", "\\end{verbatim}\n"},
                      .formula = "$",
                      .at_most = "\\le"},
    [MARKUP_HTML] = {.title = {"<!DOCTYPE html>\n<h1>", "</h1>\n"},
                     .heading = {"<h2>", "</h2>\n"},
                     .paragraph = {"<p>", "</p>\n"},
                     .code = {"<code>", "</code>"},
                     .block = {"<pre>", "</pre>\n"},
                     .formula = "",
                     .at_most = "&le;"},
};

static void write_between(FILE *out, tags around, const char *text) {
  fprintf(out, "%s%s%s", around.open, text, around.close);
}

/* A right solution takes a small part of a file's limit, mostly to start, unless the time buys it points. */
int statement_total_seconds(const export_problem *p) {
  enum { FILES_A_SECOND = 10 };
  return PROBLEM_SECONDS * (1 + (int)(p->scored ? p->secret_count : p->secret_count / FILES_A_SECOND));
}

static void write_line(FILE *out, const char *text, const export_problem *p, const markup_rules *markup) {
  int value = 0;
  for (bool in_code = false; *text != '\n';)
    if (template_take(&text, "{") && template_take_setting(&text, "}", p, &value))
      fprintf(out, "%d", value);
    else if (template_take(&text, "`"))
      fputs((in_code = !in_code) ? markup->code.open : markup->code.close, out);
    else if (template_take(&text, "$"))
      fputs(markup->formula, out);
    else if (template_take(&text, "\\le"))
      fputs(markup->at_most, out);
    else
      fputc(*text++, out);
}

static bool is_left_out(const char **line, const export_problem *p) {
  for (int on = 0;;) {
    bool wants_on = template_take_setting(line, "?", p, &on);
    if (!wants_on && !template_take_setting(line, "!", p, &on))
      return false;
    if (wants_on != (on != 0))
      return true;
  }
}

/* A paragraph becomes one line, since some judges keep a statement's line breaks. */
void write_section(FILE *out, const export_problem *p, statement_markup markup, statement_section section) {
  const markup_rules *own = &rules[markup];
  const char *line = problem_text(p->type->story, "statement.md");
  for (statement_section before = 0; before < section; before++)
    line = strstr(line, "\n#") + 1;
  fputs(own->paragraph.open, out);
  const char *joint = "";
  for (line = strstr(line, "\n\n") + 2; *line && strncmp(line, "\n#", 2) != 0; line = strchr(line, '\n') + 1)
    if (*line == '\n') {
      fprintf(out, "%s\n%s", own->paragraph.close, own->paragraph.open);
      joint = "";
    } else if (!is_left_out(&line, p)) {
      fputs(joint, out);
      write_line(out, line, p, own);
      joint = " ";
    }
  fputs(own->paragraph.close, out);
}

void write_statement(FILE *out, const export_problem *p, statement_markup markup, int extras) {
  const markup_rules *own = &rules[markup];
  if (extras & STATEMENT_TITLE)
    write_between(out, own->title, p->type->title);
  for (statement_section section = 0; section < SECTION_COUNT; section++) {
    if (section != SECTION_STORY)
      write_between(out, own->heading, section == SECTION_INPUT ? "Input" : "Output");
    write_section(out, p, markup, section);
  }
  if (extras & STATEMENT_LIMITS) {
    write_between(out, own->heading, "Limits");
    fprintf(out, "%s%d s and %d MiB for each input.%s", own->paragraph.open, PROBLEM_SECONDS,
            PROBLEM_MEBIBYTES, own->paragraph.close);
  }
  if (extras & STATEMENT_TOTAL_LIMITS) {
    write_between(out, own->heading, "Limits");
    fprintf(out, "%s%d s for all %zu inputs together, and %d MiB.%s", own->paragraph.open,
            statement_total_seconds(p), p->secret_count + 1, PROBLEM_MEBIBYTES, own->paragraph.close);
  }
  if (extras & STATEMENT_SAMPLE) {
    write_between(out, own->heading, "Sample input");
    write_between(out, own->block, p->sample.input);
    write_between(out, own->heading, "Sample output");
    write_between(out, own->block, p->sample.output);
  }
}
