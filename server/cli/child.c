/* Between this process and the program stands a keeper. The program's orphans fall to it, so it can end them
 * all, even those that left the process group; and it hears when this process dies, even of SIGKILL.
 *
 * The three streams are kept as files in memory. The program writes to pipes, which the keeper empties into
 * those files: given a file itself, a program that opens /dev/stdout would erase what it had printed. */
#include "server/cli/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, PIPE_CHUNK = 64 << 10 };

/* Blocks the signals that are waited for. One that is ignored, as under nohup, stays so. */
static sigset_t hold_signals(void) {
  static const int stops[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGCHLD);
  signal(SIGCHLD, SIG_DFL);
  for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
    struct sigaction action;
    if (sigaction(stops[i], NULL, &action) == 0 && (action.sa_handler != SIG_IGN || stops[i] == SIGTERM))
      sigaddset(&held, stops[i]);
  }
  sigprocmask(SIG_BLOCK, &held, NULL);
  return held;
}

static size_t size_of(int file) {
  struct stat about;
  return fstat(file, &about) == 0 ? (size_t)about.st_size : 0;
}

/* The keeper */

/* Gives 0 or an errno. */
static int spawn(char *const *command, const int files[STREAMS], pid_t *program) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  int error = posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < STREAMS && !error; i++)
    error = posix_spawn_file_actions_adddup2(&actions, files[i], i);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  return error ? error : posix_spawnp(program, command[0], &actions, &attributes, command, environ);
}

/* What the keeper waits on: its signals, and at the number of each output stream that stream's pipe. */
enum { SIGNALS = STDIN_FILENO };

/* Gives 0 or an errno. `ends` gets the program's side of each stream. */
static int open_pipes(const sigset_t *held, struct pollfd waited[STREAMS], int ends[STREAMS]) {
  waited[SIGNALS] = (struct pollfd){.fd = signalfd(-1, held, SFD_CLOEXEC | SFD_NONBLOCK), .events = POLLIN};
  if (waited[SIGNALS].fd < 0)
    return errno;
  for (int stream = STDOUT_FILENO; stream < STREAMS; stream++) {
    int pair[2];
    if (pipe2(pair, O_CLOEXEC) != 0 || fcntl(pair[0], F_SETFL, O_NONBLOCK) != 0)
      return errno;
    waited[stream] = (struct pollfd){.fd = pair[0], .events = POLLIN};
    ends[stream] = pair[1];
  }
  return 0;
}

static bool is_told_to_stop(int signals) {
  struct signalfd_siginfo heard;
  while (read(signals, &heard, sizeof heard) == sizeof heard)
    if (heard.ssi_signo != SIGCHLD)
      return true;
  return false;
}

/* False once the file is past the limit. */
static bool empty_pipe(int pipe, int file) {
  char chunk[PIPE_CHUNK];
  for (ssize_t size; (size = read(pipe, chunk, sizeof chunk)) > 0;)
    if (write(file, chunk, (size_t)size) != size || size_of(file) > CHILD_OUTPUT_LIMIT)
      return false;
  return true;
}

/* The program is left unreaped, so that its number, which is its group's, stays its own. The pipes are
 * emptied after its end is seen, so that its last words are not lost. */
static child_end watch(pid_t program, struct pollfd waited[STREAMS], const int files[STREAMS],
                       nanoseconds deadline, int *number) {
  for (;;) {
    if (is_told_to_stop(waited[SIGNALS].fd))
      return CHILD_INTERRUPTED;
    siginfo_t end = {0};
    waitid(P_PID, (id_t)program, &end, WEXITED | WNOHANG | WNOWAIT);
    for (*number = STDOUT_FILENO; *number < STREAMS; ++*number)
      if (!empty_pipe(waited[*number].fd, files[*number]))
        return CHILD_TOO_MUCH_OUTPUT;
    *number = end.si_status;
    if (end.si_pid)
      return end.si_code == CLD_EXITED ? CHILD_EXITED : CHILD_KILLED;
    nanoseconds left = deadline - clock_now();
    if (left <= 0)
      return CHILD_TOO_SLOW;
    struct timespec pause = clock_timespec(left);
    ppoll(waited, STREAMS, &pause, NULL);
  }
}

/* False if there is none. */
static bool kill_a_child(void) {
  char digits[24] = "";
  FILE *list = fopen("/proc/thread-self/children", "r");
  pid_t child = list && fgets(digits, sizeof digits, list) ? (pid_t)strtol(digits, NULL, 10) : 0;
  if (list)
    fclose(list);
  return child > 0 && kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
}

static void run_keeper(char *const *command, const int files[STREAMS], nanoseconds limit,
                       const sigset_t *held, child_result *result) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setpgid(0, 0); /* so that it outlives a SIGKILL to the whole job */
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  pid_t program = 0;
  struct pollfd waited[STREAMS] = {{0}};
  int ends[STREAMS] = {[STDIN_FILENO] = files[STDIN_FILENO]};
  result->number = open_pipes(held, waited, ends);
  if (!result->number)
    result->number = spawn(command, ends, &program);
  if (result->number)
    return;
  nanoseconds began = clock_now();
  result->end = watch(program, waited, files, began + limit, &result->number);
  result->took = clock_now() - began;
  kill(-program, SIGKILL);
  while (kill_a_child())
    continue;
}

/* This process */

/* False if it was told to stop meanwhile. */
static bool await_keeper(pid_t keeper, const sigset_t *held) {
  bool undisturbed = true;
  do {
    int heard = sigwaitinfo(held, NULL);
    if (heard > 0 && heard != SIGCHLD) {
      kill(keeper, SIGTERM);
      undisturbed = false;
    }
  } while (waitpid(keeper, NULL, WNOHANG) == 0);
  return undisturbed;
}

static bool collect(int file, file_contents *contents) {
  size_t size = size_of(file);
  contents->size = size < CHILD_OUTPUT_LIMIT ? size : CHILD_OUTPUT_LIMIT;
  contents->bytes = calloc(contents->size + 1, 1);
  return contents->bytes && pread(file, contents->bytes, contents->size, 0) >= 0;
}

/* The keeper answers in memory that is shared with it. */
static bool run_under_keeper(char *const *command, const int files[STREAMS], nanoseconds limit,
                             child_result *result) {
  child_result *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    return false;
  sigset_t held = hold_signals();
  pid_t keeper = fork();
  if (keeper == 0) {
    run_keeper(command, files, limit, &held, shared);
    _exit(0);
  }
  if (keeper > 0 && !await_keeper(keeper, &held))
    shared->end = CHILD_INTERRUPTED;
  *result = *shared;
  munmap(shared, sizeof *shared);
  return keeper > 0 && collect(files[STDOUT_FILENO], &result->output) &&
         collect(files[STDERR_FILENO], &result->errors);
}

void child_run(char *const *command, span input, nanoseconds limit, child_result *result) {
  *result = (child_result){0};
  int files[STREAMS], opened = 0;
  while (opened < STREAMS && (files[opened] = memfd_create("mazed", MFD_CLOEXEC)) >= 0)
    opened++;
  if (opened < STREAMS || pwrite(files[STDIN_FILENO], input.bytes, input.size, 0) != (ssize_t)input.size ||
      !run_under_keeper(command, files, limit, result)) {
    result->end = CHILD_NOT_RUN;
    result->number = errno;
  }
  while (opened)
    close(files[--opened]);
}

void child_result_free(child_result *result) {
  free(result->output.bytes);
  free(result->errors.bytes);
}
