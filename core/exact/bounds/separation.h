/* What the searches for broken cuts read, and where they put what they find. They run side by side. */
#ifndef CORE_EXACT_BOUNDS_SEPARATION_H
#define CORE_EXACT_BOUNDS_SEPARATION_H

#include "core/exact/bounds/cuts.h"

/* The program's present solution. */
typedef struct {
  const graph *graph;
  const dual_graph *dual;
  const float *uses;  /* for each corridor */
  float *visits;      /* for each junction, half its uses: for a walk, 1 if it passes there and 0 if not */
  bool *is_stirred;   /* for each junction; whether a use there has moved; searches begin only at those */
  int32_t face_reach; /* as in cut_effort */
  uint64_t seed;      /* for their random choices */
} survey;

/* One search's share of a job, and the numbers that it has written. */
typedef struct {
  int32_t from, to; /* the junctions or faces at which it begins */
  int32_t *numbers;
  size_t count, capacity;
  bool out_of_memory;
} findings;

static inline void findings_add(findings *f, int32_t number, budget *b) {
  if (BUDGET_RESERVE(b, f->numbers, f->capacity, f->count + 1))
    f->numbers[f->count++] = number;
  else
    f->out_of_memory = true;
}

/* Adds a size, and that many junctions. */
static inline void findings_add_set(findings *f, const int32_t *junctions, int32_t size, budget *b) {
  findings_add(f, size, b);
  for (int32_t i = 0; i < size; i++)
    findings_add(f, junctions[i], b);
}

enum { MOST_TASKS = 8 };

/* A slack of 1 costs this much, and a term 1, so that of two equal cuts the shorter is found. */
enum { SLACK_COST = 1024 };

/* Two sets of junctions that touch, with no end in either. Parity cuts can cross between its halves as if
 * that were one corridor. */
typedef struct {
  int32_t faces[2]; /* where the line between its halves begins and ends */
  int32_t cost;
  bool is_odd;  /* its slack for the sample walk */
  uint8_t task; /* that found it */
  uint8_t first_half, size;
  int32_t members;    /* the place of its junctions among that task's numbers, first half first */
  int32_t visited[2]; /* the most visited junction of each half */
} domino;

typedef struct {
  findings members;
  domino *all;
  size_t count, capacity;
} domino_list;

/* Finds some of up to `size` junctions that have little slack. */
void dominoes_find(const survey *s, int32_t size, uint8_t task, domino_list *found, budget *b);

/* A way from one face to another, over a corridor or along a domino's line. */
typedef struct {
  int32_t to;
  int32_t index; /* of the corridor; or, from the count of corridors on, of the domino */
  int16_t cost;  /* for a corridor, of the lesser of its two slacks */
  bool is_odd;   /* that slack for the sample walk */
} passage;

typedef struct {
  int32_t *first; /* face i has the passages from first[i] up to first[i + 1] */
  passage *all;
  const domino_list *lists;
  domino *dominoes;
  int32_t domino_count;
} passages;

/* False when the budget runs out; passages_free is due either way. */
bool passages_init(passages *p, const survey *s, const domino_list *lists, size_t list_count, budget *b);
void passages_free(passages *p, budget *b);

/* These write broken cuts, as cuts.h has them, each followed by PART_END. Loops are sets of up to `reach`
 * junctions. A face with many edges is searched by parity_cuts_find_large, and by no other. */
void loop_cuts_find(const survey *s, int32_t reach, findings *cuts, budget *b);
void parity_cuts_find_large(const survey *s, const passages *p, findings *cuts, budget *b);
void parity_cuts_find(const survey *s, const passages *p, findings *cuts, budget *b);

#endif
