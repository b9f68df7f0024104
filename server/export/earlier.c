/* An export is known by its C solution, whose place tells the format and whose first line tells how many
 * secret files there are. Everything else in the folder must then have a name that this format writes. */
#include "server/export/earlier.h"

#include "core/span.h"
#include "server/export/package.h"
#include "server/export/proofs.h"
#include "server/export/templates.h"

#include <fts.h>
#include <stdint.h>
#include <stdlib.h>

enum { SOLUTION_HEAD_SIZE = 2048 };

typedef struct {
  const package_format *format;
  size_t secret_count;
} earlier_export;

static bool is_export_of_format(const char *folder, const package_format *format, earlier_export *found) {
  char path[PATH_MAX], head[SOLUTION_HEAD_SIZE] = "";
  if (!format->files || snprintf(path, sizeof path, "%s/%s", folder, format->files[0]) >= (int)sizeof path)
    return false;
  FILE *solution = fopen(path, "r");
  if (!solution)
    return false;
  head[fread(head, 1, sizeof head - 1, solution)] = '\0';
  fclose(solution);
  /* The first release wrote no stamp. */
  const char *stamp = strstr(head, PACKAGE_STAMP);
  *found = (earlier_export){format, stamp ? strtoul(stamp + strlen(PACKAGE_STAMP), NULL, 10) : INT32_MAX};
  return stamp || strstr(head, "enum { MAX_SIDE = ");
}

static bool take_number(const char **name, size_t most) {
  char *end = NULL;
  size_t number = is_ascii_digit(**name) ? strtoul(*name, &end, 10) : 0;
  if (number < 1 || number > most)
    return false;
  *name = end;
  return true;
}

/* A folder matches if the pattern lies within it. package.h lists the wildcards. */
static bool matches(const earlier_export *earlier, const char *pattern, const char *name, bool is_folder) {
  for (; *name; pattern++) {
    if (*pattern == '*')
      return !is_folder && template_is_submission(name);
    bool taken;
    if (*pattern == '#')
      taken = take_number(&name, earlier->secret_count + 1);
    else if (*pattern == '%')
      taken = take_number(&name, earlier->secret_count);
    else if (*pattern == '?')
      taken = take_number(&name, SIZE_MAX);
    else
      taken = *pattern == *name++;
    if (!taken)
      return false;
  }
  return *pattern == (is_folder ? '/' : '\0');
}

static bool matches_any(const earlier_export *earlier, const char *const *patterns, const char *name,
                        bool is_folder) {
  while (*patterns && !matches(earlier, *patterns, name, is_folder))
    patterns++;
  return *patterns != NULL;
}

static bool is_written(const earlier_export *earlier, const char *name, bool is_folder) {
  return matches_any(earlier, earlier->format->files, name, is_folder) ||
         matches_any(earlier, proofs_files, name, is_folder);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
  return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool earlier_find_foreign(const char *folder, char path[PATH_MAX]) {
  earlier_export earlier = {0};
  bool is_export = false;
  for (const package_format *format = package_formats; format->name && !is_export; format++)
    is_export = is_export_of_format(folder, format, &earlier);

  snprintf(path, PATH_MAX, "%s", folder);
  FTS *tree = fts_open((char *[]){path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
  if (!tree)
    return true;
  const FTSENT *entry;
  while ((entry = fts_read(tree))) {
    bool is_folder = entry->fts_info == FTS_D || entry->fts_info == FTS_DP;
    if (!is_folder && entry->fts_info != FTS_F)
      break;
    if (entry->fts_level == FTS_ROOTLEVEL)
      continue;
    const char *name = entry->fts_path + strlen(folder);
    if (!is_export || !is_written(&earlier, name + (*name == '/'), is_folder))
      break;
  }
  bool found = entry != NULL;
  if (found)
    snprintf(path, PATH_MAX, "%s", entry->fts_path);
  fts_close(tree);
  return found;
}
