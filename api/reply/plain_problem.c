/* Keys are small letters and doors their capitals. Where they include g, s or x, the treasure, the start and
 * the walls give way, to $, @ and #. */
#include "api/reply/plain_problem.h"

#include "core/kinds.h"

/* How a maze is written plainly. */
typedef struct {
  char characters[UINT8_MAX + 1]; /* for each cell */
  uint32_t keys;                  /* a bit for each letter from a that is a key or has a door */
} plain_alphabet;

static bool has_key(const plain_alphabet *alphabet, char key) {
  return alphabet->keys >> (key - 'a') & 1;
}

/* The small letter that the author gave to a key and its door, or 0 if they are anything else. */
static char own_letter(const maze *grid, int letter, const bool *occurs) {
  symbol key = grid_symbol(grid, CELL_KEY(letter)), door = grid_symbol(grid, CELL_DOOR(letter));
  bool has_keys = occurs[(uint8_t)CELL_KEY(letter)], has_doors = occurs[(uint8_t)CELL_DOOR(letter)];
  char small = ascii_lower(*(has_keys ? key.text : door.text));
  bool key_fits = !has_keys || (key.text[0] == small && !key.text[1]);
  bool door_fits = !has_doors || (door.text[0] == small - 'a' + 'A' && !door.text[1]);
  if (!is_ascii_letter(small) || !key_fits || !door_fits)
    return '\0';
  return small;
}

/* The author's own letters are kept if all of them can be. */
static void choose_letters(const maze *grid, const bool *occurs, plain_alphabet *alphabet) {
  char own[CELL_LETTERS] = {0};
  bool used[CELL_LETTERS], keep = true;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    used[letter] = occurs[(uint8_t)CELL_KEY(letter)] || occurs[(uint8_t)CELL_DOOR(letter)];
    if (!used[letter])
      continue;
    char small = own_letter(grid, letter, occurs);
    keep = keep && small && !memchr(own, small, sizeof own);
    own[letter] = small;
  }
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    if (used[letter]) {
      int place = keep ? own[letter] - 'a' : letter;
      alphabet->characters[(uint8_t)CELL_KEY(letter)] = (char)('a' + place);
      alphabet->characters[(uint8_t)CELL_DOOR(letter)] = (char)('A' + place);
      alphabet->keys |= UINT32_C(1) << place;
    }
}

static void choose_alphabet(const maze *grid, plain_alphabet *alphabet) {
  *alphabet = (plain_alphabet){.characters = {[CELL_FLOOR] = '.', [CELL_EXIT] = 'D'}};
  if (kind_of(grid->kind)->key_letters) {
    bool occurs[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < grid->rows * grid->columns; i++)
      occurs[(uint8_t)grid->cells[i]] = true;
    choose_letters(grid, occurs, alphabet);
  }
  alphabet->characters[CELL_TREASURE] = has_key(alphabet, 'g') ? '$' : 'G';
  if (!grid_has_end(grid))
    alphabet->characters[CELL_TREASURE] = '.';
  alphabet->characters[CELL_START] = has_key(alphabet, 's') ? '@' : 'S';
  alphabet->characters[CELL_WALL] = has_key(alphabet, 'x') ? '#' : 'X';
}

/* Such as "bfz", or "a-f" for the first letters with none left out. */
static void write_keys(json_writer *w, const plain_alphabet *alphabet) {
  char keys[CELL_LETTERS + 1] = "";
  int count = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++)
    if (alphabet->keys >> letter & 1)
      keys[count++] = (char)('a' + letter);
  if (count > 3 && keys[count - 1] == 'a' + count - 1)
    json_put_string(w, "keys", (char[]){'a', '-', keys[count - 1], '\0'});
  else
    json_put_string(w, "keys", keys);
}

static void write_legend(json_writer *w, const maze *grid, const plain_alphabet *alphabet) {
  if (has_key(alphabet, 's'))
    json_put_string(w, "start", "@");
  if (grid->then_end && grid->exit >= 0 && grid->cells[grid->exit] != CELL_TREASURE) {
    walk_cell end = grid_place(grid, grid->exit);
    json_key(w, "end");
    json_pair(w, end.row, end.column);
  } else if (grid->then_end || (has_key(alphabet, 'g') && grid_has_end(grid))) {
    json_put_span(w, "end", (span){&alphabet->characters[CELL_TREASURE], 1});
  }
  /* Beside another field of the legend, a door with no key is a door only if its letter is named. */
  if (alphabet->keys >> kind_of(grid->kind)->key_letters || (alphabet->keys && grid->then_end))
    write_keys(w, alphabet);
  if (grid->unlock == UNLOCK_ANY)
    json_put_string(w, "unlock", "any");
  if (grid->goal == GOAL_KEYS)
    json_put_string(w, "goal", "keys");
}

void api_write_plain_problem(json_writer *w, const api_problem *problem) {
  const maze *grid = problem->grid;
  plain_alphabet alphabet;
  choose_alphabet(grid, &alphabet);
  json_put_string(w, "kind", maze_kind_name(grid->kind));
  json_key(w, "grid");
  json_rows(w, grid->cells, grid->rows, grid->columns, alphabet.characters);
  if (grid->rooms)
    json_put_string(w, "format", "rooms");
  if (problem->time >= 0)
    json_put_integer(w, "time", problem->time);
  if (problem->goal != SOLVE_DECIDE)
    json_put_string(w, "find", problem->goal == SOLVE_SHORTEST ? "shortest" : "longest");
  write_legend(w, grid, &alphabet);
}
