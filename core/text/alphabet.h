/* What a legend comes to for one sheet: the cell that each symbol stands for. */
#ifndef CORE_TEXT_ALPHABET_H
#define CORE_TEXT_ALPHABET_H

#include "core/text/sheet.h"

typedef struct {
  maze_kind kind;
  char cells[SYMBOL_IDS];    /* 0 for a symbol that nothing names */
  bool by_field[SYMBOL_IDS]; /* and not by default */
  symbol_id home;            /* the start's or a key's symbol that `end` names too, or SYMBOL_NONE */
  grid_spelling spelling;
} alphabet;

/* The sheet has been counted. */
maze_status alphabet_make(reader *r, const sheet *s, alphabet *a);

/* How many cells of the sheet are `cell`. */
size_t alphabet_count(const sheet *s, const alphabet *a, char cell);

bool alphabet_has_keys(const sheet *s, const alphabet *a);

/* The symbol that most often stands for `cell`, which may be 0; or SYMBOL_NONE. */
symbol_id alphabet_commonest(const sheet *s, const alphabet *a, char cell);

#endif
