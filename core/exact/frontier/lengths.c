/* The sums of two sets are the union of one set shifted by each member of the other. Long sets are nearly
 * always full but at their ends, so the sums are made a word at a time, and a word is left as soon as it is
 * full. */
#include "core/exact/frontier/lengths.h"

enum { SHIFTS_PER_WORK = 2 };

static uint64_t word_at(lengths set, int32_t index) {
  return (uint32_t)index < (uint32_t)set.word_count ? set.words[index] : 0;
}

/* Whether a word has every bit that lies a multiple of `spacing` from its lowest. */
static bool is_full(uint64_t word, int32_t spacing) {
  return spacing < 64 && word << (64 - spacing) && !(word << spacing & ~word);
}

/* Adds to a word the sums of `many` with the members of one word of the other set. Shifted by none of those,
 * the word would begin at bit `from` of `many`. */
static uint64_t add_to_word(uint64_t word, uint64_t members, lengths many, int32_t from, int32_t spacing,
                            uint64_t *shifts) {
  int32_t bits = from & 63, index = (from - bits) / 64;
  const uint64_t around[] = {word_at(many, index - 1), word_at(many, index), word_at(many, index + 1)};
  uint64_t below = around[0] >> bits | around[1] << 1 << (63 - bits);
  uint64_t level = around[1] >> bits | around[2] << 1 << (63 - bits);
  for (; members && !is_full(word, spacing); members &= members - 1, ++*shifts)
    word |= level << bits_lowest(members) | below >> 1 >> (63 - bits_lowest(members));
  return word;
}

static bool add_long_sums(length_window sums, lengths few, lengths many, uint64_t stop_at, budget *spent) {
  int32_t base = (sums.top - few.top - many.top) / 2, spacing = sums.period / 2;
  int32_t first = base > 0 ? base / 64 : 0, end = lengths_words_for(sums.span);
  for (int32_t at = first; at < end && 64 * at - base < 64 * (few.word_count + many.word_count); at++) {
    int32_t from = 64 * at - base, i = from / 64 > many.word_count ? from / 64 - many.word_count : 0;
    uint64_t word = sums.words[at], shifts = 1;
    for (; i < few.word_count && 64 * i < from + 64 && !is_full(word, spacing); i++, shifts += 2)
      word = add_to_word(word, few.words[i], many, from - 64 * i, spacing, &shifts);
    sums.words[at] = word;
    if (!budget_spend(spent, (shifts + (uint64_t)(at & 1)) / SHIFTS_PER_WORK) || spent->work > stop_at)
      return false;
  }
  return true;
}

bool lengths_add_sums(length_window sums, lengths a, lengths b, uint64_t stop_at, budget *spent) {
  int32_t base = (sums.top - a.top - b.top) / 2;
  if (sums.span > 64 || base < 0) {
    bool a_is_fewer = a.word_count != b.word_count ? a.word_count < b.word_count
                                                   : bits_count(a.words[0]) < bits_count(b.words[0]);
    return add_long_sums(sums, a_is_fewer ? a : b, a_is_fewer ? b : a, stop_at, spent);
  }
  if (base >= sums.span)
    return true;
  uint64_t wanted = UINT64_MAX >> (64 - sums.span + base), word = 0, shifts = 0;
  for (uint64_t rest = a.words[0] & wanted; rest; rest &= rest - 1, shifts++)
    word |= b.words[0] << bits_lowest(rest);
  sums.words[0] |= word << base;
  return budget_spend(spent, shifts / (2 * (uint64_t)SHIFTS_PER_WORK));
}

lengths lengths_close(length_window window) {
  lengths set = {window.words, lengths_words_for(window.span), window.top};
  window.words[set.word_count - 1] &= UINT64_MAX >> (-window.span & 63);
  while (set.word_count > 0 && !set.words[set.word_count - 1])
    set.word_count--;
  for (; set.word_count > 0 && !set.words[0]; set.word_count--) {
    set.words++;
    set.top -= 128;
  }
  return set;
}

int32_t lengths_split(lengths a, lengths b, int32_t sum) {
  for (int32_t i = 0; i < a.word_count; i++) {
    for (uint64_t word = a.words[i]; word; word &= word - 1) {
      int32_t length = a.top - 2 * (64 * i + bits_lowest(word));
      if (lengths_has(b, sum - length))
        return length;
    }
  }
  return -1;
}
