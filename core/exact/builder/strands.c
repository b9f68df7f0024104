/* Each strand is a splay tree of its cells in their order along it, so cutting a strand splits a tree and
 * linking two joins them. Splaying keeps the cells last touched near the root, which suits edits that
 * cluster: their cost hardly depends on the size of the maze.
 *
 * Node 0 stands for no node. It is written to freely, which saves tests, and what it holds decides nothing.
 */
#include "core/exact/builder/strands.h"

bool strands_init(strands *s, const walk *w) {
  *s = (strands){.nodes = budget_alloc(w->budget, (size_t)w->region->size, sizeof *s->nodes), .walk = w};
  return s->nodes;
}

void strands_free(strands *s, budget *b) {
  budget_free(b, s->nodes);
}

static void attach(strand_node *nodes, int32_t parent, int branch, int32_t child) {
  nodes[parent].child[branch] = child;
  nodes[child].parent = parent;
}

static void clear(strands *s) {
  const walk *w = s->walk;
  s->nodes[0] = (strand_node){0};
  for (int32_t cell = 0; cell < w->region->size && budget_spend(w->budget, w->ways[cell] != 0); cell++)
    if (w->ways[cell])
      s->nodes[cell] = (strand_node){0};
}

/* Builds a balanced tree as the cells arrive: the i-th stands as high as i has trailing zero bits. */
void strands_load(strands *s) {
  const walk *w = s->walk;
  strand_node *nodes = s->nodes;
  clear(s);
  int32_t spine[32], heights[32], depth = 0; /* the way down the right of the tree so far */
  edge e = walk_first(w);
  for (int32_t i = 1; i <= w->length + 1 && budget_spend(w->budget, 2); i++) {
    int32_t height = i & -i, below = 0;
    while (depth && heights[depth - 1] < height)
      below = spine[--depth];
    attach(nodes, e.cell, 0, below);
    if (depth)
      attach(nodes, spine[depth - 1], 1, e.cell);
    nodes[e.cell].held = w->links[e.cell];
    spine[depth] = e.cell;
    heights[depth++] = height;
    e = walk_next(w, e);
  }
}

/* Carries out a pending reversal, and hands it on to the children. */
static inline void settle(strand_node *nodes, int32_t cell) {
  strand_node *node = &nodes[cell];
  if (!node->reversed)
    return;
  int32_t left = node->child[0], right = node->child[1];
  node->child[0] = right;
  node->child[1] = left;
  node->reversed = false;
  nodes[left].reversed = !nodes[left].reversed;
  nodes[right].reversed = !nodes[right].reversed;
}

static inline int branch_under(const strand_node *nodes, int32_t parent, int32_t cell) {
  return nodes[parent].child[1] == cell;
}

static inline void rotate(strand_node *nodes, int32_t cell) {
  int32_t parent = nodes[cell].parent, above = nodes[parent].parent;
  int branch = branch_under(nodes, parent, cell);
  attach(nodes, above, branch_under(nodes, above, parent), cell);
  attach(nodes, parent, branch, nodes[cell].child[!branch]);
  attach(nodes, cell, !branch, parent);
}

static void splay(strands *s, int32_t cell) {
  strand_node *nodes = s->nodes;
  uint64_t work = 1;
  for (int32_t parent; (parent = nodes[cell].parent); work += 3) {
    int32_t above = nodes[parent].parent;
    if (above)
      settle(nodes, above);
    settle(nodes, parent);
    settle(nodes, cell);
    if (above)
      rotate(nodes, branch_under(nodes, above, parent) == branch_under(nodes, parent, cell) ? parent : cell);
    rotate(nodes, cell);
  }
  settle(nodes, cell);
  budget_spend(s->walk->budget, work);
}

/* If they share a tree, raising the second to its root takes the first away from there. */
bool strands_connected(strands *s, int32_t a, int32_t b) {
  splay(s, a);
  splay(s, b);
  return a == b || s->nodes[a].parent;
}

static void toggle_held(strands *s, edge e) {
  s->nodes[e.cell].held ^= (uint8_t)side_bit(e.side);
  s->nodes[walk_across(s->walk, e)].held ^= (uint8_t)side_bit(side_opposite(e.side));
}

static void cut(strands *s, edge e) {
  strand_node *nodes = s->nodes;
  int32_t below = e.cell, root = walk_across(s->walk, e);
  splay(s, below);
  splay(s, root);
  while (nodes[below].parent != root)
    below = nodes[below].parent;
  nodes[root].child[branch_under(nodes, root, below)] = 0;
  nodes[below].parent = 0;
  toggle_held(s, e);
}

bool strands_join(strands *s, edge e) {
  strand_node *nodes = s->nodes;
  int32_t a = e.cell, b = walk_across(s->walk, e);
  if (strands_connected(s, a, b))
    return false;
  assert(sides_count(nodes[a].held) < 2 && sides_count(nodes[b].held) < 2);
  int branch = !nodes[a].child[1]; /* both are roots now, and as ends they have a branch with no child */
  nodes[b].reversed = nodes[b].child[!branch];
  attach(nodes, a, branch, b);
  toggle_held(s, e);
  return true;
}

void strands_follow(strands *s, int32_t from) {
  const walk *w = s->walk;
  for (int32_t i = from; i < w->changes && budget_spend(w->budget, 1); i++) {
    edge e = walk_changed(w, i);
    if (strands_hold(s, e) && !walk_linked(w, e))
      cut(s, e);
  }
  for (int32_t i = from; i < w->changes && budget_spend(w->budget, 1); i++) {
    edge e = walk_changed(w, i);
    if (!strands_hold(s, e) && walk_linked(w, e))
      strands_join(s, e);
  }
}
