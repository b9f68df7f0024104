/* mazed serve */
#include "server/cli/commands.h"
#include "server/cli/streams.h"
#include "server/http/address.h"
#include "server/http/service.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *advice_for(int error) {
  switch (error) {
  case EADDRINUSE:
    return "; choose another with --port, or a free one with --port 0";
  case EACCES:
    return "; choose a port from 1024 up with --port";
  case EADDRNOTAVAIL:
    return "; --host must be an address of this machine";
  default:
    return "";
  }
}

/* Gives the socket and its URL, or says why not and gives -1. */
static int listen_at(address *at, char url[ADDRESS_URL_SIZE]) {
  int listener = address_listen(at), error = errno;
  address_write_url(at, url);
  if (listener < 0)
    command_error(&serve_syntax, "cannot listen on %s: %s%s", url + strlen("http://"), strerror(error),
                  advice_for(error));
  return listener;
}

/* A standard stream that is closed would leave its number to a socket, and the log would be written there. */
static void occupy_closed_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
}

int serve_command(int argc, char **argv) {
  occupy_closed_streams();
  settings chosen;
  command_line line = settings_read(&chosen, argc, argv);
  if (!line.proceed)
    return line.exit_status;
  address at;
  const char *failure = address_resolve(chosen.host, (uint16_t)chosen.port, &at);
  if (failure)
    return command_error(&serve_syntax, "--host '%s' is not an address: %s", chosen.host, failure);
  char url[ADDRESS_URL_SIZE];
  int listener = listen_at(&at, url);
  if (listener < 0)
    return EXIT_FAILURE;

  api_init();
  service *s = service_start(&chosen, listener);
  if (!s) {
    command_error(&serve_syntax, "cannot start: %s", strerror(errno));
    return EXIT_FAILURE;
  }
  if (!address_is_loopback(&at) && !*chosen.token)
    command_error(&serve_syntax, "warning: anyone who can reach this address can use the service; "
                                 "set MAZED_TOKEN or --token-file to require a token");
  dprintf(STDOUT_FILENO, "mazed %s listening on %s\n", maze_version(), url);

  service_run(s);
  service_free(s);
  return EXIT_SUCCESS;
}
