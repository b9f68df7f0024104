/* Each strand is a splay tree of its junctions in their order along it, so cutting a strand splits a tree and
 * linking two joins them. Splaying keeps the junctions last touched near the root, which suits edits that
 * cluster: their cost hardly depends on the size of the maze.
 *
 * Node 0 stands for no node. Its size stays 0; the rest is written to freely, which saves tests. */
#include "core/exact/builder/strands.h"

bool strands_init(strands *s, walk *w) {
  size_t junctions = (size_t)w->network.junctions + 1;
  *s = (strands){.nodes = budget_alloc(w->budget, junctions, sizeof *s->nodes), .walk = w};
  s->loops = budget_alloc(w->budget, junctions, sizeof *s->loops);
  return s->nodes && s->loops;
}

void strands_free(strands *s, budget *b) {
  budget_free(b, s->nodes);
  budget_free(b, s->loops);
}

static void attach(strand_node *nodes, int32_t parent, int branch, int32_t child) {
  nodes[parent].child[branch] = child;
  nodes[child].parent = parent;
}

static inline void recount(strand_node *nodes, int32_t j) {
  nodes[j].size = nodes[nodes[j].child[0]].size + 1 + nodes[nodes[j].child[1]].size;
}

/* Builds a balanced tree as the junctions arrive: the i-th stands as high as i has trailing zero bits. */
void strands_load(strands *s) {
  const walk *w = s->walk;
  strand_node *nodes = s->nodes;
  for (int32_t j = 0; j <= w->network.junctions && budget_spend(w->budget, 1); j++)
    nodes[j] = (strand_node){.size = j > 0, .held = w->links[j]};
  s->loop_count = 0;
  int32_t spine[32], heights[32], depth = 0; /* the way down the right of the tree so far */
  dart p = walk_first(w);
  for (int32_t i = 1; budget_spend(w->budget, 2); i++, p = walk_next(w, p)) {
    int32_t j = dart_junction(p), height = i & -i, below = 0;
    while (depth && heights[depth - 1] < height)
      recount(nodes, below = spine[--depth]);
    attach(nodes, j, 0, below);
    if (depth)
      attach(nodes, spine[depth - 1], 1, j);
    spine[depth] = j;
    heights[depth++] = height;
    if (j == w->network.exit)
      break;
  }
  while (depth)
    recount(nodes, spine[--depth]);
}

/* Carries out a pending reversal, and hands it on to the children. */
static inline void settle(strand_node *nodes, int32_t j) {
  strand_node *node = &nodes[j];
  if (!node->reversed)
    return;
  int32_t left = node->child[0], right = node->child[1];
  node->child[0] = right;
  node->child[1] = left;
  node->reversed = false;
  nodes[left].reversed = !nodes[left].reversed;
  nodes[right].reversed = !nodes[right].reversed;
}

static inline int branch_under(const strand_node *nodes, int32_t parent, int32_t j) {
  return nodes[parent].child[1] == j;
}

static inline void rotate(strand_node *nodes, int32_t j) {
  int32_t parent = nodes[j].parent, above = nodes[parent].parent;
  int branch = branch_under(nodes, parent, j);
  attach(nodes, above, branch_under(nodes, above, parent), j);
  attach(nodes, parent, branch, nodes[j].child[!branch]);
  attach(nodes, j, !branch, parent);
  nodes[j].size = nodes[parent].size;
  recount(nodes, parent);
}

static void splay(strands *s, int32_t j) {
  strand_node *nodes = s->nodes;
  uint64_t work = 1;
  for (int32_t parent; (parent = nodes[j].parent); work += 5) {
    int32_t above = nodes[parent].parent;
    if (above)
      settle(nodes, above);
    settle(nodes, parent);
    settle(nodes, j);
    if (above)
      rotate(nodes, branch_under(nodes, above, parent) == branch_under(nodes, parent, j) ? parent : j);
    rotate(nodes, j);
  }
  settle(nodes, j);
  budget_spend(s->walk->budget, work);
}

/* If they share a tree, raising the second to its root takes the first away from there. */
bool strands_connected(strands *s, int32_t a, int32_t b) {
  splay(s, a);
  splay(s, b);
  return a == b || s->nodes[a].parent;
}

int32_t strands_size(strands *s, int32_t j) {
  splay(s, j);
  return s->nodes[j].size;
}

int32_t strands_rank(strands *s, int32_t j) {
  splay(s, j);
  return s->nodes[s->nodes[j].child[0]].size;
}

static bool holds(const strands *s, dart p) {
  return s->nodes[dart_junction(p)].held & dart_bit(p);
}

static void toggle_held(strands *s, dart p) {
  dart far = network_far(&s->walk->network, p);
  s->nodes[dart_junction(p)].held ^= (uint8_t)dart_bit(p);
  s->nodes[dart_junction(far)].held ^= (uint8_t)dart_bit(far);
}

static void cut(strands *s, dart p) {
  strand_node *nodes = s->nodes;
  int32_t below = dart_junction(p), root = network_neighbour(&s->walk->network, p);
  splay(s, below);
  splay(s, root);
  while (nodes[below].parent != root)
    below = nodes[below].parent;
  nodes[root].child[branch_under(nodes, root, below)] = 0;
  nodes[root].size -= nodes[below].size;
  nodes[below].parent = 0;
  toggle_held(s, p);
}

/* Takes in a link between the ends of two strands. False if they are the two ends of one. */
static bool join(strands *s, dart p) {
  strand_node *nodes = s->nodes;
  int32_t a = dart_junction(p), b = network_neighbour(&s->walk->network, p);
  if (strands_connected(s, a, b))
    return false;
  assert(sides_count(nodes[a].held) < 2 && sides_count(nodes[b].held) < 2);
  int branch = !nodes[a].child[1]; /* both are roots now, and as ends they have a branch with no child */
  nodes[b].reversed = nodes[b].child[!branch];
  attach(nodes, a, branch, b);
  nodes[a].size += nodes[b].size;
  toggle_held(s, p);
  return true;
}

/* A link that closes a loop counts as held once it is listed, so that it is listed only once. */
static void take_in(strands *s, dart p) {
  if (walk_linked(s->walk, p) && !holds(s, p) && !join(s, p)) {
    s->loops[s->loop_count++] = p;
    toggle_held(s, p);
  }
}

void strands_follow(strands *s, int32_t first) {
  const walk *w = s->walk;
  int32_t old_loops = s->loop_count;
  for (int32_t i = 0; i < old_loops; i++)
    toggle_held(s, s->loops[i]);
  for (int32_t i = first; i < w->changes && budget_spend(w->budget, 1); i++)
    if (holds(s, w->journal[i]) && !walk_linked(w, w->journal[i]))
      cut(s, w->journal[i]);
  s->loop_count = 0;
  for (int32_t i = 0; i < old_loops && budget_spend(w->budget, 1); i++)
    take_in(s, s->loops[i]);
  for (int32_t i = first; i < w->changes && budget_spend(w->budget, 1); i++)
    take_in(s, w->journal[i]);
}
