/* The subcommands. Each gets the arguments from its own name on, and returns the exit status. */
#ifndef SERVER_CLI_COMMANDS_H
#define SERVER_CLI_COMMANDS_H

enum { EXIT_UNDECIDED = 1, EXIT_USAGE = 2 };

int serve_command(int argc, char **argv);
int solve_command(int argc, char **argv);
int verify_command(int argc, char **argv);
int times_command(int argc, char **argv);
int read_command(int argc, char **argv);
int draw_command(int argc, char **argv);
int grade_command(int argc, char **argv);
int validate_command(int argc, char **argv);
int generate_command(int argc, char **argv);
int export_command(int argc, char **argv);
int checker_command(int argc, char **argv);
int test_command(int argc, char **argv);
int health_command(int argc, char **argv);

#endif
