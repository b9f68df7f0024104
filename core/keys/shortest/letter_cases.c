/* Where the walk has a choice of doors, no key is sure to be fetched, and the other bounds have little to go
 * on. So this splits the walks into cases: those that unlock a letter, and must fetch all its keys, and those
 * that do not, for which its doors are walls. Each case is surveyed and searched like a maze of its own, for
 * a while. If that does not settle it, it is split again, or when no letter is left in doubt, later searched
 * for longer. Every walk is in some case, so the least of their bounds holds for all. */
#include "core/bits.h"
#include "core/keys/flood.h"
#include "core/keys/shortest/search.h"

enum { FIRST_ALLOWANCE = 1 << 19, ALLOWANCE_A_CELL = 200, ALLOWANCE_GROWTH = 4 };

typedef struct {
  letter_set letters, necessary; /* as in keys_knowledge */
  int32_t bound;
  uint64_t allowance; /* of work for its next search; KEYS_NEVER once the methods have given up */
} letter_case;

typedef struct {
  keys_search *search;
  letter_case *cases;
  size_t count, room;
  uint64_t work;
} case_search;

static const keys_method *const methods[] = {
    &key_orders_method,    &local_search_method,   &spanning_tree_method,
    &keys_frontier_method, &branch_and_cut_method, NULL,
};

static bool add_case(case_search *s, letter_case added) {
  if (!BUDGET_RESERVE(s->search->budget, s->cases, s->room, s->count + 1))
    return false;
  s->cases[s->count++] = added;
  return true;
}

static int letter_with_most_keys(const keys_knowledge *known, letter_set letters) {
  int most = bits_lowest(letters);
  for (; letters; letters &= letters - 1)
    if (known->keys_of[bits_lowest(letters)] > known->keys_of[most])
      most = bits_lowest(letters);
  return most;
}

/* Puts back what is left of a case that was searched. */
static bool split(case_search *s, const keys_knowledge *known, uint64_t allowance, bool has_given_up) {
  letter_case rest = {known->letters, known->necessary, known->bound, allowance};
  letter_set in_doubt = known->letters & ~known->necessary;
  if (!in_doubt) {
    rest.allowance = has_given_up ? KEYS_NEVER : ALLOWANCE_GROWTH * allowance;
    return add_case(s, rest);
  }
  letter_set letter = letter_bit(letter_with_most_keys(known, in_doubt));
  letter_case without = rest, with = rest;
  without.letters &= ~letter;
  with.necessary |= letter;
  return add_case(s, without) && add_case(s, with);
}

/* False when the budget or memory runs out. */
static bool search_case(case_search *s, letter_case chosen) {
  keys_search *search = s->search;
  budget *b = search->budget;
  keys_flood flood;
  flood_everywhere(&flood, search->bfs, chosen.letters);
  if (flood.end < 0 || chosen.necessary & ~flood.unlocked)
    return !b->stopped;
  chosen.letters &= flood.unlocked;
  if (!walker_fetch(search->bfs, chosen.letters, chosen.necessary, FETCH_NEAREST, &search->spare))
    return false;
  keys_knowledge known = {.bfs = search->bfs,
                          .best = &search->spare,
                          .steps = search->spare.steps < search->steps ? search->spare.steps : search->steps,
                          .letters = chosen.letters,
                          .necessary = chosen.necessary};
  keys_knowledge_raise_bound(&known, chosen.bound);
  bool is_undecided = keys_survey(&known);
  uint64_t until = b->work + chosen.allowance;
  if (is_undecided)
    keys_search_run(&known, methods, chosen.allowance);
  keys_search_offer_spare(search);
  bool going = keys_knowledge_is_settled(&known) ||
               (is_undecided && split(s, &known, chosen.allowance, b->work < until));
  keys_knowledge_free(&known);
  return going && !b->stopped;
}

/* The lowest bound comes first, but not if its search would take most of the work. */
static bool comes_before(const case_search *s, const letter_case *a, const letter_case *b) {
  if (a->allowance != b->allowance && (a->allowance > s->work / 2 || b->allowance > s->work / 2))
    return a->allowance < b->allowance;
  return a->bound < b->bound;
}

/* Drops the cases that cannot beat the best walk, and raises the bound. Gives the next to search, or NULL. */
static letter_case *review_cases(case_search *s) {
  letter_case *next = NULL;
  int32_t least = s->search->steps;
  size_t kept = 0;
  for (size_t i = 0; i < s->count; i++) {
    if (s->cases[i].bound >= s->search->steps)
      continue;
    letter_case *open = &s->cases[kept++];
    *open = s->cases[i];
    if (open->bound < least)
      least = open->bound;
    if (open->allowance != KEYS_NEVER && (!next || comes_before(s, open, next)))
      next = open;
  }
  s->count = kept;
  budget_spend(s->search->budget, kept);
  keys_search_raise_bound(s->search, least);
  return next;
}

static method_outlook take_turn(void *state, uint64_t until) {
  case_search *s = state;
  const budget *b = s->search->budget;
  for (letter_case *next; (next = review_cases(s));) {
    uint64_t began = b->work;
    if (began >= until)
      return METHOD_CLOSING;
    letter_case chosen = *next;
    *next = s->cases[--s->count];
    if (!search_case(s, chosen))
      break;
    s->work += b->work - began;
  }
  return METHOD_FINISHED;
}

static bool begin(void *state, keys_search *search) {
  case_search *s = state;
  s->search = search;
  uint64_t allowance = FIRST_ALLOWANCE + ALLOWANCE_A_CELL * (uint64_t)search->bfs->size;
  return split(s, search->known, allowance, false);
}

static void finish(void *state) {
  case_search *s = state;
  budget_free(s->search->budget, s->cases);
}

/* Where one key opens a door, unlocking a letter makes no key sure. */
static uint64_t delay(const keys_knowledge *known) {
  if (known->one_a_letter || !(known->letters & ~known->necessary))
    return KEYS_NEVER;
  return keys_search_delay(known, 32) * (known->key_count > FEW_KEYS ? 1 : 64);
}

const keys_method letter_cases_method = {"letter cases", sizeof(case_search), delay,
                                         begin,          take_turn,           finish};
