/* Dynamic programming over a window's members in their order. The later members see only which edges a
 * partial solution leaves by, and how those are paired, so one state stands for all that agree in this. When
 * there are too many, the beam keeps those that are long and that leave by nearly the same edges as the
 * present walk. Ties are broken at random, so the walk keeps changing where it cannot gain. */
#include "core/exact/builder/relink.h"

#include "core/bits.h"

#include <string.h>

/* A step outweighs the noise of a whole window. */
enum { NOISE = 4, STEP_WORTH = 2 * NOISE * WINDOW_MOST_JUNCTIONS };
enum {
  MOST_CHOICES = 8,
  MOST_CANDIDATES = RELINK_MOST_BEAM * MOST_CHOICES,
  GRADES = 64,
  GRADES_PER_STRAY = 6
};

/* What a state chose at one member, and which state it came from. */
typedef struct {
  uint8_t parent, prongs;
} origin;

typedef struct {
  uint64_t hash; /* of its pairs; a collision only loses a state */
  int64_t worth;
  uint32_t used; /* slots */
  origin origin;
  uint8_t paired[2]; /* the two slots that its last choice made a pair of, or the spare one */
} state;

enum { SPARE_SLOT = WINDOW_SLOTS };

typedef struct {
  uint8_t of[WINDOW_SLOTS + 1]; /* for each used slot, the slot at the other end of its strand */
} mates;

/* Some edges to later members. */
typedef struct {
  int64_t worth;
  uint32_t used;
  uint8_t prongs, slots[2];
} choice;

/* The member in hand. An edge's worth counts half at each of its ends, which keeps states comparable. */
typedef struct {
  uint32_t arriving; /* slots */
  int64_t worth[WINDOW_SLOTS];
  choice choices[3][MOST_CHOICES]; /* by their number of edges */
  int32_t choice_count[3];
  bool may_close; /* no arc is still to come */
} stage;

struct relinker {
  walk *walk;
  uint64_t salts[WINDOW_SLOTS + 1];
  uint32_t present; /* the slots that the walk uses */
  int32_t count, made, table_mask;
  state states[RELINK_MOST_BEAM], candidates[MOST_CANDIDATES];
  mates mates[2][RELINK_MOST_BEAM];    /* of the states, at even and odd levels */
  uint16_t table[4 * MOST_CANDIDATES]; /* 1 + a candidate's index */
  origin history[WINDOW_MOST_JUNCTIONS][RELINK_MOST_BEAM];
  state best; /* the best whole cycle, which closed at `best_level` */
  int32_t best_level;
};

relinker *relinker_new(walk *w) {
  relinker *r = budget_alloc(w->budget, 1, sizeof *r);
  if (!r)
    return NULL;
  r->walk = w;
  for (int slot = 0; slot <= WINDOW_SLOTS; slot++)
    r->salts[slot] = slot == SPARE_SLOT ? 0 : rng_next(&w->random) | 1;
  return r;
}

static void prepare(relinker *r, const window_member *m, stage *s) {
  int64_t worth[PRONGS] = {0};
  for (unsigned sides = m->edges & ~(unsigned)m->arcs; sides; sides &= sides - 1) {
    int side = sides_first(sides);
    worth[side] = (int64_t)r->walk->network.corridors[dart_at(m->junction, side)].steps * STEP_WORTH +
                  walk_draw(r->walk, NOISE);
  }
  for (unsigned prongs = m->earlier; prongs; prongs &= prongs - 1) {
    s->arriving |= 1U << m->slot[bits_lowest(prongs)];
    s->worth[m->slot[bits_lowest(prongs)]] = worth[bits_lowest(prongs)];
  }
  r->present &= ~s->arriving;
  unsigned later = m->edges & ~(unsigned)m->earlier, optional = later & ~(unsigned)m->arcs, some = 0;
  do {
    choice c = {.prongs = (uint8_t)(some | (later & m->arcs)), .slots = {SPARE_SLOT, SPARE_SLOT}};
    int32_t count = 0;
    for (unsigned prongs = c.prongs; prongs; prongs &= prongs - 1) {
      c.worth += worth[bits_lowest(prongs)];
      c.used |= 1U << (c.slots[count++ % 2] = m->slot[bits_lowest(prongs)]);
    }
    if (count <= 2)
      s->choices[count][s->choice_count[count]++] = c;
    r->present |= c.prongs == (m->linked & later) ? c.used : 0;
    some = (some - optional) & optional;
  } while (some);
}

static inline uint64_t pair_hash(const relinker *r, int a, int b) {
  return r->salts[a] * r->salts[b];
}

/* Offers the state `from`, less the edges that arrive, with a choice that leaves `a` and `b` paired. */
static inline void offer(relinker *r, state from, const choice *c, uint8_t a, uint8_t b) {
  state s = {from.hash + pair_hash(r, a, b),
             from.worth + c->worth,
             from.used | c->used,
             {from.origin.parent, c->prongs},
             {a, b}};
  int32_t at = (int32_t)(s.hash >> 48) & r->table_mask;
  while (r->table[at] && r->candidates[r->table[at] - 1].hash != s.hash)
    at = (at + 1) & r->table_mask;
  if (!r->table[at]) {
    r->candidates[r->made++] = s;
    r->table[at] = (uint16_t)r->made;
  } else if (r->candidates[r->table[at] - 1].worth < s.worth) {
    r->candidates[r->table[at] - 1] = s;
  }
}

static inline void expand(relinker *r, const stage *s, int32_t level, int32_t index) {
  const uint8_t *mate = r->mates[level % 2][index].of;
  state from = r->states[index];
  uint32_t arriving = from.used & s->arriving;
  uint8_t ends[2] = {0};
  int count = 0;
  from.used ^= arriving;
  from.origin.parent = (uint8_t)index;
  for (uint32_t slots = arriving; slots; slots &= slots - 1) {
    int slot = bits_lowest(slots);
    if (count == 2)
      return;
    ends[count++] = mate[slot];
    from.worth += s->worth[slot];
    from.hash -= pair_hash(r, slot, mate[slot]);
  }
  if (count == 2 && arriving >> ends[0] & 1) {
    if (!from.used && s->may_close && s->choice_count[0] && from.worth > r->best.worth) {
      r->best = from;
      r->best_level = level;
    }
    return;
  }
  if (!count && s->choice_count[0])
    offer(r, from, s->choices[0], SPARE_SLOT, SPARE_SLOT);
  for (const choice *c = s->choices[2 - count]; c < s->choices[2 - count] + s->choice_count[2 - count]; c++)
    offer(r, from, c, count ? ends[0] : c->slots[1], count == 2 ? ends[1] : c->slots[0]);
}

/* Grades the candidates from 0, the most promising, and counts those of each grade. */
static void grade(const relinker *r, uint8_t *grades, int32_t *counts) {
  int64_t scores[MOST_CANDIDATES], top = INT64_MIN;
  int64_t stray_cost = (int64_t)r->walk->network.spacing * STEP_WORTH / SPACING_ONE * 3 / 4;
  for (int32_t i = 0; i < r->made; i++) {
    scores[i] = r->candidates[i].worth - stray_cost * bits_count(r->candidates[i].used ^ r->present);
    top = scores[i] > top ? scores[i] : top;
  }
  int shift = 0;
  while (stray_cost >> shift > GRADES_PER_STRAY)
    shift++;
  for (int32_t i = 0; i < r->made; i++) {
    int64_t behind = r->candidates[i].used == r->present ? 0 : 1 + ((top - scores[i]) >> shift);
    counts[grades[i] = (uint8_t)(behind < GRADES ? behind : GRADES - 1)]++;
  }
}

static void keep_best(relinker *r, int32_t level, int32_t beam) {
  uint8_t grades[MOST_CANDIDATES];
  int32_t counts[GRADES] = {0}, last_grade = 0, room = beam;
  bool crowded = r->made > beam;
  if (crowded) {
    grade(r, grades, counts);
    while (room >= counts[last_grade])
      room -= counts[last_grade++];
  }
  r->count = 0;
  for (int32_t i = 0; i < r->made; i++) {
    if (crowded && (grades[i] > last_grade || (grades[i] == last_grade && room-- <= 0)))
      continue;
    const state *s = &r->candidates[i];
    mates *m = &r->mates[(level + 1) % 2][r->count];
    *m = r->mates[level % 2][s->origin.parent];
    m->of[s->paired[0]] = s->paired[1];
    m->of[s->paired[1]] = s->paired[0];
    r->history[level][r->count] = s->origin;
    r->states[r->count++] = *s;
  }
}

static void apply_best(relinker *r, const window *x) {
  origin at = {.parent = r->best.origin.parent};
  for (int32_t level = x->count - 1; level >= 0; level--) {
    const window_member *m = x->order[level];
    at = level < r->best_level ? r->history[level][at.parent] : at;
    for (unsigned sides = (at.prongs ^ m->linked) & ~(unsigned)(m->earlier | m->arcs); sides;
         sides &= sides - 1)
      walk_change(r->walk, dart_at(m->junction, sides_first(sides)));
  }
}

void relink(relinker *r, const window *x, int32_t beam) {
  walk *w = r->walk;
  int32_t last_arc = x->count - 1, length = w->length;
  assert(beam <= RELINK_MOST_BEAM);
  while (!x->order[last_arc]->arcs)
    last_arc--;
  r->states[0] = r->best = (state){0};
  r->mates[0][0] = (mates){0};
  r->count = 1;
  r->present = 0;
  r->best_level = -1;
  for (int32_t level = 0; level < x->count && budget_spend(w->budget, 30 + 5 * (uint64_t)r->count); level++) {
    stage s = {.may_close = level >= last_arc};
    prepare(r, x->order[level], &s);
    for (r->table_mask = 31; r->table_mask < 2 * MOST_CHOICES * r->count - 1;)
      r->table_mask = 2 * r->table_mask + 1;
    memset(r->table, 0, (size_t)(r->table_mask + 1) * sizeof *r->table);
    r->made = 0;
    for (int32_t i = 0; i < r->count; i++)
      expand(r, &s, level, i);
    keep_best(r, level, beam);
  }
  if (r->best_level < 0)
    return;
  w->changes = 0;
  apply_best(r, x);
  if (w->length < length)
    walk_revert(w, 0);
  else
    strands_follow(x->strands, 0);
  assert(!x->strands->loop_count || w->budget->stopped);
}
