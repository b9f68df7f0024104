/* Letchford's domino-parity cuts, which include the combs. Take any set of nodes, the handle, and an odd
 * number k of teeth. Call a link stray if it leaves the handle, or lies between the halves of a tooth, an odd
 * number of times in all. A round trip leaves the handle an even number of times. Each tooth's three borders
 * are even too, so the teeth's sums and the stray links come to an even number. That is at least 3k, and so
 * 3k + 1.
 *
 * The values break the cut if the teeth's slack and the stray links come to less than 1. A set of links is
 * the border of some handle exactly if it meets each cycle an even number of times. So every link and tooth
 * gets a vector of bits, one for each cycle of a basis, and Gaussian elimination, the lightest first, finds
 * sets whose vectors cancel. The cut is then written afresh from the handle and the teeth, so it holds
 * whatever was found. */
#include "core/keys/shortest/relaxed/combs.h"

#include "core/bits.h"
#include "core/heap.h"
#include "core/keys/shortest/relaxed/teeth.h"

#include <string.h>

/* Weights are in this fraction of a use. */
enum { FINENESS = 1 << 12, HEAVIEST = FINENESS * 9 / 10, NOISE = FINENESS / 64 };

enum { NODES_A_CUT = 8, FEWEST_CUTS = 8, WORDS_A_STEP = 6 };

/* An item is a link, or after those a tooth. A row is a sum of items: their vector, and then the set of them.
 */
typedef struct {
  tour_program *program;
  budget *budget;
  tooth_set set;
  int32_t *tree_order;  /* the nodes, each after its parent in a spanning forest of the used links */
  used_end *parent;     /* its link is -1 at a root */
  int32_t words;        /* of a vector */
  uint64_t *vectors;    /* for each link */
  uint64_t *rows;       /* for each bit, the row whose lowest it is; and then a spare one */
  int32_t *item_of_row; /* the item that made it, or -1 */
  uint64_t *teeth;      /* the rows whose item is a tooth */
  bool *is_stray, *in_handle;
} comb_finder;

static uint64_t *vector_of(const comb_finder *f, int32_t link) {
  return &f->vectors[(size_t)link * (size_t)f->words];
}

static uint64_t *row_of(const comb_finder *f, int32_t bit) {
  return &f->rows[(size_t)bit * 2 * (size_t)f->words];
}

static uint64_t *spare_row(const comb_finder *f) {
  return row_of(f, 64 * f->words);
}

static void add_words(uint64_t *restrict to, const uint64_t *restrict from, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    to[i] ^= from[i];
}

static void flip_bit(uint64_t *words, int32_t bit) {
  words[bit / 64] ^= UINT64_C(1) << bit % 64;
}

/* Gives the number of used links that it leaves out, each of which closes a cycle. */
static int32_t grow_forest(comb_finder *f) {
  const tooth_set *set = &f->set;
  int32_t nodes = f->program->node_count, tail = 0, cycles = set->first_end[nodes] / 2;
  memset(f->parent, -1, (size_t)nodes * sizeof *f->parent);
  for (int32_t head = 0, root = 0; head < nodes; head++) {
    if (head == tail) {
      while (f->parent[root].node >= 0)
        root++;
      f->parent[root].node = f->tree_order[tail++] = root;
    }
    int32_t node = f->tree_order[head];
    for (const used_end *e = &set->ends[set->first_end[node]]; e < &set->ends[set->first_end[node + 1]]; e++)
      if (f->parent[e->node].node < 0) {
        f->parent[f->tree_order[tail++] = e->node] = (used_end){node, e->link};
        cycles--;
      }
  }
  return cycles;
}

/* Every cycle that comes to a node leaves it again, so the link to its parent has the sum of its others. */
static void give_vectors(comb_finder *f) {
  const tooth_set *set = &f->set;
  for (int32_t i = f->program->node_count - 1, cycles = 0; i >= 0; i--) {
    int32_t node = f->tree_order[i], up = f->parent[node].link;
    for (const used_end *e = &set->ends[set->first_end[node]]; e < &set->ends[set->first_end[node + 1]];
         e++) {
      if (e->link == up)
        continue;
      uint64_t any = 0, *vector = vector_of(f, e->link);
      for (int32_t word = 0; word < f->words; word++)
        any |= vector[word];
      if (!any && e->link != f->parent[e->node].link)
        flip_bit(vector, cycles++);
      if (up >= 0)
        add_words(vector_of(f, up), vector, f->words);
    }
  }
}

static const tooth *tooth_of(const comb_finder *f, int32_t item) {
  return item < f->program->link_count ? NULL : &f->set.teeth[item - f->program->link_count];
}

static int32_t weight_of(const comb_finder *f, int32_t item) {
  float weight = tooth_of(f, item) ? tooth_of(f, item)->slack : f->program->lp.values[item];
  return weight > 0 ? (int32_t)(weight * FINENESS) : 0;
}

static void add_tooth_vector(const comb_finder *f, const tooth *t, uint64_t *row) {
  const tooth_set *set = &f->set;
  int smaller = set->clusters[t->halves[1]].size < set->clusters[t->halves[0]].size;
  const cluster *half = &set->clusters[t->halves[smaller]];
  for (const int32_t *node = &set->order[half->first]; node < &set->order[half->first + half->size]; node++)
    for (const used_end *e = &set->ends[set->first_end[*node]]; e < &set->ends[set->first_end[*node + 1]];
         e++)
      if (cluster_holds(set, t->halves[!smaller], e->node))
        add_words(row, vector_of(f, e->link), f->words);
  budget_spend(f->budget, (uint64_t)half->size);
}

/* Reduces the item's vector in the spare row. True if it cancels; else it becomes a row. */
static bool eliminate(comb_finder *f, int32_t item) {
  uint64_t *row = memset(spare_row(f), 0, 2 * (size_t)f->words * sizeof *row);
  if (tooth_of(f, item))
    add_tooth_vector(f, tooth_of(f, item), row);
  else
    add_words(row, vector_of(f, item), f->words);
  for (int32_t word = 0; word < f->words; word++)
    while (row[word]) {
      int32_t bit = 64 * word + bits_lowest(row[word]);
      budget_spend(f->budget, 1 + (uint64_t)f->words / WORDS_A_STEP);
      if (f->item_of_row[bit] >= 0) {
        add_words(row, row_of(f, bit), 2 * f->words);
        continue;
      }
      f->item_of_row[bit] = item;
      flip_bit(row + f->words, bit);
      if (tooth_of(f, item))
        flip_bit(f->teeth, bit);
      memcpy(row_of(f, bit), row, 2 * (size_t)f->words * sizeof *row);
      return false;
    }
  return true;
}

/* Lists the items whose vectors have just cancelled. Gives 0 unless they make a cut that is broken. */
static int32_t list_comb(const comb_finder *f, int32_t last, int32_t *items) {
  const uint64_t *rows = spare_row(f) + f->words;
  int32_t teeth = tooth_of(f, last) != NULL, weight = weight_of(f, last), count = 0;
  for (int32_t word = 0; word < f->words; word++)
    teeth += bits_count(rows[word] & f->teeth[word]);
  if (teeth % 2 == 0)
    return 0;
  items[count++] = last;
  for (int32_t word = 0; word < f->words; word++)
    for (uint64_t left = rows[word]; left && weight < HEAVIEST; left &= left - 1) {
      items[count] = f->item_of_row[64 * word + bits_lowest(left)];
      weight += weight_of(f, items[count++]);
    }
  budget_spend(f->budget, (uint64_t)count);
  return weight < HEAVIEST ? count : 0;
}

static void write_tooth(comb_finder *f, const tooth *t) {
  tour_program *p = f->program;
  for (int32_t link = 0; link < p->link_count; link++) {
    int where[2]; /* 0 outside, or 1 and 2 for the halves */
    for (int end = 0; end < 2; end++)
      where[end] = cluster_holds(&f->set, t->halves[0], p->ends[link][end]) +
                   2 * cluster_holds(&f->set, t->halves[1], p->ends[link][end]);
    if (where[0] == where[1])
      continue;
    lp_add_term(&p->lp, link, -1);
    f->is_stray[link] ^= where[0] && where[1];
  }
}

static bool write_comb(comb_finder *f, const int32_t *items, int32_t count) {
  tour_program *p = f->program;
  int32_t teeth = 0;
  memset(f->is_stray, 0, (size_t)p->link_count * sizeof *f->is_stray);
  for (int32_t i = 0; i < count; i++)
    if (tooth_of(f, items[i])) {
      write_tooth(f, tooth_of(f, items[i]));
      teeth++;
    }
  for (int32_t i = 0; i < count; i++)
    if (!tooth_of(f, items[i]))
      f->is_stray[items[i]] ^= true;
  for (const int32_t *node = f->tree_order; node < f->tree_order + p->node_count; node++) {
    used_end up = f->parent[*node];
    f->in_handle[*node] = up.link >= 0 && f->in_handle[up.node] != f->is_stray[up.link];
  }
  for (int32_t i = 0; i < count; i++)
    if (!tooth_of(f, items[i]))
      f->is_stray[items[i]] ^= true;
  for (int32_t link = 0; link < p->link_count; link++)
    if (f->is_stray[link] != (f->in_handle[p->ends[link][0]] != f->in_handle[p->ends[link][1]]))
      lp_add_term(&p->lp, link, -1);
  budget_spend(f->budget, (uint64_t)(teeth + 1) * (uint64_t)p->link_count / 3);
  return lp_end_row(&p->lp, LP_CUT, -(3 * teeth + 1));
}

/* Of items that weigh about the same, small teeth make the shortest cuts. */
static bool queue_items(const comb_finder *f, heap *queue, rng *random) {
  const tour_program *p = f->program;
  for (int32_t item = 0; item < p->link_count + (int32_t)f->set.tooth_count; item++) {
    const tooth *t = tooth_of(f, item);
    int32_t weight = weight_of(f, item);
    if (weight >= HEAVIEST || (!t && !teeth_link_is_used(p, item)))
      continue;
    if (t)
      weight += f->set.clusters[t->halves[0]].size + f->set.clusters[t->halves[1]].size;
    if (!heap_push(queue, weight + rng_below(random, NOISE), item, f->budget))
      return false;
  }
  return true;
}

static bool find_combs(comb_finder *f, rng *random) {
  heap queue = {0};
  int32_t *items = budget_alloc(f->budget, 64 * (size_t)f->words + 1, sizeof *items);
  bool going = items && queue_items(f, &queue, random);
  for (int32_t wanted = FEWEST_CUTS + f->program->node_count / NODES_A_CUT; going && wanted && queue.count;) {
    int32_t item = heap_pop(&queue).item, count = eliminate(f, item) ? list_comb(f, item, items) : 0;
    wanted -= count > 0 && write_comb(f, items, count);
    going = lp_spend(&f->program->lp, 12);
  }
  budget_free(f->budget, items);
  budget_free(f->budget, queue.entries);
  return going;
}

static bool prepare(comb_finder *f) {
  budget *b = f->budget;
  size_t nodes = (size_t)f->program->node_count, links = (size_t)f->program->link_count;
  f->tree_order = budget_alloc(b, nodes, sizeof *f->tree_order);
  f->parent = budget_alloc(b, nodes, sizeof *f->parent);
  f->in_handle = budget_alloc(b, nodes, sizeof *f->in_handle);
  f->is_stray = budget_alloc(b, links, sizeof *f->is_stray);
  if (!f->tree_order || !f->parent || !f->in_handle || !f->is_stray)
    return false;
  f->words = grow_forest(f) / 64 + 1;
  size_t words = (size_t)f->words;
  f->vectors = budget_zalloc(b, links * words, sizeof *f->vectors);
  f->rows = budget_alloc(b, (64 * words + 1) * 2 * words, sizeof *f->rows);
  f->item_of_row = budget_alloc(b, 64 * words, sizeof *f->item_of_row);
  f->teeth = budget_zalloc(b, words, sizeof *f->teeth);
  if (!f->vectors || !f->rows || !f->item_of_row || !f->teeth)
    return false;
  memset(f->item_of_row, -1, 64 * words * sizeof *f->item_of_row);
  give_vectors(f);
  return budget_spend(b, links * (2 + words / WORDS_A_STEP));
}

bool combs_add(tour_program *program, rng *random) {
  comb_finder f = {.program = program, .budget = program->budget};
  bool done = teeth_find(&f.set, program, random) && prepare(&f) && find_combs(&f, random);
  teeth_free(&f.set);
  void *blocks[] = {f.tree_order, f.parent, f.in_handle,   f.is_stray,
                    f.vectors,    f.rows,   f.item_of_row, f.teeth};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(f.budget, blocks[i]);
  return done;
}
