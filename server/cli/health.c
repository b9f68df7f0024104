/* mazed health: just enough of an HTTP client for a container that has no curl. */
#include "server/cli/commands.h"
#include "server/cli/streams.h"
#include "server/clock.h"
#include "server/http/address.h"
#include "server/settings.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  const char *host;
  uint64_t port, timeout_ms;
  bool ready;
} choices;

static const option options[] = {
    {OPTION_TEXT("host", choices, host), .argument = "ADDRESS", .fallback = DEFAULT_HOST,
     .help = "the service's address; 0.0.0.0 and :: mean this machine"},
    {OPTION_NUMBER("port", choices, port), .min = 1, .max = 65535, .fallback = DEFAULT_PORT,
     .help = "the service's port"},
    {OPTION_FLAG("ready", choices, ready), .help = "ask /readyz, which fails while the service is stopping"},
    {OPTION_NUMBER("timeout-ms", choices, timeout_ms), .min = 1, .max = INT32_MAX, .fallback = "2000",
     .help = "how long to wait"},
    {0},
};

static const command_syntax syntax = {
    .name = "health",
    .about = "Asks a running service's /healthz whether it is alive.\n",
    .options = options,
    .notes = "It reads MAZED_HOST and MAZED_PORT, as 'mazed serve' does.\n"
             "Exit status: 0 healthy, 1 not, 2 bad usage.\n",
    .variables = true,
};

static bool wait_for(int peer, short event, nanoseconds deadline) {
  nanoseconds left = deadline - clock_now();
  int ready =
      left > 0 ? poll(&(struct pollfd){.fd = peer, .events = event}, 1, (int)(left / MILLISECOND)) : 0;
  if (ready == 0)
    errno = ETIMEDOUT;
  return ready > 0;
}

/* Reads the reply to its end, so that the service sees an orderly client, and keeps what fits in `start`.
 * False, with errno set, on failure. */
static bool exchange(int peer, const address *at, const char *path, nanoseconds deadline, char *start,
                     size_t size) {
  char text[512];
  int length = snprintf(text, sizeof text, "GET %s HTTP/1.0\r\n\r\n", path);
  if (connect(peer, &at->any, address_size(at)) != 0 && errno != EINPROGRESS)
    return false;
  if (!wait_for(peer, POLLOUT, deadline) || send(peer, text, (size_t)length, MSG_NOSIGNAL) != length)
    return false;
  for (size_t kept = 0; wait_for(peer, POLLIN, deadline);) {
    ssize_t count = recv(peer, text, sizeof text, 0);
    if (count <= 0)
      return count == 0;
    for (ssize_t i = 0; i < count && kept + 1 < size; i++)
      start[kept++] = text[i];
  }
  return false;
}

int health_command(int argc, char **argv) {
  choices chosen = {0};
  command_line line = options_parse(&syntax, argc, argv, &chosen);
  if (!line.proceed)
    return line.exit_status;
  address at;
  const char *failure = address_resolve(chosen.host, (uint16_t)chosen.port, &at);
  if (failure) {
    command_error(&syntax, "cannot find %s: %s", chosen.host, failure);
    return EXIT_FAILURE;
  }
  address_replace_wildcard(&at);
  char url[ADDRESS_URL_SIZE], reply[sizeof "HTTP/1.1 200"] = "";
  address_write_url(&at, url);

  const char *path = chosen.ready ? "/readyz" : "/healthz", *status = reply + strlen("HTTP/1.1 ");
  nanoseconds deadline = clock_now() + (nanoseconds)chosen.timeout_ms * MILLISECOND;
  int peer = socket(at.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
  bool healthy = false;
  if (peer < 0 || !exchange(peer, &at, path, deadline, reply, sizeof reply))
    command_error(&syntax, "no answer from %s%s: %s", url, path, strerror(errno));
  else if (strncmp(reply, "HTTP/1.", strlen("HTTP/1.")) != 0)
    command_error(&syntax, "%s does not speak HTTP", url);
  else if (strcmp(status, "200") != 0)
    command_error(&syntax, "%s%s answered %s", url, path, status);
  else
    healthy = puts(chosen.ready ? "ready" : "ok") >= 0;
  if (peer >= 0)
    close(peer);
  return healthy ? EXIT_SUCCESS : EXIT_FAILURE;
}
