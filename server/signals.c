#include "server/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

static int wake_descriptor = -1;
static atomic_bool asked_to_stop;

static void handle(int number, void (*handler)(int)) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

/* nohup and a shell's background jobs leave signals ignored. */
static void handle_unless_ignored(int number, void (*handler)(int)) {
  struct sigaction inherited;
  if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
    handle(number, handler);
}

static void end_process(int number) {
  _exit(128 + number);
}

void signals_end_process(void) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    handle_unless_ignored(numbers[i], getpid() == 1 ? end_process : SIG_DFL);
}

static void stop_command(int number) {
  (void)number;
  asked_to_stop = true;
}

void signals_catch_for_command(void) {
  handle(SIGTERM, stop_command);
  handle(SIGINT, stop_command);
}

/* A terminal that closes may send two hang-ups, so those never count as the second signal. */
static void stop_service(int number) {
  if (atomic_exchange(&asked_to_stop, true) && number != SIGHUP)
    end_process(number);
  int error = errno;
  eventfd_write(wake_descriptor, 1);
  errno = error;
}

int signals_catch_for_service(void) {
  wake_descriptor = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
  handle(SIGTERM, stop_service);
  handle(SIGINT, stop_service);
  handle_unless_ignored(SIGHUP, stop_service);
  /* A log whose reader has gone, or whose file is full, must not take the service with it. */
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
  return wake_descriptor;
}

bool signals_ask_to_stop(void) {
  return asked_to_stop;
}
