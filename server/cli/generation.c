#include "server/cli/generation.h"

#include "core/kinds.h"
#include "server/cli/streams.h"

#include <strings.h>

bool generation_kind(const command_syntax *syntax, const char *name, maze_kind *kind) {
  for (*kind = 0; name && kind_of(*kind); ++*kind)
    if (strcasecmp(name, kind_of(*kind)->name) == 0)
      return true;
  command_error(syntax, "give --kind " KIND_NAMES);
  return false;
}
