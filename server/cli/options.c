/* Reads a command line by its table. Unlike getopt_long it takes no abbreviations, which a new flag could
 * make ambiguous. */
#include "server/cli/options.h"

#include "server/cli/commands.h"
#include "server/cli/streams.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAME_SIZE = 64 };

void parameter_set(parameter_list *list, const char *name, const char *value) {
  size_t i = 0;
  while (i < list->count && strcmp(list->items[i].name, name) != 0)
    i++;
  assert(i < MOST_PARAMETERS);
  list->items[i] = (api_parameter){name, value};
  list->count += i == list->count;
}

bool parameter_is_on(const parameter_list *list, const char *name) {
  for (size_t i = 0; i < list->count; i++)
    if (strcmp(list->items[i].name, name) == 0)
      return strcmp(list->items[i].value, "true") == 0;
  return false;
}

static bool read_flag(const char *text, bool *value) {
  static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    if (strcasecmp(text, words[i]) == 0) {
      *value = i % 2;
      return true;
    }
  return false;
}

/* K, M and G count in 1024s, with or without "i" and "B". Gives 0 for anything else. */
static uint64_t read_unit(const char *text) {
  static const char prefixes[] = "kmg";
  uint64_t unit = 1;
  const char *prefix = *text ? strchr(prefixes, tolower((unsigned char)*text)) : NULL;
  if (prefix) {
    unit <<= 10 * (prefix - prefixes + 1);
    text += tolower((unsigned char)text[1]) == 'i' ? 2 : 1;
  }
  return !*text || strcasecmp(text, "b") == 0 ? unit : 0;
}

static bool read_number(const option *o, const char *text, uint64_t *value) {
  if (!isdigit((unsigned char)*text))
    return false;
  char *end;
  errno = 0;
  uint64_t number = strtoull(text, &end, 10);
  uint64_t unit = o->type == OPTION_IS_BYTES ? read_unit(end) : !*end;
  if (errno || !unit || __builtin_mul_overflow(number, unit, value))
    return false;
  return *value >= o->min && (!o->max || *value <= o->max);
}

/* `source` is the flag or variable that `text` came from. */
static bool assign(const command_syntax *syntax, const option *o, const char *source, const char *text,
                   void *values) {
  void *value = (char *)values + o->offset;
  if (o->type == OPTION_IS_TEXT) {
    *(const char **)value = text;
    return true;
  }
  if (o->type == OPTION_IS_FLAG ? read_flag(text, value) : read_number(o, text, value))
    return true;

  const char *what = o->type == OPTION_IS_BYTES ? "a size (such as 4096, 64K or 32M)" : "a whole number";
  if (o->type == OPTION_IS_FLAG)
    command_error(syntax, "%s must be true or false, not '%s'", source, text);
  else if (o->max)
    command_error(syntax, "%s must be %s from %" PRIu64 " to %" PRIu64 ", not '%s'", source, what, o->min,
                  o->max, text);
  else
    command_error(syntax, "%s must be %s of at least %" PRIu64 ", not '%s'", source, what, o->min, text);
  return false;
}

static const option *find_long(const option *options, const char *name, size_t length) {
  for (const option *o = options; o && o->name; o++)
    if (strlen(o->name) == length && memcmp(o->name, name, length) == 0)
      return o;
  return NULL;
}

static const option *find_short(const option *options, const char *word) {
  for (const option *o = options; o && o->name; o++)
    if (o->letter == word[1] && !word[2])
      return o;
  return NULL;
}

/* The operation checks the value, and may know more words for a flag than true and false. */
static void pass(const option *o, const char *text, parameter_list *passed) {
  bool on;
  if (o->type == OPTION_IS_FLAG && read_flag(text, &on))
    text = on ? "true" : "false";
  parameter_set(passed, o->passed, text);
}

/* Reads the option at argv[*at] and its value, leaving `*at` on the last word used. */
static const option *read_option(const command_syntax *syntax, int argc, char **argv, int *at, void *values,
                                 parameter_list *passed) {
  const char *word = argv[*at];
  size_t length = strcspn(word, "=");
  const char *text = word[length] ? word + length + 1 : NULL;
  const option *o =
      word[1] == '-' ? find_long(syntax->options, word + 2, length - 2) : find_short(syntax->options, word);
  if (!o && !text && strncmp(word, "--no-", 5) == 0) {
    const option *negated = find_long(syntax->options, word + 5, length - 5);
    if (negated && negated->type == OPTION_IS_FLAG) {
      o = negated;
      text = "false";
    }
  }
  if (!o) {
    command_error(syntax, "there is no option '%.*s'; 'mazed %s --help' lists them", (int)length, word,
                  syntax->name);
    return NULL;
  }

  if (!text && o->type == OPTION_IS_FLAG)
    text = "true";
  if (!text && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
    text = argv[++*at];
  char flag[NAME_SIZE];
  snprintf(flag, sizeof flag, "--%s", o->name);
  if (!text) {
    command_error(syntax, "%s needs a value", flag);
    return NULL;
  }
  if (o->passed)
    pass(o, text, passed);
  return o->passed || assign(syntax, o, flag, text, values) ? o : NULL;
}

/* For an option that no flag gave. Kubernetes sets MAZED_PORT to a tcp:// address when a service is named
 * mazed; that is not meant for us. */
static bool read_variable_or_default(const command_syntax *syntax, const option *o, void *values) {
  char variable[NAME_SIZE];
  snprintf(variable, sizeof variable, "MAZED_%s", o->name);
  for (char *c = variable; *c; c++)
    *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
  const char *text = syntax->variables ? getenv(variable) : NULL;
  if (text && *text && strncmp(text, "tcp://", 6) != 0)
    return assign(syntax, o, variable, text, values);
  return !o->fallback || o->passed || assign(syntax, o, o->name, o->fallback, values);
}

static bool asks_for_help(int argc, char **argv) {
  for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
    if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
      return true;
  return false;
}

static bool check_operands(const command_syntax *syntax, const command_line *line) {
  if (line->operand_count > syntax->max_operands)
    command_error(syntax, "'%s' is one argument too many; see 'mazed %s --help'",
                  line->operands[syntax->max_operands], syntax->name);
  else if (line->operand_count < syntax->min_operands)
    command_error(syntax, "it needs %s; see 'mazed %s --help'", syntax->operands, syntax->name);
  else
    return true;
  return false;
}

command_line options_parse(const command_syntax *syntax, int argc, char **argv, void *values) {
  if (asks_for_help(argc, argv)) {
    options_print_help(syntax);
    return (command_line){.exit_status = output_finish(syntax, EXIT_SUCCESS)};
  }

  const command_line refused = {.exit_status = EXIT_USAGE};
  command_line line = {.proceed = true, .operands = argv + 1};
  uint64_t given = 0; /* a bit for each row, so a table has at most 64 */
  bool options_ended = false;
  for (int at = 1; at < argc; at++) {
    if (options_ended || argv[at][0] != '-' || !argv[at][1]) {
      line.operands[line.operand_count++] = argv[at];
    } else if (strcmp(argv[at], "--") == 0) {
      options_ended = true;
    } else {
      const option *o = read_option(syntax, argc, argv, &at, values, &line.passed);
      if (!o)
        return refused;
      given |= UINT64_C(1) << (o - syntax->options);
    }
  }
  line.operands[line.operand_count] = NULL;
  for (const option *o = syntax->options; o && o->name; o++)
    if (!(given >> (o - syntax->options) & 1) && !read_variable_or_default(syntax, o, values))
      return refused;
  return check_operands(syntax, &line) ? line : refused;
}
