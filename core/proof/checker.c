/* Checks a proof that a maze has no walk, or none of certain lengths. mazed's docs/proofs.md has the format.
 *
 * Suppose that there is such a walk. Each line of the proof applies one rule, which says something that must
 * then be true of it, until no length is left for it to have. The proof only chooses the rules and their
 * numbers: all that is believed is worked out here, from the maze, in whole numbers.
 *
 * A rule returns true once no walk is left. `require` guards what it needs to be sound, and `expect` the form
 * of the text. Both leave by longjmp, as the limits do. */
#include "core/proof/checker.h"

#include <setjmp.h>
#include <string.h>

#define MOST_SUM ((int64_t)1 << 61) /* leaves room to add one more product of two 32-bit numbers */

enum { SIDES = 4, MOST_PORTS = CHECKER_MOST_PORTS, NONE = -1 };

typedef struct {
  uint8_t content;
  uint8_t walls; /* of a room: a bit for each side */
  bool open;     /* the walk may use it */
} square;

/* A cell in the depth-first search. `low` is the earliest `order` that its subtree touches. */
typedef struct {
  int32_t order, low, parent;
  int32_t block, junction; /* or NONE; an entry's cell counts to the block before */
  uint8_t sides_tried;
  bool on_sample; /* the sample walk is the search's own way to the exit */
} visit;

/* A part of the maze that no one cell cuts in two. Every walk crosses it once, from `entry` to `exit`. */
typedef struct {
  int32_t entry, exit, cells[2]; /* the cells are counted by colour */
  int32_t most;                  /* steps of the walk in it; this keeps the parity that they must have */
  int32_t last_corridor;
} block;

typedef struct {
  int32_t cell, block, corridors[SIDES], faces[SIDES];
  int32_t capacity; /* how many of its corridors the walk can take: 1 at a block's end, else 2 */
  int32_t mark;     /* of the last flood that came here */
  int32_t home;     /* its way home, from the rule `faces` on */
  int64_t price;    /* its multiple in the sum of a sweep */
} junction;

typedef struct {
  int32_t ends[2], sides[2], steps;
  int32_t previous; /* in its block */
  int32_t fence;    /* the last line that listed it */
  bool on_sample, in_sum;
  int64_t factor; /* in the sum */
} corridor;

/* A fact says that its constant, plus the factors of the corridors that the walk takes, is at least 0. */
typedef struct {
  int32_t constant, count;
  int32_t *corridors, *factors;
} fact;

typedef struct {
  const checker_claim *claim;
  const checker_host *host;
  checker_verdict verdict;
  jmp_buf refusal;
  uint64_t work;
  const char *at, *end;    /* the text that is left */
  int32_t item, last_item; /* of the range that is being read */
  int64_t least, most;     /* the walk's steps lie between these */

  /* The cells, inside a border of walls. The stride is odd, so a cell's lowest bit is its colour. */
  int32_t size, stride, step[SIDES], start, exit, *queue;
  square *cells;

  /* From the rule `colours` on. */
  visit *visits;
  block *blocks;
  int32_t block_count, bridges; /* a bridge is a step that is in no block */
  int64_t longest;              /* the bridges, plus the blocks' bounds */

  /* From the first rule that names a junction or a corridor on. */
  junction *junctions;
  corridor *corridors;
  fact *facts;
  int32_t junction_count, corridor_count, fact_count, fact_capacity, floods;
  bool *odd_faces;
  int64_t constant;              /* of the sum that is being added up */
  int32_t *summed, summed_count; /* its corridors */

  /* From the rule `faces` on. Its variables are kept as further corridors. */
  int32_t root, first_variable, variable_count;

  /* In a sweep. */
  int32_t most_ports; /* as the line says, so that a sweep meant for another maze fails soon */
  int64_t most_loss;
} checker;

/* ---- Refusals, limits and arithmetic ---- */

static _Noreturn void refuse(checker *k, checker_outcome outcome, const char *detail) {
  k->verdict = (checker_verdict){outcome, k->verdict.line, detail};
  longjmp(k->refusal, 1);
}

static void expect(checker *k, bool holds, const char *detail) {
  if (!holds)
    refuse(k, CHECKER_FAULT, detail);
}

#ifndef require /* The tests waive each in turn. */
#define require expect
#endif

static void spend(checker *k, int64_t work) {
  k->work += (uint64_t)work;
  if (k->work > CHECKER_MOST_WORK || !k->host->spend(k->host->context, (uint64_t)work))
    refuse(k, CHECKER_TOO_SLOW, "The proof could not be checked within the limit on time.");
}

static void *allocate(checker *k, int64_t count, size_t size) {
  uint64_t bytes = (uint64_t)count * size;
  void *array = bytes > CHECKER_MOST_MEMORY ? NULL : k->host->allocate(k->host->context, (size_t)bytes);
  if (!array)
    refuse(k, CHECKER_TOO_LARGE, "The proof could not be checked within the limit on memory.");
  spend(k, 8 + (int64_t)bytes / 16);
  return array;
}

static void release(checker *k, void *array) {
  k->host->release(k->host->context, array);
}

/* Gives an array of `count` items room for one more. */
static void *grow(checker *k, void *array, int32_t count, int32_t *capacity, size_t size) {
  if (count < *capacity)
    return array;
  void *larger = allocate(k, 2 * (int64_t)count + 4, size);
  *capacity = 2 * count + 4;
  if (count > 0)
    memcpy(larger, array, (size_t)count * size);
  release(k, array);
  return larger;
}

static int32_t smaller(int64_t a, int64_t b) {
  return (int32_t)(a < b ? a : b);
}

/* Rounds down, which C's division does not do below 0. */
static int64_t divide(int64_t value, int64_t divisor) {
  return value / divisor - (value % divisor < 0);
}

/* ---- The text ---- */

/* The next character after any blanks. A carriage return ends a line too, and so does the end of the text. */
static int peek(checker *k) {
  while (k->at < k->end && (*k->at == ' ' || *k->at == '\t'))
    k->at++;
  return k->at < k->end && *k->at != '\r' ? *k->at : '\n';
}

static bool take(checker *k, const char *word) {
  if (peek(k) != word[0] || (size_t)(k->end - k->at) < strlen(word) || memcmp(k->at, word, strlen(word)) != 0)
    return false;
  k->at += strlen(word);
  return true;
}

static void skip_empty_lines(checker *k) {
  for (; peek(k) == '\n' && k->at < k->end; spend(k, 4)) {
    k->at += k->end - k->at >= 2 && memcmp(k->at, "\r\n", 2) == 0 ? 2 : 1;
    k->verdict.line += k->at < k->end;
  }
}

static int32_t read_number(checker *k, int32_t least, int32_t most) {
  int64_t value = 0;
  expect(k, peek(k) >= '0' && peek(k) <= '9', "A whole number is missing.");
  for (; k->at < k->end && *k->at >= '0' && *k->at <= '9' && value <= most; k->at++)
    value = 10 * value + (*k->at - '0');
  expect(k, value >= least && value <= most,
         "A number is out of range, or names what the maze does not have.");
  return (int32_t)value;
}

/* Moves `item` on through a list such as "c7 c9-12", of things that are numbered below `count`. */
static bool next_item(checker *k, const char *letter, int32_t count) {
  spend(k, 4);
  if (k->item < k->last_item) {
    k->item++;
  } else if (take(k, letter)) {
    k->item = read_number(k, 0, count - 1);
    k->last_item = take(k, "-") ? read_number(k, k->item, count - 1) : k->item;
  } else {
    return false;
  }
  return true;
}

/* ---- Rules about cells ---- */

static int32_t bordered(const checker *k, int32_t index) {
  return (index / k->claim->columns + 1) * k->stride + index % k->claim->columns + 1;
}

static void lay_out_cells(checker *k) {
  int32_t rooms = k->claim->rooms, scale = 1 + rooms, width = scale * k->claim->columns + rooms;
  const int32_t beside[SIDES] = {-width, 1, width, -1};
  k->cells = allocate(k, k->size, sizeof *k->cells);
  k->queue = allocate(k, k->size, sizeof *k->queue);
  for (int32_t row = 0; row < k->claim->rows; row++, spend(k, k->stride / 4))
    for (int32_t column = 0; column < k->claim->columns; column++) {
      const char *drawn = &k->claim->cells[(scale * row + rooms) * width + scale * column + rooms];
      square *here = &k->cells[(row + 1) * k->stride + column + 1];
      *here = (square){.content = (uint8_t)*drawn, .open = *drawn != 'X'};
      for (int side = 0; side < SIDES && rooms; side++)
        here->walls |= (uint8_t)((drawn[beside[side]] == 'X') << side);
    }
}

/* The open cell that a step leads to, or 0. */
static int32_t neighbour(const checker *k, int32_t cell, int side) {
  int32_t next = cell + k->step[side];
  return k->cells[next].open && !(k->cells[cell].walls >> side & 1) ? next : 0;
}

/* For each cell, 1 more than its distance from `from`, or 0 if it cannot be reached. */
static int32_t *levels_from(checker *k, int32_t from) {
  int32_t *levels = allocate(k, k->size, sizeof *levels), count = 0;
  levels[k->queue[count++] = from] = 1;
  for (int32_t i = 0; i < count; i++, spend(k, 2))
    for (int side = 0; side < SIDES; side++) {
      int32_t next = neighbour(k, k->queue[i], side);
      if (next && !levels[next])
        levels[k->queue[count++] = next] = levels[k->queue[i]] + 1;
    }
  return levels;
}

/* The letter of the cell's key, as a set of one; or the empty set. */
static uint32_t key_bit(const checker *k, int32_t cell) {
  int content = k->cells[cell].content;
  return content >= 'a' && content <= 'z' ? 1U << (content - 'a') : 0;
}

/* Open the doors of the listed keys. If what is then within reach unlocks no others, no walk gets further. */
static bool rule_keys(checker *k) {
  uint32_t listed = 0, found = 0, missed = 0;
  while (take(k, "[")) {
    int32_t row = read_number(k, 0, k->claim->rows - 1);
    expect(k, take(k, ","), "A cell is written as [row,column].");
    int32_t column = read_number(k, 0, k->claim->columns - 1);
    expect(k, take(k, "]"), "A cell is written as [row,column].");
    listed |= key_bit(k, (row + 1) * k->stride + column + 1);
  }
  for (square *s = k->cells; s < k->cells + k->size; s++)
    if (s->content >= CHECKER_DOOR)
      s->open = listed >> (s->content - CHECKER_DOOR - 'A') & 1;
  const int32_t *levels = levels_from(k, k->start);
  bool at_end = levels[k->exit];
  for (int32_t cell = 0; cell < k->size; cell++) {
    if (levels[cell])
      found |= key_bit(k, cell);
    else
      missed |= key_bit(k, cell);
    at_end |= k->cells[cell].content == 'G' && !k->exit && levels[cell];
  }
  uint32_t unlocked = k->claim->any_key ? found : found & ~missed;
  require(k, !(unlocked & ~listed), "The keys within reach unlock a letter that has no key listed.");
  require(k, (k->claim->needs_keys && missed) || (k->claim->needs_end && !at_end),
          "The goal is within reach.");
  return true;
}

/* A walk through a cell is at least as long as the cell's distances to both ends. */
static bool rule_distance(checker *k) {
  int32_t *from_start = levels_from(k, k->start), *from_exit = levels_from(k, k->exit);
  for (int32_t cell = 0; cell < k->size; cell++)
    k->cells[cell].open =
        from_start[cell] && from_exit[cell] && from_start[cell] + from_exit[cell] - 2 <= k->most;
  release(k, from_start);
  release(k, from_exit);
  return !k->cells[k->start].open;
}

/* Leaves the cells that it reached in the queue, in their order, and returns their number. */
static int32_t search_depth_first(checker *k) {
  visit *visits = k->visits = allocate(k, k->size, sizeof *visits);
  int32_t count = 1;
  visits[k->queue[0] = k->start] = (visit){.order = 1, .low = 1, .block = NONE};
  for (int32_t cell = k->start; cell != 0;) {
    visit *here = &visits[cell];
    if (here->sides_tried == SIDES) {
      here->on_sample |= cell == k->exit;
      cell = here->parent;
      visits[cell].low = smaller(visits[cell].low, here->low);
      visits[cell].on_sample |= here->on_sample;
      spend(k, 5);
      continue;
    }
    int32_t next = neighbour(k, cell, here->sides_tried++);
    if (next && !visits[next].order) {
      k->queue[count++] = next;
      visits[next] = (visit){.order = count, .low = count, .parent = cell, .block = NONE};
      cell = next;
    } else if (next && next != here->parent) {
      here->low = smaller(here->low, visits[next].order);
    }
  }
  return count;
}

/* A subtree that touches nothing before its parent hangs from that cell alone. If the exit is in it, a block
 * or a bridge begins there. If not, a walk could never come back out, so its cells are closed. */
static void find_blocks(checker *k) {
  int32_t count = search_depth_first(k), capacity = 0;
  for (int32_t cell = 0; cell < k->size; cell++)
    k->cells[cell].open = cell == k->start;
  for (int32_t i = 1; i < count; i++) {
    int32_t cell = k->queue[i];
    visit *here = &k->visits[cell], *parent = &k->visits[here->parent];
    if (here->low < parent->order) {
      here->block = parent->block;
    } else if (here->on_sample && here->low > parent->order) {
      k->bridges++;
    } else if (here->on_sample) {
      k->blocks = grow(k, k->blocks, k->block_count, &capacity, sizeof *k->blocks);
      here->block = k->block_count++;
      k->blocks[here->block] = (block){.entry = here->parent, .last_corridor = NONE};
      k->blocks[here->block].cells[here->parent & 1]++;
    }
    k->cells[cell].open = here->block != NONE || here->on_sample;
    if (here->block != NONE)
      k->blocks[here->block].cells[cell & 1]++;
    if (here->block != NONE && here->on_sample)
      k->blocks[here->block].exit = cell;
  }
}

/* Every step joins a cell of each colour. That fixes a walk's parity. And as a cell serves two steps, or one
 * at an end, each colour bounds the steps in a block. */
static bool rule_colours(checker *k) {
  k->least += (k->least ^ k->start ^ k->exit) & 1;
  if (k->least > k->most)
    return true;
  find_blocks(k);
  k->longest = k->bridges;
  for (int32_t i = 0; i < k->block_count; i++) {
    block *b = &k->blocks[i];
    int32_t serves[2] = {2 * b->cells[0], 2 * b->cells[1]};
    serves[b->entry & 1]--;
    serves[b->exit & 1]--;
    b->most = smaller(serves[0], serves[1]);
    k->longest += b->most;
  }
  return !k->cells[k->exit].open || k->longest < k->least;
}

typedef struct {
  int32_t cell, side_in, back;
} route;

/* A walk is the shortest length plus twice its steps back from the exit. This follows every route that never
 * turns straight round, even ones that cross themselves, and counts those steps modulo the period. */
static bool rule_detours(checker *k) {
  int32_t period = read_number(k, 1, INT32_MAX), count = 0, capacity = 0, open_count = 0;
  int32_t *levels = levels_from(k, k->exit), *place = k->queue;
  for (int32_t cell = 0; cell < k->size; cell++)
    place[cell] = k->cells[cell].open ? open_count++ : NONE;
  int64_t shortest = levels[k->start] - 1, most_back = divide(smaller(k->most, k->longest) - shortest, 2);
  uint8_t *seen = allocate(k, (int64_t)open_count * period, 1); /* a bit for each side */
  route *stack = grow(k, NULL, 0, &capacity, sizeof *stack);
  for (stack[count++] = (route){k->start, NONE, 0}; count > 0; spend(k, 4)) {
    route r = stack[--count];
    for (int side = 0; side < SIDES && r.cell != k->exit; side++) {
      int32_t next = neighbour(k, r.cell, side), back = r.back + (levels[next] > levels[r.cell]);
      if (!next || side == r.side_in || next == k->start || back > most_back)
        continue;
      back %= period;
      uint8_t *sides = &seen[(int64_t)place[next] * period + back];
      stack = grow(k, stack, count, &capacity, sizeof *stack);
      if (!(*sides >> side & 1))
        stack[count++] = (route){next, side ^ 2, back};
      *sides |= (uint8_t)(1 << side);
    }
  }
  for (int64_t back = k->least > shortest ? (k->least - shortest) / 2 : 0; back <= most_back; back++)
    require(k, !seen[(int64_t)place[k->exit] * period + back % period], "A route has a length in question.");
  return true;
}

/* ---- The blocks as junctions and corridors ---- */

static int32_t add_junction(checker *k, int32_t *capacity, int32_t cell, int32_t index) {
  bool is_end = cell == k->blocks[index].entry || cell == k->blocks[index].exit;
  k->junctions = grow(k, k->junctions, k->junction_count, capacity, sizeof *k->junctions);
  k->junctions[k->junction_count] = (junction){cell, index, {NONE, NONE, NONE, NONE}, .capacity = 2 - is_end};
  return k->junction_count++;
}

/* First the blocks' entries. Then the others of colour 0, and then those of colour 1, in reading order. */
static void find_junctions(checker *k) {
  int32_t capacity = 0;
  for (int32_t index = 0; index < k->block_count; index++)
    add_junction(k, &capacity, k->blocks[index].entry, index);
  for (int colour = 0; colour < 2; colour++)
    for (int32_t cell = colour; cell < k->size; cell += 2, spend(k, 1)) {
      visit *here = &k->visits[cell];
      if (!k->cells[cell].open || here->block == NONE)
        continue;
      int neighbours = 0;
      for (int side = 0; side < SIDES; side++)
        neighbours += neighbour(k, cell, side) != 0;
      bool is_junction = neighbours > 2 || cell == k->blocks[here->block].exit;
      here->junction = is_junction ? add_junction(k, &capacity, cell, here->block) : NONE;
    }
}

/* The entries come first, so their corridors are all followed from there, and none arrives at one. */
static void follow_corridor(checker *k, int32_t from, int side) {
  int32_t before = k->junctions[from].cell, cell = neighbour(k, before, side);
  const visit *first = &k->visits[before], *second = &k->visits[cell];
  if (!cell || second->block != k->junctions[from].block)
    return;
  block *b = &k->blocks[second->block];
  corridor *c = &k->corridors[k->corridor_count];
  *c = (corridor){.ends = {from}, .sides = {side}, .steps = 1, .previous = b->last_corridor};
  c->on_sample = first->on_sample && second->on_sample && (first->parent == cell || second->parent == before);
  for (; k->visits[cell].junction == NONE; cell += k->step[side], c->steps++) {
    int behind = side ^ 2;
    for (side = 0; side == behind || !neighbour(k, cell, side);)
      side++;
  }
  c->ends[1] = k->visits[cell].junction;
  c->sides[1] = side ^ 2;
  b->last_corridor = k->corridor_count++;
  for (int end = 0; end < 2; end++)
    k->junctions[c->ends[end]].corridors[c->sides[end]] = b->last_corridor;
  spend(k, 4 + c->steps);
}

/* A dart is a side of a junction, as SIDES times the one plus the other. */
static int32_t corridor_at(const checker *k, int32_t dart) {
  return k->junctions[dart / SIDES].corridors[dart % SIDES];
}

static int32_t face_at(const checker *k, int32_t dart) {
  return k->junctions[dart / SIDES].faces[dart % SIDES];
}

/* The dart at the other end of its corridor, if it has one. */
static int32_t far_dart(const checker *k, int32_t dart) {
  if (corridor_at(k, dart) == NONE)
    return dart;
  const corridor *c = &k->corridors[corridor_at(k, dart)];
  int end = c->ends[0] == dart / SIDES;
  return SIDES * c->ends[end] + c->sides[end];
}

/* A face is an area between corridors. To go round one, always take the next turning clockwise. */
static int32_t next_dart(checker *k, int32_t dart) {
  spend(k, 2);
  int32_t far = far_dart(k, dart);
  return far - far % SIDES + (far + 1) % SIDES;
}

static void make_graph(checker *k) {
  find_junctions(k);
  k->corridors = allocate(k, 2 * (int64_t)k->junction_count, sizeof *k->corridors);
  for (int32_t i = 0; i < SIDES * k->junction_count; i++)
    if (k->junctions[i / SIDES].corridors[i % SIDES] == NONE)
      follow_corridor(k, i / SIDES, i % SIDES);
  for (int32_t i = 0; i < SIDES * k->junction_count; i++)
    for (int32_t dart = i; !face_at(k, dart); dart = next_dart(k, dart))
      k->junctions[dart / SIDES].faces[dart % SIDES] = i + 1;
  k->odd_faces = allocate(k, SIDES * k->junction_count + 1, sizeof *k->odd_faces);
  k->summed = allocate(k, k->corridor_count, sizeof *k->summed);
}

/* Puts a junction in a queue of `count`, unless the present flood has been there. Returns the new count. */
static int32_t reach(checker *k, int32_t count, int32_t j) {
  if (k->junctions[j].mark != k->floods)
    k->junctions[k->queue[count++] = j].mark = k->floods;
  return count;
}

/* Adds all that the queue's junctions reach without a corridor that this line has listed. */
static int32_t flood(checker *k, int32_t count) {
  for (int32_t i = 0; i < count; i++, spend(k, 3))
    for (int side = 0; side < SIDES; side++) {
      int32_t c = k->junctions[k->queue[i]].corridors[side];
      if (c != NONE && k->corridors[c].fence != k->verdict.line)
        count = reach(k, count, k->corridors[c].ends[k->corridors[c].ends[0] == k->queue[i]]);
    }
  return count;
}

/* ---- Rules about sums ---- */

static void add(checker *k, int64_t *sum, int64_t amount) {
  *sum += amount;
  expect(k, *sum >= -MOST_SUM && *sum <= MOST_SUM, "A sum is too large.");
}

static void add_corridor(checker *k, int32_t c, int64_t factor) {
  if (!k->corridors[c].in_sum)
    k->summed[k->summed_count++] = c;
  k->corridors[c].in_sum = true;
  add(k, &k->corridors[c].factor, factor);
}

static void add_corridors_at(checker *k, int32_t j, int64_t factor) {
  for (int side = 0; side < SIDES; side++)
    if (k->junctions[j].corridors[side] != NONE)
      add_corridor(k, k->junctions[j].corridors[side], factor);
}

/* Each is 0 or 1. HAS is kept with a face's first dart, and IDLE with a junction's. */
enum { HAS, OUT, IDLE = OUT + 2, VARIABLES_A_DART = IDLE + 2 };
enum { OF_CORRIDOR, OF_FACE, OF_JUNCTION, OF_IDLENESS, NEGATED, BALANCE_KINDS = NEGATED + OF_IDLENESS };

static void add_variable(checker *k, int32_t dart, int which, int64_t factor) {
  add_corridor(k, k->first_variable + VARIABLES_A_DART * dart + which, factor);
}

/* 1 if the dart's face has this colour. */
static void add_has(checker *k, int32_t dart, int colour, int64_t factor) {
  add(k, &k->constant, colour ? 0 : factor);
  if (face_at(k, dart) != face_at(k, k->root))
    add_variable(k, face_at(k, dart) - 1, HAS, colour ? factor : -factor);
}

/* 1 if the walk misses the dart's junction, and the dart's face has this colour. */
static void add_idle(checker *k, int32_t dart, int colour, int64_t factor) {
  for (; dart % SIDES > 0; dart--)
    colour ^= corridor_at(k, dart - 1) != NONE && k->corridors[corridor_at(k, dart - 1)].on_sample;
  add_variable(k, dart, IDLE + colour, factor);
}

/* Begins with twice the event that the dart's corridor is not taken, and its face has this colour. */
static void add_corridor_balance(checker *k, int kind, int32_t dart, int colour, int64_t multiple) {
  int32_t c = corridor_at(k, dart);
  add_corridor(k, c, -multiple);
  if (kind == OF_IDLENESS)
    add_idle(k, dart, colour, -2 * multiple);
  for (int end = 0; end < 2; end++, dart = far_dart(k, dart), colour ^= k->corridors[c].on_sample) {
    add_has(k, dart, colour, multiple);
    if (kind == OF_CORRIDOR && face_at(k, dart) != face_at(k, k->root))
      add_variable(k, dart, OUT + colour, -2 * multiple);
    if (kind == OF_CORRIDOR && k->junctions[dart / SIDES].home == c)
      add_idle(k, dart, colour, -2 * multiple);
  }
}

/* The walk and the ways home of the junctions that it misses are a spanning tree of the block. So the other
 * corridors join its faces in a spanning tree, and each face but the root has one way out towards the root.
 */
static void add_balance(checker *k, int32_t item, int64_t multiple) {
  int32_t darts = SIDES * k->junction_count, dart = item % darts, j = dart / SIDES;
  int colour = item / darts % 2, kind = item / darts / 2;
  if (corridor_at(k, dart) == NONE || k->junctions[j].block != k->junctions[k->root / SIDES].block)
    return;
  spend(k, 16);
  multiple = kind >= NEGATED ? -multiple : multiple;
  kind %= NEGATED;
  if (kind == OF_JUNCTION) {
    add(k, &k->constant, multiple * k->junctions[j].capacity);
    add_corridors_at(k, j, -multiple);
    add_idle(k, dart, 0, -2 * multiple);
    add_idle(k, dart, 1, -2 * multiple);
  } else if (kind != OF_FACE) {
    add_corridor_balance(k, kind, dart, colour, multiple);
  } else if (face_at(k, dart) != face_at(k, k->root)) {
    add_has(k, dart, colour, multiple);
    int32_t first = dart;
    do {
      if (corridor_at(k, dart) != NONE)
        add_variable(k, dart, OUT + colour, -multiple);
    } while ((dart = next_dart(k, dart)) != first);
  }
}

/* Adds up multiples of amounts that are never negative. */
static void read_sum(checker *k) {
  int64_t multiple = 1;
  for (const char *before = NULL; k->at != before;) {
    before = k->at;
    while (next_item(k, "c", k->corridor_count)) /* 1 if the walk takes the corridor */
      add_corridor(k, k->item, multiple);
    while (next_item(k, "n", k->corridor_count)) { /* 1 if it does not */
      add(k, &k->constant, multiple);
      add_corridor(k, k->item, -multiple);
    }
    while (next_item(k, "j", k->junction_count)) { /* how many more it could take at the junction */
      add(k, &k->constant, multiple * k->junctions[k->item].capacity);
      add_corridors_at(k, k->item, -multiple);
      add(k, &k->junctions[k->item].price, multiple);
    }
    while (next_item(k, "f", k->fact_count)) {
      const fact *f = &k->facts[k->item];
      add(k, &k->constant, multiple * f->constant);
      for (int32_t i = 0; i < f->count; i++, spend(k, 1))
        add_corridor(k, f->corridors[i], multiple * f->factors[i]);
    }
    while (next_item(k, "b", k->first_variable ? 2 * BALANCE_KINDS * SIDES * k->junction_count : 0))
      add_balance(k, k->item, multiple);
    if (take(k, "x"))
      multiple = read_number(k, 0, INT32_MAX);
  }
}

/* The most that the sum could be: its constant, and all its factors that are above 0. */
static int64_t largest_sum(checker *k) {
  int64_t total = k->constant;
  for (int32_t i = 0; i < k->summed_count; i++)
    if (k->corridors[k->summed[i]].factor > 0)
      add(k, &total, k->corridors[k->summed[i]].factor);
  return total;
}

static void clear_sum(checker *k) {
  for (int32_t i = 0; i < k->summed_count; i++) {
    k->corridors[k->summed[i]].factor = 0;
    k->corridors[k->summed[i]].in_sum = false;
  }
  k->constant = k->summed_count = 0;
}

static int32_t fitted(checker *k, int64_t value) {
  require(k, value >= -INT32_MAX && value <= INT32_MAX, "A fact has a number that is too large.");
  return (int32_t)value;
}

/* Makes a fact of the sum over a divisor. Rounding the factors up only adds. All but the constant is then
 * whole, so the total stays at least 0 when that is rounded down. */
static bool keep_fact(checker *k, int32_t divisor) {
  k->facts = grow(k, k->facts, k->fact_count, &k->fact_capacity, sizeof *k->facts);
  int32_t count = k->summed_count, *terms = allocate(k, 2 * (int64_t)count, sizeof *terms);
  for (int32_t i = 0; i < count; i++) {
    terms[i] = k->summed[i];
    terms[count + i] = fitted(k, -divide(-k->corridors[k->summed[i]].factor, divisor));
  }
  k->facts[k->fact_count++] = (fact){fitted(k, divide(k->constant, divisor)), count, terms, terms + count};
  clear_sum(k);
  return false;
}

static bool rule_sum(checker *k) {
  int32_t divisor = read_number(k, 1, INT32_MAX);
  read_sum(k);
  return keep_fact(k, divisor);
}

/* To visit a junction that is fenced off from the block's ends, a walk takes two corridors of the fence. */
static bool rule_loop(checker *k) {
  int32_t listed = 0, count = 0;
  for (k->floods++; next_item(k, "j", k->junction_count); listed++) {
    add_corridors_at(k, k->item, -1);
    count = reach(k, count, k->item);
  }
  while (next_item(k, "c", k->corridor_count)) {
    add_corridor(k, k->item, listed);
    k->corridors[k->item].fence = k->verdict.line;
  }
  for (count = flood(k, count); count > 0; count--)
    require(k, k->junctions[k->queue[count - 1]].capacity == 2,
            "The fence does not shut out the block's ends.");
  return keep_fact(k, 1);
}

/* Two walks differ by going round some faces. So if each face has an even number of corridors with odd
 * factors, the sum has one parity for all walks. If that is odd, the sum is not 0 but at least 1. */
static bool rule_odd(checker *k) {
  read_sum(k);
  bool is_odd = k->constant & 1;
  int32_t odd_count = 0;
  for (int32_t i = 0; i < k->summed_count; i++) {
    const corridor *c = &k->corridors[k->summed[i]];
    require(k, k->summed[i] < k->corridor_count, "The sum has variables of the rule `faces`.");
    for (int end = 0; end < 2 && (c->factor & 1); end++) {
      bool *face = &k->odd_faces[k->junctions[c->ends[end]].faces[c->sides[end]]];
      *face = !*face;
      odd_count += *face ? 1 : -1;
    }
    is_odd ^= c->on_sample && (c->factor & 1);
  }
  require(k, odd_count == 0, "The sum's parity is not the same for all walks.");
  require(k, is_odd, "The sum is even.");
  k->constant--;
  return keep_fact(k, 1);
}

/* Chooses a block and its root by a dart. A search from the entry gives each junction a way home, and those
 * from the exit become the sample walk. The variables are new each time, so earlier facts stay true. */
static bool rule_faces(checker *k) {
  k->root = read_number(k, 0, SIDES * k->junction_count - 1);
  int32_t entry = k->junctions[k->root / SIDES].block;
  k->floods++;
  for (int32_t i = flood(k, reach(k, 0, entry)) * SIDES - 1; i >= 0; i--, spend(k, 2)) {
    int32_t dart = SIDES * k->queue[i / SIDES] + i % SIDES, c = corridor_at(k, dart);
    if (c != NONE) {
      k->junctions[far_dart(k, dart) / SIDES].home = c; /* the earliest dart that leads there comes last */
      k->corridors[c].on_sample = false;
    }
  }
  k->junctions[entry].home = NONE;
  for (int32_t j = k->visits[k->blocks[entry].exit].junction; j != entry;) {
    corridor *home = &k->corridors[k->junctions[j].home];
    home->on_sample = true;
    j = home->ends[home->ends[0] == j];
  }
  k->first_variable = k->corridor_count + k->variable_count;
  int64_t count = k->first_variable + (int64_t)VARIABLES_A_DART * SIDES * k->junction_count;
  corridor *before = k->corridors;
  k->corridors =
      memcpy(allocate(k, count, sizeof *before), before, (size_t)k->corridor_count * sizeof *before);
  k->variable_count = (int32_t)count - k->corridor_count;
  release(k, before);
  release(k, k->summed);
  k->summed = allocate(k, count, sizeof *k->summed);
  return false;
}

/* Adding a sum to a multiple of a block's steps cannot lower it. A bound of the wrong parity falls by 1. */
static bool rule_bound(checker *k) {
  block *b = &k->blocks[read_number(k, 0, k->block_count - 1)];
  int64_t multiple = read_number(k, 1, INT32_MAX);
  read_sum(k);
  for (int32_t c = b->last_corridor; c != NONE; c = k->corridors[c].previous, spend(k, 2))
    add_corridor(k, c, multiple * k->corridors[c].steps);
  int64_t steps = divide(largest_sum(k), multiple);
  clear_sum(k);
  if (steps < 0)
    return true;
  int32_t most = smaller(steps - ((steps ^ b->most) & 1), b->most);
  k->longest -= b->most - most;
  b->most = most;
  return k->longest < k->least;
}

/* ---- The sweep ----
 *
 * The listed corridors cut the blocks into pieces, and then join them up again, one by one. A piece's ports
 * are the corridors that leave it. A state stands for all walks that take the same ports and link them inside
 * in the same groups. A join drops what is too long, or closes a group off from the block's ends.
 *
 * It also drops what is too short. As in `bound`, a multiple of the steps plus a sum has a largest value. A
 * walk loses some of that at each corridor where it goes against the factor's sign, and at each junction of
 * the sum where it has a corridor to spare. It can lose only so much, and still be long enough. */

enum { UNUSED, TO_AN_END, FIRST_GROUP, GROUPS = FIRST_GROUP + MOST_PORTS };

typedef struct {
  uint8_t groups[MOST_PORTS]; /* of each port */
  int32_t shortest, longest;  /* of the steps inside */
  int64_t loss;               /* the least that it has had */
  int32_t next;               /* from 1, in a chain of states with the same hash */
} state;

typedef struct {
  int32_t within; /* the piece that has taken it in, or itself */
  int32_t port_count, ports[MOST_PORTS];
  int32_t count, capacity, lengths_capacity;
  state *states;
  int32_t width;    /* 0 if only the longest matters */
  uint8_t *lengths; /* for each state, so many flags: whether it may have that many steps */
} piece;

static uint8_t *lengths_of(const piece *p, const state *s) {
  return p->lengths + (s - p->states) * p->width;
}

static state *add_state(checker *k, piece *p, state s) {
  p->states = grow(k, p->states, p->count, &p->capacity, sizeof *p->states);
  p->lengths = grow(k, p->lengths, p->count, &p->lengths_capacity, (size_t)p->width);
  p->states[p->count] = s;
  return &p->states[p->count++];
}

static int64_t loss_at(const corridor *c, bool is_taken) {
  int64_t loss = is_taken ? -c->factor : c->factor;
  return loss > 0 ? loss : 0;
}

static void add_port(checker *k, piece *p, int32_t c) {
  expect(k, p->port_count < k->most_ports, "A piece has more ports than the sweep allows.");
  p->ports[p->port_count++] = c;
}

/* Makes a first piece of the last flood's junctions. A walk may take any ports that pair off with each other
 * and the ends, and any steps that the colours allow. For a single junction, that is exact. */
static void make_piece(checker *k, piece *p, int32_t count, bool with_lengths) {
  int32_t serves[2] = {0, 0}, ends = 0, colours[MOST_PORTS] = {0};
  for (int32_t i = 0; i < count; i++) {
    const junction *at = &k->junctions[k->queue[i]];
    serves[at->cell & 1] += at->capacity;
    ends += at->capacity == 1;
    for (int side = 0; side < SIDES; side++) {
      const corridor *c = at->corridors[side] == NONE ? NULL : &k->corridors[at->corridors[side]];
      if (c && k->junctions[c->ends[0]].mark != k->junctions[c->ends[1]].mark) {
        add_port(k, p, at->corridors[side]);
        colours[p->port_count - 1] = at->cell & 1;
      } else if (c && c->ends[0] == k->queue[i]) {
        serves[~at->cell & 1] += c->steps / 2 * 2;
        serves[at->cell & 1] += (c->steps - 1) / 2 * 2;
      }
    }
  }
  p->width = with_lengths ? smaller(smaller(serves[0], serves[1]), k->most) + 1 : 0;
  for (uint32_t taken = 0; taken < 1U << p->port_count; taken++, spend(k, 4 + p->port_count)) {
    state s = {0};
    int32_t used[2] = {0, 0};
    for (int port = 0; port < p->port_count; port++) {
      add(k, &s.loss, loss_at(&k->corridors[p->ports[port]], taken >> port & 1));
      if (taken >> port & 1) {
        s.groups[port] = ends ? TO_AN_END : FIRST_GROUP;
        used[colours[port]]++;
      }
    }
    s.longest = taken || ends ? smaller(serves[0] - used[0], serves[1] - used[1]) : 0;
    if (!taken && !ends)
      add(k, &s.loss, 2 * k->junctions[k->queue[0]].price);
    if ((used[0] + used[1] + ends) % 2 == 0 && s.longest >= 0 && s.loss <= k->most_loss)
      memset(lengths_of(p, add_state(k, p, s)), 1, (size_t)smaller(s.longest + 1, p->width));
  }
}

/* Two pieces that are being joined. Their ports are numbered together, the second's from MOST_PORTS. */
typedef struct {
  piece halves[2], whole;
  int shared_count, shared[MOST_PORTS][2]; /* each shared port's number in both halves */
  int outer[MOST_PORTS];                   /* the number of each of the whole's ports */
  int32_t *chains, chain_count;
} seam;

static void match_ports(checker *k, seam *m) {
  for (int half = 0; half < 2; half++)
    for (int port = 0; port < m->halves[half].port_count; port++) {
      int twin = m->halves[!half].port_count - 1;
      while (twin >= 0 && m->halves[!half].ports[twin] != m->halves[half].ports[port])
        twin--;
      if (twin < 0) {
        add_port(k, &m->whole, m->halves[half].ports[port]);
        m->outer[m->whole.port_count - 1] = half * MOST_PORTS + port;
      } else if (half == 0) {
        m->shared[m->shared_count][0] = port;
        m->shared[m->shared_count++][1] = MOST_PORTS + twin;
      }
    }
}

/* The shared ports that a state of one half takes, as bits. */
static int32_t crossing(const seam *m, const state *s, int half) {
  int32_t taken = 0;
  for (int i = 0; i < m->shared_count; i++)
    taken |= (s->groups[m->shared[i][half] % MOST_PORTS] != UNUSED) << i;
  return taken;
}

/* Merges the groups that meet, and numbers those of the whole in order. False if one is closed off. */
static bool link_groups(const seam *m, const state *a, const state *b, state *joined) {
  uint8_t groups[2 * MOST_PORTS], names[2 * GROUPS] = {[TO_AN_END] = TO_AN_END}, next_name = FIRST_GROUP;
  for (int port = 0; port < MOST_PORTS; port++) {
    groups[port] = a->groups[port];
    groups[MOST_PORTS + port] = (uint8_t)(b->groups[port] + (b->groups[port] >= FIRST_GROUP ? GROUPS : 0));
  }
  for (int i = 0; i < m->shared_count; i++) {
    uint8_t first = groups[m->shared[i][0]], second = groups[m->shared[i][1]];
    uint8_t kept = first < second ? first : second, gone = first < second ? second : first;
    for (int port = 0; port < 2 * MOST_PORTS; port++)
      groups[port] = groups[port] == gone ? kept : groups[port];
  }
  for (int port = 0; port < m->whole.port_count; port++) {
    uint8_t group = groups[m->outer[port]];
    if (group != UNUSED && !names[group])
      names[group] = next_name++;
    joined->groups[port] = names[group];
  }
  for (int i = 0; i < m->shared_count; i++)
    if (groups[m->shared[i][0]] != UNUSED && !names[groups[m->shared[i][0]]])
      return false;
  return true;
}

/* The whole's state with these groups, which is added if it is new. */
static state *find_state(checker *k, seam *m, state wanted) {
  uint32_t hash = 0;
  for (int port = 0; port < m->whole.port_count; port++)
    hash = 61 * hash + wanted.groups[port];
  int32_t *chain = &m->chains[hash % (uint32_t)m->chain_count];
  for (int32_t i = m->whole.count ? *chain : 0; i > 0; i = m->whole.states[i - 1].next, spend(k, 2))
    if (memcmp(m->whole.states[i - 1].groups, wanted.groups, MOST_PORTS) == 0)
      return &m->whole.states[i - 1];
  wanted.next = *chain;
  *chain = m->whole.count + 1;
  return add_state(k, &m->whole, wanted);
}

/* `between` has the steps of the shared ports, and their loss, which both halves have counted. */
static void join_states(checker *k, seam *m, const state *a, const state *b, const state *between) {
  state joined = {.shortest = a->shortest + between->longest + b->shortest,
                  .longest = a->longest + between->longest + b->longest,
                  .loss = a->loss - between->loss + b->loss};
  if (joined.shortest > k->most || joined.loss > k->most_loss)
    return;
  spend(k, m->shared_count + m->whole.port_count);
  if (!link_groups(m, a, b, &joined))
    return;
  state *s = find_state(k, m, joined);
  s->shortest = smaller(s->shortest, joined.shortest);
  s->longest = s->longest > joined.longest ? s->longest : joined.longest;
  s->loss = s->loss < joined.loss ? s->loss : joined.loss;
  const uint8_t *first = lengths_of(&m->halves[0], a), *second = lengths_of(&m->halves[1], b);
  for (int32_t i = a->shortest; i <= a->longest && i + between->longest < m->whole.width; i++) {
    int32_t last = first[i] ? smaller(b->longest, m->whole.width - 1 - i - between->longest) : NONE;
    uint8_t *sums = lengths_of(&m->whole, s) + i + between->longest;
    for (int32_t n = b->shortest; n <= last; n++)
      sums[n] |= second[n];
    spend(k, 1 + last / 64);
  }
}

/* The second piece takes in the first. */
static void join(checker *k, piece *first, piece *second) {
  seam m = {.halves = {*first, *second}, .whole = {.within = second->within}};
  const piece *a = &m.halves[0], *b = &m.halves[1];
  match_ports(k, &m);
  int32_t width = a->width + b->width - 1;
  for (int i = 0; i < m.shared_count; i++)
    width += k->corridors[a->ports[m.shared[i][0]]].steps;
  m.whole.width = a->width ? smaller(width, k->most + 1) : 0;
  m.chain_count = smaller((int64_t)a->count * b->count, 1 << 20) | 1;
  m.chains = allocate(k, m.chain_count, sizeof *m.chains);
  int32_t *alike = allocate(k, 1 << m.shared_count, sizeof *alike); /* chains of b's states, by crossing */
  for (int32_t i = 0; i < b->count; i++, spend(k, 4)) {
    b->states[i].next = alike[crossing(&m, &b->states[i], 1)];
    alike[crossing(&m, &b->states[i], 1)] = i + 1;
  }
  for (int32_t i = 0; i < a->count; i++, spend(k, 4)) {
    int32_t taken = crossing(&m, &a->states[i], 0);
    state between = {0};
    for (int n = 0; n < m.shared_count; n++) {
      const corridor *c = &k->corridors[a->ports[m.shared[n][0]]];
      between.longest += (taken >> n & 1) * c->steps;
      between.loss += loss_at(c, taken >> n & 1);
    }
    for (int32_t n = alike[taken]; n > 0; n = b->states[n - 1].next, spend(k, 1))
      join_states(k, &m, &a->states[i], &b->states[n - 1], &between);
  }
  void *spent[] = {m.chains, alike, a->states, a->lengths, b->states, b->lengths};
  for (size_t i = 0; i < sizeof spent / sizeof *spent; i++)
    release(k, spent[i]);
  first->within = second->within;
  *second = m.whole;
}

static piece *outermost(piece *pieces, int32_t index) {
  while (pieces[index].within != index)
    index = pieces[index].within = pieces[pieces[index].within].within;
  return &pieces[index];
}

/* Gives the piece of all blocks together. It has no ports, and so one state at most. */
static piece sweep(checker *k, bool with_lengths) {
  const char *list = k->at;
  while (next_item(k, "c", k->corridor_count))
    k->corridors[k->item].fence = k->verdict.line;
  int32_t count = 0, capacity = 0, first_mark = k->floods + 1;
  piece *pieces = grow(k, NULL, 0, &capacity, sizeof *pieces);
  for (int32_t j = 0; j < k->junction_count; j++)
    if (k->junctions[j].mark < first_mark) {
      pieces = grow(k, pieces, count, &capacity, sizeof *pieces);
      pieces[count] = (piece){.within = count};
      k->floods++;
      make_piece(k, &pieces[count++], flood(k, reach(k, 0, j)), with_lengths);
    }
  for (k->at = list; next_item(k, "c", k->corridor_count);) {
    piece *first = outermost(pieces, k->junctions[k->corridors[k->item].ends[0]].mark - first_mark);
    piece *second = outermost(pieces, k->junctions[k->corridors[k->item].ends[1]].mark - first_mark);
    if (first != second)
      join(k, first, second);
  }
  piece all = {.within = NONE, .width = with_lengths};
  memset(lengths_of(&all, add_state(k, &all, (state){0})), 1, (size_t)all.width);
  for (int32_t i = 0; i < count; i++)
    if (pieces[i].within == i)
      join(k, &pieces[i], &all);
  release(k, pieces);
  return all;
}

static bool rule_sweep(checker *k) {
  int64_t multiple = read_number(k, 0, INT32_MAX);
  for (int32_t j = 0; j < k->junction_count; j++)
    k->junctions[j].price = 0;
  read_sum(k);
  for (int32_t c = 0; c < k->corridor_count; c++, spend(k, 2))
    add_corridor(k, c, multiple * k->corridors[c].steps);
  k->most_loss = largest_sum(k) - multiple * (k->least - k->bridges);
  bool with_lengths = take(k, "lengths");
  expect(k, with_lengths || take(k, "longest"), "A sweep needs the word `longest` or `lengths`.");
  k->most_ports = read_number(k, 0, MOST_PORTS);
  piece all = sweep(k, with_lengths);
  clear_sum(k);
  k->most = all.count ? smaller(k->most, k->bridges + all.states->longest) : NONE;
  for (int32_t steps = 0; steps < all.width && k->bridges + steps <= k->most; steps++)
    require(k, !all.lengths[steps] || k->bridges + steps < k->least,
            "The sweep leaves a length in question.");
  return with_lengths || k->most < k->least;
}

/* ---- The proof ---- */

typedef enum { ON_KEYS, ON_CELLS, ON_BLOCKS, ON_GRAPH } ground;

static const struct {
  const char *name;
  ground ground;
  bool (*apply)(checker *k);
} rules[] = {
    {"keys", ON_KEYS, rule_keys},        {"distance", ON_CELLS, rule_distance},
    {"colours", ON_CELLS, rule_colours}, {"detours", ON_BLOCKS, rule_detours},
    {"loop", ON_GRAPH, rule_loop},       {"sum", ON_GRAPH, rule_sum},
    {"odd", ON_GRAPH, rule_odd},         {"bound", ON_GRAPH, rule_bound},
    {"faces", ON_GRAPH, rule_faces},     {"sweep", ON_GRAPH, rule_sweep},
};

static bool apply_rule(checker *k) {
  size_t i = 0;
  while (!take(k, rules[i].name))
    expect(k, ++i < sizeof rules / sizeof *rules, "The line does not begin with a rule.");
  require(k, k->claim->exact_time == (rules[i].ground != ON_KEYS), "The rule is for the other kind of maze.");
  expect(k, (rules[i].ground >= ON_BLOCKS) == (k->visits != NULL),
         "The rule is out of order: `distance` comes first, then `colours`, and then the others.");
  if (rules[i].ground == ON_GRAPH && !k->summed)
    make_graph(k);
  return rules[i].apply(k);
}

static void check(checker *k) {
  if (setjmp(k->refusal))
    return;
  take(k, "\xEF\xBB\xBF"); /* the byte-order mark, which some editors add */
  skip_empty_lines(k);
  expect(k, take(k, "mazed-proof"), "A proof begins with the line `mazed-proof 1`.");
  expect(k, read_number(k, 0, INT32_MAX) == 1, "This checker knows only version 1 of the format.");
  lay_out_cells(k);
  for (bool proved = false;; proved = apply_rule(k)) {
    expect(k, peek(k) == '\n', "The line goes on where it should end.");
    if (proved)
      return;
    skip_empty_lines(k);
    expect(k, k->at < k->end, "The proof ends before it has ruled out every walk.");
  }
}

checker_verdict checker_run(const checker_claim *claim, const char *proof, size_t size,
                            const checker_host *host) {
  int32_t stride = (claim->columns + 1) | 1;
  checker k = {.claim = claim,
               .host = host,
               .verdict = {CHECKER_VALID, 1, "The proof is valid."},
               .at = proof,
               .end = proof + size,
               .least = claim->least,
               .most = claim->most,
               .size = (claim->rows + 2) * stride + 1,
               .stride = stride,
               .step = {-stride, 1, stride, -1}};
  k.start = bordered(&k, claim->start);
  k.exit = claim->exit < 0 ? 0 : bordered(&k, claim->exit);
  check(&k);
  return k.verdict;
}
