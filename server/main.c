/* The program's entry: picks a subcommand. */
#include "server/cli/commands.h"
#include "server/cli/streams.h"
#include "server/signals.h"

#include <stdio.h>
#include <string.h>

static const struct command {
  const char *name;
  int (*run)(int argc, char **argv);
  const char *summary;
} commands[] = {
    {"serve", serve_command, "run the HTTP service"},
    {"solve", solve_command, "solve mazes given as JSON or judge text"},
    {"verify", verify_command, "check walks and proofs"},
    {"times", times_command, "list every feasible time of an exact-time maze"},
    {"read", read_command, "print mazes of any form as plain rows, unsolved"},
    {"draw", draw_command, "draw a maze with its answer, as SVG"},
    {"grade", grade_command, "judge a contestant's output"},
    {"validate", validate_command, "check judge input against the original format and limits"},
    {"generate", generate_command, "make test data with proved answers"},
    {"export", export_command, "write a ready problem for a judge"},
    {"checker", checker_command, "write a checker for a judge, as one C file"},
    {"test", test_command, "find the smallest input that a program of yours gets wrong"},
    {"health", health_command, "ask a running service whether it is alive"},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_usage(FILE *out) {
  fputs("Usage: mazed COMMAND [OPTION...]\n\n"
        "Solves exact-time and keys-doors mazes, as a service or from the command line.\n\n"
        "Commands:\n",
        out);
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
  fputs("\n'mazed COMMAND --help' describes a command, and 'mazed --version' prints the version.\n", out);
}

static int run_command(const char *name, int argc, char **argv) {
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    if (strcmp(commands[i].name, name) == 0)
      return commands[i].run(argc, argv);
  fprintf(stderr, "mazed: there is no command '%s'; 'mazed --help' lists them\n", name);
  return EXIT_USAGE;
}

int main(int argc, char **argv) {
  signals_end_process();
  if (argc < 2) {
    print_usage(stderr);
    return EXIT_USAGE;
  }
  if (strcmp(argv[1], "help") == 0 && argc > 2)
    return run_command(argv[2], 2, (char *[]){argv[2], "--help", NULL});
  if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
    print_usage(stdout);
    return output_finish(&(command_syntax){.name = argv[1]}, 0);
  }
  if (strcmp(argv[1], "--version") == 0) {
    puts("mazed " MAZED_VERSION);
    return output_finish(&(command_syntax){.name = argv[1]}, 0);
  }
  return run_command(argv[1], argc - 1, argv + 1);
}
