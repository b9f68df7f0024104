/* Sums of sets of lengths, against adding every pair. */
#include "core/exact/frontier/lengths.h"
#include "core/random.h"
#include "tests/support/unit.h"

enum { MOST_WORDS = 4, MOST_LENGTH = 2400 };

/* Sparse or dense, with its lengths a multiple of `period` apart. */
static lengths random_set(rng *random, int32_t period, uint64_t *words) {
  lengths set = {words, 1 + rng_below(random, MOST_WORDS), 600 + 2 * rng_below(random, 100)};
  int32_t rarity = 1 << rng_below(random, 6);
  for (int32_t bit = 0; bit < 64 * set.word_count; bit += period / 2)
    words[bit / 64] |= (uint64_t)(rng_below(random, rarity) == 0) << bit % 64;
  return set;
}

static void add_every_pair(lengths a, lengths b, bool *is_sum) {
  for (int32_t x = 0; x <= a.top; x += 2)
    for (int32_t y = 0; lengths_has(a, x) && y <= b.top; y += 2)
      is_sum[x + y] |= lengths_has(b, y);
}

/* Says whether sums were left out. */
static bool check_sums(rng *random, uint64_t stop_at) {
  uint64_t a_words[MOST_WORDS] = {0}, b_words[MOST_WORDS] = {0}, words[2 * MOST_WORDS] = {0};
  int32_t period = 2 + 2 * rng_below(random, rng_below(random, 4) ? 3 : 70);
  lengths a = random_set(random, period, a_words), b = random_set(random, period, b_words);
  int32_t reach = rng_below(random, 2) ? 64 : 64 * 2 * MOST_WORDS;
  length_window window = {words, 1 + rng_below(random, reach),
                          a.top + b.top + 140 - 2 * rng_below(random, 2 * reach), period};
  bool is_sum[MOST_LENGTH] = {0};
  add_every_pair(a, b, is_sum);
  budget spent = budget_open(NULL);
  bool unfinished = !lengths_add_sums(window, a, b, stop_at, &spent);
  lengths sums = lengths_close(window);
  for (int32_t length = 0; length < MOST_LENGTH; length++) {
    bool wanted = is_sum[length] && length <= window.top && length > window.top - 2 * window.span;
    assert_true(lengths_has(sums, length) == wanted || (unfinished && wanted));
  }
  int32_t sum = a.top + b.top - 2 * rng_below(random, 300), part = lengths_split(a, b, sum);
  assert_true(part < 0 ? !is_sum[sum] : lengths_has(a, part) && lengths_has(b, sum - part));
  return unfinished;
}

TEST(sums_within_a_window) {
  rng random = {1};
  for (int i = 0; i < 2000; i++)
    assert_false(check_sums(&random, UINT64_MAX));
}

TEST(unfinished_sums_are_true_ones) {
  rng random = {2};
  int unfinished = 0;
  for (int i = 0; i < 500; i++)
    unfinished += check_sums(&random, 4);
  assert_true(unfinished > 100);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(sums_within_a_window),
                                     cmocka_unit_test(unfinished_sums_are_true_ones)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
