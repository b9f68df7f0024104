/* Reading a command's input and finishing its output, with a line on standard error when either fails. */
#ifndef SERVER_CLI_STREAMS_H
#define SERVER_CLI_STREAMS_H

#include "core/span.h"
#include "server/cli/options.h"

/* Prints "mazed COMMAND: ..." as one line on standard error, and returns EXIT_USAGE. */
int command_error(const command_syntax *syntax, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

typedef struct {
  char *bytes; /* from malloc, and followed by a NUL */
  size_t size;
} file_contents;

/* Reads all of `path`, or of standard input when that is NULL or "-". */
bool input_read(const command_syntax *syntax, const char *path, file_contents *contents);

/* These write to standard output. A failure shows in output_finish. */
void output_write(const char *bytes, size_t size);
void output_text(const char *text);
void output_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
void output_flush(void);

/* Writes text that may come from a user or a file, with '?' for whatever could drive a terminal. */
void output_harmless(span text);

/* Flushes standard output. Returns `status`, or EXIT_USAGE if anything written was lost. A reader that went
 * away, as `head` does, gets no complaint. */
int output_finish(const command_syntax *syntax, int status);

/* Whether the descriptor is a terminal that understands escape sequences. */
bool terminal_takes_escapes(int descriptor);

#endif
