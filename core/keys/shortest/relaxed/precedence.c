/* A key needs a letter if a flood that never opens that letter's doors does not reach it. */
#include "core/keys/shortest/relaxed/precedence.h"

#include "core/bits.h"
#include "core/keys/flood.h"

static void find_keys_behind(precedence *p, int letter) {
  const keys_knowledge *known = p->search->known;
  keys_bfs *bfs = p->search->bfs;
  keys_flood flood;
  flood_everywhere(&flood, bfs, known->letters & ~letter_bit(letter));
  for (int32_t i = 0; i < known->key_count && budget_spend(bfs->budget, 1); i++)
    if (!bfs->trail[known->keys[i].cell] && keys_knowledge_requires(known, &known->keys[i])) {
      p->needs[i] |= letter_bit(letter);
      p->needed |= letter_bit(letter);
    }
}

bool precedence_open(precedence *p, keys_search *search) {
  const keys_knowledge *known = search->known;
  *p = (precedence){.search = search,
                    .needs = budget_zalloc(search->budget, (size_t)known->key_count, sizeof *p->needs)};
  if (!p->needs)
    return false;
  letter_set required = 0, opened_by_last_key = 0;
  for (int letter = 0; letter < CELL_LETTERS; letter++) {
    if (!known->keys_of[letter] || !keys_knowledge_requires(known, &(useful_key){.letter = letter}))
      continue;
    required |= letter_bit(letter);
    if (search->bfs->grid->unlock == UNLOCK_ALL || known->keys_of[letter] == 1)
      opened_by_last_key |= letter_bit(letter);
  }
  for (letter_set left = required & known->letters; left; left &= left - 1)
    find_keys_behind(p, bits_lowest(left));
  p->never_last = p->needed & opened_by_last_key;
  letter_set may_be_last = required & ~p->never_last;
  p->shut = ~known->letters;
  if (bits_count(may_be_last) == 1)
    p->shut |= may_be_last & opened_by_last_key;
  return required && !search->budget->stopped;
}

void precedence_close(precedence *p) {
  budget_free(p->search->budget, p->needs);
}
