#include "server/export/replace.h"

#include <dirent.h>
#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int give_access(const char *path, const struct stat *like) {
  mode_t mode = like->st_mode & ALLPERMS;
  /* Only root may give a file away. If not even the group can be kept, another must not gain its rights. */
  if (chown(path, like->st_uid, like->st_gid) != 0 && chown(path, (uid_t)-1, like->st_gid) != 0)
    mode &= ~(mode_t)S_IRWXG;
  return chmod(path, mode) == 0 ? 0 : errno;
}

int replace_file(const char *old, const char *made) {
  struct stat about;
  int error = stat(old, &about) == 0 ? give_access(made, &about) : errno;
  if (!error && rename(made, old) != 0)
    error = errno;
  return error;
}

static FTS *open_tree(const char *folder) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s", folder);
  return fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
}

/* Finds the access that all the files have in common, and that all the folders have. */
static int find_least_access(const char *folder, struct stat *of_files, struct stat *of_folders) {
  FTS *tree = stat(folder, of_folders) == 0 ? open_tree(folder) : NULL;
  if (!tree)
    return errno;
  *of_files = *of_folders;
  of_files->st_mode &= DEFFILEMODE;
  for (const FTSENT *entry; (entry = fts_read(tree));)
    if (entry->fts_info == FTS_F)
      of_files->st_mode &= entry->fts_statp->st_mode;
    else if (entry->fts_info == FTS_D)
      of_folders->st_mode &= entry->fts_statp->st_mode;
  fts_close(tree);
  return 0;
}

/* A file that is new may be as secret as any old one, so it is no more open than they were. */
static int copy_access(const char *old, const char *made) {
  struct stat of_files, of_folders;
  int error = find_least_access(old, &of_files, &of_folders);
  FTS *tree = error ? NULL : open_tree(made);
  if (!tree)
    return error ? error : errno;
  for (const FTSENT *entry; !error && (entry = fts_read(tree));) {
    if (entry->fts_level == FTS_ROOTLEVEL || (entry->fts_info != FTS_F && entry->fts_info != FTS_DP))
      continue;
    char namesake[2 * PATH_MAX];
    snprintf(namesake, sizeof namesake, "%s/%s", old, entry->fts_path + strlen(made));
    struct stat like;
    if (stat(namesake, &like) != 0) {
      like = entry->fts_info == FTS_F ? of_files : of_folders;
      like.st_mode &= entry->fts_statp->st_mode;
    }
    error = give_access(entry->fts_path, &like);
  }
  fts_close(tree);
  return error;
}

static int is_content(const struct dirent *entry) {
  return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool move_entry(const char *from, const char *to, const struct dirent *entry) {
  char source[2 * PATH_MAX], target[2 * PATH_MAX];
  snprintf(source, sizeof source, "%s/%s", from, entry->d_name);
  snprintf(target, sizeof target, "%s/%s", to, entry->d_name);
  return rename(source, target) == 0;
}

/* Moves all that `from` holds, or nothing. */
static int move_contents(const char *from, const char *to) {
  struct dirent **entries = NULL;
  int count = scandir(from, &entries, is_content, NULL), moved = 0;
  while (moved < count && move_entry(from, to, entries[moved]))
    moved++;
  int error = moved == count ? 0 : errno;
  for (int i = 0; i < count; i++) {
    if (error && i < moved)
      move_entry(to, from, entries[i]);
    free(entries[i]);
  }
  free(entries);
  return error;
}

int replace_contents(const char *old, const char *made, const char *aside) {
  int error = mkdir(aside, S_IRWXU) == 0 ? copy_access(old, made) : errno;
  if (!error)
    error = move_contents(old, aside);
  if (error)
    return error;
  error = move_contents(made, old);
  if (error)
    move_contents(aside, old);
  return error;
}
