/* Each lane adds up one line in that line's own order, so any width of vector and any number of threads give
 * the same bits. Nearby lines are sorted by length, so that few of a bundle's terms are padding. */
#include "core/lp/side.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { LINES_SORTED_TOGETHER = 4096, TERMS_A_TASK = 1 << 15 };

/* Lengths below this are sorted exactly, and the rest by their leading bits. */
enum { EXACT_LENGTHS = 32, CLASSES = EXACT_LENGTHS / 2 * 29 };

static int length_class(int32_t length) {
  int halvings = 0;
  while (length >> halvings >= EXACT_LENGTHS)
    halvings++;
  return halvings * EXACT_LENGTHS / 2 + (length >> halvings);
}

/* A counting sort, which leaves lines of one length in their order. Each bundle's length goes in `first`. */
static void sort_lines(side *s, const int32_t *lengths, int32_t from, int32_t to) {
  int32_t next[CLASSES + 1] = {from};
  for (int32_t line = from; line < to; line++)
    next[length_class(lengths[line]) + 1]++;
  for (int i = 0; i < CLASSES; i++)
    next[i + 1] += next[i];
  for (int32_t line = from; line < to; line++) {
    s->places[line] = next[length_class(lengths[line])]++;
    int32_t *longest = &s->first[s->places[line] / LANES + 1];
    *longest = lengths[line] > *longest ? lengths[line] : *longest;
  }
}

bool side_init(side *s, const int32_t *lengths, int32_t count, budget *b) {
  size_t bundles = ((size_t)count + LANES - 1) / LANES;
  *s = (side){.places = budget_alloc(b, (size_t)count, sizeof *s->places),
              .bundle_count = (int32_t)bundles,
              .bundles = budget_zalloc(b, bundles, sizeof *s->bundles),
              .first = budget_zalloc(b, bundles + 1, sizeof *s->first),
              .shown = budget_zalloc(b, bundles * LANES, sizeof *s->shown),
              .may_use_vectors = true};
  if (!s->places || !s->bundles || !s->first || !s->shown)
    return false;
  for (int32_t from = 0, to; from < count; from = to) {
    to = count - from < LINES_SORTED_TOGETHER ? count : from + LINES_SORTED_TOGETHER;
    sort_lines(s, lengths, from, to);
    if (!budget_spend(b, (uint64_t)(to - from)))
      return false;
  }
  for (size_t i = 0; i < bundles; i++)
    s->first[i + 1] += s->first[i];
  s->terms = budget_zalloc(b, (size_t)s->first[bundles], sizeof *s->terms);
  return s->terms != NULL;
}

void side_free(side *s, budget *b) {
  void *blocks[] = {s->places, s->bundles, s->first, s->terms, s->shown};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
    budget_free(b, blocks[i]);
}

typedef struct {
  side *side;
  const float *others;
  blend moved, shown;
  int32_t task_count;
} pass;

static float mixed(blend by, float target, float now, float anchor) {
  return by.target * target + by.now * now + by.anchor * anchor;
}

static void move_plainly(pass p, int32_t from, int32_t to) {
  const side s = *p.side;
  for (int32_t i = from; i < to; i++) {
    bundle *v = &s.bundles[i];
    float slopes[LANES];
    memcpy(slopes, v->constant, sizeof slopes);
    for (const bundle_term *t = &s.terms[s.first[i]]; t < &s.terms[s.first[i + 1]]; t++)
      for (int lane = 0; lane < LANES; lane++)
        slopes[lane] += t->factors[lane] * p.others[t->places[lane]];
    for (int lane = 0; lane < LANES; lane++) {
      float now = v->now[lane], target = now + v->step[lane] * slopes[lane];
      target = target > v->lower[lane] ? target : v->lower[lane];
      target = target < v->upper[lane] ? target : v->upper[lane];
      v->now[lane] = mixed(p.moved, target, now, v->anchor[lane]);
      s.shown[i * LANES + lane] = mixed(p.shown, target, now, v->anchor[lane]);
    }
  }
}

#ifdef __x86_64__
/* The same sums in the same order. Eight single loads are twice as fast as the gather instruction. */
__attribute__((target("avx2"))) static void move_with_avx2(pass p, int32_t from, int32_t to) {
  const side s = *p.side;
  const float *others = p.others;
  for (int32_t i = from; i < to; i++) {
    bundle *v = &s.bundles[i];
    __m256 slope = _mm256_loadu_ps(v->constant);
    for (const bundle_term *t = &s.terms[s.first[i]]; t < &s.terms[s.first[i + 1]]; t++) {
      const int32_t *at = t->places;
      slope += _mm256_loadu_ps(t->factors) * _mm256_setr_ps(others[at[0]], others[at[1]], others[at[2]],
                                                            others[at[3]], others[at[4]], others[at[5]],
                                                            others[at[6]], others[at[7]]);
    }
    __m256 now = _mm256_loadu_ps(v->now), anchor = _mm256_loadu_ps(v->anchor);
    __m256 target = now + _mm256_loadu_ps(v->step) * slope;
    target = _mm256_min_ps(_mm256_max_ps(target, _mm256_loadu_ps(v->lower)), _mm256_loadu_ps(v->upper));
    _mm256_storeu_ps(v->now, p.moved.target * target + p.moved.now * now + p.moved.anchor * anchor);
    _mm256_storeu_ps(&s.shown[(size_t)i * LANES],
                     p.shown.target * target + p.shown.now * now + p.shown.anchor * anchor);
  }
}
#endif

static void move_bundles(const pass *p, int32_t from, int32_t to) {
#ifdef __x86_64__
  if (p->side->may_use_vectors && __builtin_cpu_supports("avx2")) {
    move_with_avx2(*p, from, to);
    return;
  }
#endif
  move_plainly(*p, from, to);
}

/* The first bundle of a task. Tasks have about as many terms each. */
static int32_t task_start(const pass *p, size_t task) {
  const side *s = p->side;
  int64_t wanted = ((int64_t)s->first[s->bundle_count] + s->bundle_count) * (int64_t)task / p->task_count;
  int32_t low = 0, high = s->bundle_count;
  while (low < high) {
    int32_t middle = low + (high - low) / 2;
    if ((int64_t)s->first[middle] + middle < wanted)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void move_task(void *context, size_t task, budget *b) {
  const pass *p = context;
  int32_t from = task_start(p, task), to = task_start(p, task + 1);
  move_bundles(p, from, to);
  budget_spend(b, (uint64_t)(to - from + p->side->first[to] - p->side->first[from]) / 2 + 1);
}

bool side_move(side *s, const side *other, blend moved, blend shown, budget *b) {
  pass p = {s, other->shown, moved, shown, s->first[s->bundle_count] / TERMS_A_TASK + 1};
  if (p.task_count > 1)
    return budget_run_tasks(b, (size_t)p.task_count, move_task, &p);
  move_task(&p, 0, b);
  return !b->stopped;
}
