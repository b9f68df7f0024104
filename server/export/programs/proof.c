#include "core/proof/checker.c" // NOLINT(bugprone-suspicious-include): the program is printed as one file.

/* ---- The checker as a program. All that follows only reads the options and the files. ---- */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: checker [OPTION...] MAZE PROOF\n"
    "Checks a proof that the answer is NO. MAZE is judge text or a bare grid, in the letters\n"
    "that 'mazed read' prints. Exit status: 0 valid, 1 not valid, 2 bad usage or a bad maze.\n"
    "  --case N          which of the text's cases (default: 1)\n"
    "  --time N          the time of a bare grid\n"
    "  --find longest    exact-time with no time: the claim is that there is no walk at all\n"
    "  --upper-bound N   the same, but the claim is that no walk is longer\n"
    "  --format rooms    the grid has rooms at its odd rows and columns, and walls between\n"
    "  --keys LETTERS    the keys, whose capitals are doors (default: a-e)\n"
    "  --unlock any      one key of its letter opens a door\n"
    "  --goal keys       the walk must pick up every key\n"
    "  --end G|ROW,COLUMN  and then finish on a treasure, or on that cell";

static _Noreturn void give_up(const char *why) {
  fprintf(stderr, "%s\n", why);
  exit(2);
}

static char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  char *text = NULL;
  *size = 0;
  for (size_t capacity = 4096; file && !feof(file) && !ferror(file); capacity *= 2) {
    char *larger = capacity <= CHECKER_MOST_MEMORY ? realloc(text, capacity + 1) : NULL;
    if (!larger)
      give_up("A file is too large.");
    text = larger;
    *size += fread(text + *size, 1, capacity - *size, file);
  }
  if (!text || ferror(file) || fclose(file) != 0) {
    perror(path);
    exit(2);
  }
  text[*size] = '\0';
  return text;
}

/* Reads a whole number after any blanks, and moves past it. -1 if there is none. */
static int32_t scan_number(const char **text) {
  *text += strspn(*text, " \t");
  if (**text < '0' || **text > '9')
    return -1;
  char *end;
  long long value = strtoll(*text, &end, 10);
  if (value > INT32_MAX)
    give_up("A number is too large.");
  *text = end;
  return (int32_t)value;
}

static int32_t option_number(const char *text) {
  int32_t value = scan_number(&text);
  if (value < 0 || *text)
    give_up(usage);
  return value;
}

/* Reads a list such as "a-eg". */
static uint32_t letter_bits(const char *list) {
  uint32_t bits = 0;
  while (*list) {
    const char *last = list[1] == '-' ? list + 2 : list;
    if (*list < 'a' || *last < *list || *last > 'z')
      give_up(usage);
    bits |= (2U << (*last - 'a')) - (1U << (*list - 'a'));
    list = last + 1;
  }
  return bits;
}

typedef struct {
  int32_t case_number;
  uint32_t keys; /* a bit for each letter */
  const char *end;
  int32_t time, upper_bound; /* or -1 */
  bool is_longest;
} options;

static void take_option(const char *name, const char *value, options *o, checker_claim *claim) {
  if (!strcmp(name, "--case")) {
    o->case_number = option_number(value);
  } else if (!strcmp(name, "--time")) {
    o->time = option_number(value);
  } else if (!strcmp(name, "--find") && !strcmp(value, "longest")) {
    o->is_longest = true;
  } else if (!strcmp(name, "--upper-bound")) {
    o->upper_bound = option_number(value);
    o->is_longest = true;
  } else if (!strcmp(name, "--format") && !strcmp(value, "rooms")) {
    claim->rooms = true;
  } else if (!strcmp(name, "--keys")) {
    o->keys = letter_bits(value);
  } else if (!strcmp(name, "--unlock") && !strcmp(value, "any")) {
    claim->any_key = true;
  } else if (!strcmp(name, "--goal") && !strcmp(value, "keys")) {
    claim->needs_keys = true;
  } else if (!strcmp(name, "--end")) {
    o->end = value;
  } else {
    give_up(usage);
  }
}

/* Packs the rows of one case at the start of `text`. Returns its header's time, or -1. */
static int32_t read_case(char *text, int32_t number, checker_claim *claim) {
  const char *at = text + (strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3);
  int32_t time = -1;
  for (; number > 0; number--) {
    at += strspn(at, " \t\r\n");
    int32_t rows = scan_number(&at), columns = scan_number(&at);
    time = scan_number(&at);
    size_t size = 0;
    for (claim->rows = 0; claim->rows != rows && *(at += strspn(at, " \t\r\n")); claim->rows++) {
      size_t length = strcspn(at, " \t\r\n");
      if (length + size > 1 << 28 || (columns >= 0 && length != (size_t)columns))
        give_up("A row of the maze has the wrong length.");
      claim->columns = columns = (int32_t)length;
      memmove(text + size, at, length);
      size += length;
      at += length;
    }
    if (size == 0 || claim->rows < rows)
      give_up("The maze is missing, or has too few rows.");
  }
  return time;
}

static void choose_lengths(const options *o, int32_t header_time, checker_claim *claim) {
  if (o->time >= 0 && (o->is_longest || (header_time >= 0 && header_time != o->time)))
    give_up("Give either --time, or a header with a time, or a claim about the longest walk.");
  int32_t time = o->time >= 0 ? o->time : header_time;
  claim->exact_time = o->is_longest || time >= 0;
  claim->least = o->is_longest ? o->upper_bound + (o->upper_bound < INT32_MAX) : time;
  claim->most = o->is_longest ? INT32_MAX : time;
}

/* The cell that a letter stands for, with 'S' for the start and 'D' for the exit. */
static char cell_of(char letter, uint32_t keys, bool exact_time) {
  if (!exact_time && letter >= 'a' && letter <= 'z' && (keys >> (letter - 'a') & 1))
    return letter;
  if (!exact_time && letter >= 'A' && letter <= 'Z' && (keys >> (letter - 'A') & 1))
    return (char)(letter + CHECKER_DOOR);
  const char *letters = exact_time ? ".#Xx@SsDd" : ".#Xx@SsGg$", *found = strchr(letters, letter);
  if (!found)
    give_up("The maze has a letter that is no cell.");
  return (exact_time ? ".XXXSSSDD" : ".XXXSSSGGG")[found - letters];
}

static void read_cells(char *cells, const options *o, checker_claim *claim) {
  int32_t scale = 1 + claim->rooms, width = claim->columns, size = claim->rows * width, starts = 0, exits = 0;
  if (claim->rooms && (claim->rows % 2 == 0 || width % 2 == 0))
    give_up("A grid of rooms has an odd number of rows and of columns.");
  claim->rows /= scale;
  claim->columns /= scale;
  for (int32_t i = 0; i < size; i++) {
    cells[i] = cell_of(cells[i], o->keys, claim->exact_time);
    if (claim->rooms && cells[i] != '.' && cells[i] != 'X' && (i / width % 2 == 0 || i % width % 2 == 0))
      give_up("A mark lies between rooms.");
    int32_t place = i / width / scale * claim->columns + i % width / scale;
    claim->start = cells[i] == 'S' ? place : claim->start;
    claim->exit = cells[i] == 'D' ? place : claim->exit;
    starts += cells[i] == 'S';
    exits += cells[i] == 'D';
  }
  if (starts != 1 || exits != claim->exact_time)
    give_up("The maze needs one start and, if it is exact-time, one exit.");
  claim->cells = cells;
}

/* A maze that lacks its goal is more likely misread than a NO. */
static void read_goal(const char *end, size_t size, checker_claim *claim) {
  bool has_key = false, is_at_treasure = !end || !strcmp(end, "G") || !strcmp(end, "$");
  if (!is_at_treasure && !claim->needs_keys)
    give_up("Mark the end as a treasure, unless the goal is the keys.");
  for (size_t i = 0; i < size; i++)
    has_key |= claim->cells[i] >= 'a' && claim->cells[i] <= 'z';
  claim->needs_end = end || !claim->needs_keys;
  if (claim->needs_keys && !has_key)
    give_up("The maze has no key.");
  if (claim->needs_end && is_at_treasure && !memchr(claim->cells, 'G', size))
    give_up("The maze has no treasure. If it is exact-time, give --time.");
  if (is_at_treasure)
    return;
  int32_t row = scan_number(&end), column = *end == ',' ? option_number(end + 1) : -1;
  if (row < 0 || row >= claim->rows || column < 0 || column >= claim->columns)
    give_up("The end is not a cell of the maze.");
  claim->exit = row * claim->columns + column;
}

/* Each array follows its size. The context is the sum of the sizes. */
static void *allocate_counted(void *context, size_t bytes) {
  uint64_t *held = context;
  uint64_t *size = *held + bytes > CHECKER_MOST_MEMORY ? NULL : calloc(1, sizeof *size + bytes);
  if (!size)
    return NULL;
  *held += *size = bytes;
  return size + 1;
}

static void release_counted(void *context, void *array) {
  if (!array)
    return;
  uint64_t *held = context, *size = (uint64_t *)array - 1;
  *held -= *size;
  free(size);
}

static bool go_on(void *context, uint64_t work) {
  (void)context;
  (void)work;
  return true;
}

int main(int argc, char **argv) {
  checker_claim claim = {.exit = -1};
  options o = {.case_number = 1, .keys = letter_bits("a-e"), .time = -1, .upper_bound = -1};
  int i = 1;
  for (; i + 1 < argc && argv[i][0] == '-'; i += 2)
    take_option(argv[i], argv[i + 1], &o, &claim);
  if (argc - i != 2 || o.case_number == 0)
    give_up(usage);
  size_t size;
  char *maze = read_file(argv[i], &size);
  if (strlen(maze) != size)
    give_up("The maze is not plain text. Save it as UTF-8.");
  choose_lengths(&o, read_case(maze, o.case_number, &claim), &claim);
  size = (size_t)claim.rows * (size_t)claim.columns;
  read_cells(maze, &o, &claim);
  if (!claim.exact_time)
    read_goal(o.end, size, &claim);
  const char *proof = read_file(argv[i + 1], &size);
  uint64_t held = 0;
  checker_verdict verdict =
      checker_run(&claim, proof, size, &(checker_host){allocate_counted, release_counted, go_on, &held});
  if (verdict.outcome == CHECKER_VALID)
    puts("valid");
  else
    printf("line %d: %s\n", verdict.line, verdict.detail);
  return verdict.outcome != CHECKER_VALID;
}
