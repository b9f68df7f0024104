#include "server/cli/streams.h"

#include "server/cli/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The limit only keeps an endless stream from taking all the memory. */
enum { FIRST_ROOM = 64 << 10, LARGEST_INPUT = 1 << 30 };

/* Takes a character off the text. It gives "?" in place of a control character, and of a byte that is not
 * UTF-8, which some terminals take for one. */
static span take_harmless(span *text) {
  span character = span_take(text, utf8_read(text->bytes, span_end(*text)).size);
  return utf8_is_printable(character.bytes, character.size) ? character : span_of("?");
}

int command_error(const command_syntax *syntax, const char *format, ...) {
  char line[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  size_t size = 0;
  for (span rest = span_of(line); rest.size;) {
    span character = take_harmless(&rest);
    memmove(line + size, character.bytes, character.size);
    size += character.size;
  }
  line[size] = '\0';
  fprintf(stderr, "mazed %s: %s\n", syntax->name, line);
  return EXIT_USAGE;
}

/* Returns 0 or an errno. */
static int read_all(int descriptor, file_contents *contents) {
  struct stat about;
  size_t room = 0, wanted = FIRST_ROOM;
  if (fstat(descriptor, &about) == 0 && S_ISREG(about.st_mode)) {
    off_t left = about.st_size - lseek(descriptor, 0, SEEK_CUR);
    if (left > LARGEST_INPUT)
      return EFBIG;
    wanted = left < FIRST_ROOM ? FIRST_ROOM : (size_t)left + 1;
  }
  while (contents->size <= LARGEST_INPUT) {
    if (contents->size == room) {
      char *bytes = realloc(contents->bytes, wanted);
      if (!bytes)
        return ENOMEM;
      contents->bytes = bytes;
      room = wanted;
      wanted = room > LARGEST_INPUT / 2 ? LARGEST_INPUT + 1 : 2 * room;
    }
    ssize_t got = read(descriptor, contents->bytes + contents->size, room - contents->size);
    if (got == 0) {
      contents->bytes[contents->size] = '\0';
      return 0;
    }
    if (got > 0)
      contents->size += (size_t)got;
    else if (errno != EINTR)
      return errno;
  }
  return EFBIG;
}

bool input_read(const command_syntax *syntax, const char *path, file_contents *contents) {
  *contents = (file_contents){0};
  bool standard = !path || strcmp(path, "-") == 0;
  if (standard && isatty(STDIN_FILENO))
    command_error(syntax, "reading from the terminal; end the input with Ctrl-D");
  int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  int failure = descriptor < 0 ? errno : read_all(descriptor, contents);
  if (!standard && descriptor >= 0)
    close(descriptor);
  if (!failure)
    return true;
  command_error(syntax, "cannot read %s: %s", standard ? "standard input" : path,
                failure == EFBIG ? "it is larger than 1 GiB" : strerror(failure));
  free(contents->bytes);
  *contents = (file_contents){0};
  return false;
}

/* stdio remembers that a write failed, but not why. */
static int first_write_error;

/* False once a write has failed. */
static bool output_is_open(void) {
  static bool begun;
  if (!begun)
    signal(SIGPIPE, SIG_IGN);
  begun = true;
  return !first_write_error;
}

void output_write(const char *bytes, size_t size) {
  if (output_is_open() && fwrite(bytes, 1, size, stdout) != size)
    first_write_error = errno;
}

void output_text(const char *text) {
  output_write(text, strlen(text));
}

void output_harmless(span text) {
  while (text.size) {
    span character = take_harmless(&text);
    output_write(character.bytes, character.size);
  }
}

void output_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (output_is_open() && vprintf(format, arguments) < 0)
    first_write_error = errno;
  va_end(arguments);
}

void output_flush(void) {
  if (output_is_open() && fflush(stdout) != 0)
    first_write_error = errno;
}

int output_finish(const command_syntax *syntax, int status) {
  output_flush();
  if (!first_write_error && !ferror(stdout))
    return status;
  if (first_write_error == EPIPE)
    return EXIT_USAGE;
  return command_error(syntax, "cannot write the output: %s",
                       strerror(first_write_error ? first_write_error : EIO));
}

bool terminal_takes_escapes(int descriptor) {
  const char *terminal = getenv("TERM");
  return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}
