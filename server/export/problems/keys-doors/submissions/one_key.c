/* Wrong: any one key opens its doors. */
#include "server/export/problems/keys-doors/submissions/common.h"

static void flood_carelessly(int cell) {
  int before[LETTERS];
  memcpy(before, missing, sizeof before);
  flood(cell);
  for (int letter = 0; letter < LETTERS; letter++)
    if (missing[letter] < before[letter])
      missing[letter] = 0;
}

static bool solve(void) {
  read_case();
  return search_until_stuck(flood_carelessly);
}
