#include "server/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

static int wake_descriptor = -1;
static atomic_bool asked_to_stop;

/* A terminal that closes may send two hang-ups, so those never count as the second signal. */
static void on_signal(int number) {
  if (atomic_exchange(&asked_to_stop, true) && number != SIGHUP)
    _exit(128 + number);
  int error = errno;
  eventfd_write(wake_descriptor, 1);
  errno = error;
}

int signals_catch(void) {
  wake_descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
  const struct sigaction stop = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGTERM, &stop, NULL);
  sigaction(SIGINT, &stop, NULL);
  struct sigaction inherited;
  if (sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) /* as nohup leaves it */
    sigaction(SIGHUP, &stop, NULL);
  /* A log whose reader has gone, or whose file is full, must not take the service with it. */
  const struct sigaction ignore = {.sa_handler = SIG_IGN};
  sigaction(SIGPIPE, &ignore, NULL);
  sigaction(SIGXFSZ, &ignore, NULL);
  return wake_descriptor;
}

bool signals_ask_to_stop(void) {
  return asked_to_stop;
}
