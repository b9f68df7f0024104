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
    "  --keys a-z        the keys, whose capitals are doors (default: a-e)\n"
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

typedef struct {
  int32_t case_number;
  char last_key;
  const char *end;
} options;

static void take_option(const char *name, const char *value, options *o, checker_claim *claim) {
  if (!strcmp(name, "--case")) {
    o->case_number = option_number(value);
  } else if (!strcmp(name, "--time")) {
    claim->exact_time = true;
    claim->least = claim->most = option_number(value);
  } else if (!strcmp(name, "--find") && !strcmp(value, "longest")) {
    claim->exact_time = true;
  } else if (!strcmp(name, "--upper-bound")) {
    claim->exact_time = true;
    claim->least = option_number(value);
    claim->least += claim->least < INT32_MAX;
  } else if (!strcmp(name, "--format") && !strcmp(value, "rooms")) {
    claim->rooms = true;
  } else if (!strcmp(name, "--keys") && !strncmp(value, "a-", 2) && value[2] >= 'a' && value[2] <= 'z' &&
             !value[3]) {
    o->last_key = value[2];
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

/* Packs the rows of one case at the start of `text`. A header's time counts unless an option has a claim. */
static void read_case(char *text, int32_t number, checker_claim *claim) {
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
  if (time >= 0 && !claim->exact_time) {
    claim->exact_time = true;
    claim->least = claim->most = time;
  }
}

/* The cell that a letter stands for, with 'S' for the start and 'D' for the exit. */
static char cell_of(char letter, char last_key, bool exact_time) {
  if (!exact_time && letter >= 'a' && letter <= last_key)
    return letter;
  if (!exact_time && letter >= 'A' && letter <= last_key - 'a' + 'A')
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
    cells[i] = cell_of(cells[i], o->last_key, claim->exact_time);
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

static void read_end(const char *end, checker_claim *claim) {
  claim->needs_end = end || !claim->needs_keys;
  if (!end || !strcmp(end, "G") || !strcmp(end, "$"))
    return;
  int32_t row = scan_number(&end), column = *end == ',' ? option_number(end + 1) : -1;
  if (claim->exact_time || row < 0 || row >= claim->rows || column < 0 || column >= claim->columns)
    give_up("The end is not a cell of a keys-doors maze.");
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
  checker_claim claim = {.exit = -1, .most = INT32_MAX};
  options o = {.case_number = 1, .last_key = 'e'};
  int i = 1;
  for (; i + 1 < argc && argv[i][0] == '-'; i += 2)
    take_option(argv[i], argv[i + 1], &o, &claim);
  if (argc - i != 2 || o.case_number == 0)
    give_up(usage);
  size_t size;
  char *maze = read_file(argv[i], &size);
  if (strlen(maze) != size)
    give_up("The maze is not plain text. Save it as UTF-8.");
  read_case(maze, o.case_number, &claim);
  read_cells(maze, &o, &claim);
  read_end(o.end, &claim);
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
