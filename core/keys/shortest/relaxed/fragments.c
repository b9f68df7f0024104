/* Two fragments fit if they use the corridors between their parts equally often, and at most one holds the
 * walk's last stop. Which does is no secret: a walk passes a part's ports an odd number of times exactly when
 * one of its two ends lies inside.
 *
 * A fragment beats another that uses the ports alike if it is no longer, and joins all the ports that the
 * other does. Whatever makes a whole walk of the other then makes one of it. */
#include "core/keys/shortest/relaxed/fragments.h"

#include <assert.h>
#include <string.h>

enum { USES = 3, PIECE_BITS = 4, NONE = -1, PAIR_WORK = 7, FRAGMENT_WORK = 10 };

static const int32_t digit_values[MOST_PORTS + 1] = {1,   3,    9,    27,    81,    243,
                                                     729, 2187, 6561, 19683, 59049, 177147};

/* One half's fragment, as the join sees it. */
typedef struct {
  uint64_t shared_pieces, outer_pieces;
  int32_t index, steps;
  int32_t outer_uses;
  int32_t group; /* the uses of the shared ports, times two, and 1 more if it holds the last stop */
} half_fragment;

typedef struct {
  int32_t outer_width;
  int32_t outer[MOST_PORTS], shared[MOST_PORTS]; /* places among its ports */
  half_fragment *fragments;                      /* by group */
  int32_t *first_of_group;
  size_t count;
} half;

/* The fragments so far that use the ports alike. */
typedef struct {
  int32_t first;
  int32_t steps_in_one_piece; /* of one that beats every longer one */
} rivals;

struct fragment_join {
  budget *budget;
  fragment_table *whole;
  bool has_every_stop;
  int32_t shared_width;
  half halves[2];
  size_t done; /* of the first half's fragments */
  rivals *rivals;
  int32_t *next_rival; /* for each fragment; a beaten one is in the list of `unused` places */
  size_t rival_room;
  int32_t unused;
};

int fragment_uses(const fragment *f, int32_t place) {
  return f->uses / digit_values[place] % USES;
}

static unsigned piece_at(uint64_t pieces, int32_t place) {
  return pieces >> PIECE_BITS * place & 0xF;
}

static bool add_junction_fragment(fragment_table *table, const relaxed_stop *stop, int32_t uses, budget *b) {
  fragment f = {.uses = uses};
  int sum = 0, used_ports = 0;
  for (int32_t place = 0; place < table->width; place++)
    if (fragment_uses(&f, place)) {
      sum += fragment_uses(&f, place);
      used_ports++;
      f.pieces |= UINT64_C(1) << PIECE_BITS * place;
    }
  bool finishes = sum % 2 != table->has_start;
  if (stop ? used_ports == 0 && table->width > 0 : used_ports == 1)
    return true;
  if (finishes && (!stop || stop->finish == NO_WAY))
    return true;
  f.steps = finishes ? stop->finish : 0;
  if (!BUDGET_RESERVE(b, table->fragments, table->room, table->count + 1))
    return false;
  table->fragments[table->count++] = f;
  return true;
}

bool fragments_of_junction(fragment_table *table, const relaxation *r, const graph *g, int32_t index) {
  int32_t stop = r->stop_at[g->junctions[index].cell];
  *table = (fragment_table){.stop_count = stop != NO_STOP, .has_start = stop == 0};
  FOR_EACH_CORRIDOR (c, g, index) {
    if (graph_across(g, c, index) != index)
      table->ports[table->width++] = c;
  }
  for (int32_t uses = 0; uses < digit_values[table->width]; uses++)
    if (!add_junction_fragment(table, stop == NO_STOP ? NULL : &r->stops[stop], uses, r->search->budget))
      return false;
  return budget_spend(r->search->budget, 4 * (uint64_t)digit_values[table->width]);
}

static int32_t place_of_port(const fragment_table *table, int32_t port) {
  for (int32_t place = 0; place < table->width; place++)
    if (table->ports[place] == port)
      return place;
  return NONE;
}

/* The whole has the first half's outer ports, and then the second's. */
static void match_ports(fragment_join *j, const fragment_table *const tables[2]) {
  for (int side = 0; side < 2; side++)
    for (int32_t place = 0; place < tables[side]->width; place++) {
      int32_t port = tables[side]->ports[place], other = place_of_port(tables[!side], port);
      if (other == NONE) {
        assert(j->whole->width < MOST_PORTS);
        j->halves[side].outer[j->halves[side].outer_width++] = place;
        j->whole->ports[j->whole->width++] = port;
      } else if (side == 0) {
        j->halves[0].shared[j->shared_width] = place;
        j->halves[1].shared[j->shared_width++] = other;
      }
    }
}

/* The first half pays for the shared corridors. */
static half_fragment split_ports(const fragment_join *j, int side, const fragment_table *table, int32_t index,
                                 const graph *g) {
  const half *h = &j->halves[side];
  const fragment *f = &table->fragments[index];
  half_fragment split = {.index = index, .steps = f->steps};
  int32_t first_place = side ? j->halves[0].outer_width : 0, sum = table->has_start, uses[MOST_PORTS];
  for (int32_t place = 0, digits = f->uses; place < table->width; place++, digits /= USES)
    sum += uses[place] = digits % USES;
  for (int32_t i = 0; i < h->outer_width; i++) {
    split.outer_pieces |= (uint64_t)piece_at(f->pieces, h->outer[i]) << PIECE_BITS * i;
    split.outer_uses += uses[h->outer[i]] * digit_values[first_place + i];
  }
  for (int32_t i = 0; i < j->shared_width; i++) {
    split.shared_pieces |= (uint64_t)piece_at(f->pieces, h->shared[i]) << PIECE_BITS * i;
    split.group += 2 * uses[h->shared[i]] * digit_values[i];
    if (side == 0)
      split.steps += uses[h->shared[i]] * g->corridors[table->ports[h->shared[i]]].steps;
  }
  split.group += sum % 2;
  return split;
}

static bool group_half(fragment_join *j, int side, const fragment_table *table, const graph *g) {
  half *h = &j->halves[side];
  size_t groups = 2 * (size_t)digit_values[j->shared_width];
  half_fragment *unsorted = budget_alloc(j->budget, table->count, sizeof *unsorted);
  h->fragments = budget_alloc(j->budget, table->count, sizeof *h->fragments);
  h->first_of_group = budget_zalloc(j->budget, groups + 1, sizeof *h->first_of_group);
  bool has_room = unsorted && h->fragments && h->first_of_group;
  for (; has_room && h->count < table->count && budget_spend(j->budget, FRAGMENT_WORK); h->count++) {
    unsorted[h->count] = split_ports(j, side, table, (int32_t)h->count, g);
    h->first_of_group[unsorted[h->count].group]++;
  }
  for (size_t group = 0; has_room && group < groups; group++)
    h->first_of_group[group + 1] += h->first_of_group[group];
  for (size_t i = 0; i < h->count; i++)
    h->fragments[--h->first_of_group[unsorted[i].group]] = unsorted[i];
  budget_free(j->budget, unsorted);
  return has_room && budget_spend(j->budget, groups / 4);
}

fragment_join *fragments_join(fragment_table *whole, const fragment_table *first,
                              const fragment_table *second, const relaxation *r, const graph *g) {
  budget *b = r->search->budget;
  fragment_join *j = budget_alloc(b, 1, sizeof *j);
  if (!j)
    return NULL;
  *whole = (fragment_table){.stop_count = first->stop_count + second->stop_count,
                            .has_start = first->has_start || second->has_start};
  *j = (fragment_join){
      .budget = b, .whole = whole, .has_every_stop = whole->stop_count == r->stop_count, .unused = NONE};
  match_ports(j, (const fragment_table *[]){first, second});
  j->rivals = budget_alloc(b, (size_t)digit_values[whole->width], sizeof *j->rivals);
  for (int32_t uses = 0; j->rivals && uses < digit_values[whole->width]; uses++)
    j->rivals[uses] = (rivals){NONE, INT32_MAX};
  if (j->rivals && group_half(j, 0, first, g) && group_half(j, 1, second, g) &&
      budget_spend(b, 40 + (uint64_t)digit_values[whole->width] / 2))
    return j;
  fragments_free_join(j);
  return NULL;
}

void fragments_free_join(fragment_join *j) {
  if (!j)
    return;
  void *blocks[] = {j->halves[0].fragments,
                    j->halves[0].first_of_group,
                    j->halves[1].fragments,
                    j->halves[1].first_of_group,
                    j->rivals,
                    j->next_rival};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(j->budget, blocks[i]);
  budget_free(j->budget, j);
}

/* The first half's pieces keep their numbers, and the second's come after those. */
enum { SECOND_HALF = 1 << PIECE_BITS, PIECE_NUMBERS = 2 * SECOND_HALF };

static unsigned root_of(const uint8_t *joined_to, unsigned piece) {
  while (joined_to[piece])
    piece = joined_to[piece];
  return piece;
}

/* Works out the pieces of the union, and gives their number; or NONE if one is cut off from the rest. */
static int join_pieces(const fragment_join *j, const half_fragment *const pair[2], fragment *made) {
  uint8_t joined_to[PIECE_NUMBERS] = {0}, renamed[PIECE_NUMBERS] = {0};
  uint16_t ports_of[MOST_PORTS + 1] = {0};
  uint32_t portless = 0; /* the roots of pieces at shared ports that have no outer port so far */
  for (uint64_t a = pair[0]->shared_pieces, b = pair[1]->shared_pieces; a;
       a >>= PIECE_BITS, b >>= PIECE_BITS) {
    if (!piece_at(a, 0))
      continue;
    unsigned kept = root_of(joined_to, piece_at(a, 0)),
             other = root_of(joined_to, SECOND_HALF + piece_at(b, 0));
    if (kept != other)
      joined_to[other] = (uint8_t)kept;
    portless = (portless & ~(1U << other)) | 1U << kept;
  }
  int count = 0, place = 0;
  for (int side = 0; side < 2; side++)
    for (int32_t i = 0; i < j->halves[side].outer_width; i++, place++) {
      unsigned piece = piece_at(pair[side]->outer_pieces, i);
      if (!piece)
        continue;
      piece = root_of(joined_to, side ? SECOND_HALF + piece : piece);
      portless &= ~(1U << piece);
      if (!renamed[piece])
        renamed[piece] = (uint8_t)++count;
      made->pieces |= (uint64_t)renamed[piece] << PIECE_BITS * place;
      made->joined_pairs |= (uint64_t)ports_of[renamed[piece]] << place * (place - 1) / 2;
      ports_of[renamed[piece]] |= (uint16_t)(1U << place);
    }
  bool is_whole_walk = count == 0 && j->has_every_stop && !(portless & (portless - 1));
  return portless && !is_whole_walk ? NONE : count;
}

/* Keeps the fragment unless a rival beats it, and drops those that it beats. False when out of memory. */
static bool keep_if_unbeaten(fragment_join *j, const fragment *made) {
  fragment_table *whole = j->whole;
  for (int32_t *link = &j->rivals[made->uses].first; *link != NONE; budget_spend(j->budget, 1)) {
    int32_t index = *link;
    fragment *rival = &whole->fragments[index];
    if (rival->steps <= made->steps && !(made->joined_pairs & ~rival->joined_pairs))
      return true;
    if (made->steps <= rival->steps && !(rival->joined_pairs & ~made->joined_pairs)) {
      rival->uses = NONE;
      *link = j->next_rival[index];
      j->next_rival[index] = j->unused;
      j->unused = index;
    } else {
      link = &j->next_rival[index];
    }
  }
  int32_t index = j->unused;
  if (index != NONE)
    j->unused = j->next_rival[index];
  else if (BUDGET_RESERVE(j->budget, whole->fragments, whole->room, whole->count + 1) &&
           BUDGET_RESERVE(j->budget, j->next_rival, j->rival_room, whole->count + 1))
    index = (int32_t)whole->count++;
  else
    return false;
  whole->fragments[index] = *made;
  j->next_rival[index] = j->rivals[made->uses].first;
  j->rivals[made->uses].first = index;
  return true;
}

static bool join_with_all(fragment_join *j, const half_fragment *a) {
  const half *second = &j->halves[1];
  int32_t group = a->group & ~1, end_group = group + (a->group & 1 ? 1 : 2);
  const half_fragment *b = &second->fragments[second->first_of_group[group]];
  const half_fragment *end = &second->fragments[second->first_of_group[end_group]];
  uint64_t work = 1 + (uint64_t)(end - b) / 2;
  for (; b < end; b++) {
    fragment made = {
        .uses = a->outer_uses + b->outer_uses, .steps = a->steps + b->steps, .halves = {a->index, b->index}};
    if (made.steps >= j->rivals[made.uses].steps_in_one_piece)
      continue;
    work += PAIR_WORK;
    int pieces = join_pieces(j, (const half_fragment *[]){a, b}, &made);
    if (pieces == NONE)
      continue;
    if (pieces <= 1)
      j->rivals[made.uses].steps_in_one_piece = made.steps;
    if (!keep_if_unbeaten(j, &made))
      return false;
  }
  return budget_spend(j->budget, work);
}

join_status fragments_go_on(fragment_join *j, uint64_t until) {
  for (; j->done < j->halves[0].count; j->done++) {
    if (j->budget->work >= until)
      return JOIN_BUSY;
    if (!join_with_all(j, &j->halves[0].fragments[j->done]))
      return JOIN_FAILED;
  }
  fragment_table *whole = j->whole;
  size_t kept = 0;
  for (size_t i = 0; i < whole->count; i++)
    if (whole->fragments[i].uses != NONE)
      whole->fragments[kept++] = whole->fragments[i];
  whole->count = kept;
  return JOIN_DONE;
}
