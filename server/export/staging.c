#include "server/export/staging.h"

#include "server/export/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

enum {
  OPEN_FOLDERS = 16,
  /* 1 January 1980, in every time zone: the same request gives the same zip. */
  DOS_FIRST_DATE = 1 << 5 | 1,
};

typedef struct {
  char text[PATH_MAX + 80];
} staged_path;

/* The staging folder holds "tree/", "tree.zip", and in "old" the files that have been replaced. */
static staged_path path_of(const staging *s, const char *part, const char *name) {
  staged_path path;
  snprintf(path.text, sizeof path.text, "%s/%s%s", s->folder, part, name);
  return path;
}

static bool fail_with(staging *s, const char *why) {
  if (!s->failure[0])
    snprintf(s->failure, sizeof s->failure, "%s", why);
  return false;
}

static bool fail(staging *s) {
  return fail_with(s, strerror(errno));
}

/* The staging folder stands beside the destination. Its path is resolved first, since a name such as "." or
 * "../here" does not say where beside it is. */
static bool make_folder(staging *s, const char *destination) {
  static const char pattern[] = ".mazed-XXXXXX";
  char resolved[PATH_MAX];
  s->replace = s->replace && realpath(destination, resolved);
  const char *path = s->replace ? resolved : destination;
  size_t size = strlen(path);
  while (size > 1 && path[size - 1] == '/')
    size--;
  if (size + sizeof pattern > PATH_MAX)
    return fail_with(s, strerror(ENAMETOOLONG));
  memcpy(s->destination, path, size);
  const char *slash = memrchr(path, '/', size);
  snprintf(s->folder, sizeof s->folder, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, pattern);
  if (mkdtemp(s->folder))
    return true;
  s->folder[0] = '\0';
  return fail(s);
}

static bool begin(staging *s, const char *destination) {
  if (!(s->sink = fopen("/dev/null", "w")) || !make_folder(s, destination))
    return fail(s);
  if (s->form == STAGING_ZIP)
    s->archive = zip_open(path_of(s, "tree.zip", "").text, ZIP_CREATE | ZIP_EXCL, NULL);
  return s->form != STAGING_ZIP || s->archive || fail_with(s, "the zip cannot be begun");
}

/* libzip reads the file only when the archive is closed. */
static bool add_to_archive(staging *s) {
  char name[NAME_MAX + sizeof s->name + 1];
  if (s->top_folder.size)
    snprintf(name, sizeof name, "%.*s/%s", (int)s->top_folder.size, s->top_folder.bytes, s->name);
  else
    snprintf(name, sizeof name, "%s", s->name);
  zip_source_t *source = zip_source_file(s->archive, path_of(s, "tree/", s->name).text, 0, -1);
  zip_int64_t index = source ? zip_file_add(s->archive, name, source, 0) : -1;
  if (index < 0)
    zip_source_free(source);
  if (index < 0 || zip_file_set_dostime(s->archive, (zip_uint64_t)index, 0, DOS_FIRST_DATE, 0) != 0 ||
      zip_file_set_external_attributes(s->archive, (zip_uint64_t)index, 0, ZIP_OPSYS_UNIX,
                                       (zip_uint32_t)(S_IFREG | 0644) << 16) != 0)
    return fail_with(s, zip_strerror(s->archive));
  return true;
}

/* False if anything has failed so far. */
static bool end_file(staging *s) {
  if (s->file) {
    bool lost = ferror(s->file);
    if (fclose(s->file) != 0 || lost)
      fail(s);
    else if (s->archive)
      add_to_archive(s);
    s->file = NULL;
  }
  return !s->failure[0];
}

FILE *staging_file(staging *s, const char *format, ...) {
  if (!end_file(s))
    return s->sink;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(s->name, sizeof s->name, format, arguments);
  va_end(arguments);
  staged_path path = path_of(s, "tree/", s->name);
  for (char *slash = path.text + strlen(s->folder); (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    if (mkdir(path.text, 0777) != 0 && errno != EEXIST)
      fail(s);
  }
  s->file = fopen(path.text, "wx");
  if (!s->file)
    fail(s);
  s->file_count++;
  return s->file ? s->file : s->sink;
}

/* The empty file holds the zip's place, and is added to an archive like any other. */
void staging_zip(staging *s, const char *name, staging_writer *write, const export_problem *p) {
  staging inner = {.form = STAGING_ZIP, .replace = true};
  if (staging_file(s, "%s", name) != s->sink &&
      !staging_run(&inner, path_of(s, "tree/", name).text, write, p))
    fail_with(s, inner.failure);
}

static bool close_archive(staging *s) {
  if (zip_close(s->archive) != 0)
    return fail_with(s, zip_strerror(s->archive));
  s->archive = NULL;
  int file = open(path_of(s, "tree.zip", "").text, O_RDONLY | O_CLOEXEC);
  bool synced = (file >= 0 && fsync(file) == 0) || fail(s);
  if (file >= 0)
    close(file);
  return synced;
}

static bool create_empty(const char *path) {
  FILE *file = fopen(path, "wx");
  return file && fclose(file) == 0;
}

/* rename() would replace silently, so the name is first taken by a call that refuses to. */
static bool move_to_free_name(staging *s, const char *from) {
  if (s->form != STAGING_FOLDER ? !create_empty(s->destination) : mkdir(s->destination, 0777) != 0)
    return fail(s);
  if (rename(from, s->destination) == 0)
    return true;
  fail(s);
  remove(s->destination);
  return false;
}

static bool move_over(staging *s, const char *from) {
  staged_path old = path_of(s, "old", "");
  int error = s->form == STAGING_FOLDER ? replace_contents(s->destination, from, old.text)
                                        : replace_file(s->destination, from);
  if (!error)
    return true;
  if (rmdir(old.text) != 0 && errno == ENOTEMPTY)
    s->folder[0] = '\0'; /* It holds the only copy of files that could not be moved back, so it stays. */
  return fail_with(s, strerror(error));
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place) {
  (void)about, (void)type, (void)place;
  remove(path);
  return 0;
}

static bool finish(staging *s) {
  if (!end_file(s) || (s->archive && !close_archive(s)))
    return false;
  staged_path made = s->form == STAGING_ZIP ? path_of(s, "tree.zip", "")
                                            : path_of(s, "tree/", s->form == STAGING_ONE_FILE ? s->name : "");
  return s->replace ? move_over(s, made.text) : move_to_free_name(s, made.text);
}

bool staging_run(staging *s, const char *destination, staging_writer *write, const export_problem *p) {
  sigset_t held, before;
  sigemptyset(&held);
  sigaddset(&held, SIGHUP);
  sigaddset(&held, SIGINT);
  sigaddset(&held, SIGQUIT);
  sigaddset(&held, SIGTERM);
  sigprocmask(SIG_BLOCK, &held, &before);
  signal(SIGXFSZ, SIG_IGN);
  if (begin(s, destination))
    write(s, p);
  bool moved = finish(s);
  if (s->sink)
    fclose(s->sink);
  if (s->archive)
    zip_discard(s->archive);
  if (s->folder[0])
    nftw(s->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return moved;
}
