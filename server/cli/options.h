/* One table of options gives a command its flags, its variables and its --help.
 *
 *   typedef struct { bool witness; uint64_t timeout_ms; } choices;
 *   static const option options[] = {
 *       {OPTION_FLAG("witness", choices, witness), .help = "print a walk for each YES"},
 *       {OPTION_NUMBER("timeout-ms", choices, timeout_ms), .max = 60000, .fallback = "5000", .help = "..."},
 *       {0},
 *   };
 *
 * A value is written `--name value` or `--name=value`. A flag is `--name`, `--no-name` or `--name=false`. */
#ifndef SERVER_CLI_OPTIONS_H
#define SERVER_CLI_OPTIONS_H

#include "api/api.h"

typedef enum {
  OPTION_IS_FLAG,   /* a bool */
  OPTION_IS_NUMBER, /* a uint64_t */
  OPTION_IS_BYTES,  /* a uint64_t, written 4096, 64K, 32MiB or 1G */
  OPTION_IS_TEXT,   /* a const char * */
} option_type;

typedef struct {
  const char *name; /* without the dashes; NULL ends a table */
  option_type type;
  char letter;          /* a short form such as -o, or 0 */
  bool listed;          /* the service shows this value in /v1/info */
  const char *passed;   /* the parameter that it goes to the operation as, if it has no place in the struct */
  size_t offset;        /* of the value, in the command's struct */
  const char *argument; /* the value's name in --help, such as "FILE"; by default N, SIZE or TEXT */
  const char *fallback; /* the default, as a user would write it; NULL leaves the value as it was */
  uint64_t min, max;    /* a `max` of 0 means none */
  const char *help;
} option;

/* The _Generic makes a field of the wrong type a compile error. Left alone, the formatter mangles it. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are type names. */
#define OPTION_FIELD(name_, type_, c_type, owner, field) \
  .name = (name_), .type = (type_), .offset = _Generic(((owner *)0)->field, c_type: offsetof(owner, field))
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */
#define OPTION_FLAG(name, owner, field) OPTION_FIELD(name, OPTION_IS_FLAG, bool, owner, field)
#define OPTION_NUMBER(name, owner, field) OPTION_FIELD(name, OPTION_IS_NUMBER, uint64_t, owner, field)
#define OPTION_BYTES(name, owner, field) OPTION_FIELD(name, OPTION_IS_BYTES, uint64_t, owner, field)
#define OPTION_TEXT(name, owner, field) OPTION_FIELD(name, OPTION_IS_TEXT, const char *, owner, field)
#define OPTION_PASSED_FLAG(name_) .name = (name_), .type = OPTION_IS_FLAG, .passed = (name_)
#define OPTION_PASSED_TEXT(name) OPTION_PASSED_AS(name, name)
#define OPTION_PASSED_AS(name_, parameter) .name = (name_), .type = OPTION_IS_TEXT, .passed = (parameter)

enum { MOST_PARAMETERS = 32 };

typedef struct {
  api_parameter items[MOST_PARAMETERS];
  size_t count;
} parameter_list;

/* Replaces an earlier value of that name. Both strings must outlive the list. */
void parameter_set(parameter_list *list, const char *name, const char *value);

/* Whether the list has that flag, and it is on. */
bool parameter_is_on(const parameter_list *list, const char *name);

typedef struct {
  const char *name;     /* such as "solve" */
  const char *operands; /* for the usage line, such as "[FILE]"; or NULL */
  int min_operands, max_operands;
  const char *about; /* printed above the options, as it stands; ends in a line break */
  const option *options;
  const char *notes; /* printed below them, likewise; or NULL */
  bool variables;    /* --max-cells may also be given as MAZED_MAX_CELLS; the flag wins */
} command_syntax;

typedef struct {
  bool proceed;    /* if false, help or an error has been printed... */
  int exit_status; /* ...and the command should return this */
  char **operands; /* what was not an option, and then NULL; "-" is an operand, and so is all after "--" */
  int operand_count;
  parameter_list passed;
} command_line;

/* Fills `values` from the defaults, the variables and the arguments. `argv[0]` is the command's name, and
 * the rest of `argv` is reordered. */
command_line options_parse(const command_syntax *syntax, int argc, char **argv, void *values);

void options_print_help(const command_syntax *syntax);

#endif
