/* What the stages of one reading share, and what a format is. */
#ifndef CORE_TEXT_READER_H
#define CORE_TEXT_READER_H

#include "core/text/legend.h"
#include "core/text/text.h"

typedef struct {
  text_source source;
  bool one_grid;        /* the source is known to be that */
  text_options options; /* with the kind that the current header gives */
  text_legend legend;
  bool may_have_header; /* a bare grid must then be whole, or its header would be filled out to a row */
  text_cases *cases;
  text_error *error;
  grid_error *fault; /* the one in `error` */
  bool stopped;      /* by the caller; whatever is then read is cut short, and is thrown away */
  size_t unpolled;   /* bytes or cells since the caller was last asked whether to stop */
} reader;

typedef enum { CLAIM_NONE, CLAIM_MAYBE, CLAIM_SURE } format_claim;

/* A format turns the source into sheets, and hands each on. It keeps their mazes with reader_keep. */
struct text_format {
  format_claim (*claims)(const reader *r);
  maze_status (*read)(reader *r);
};

extern const text_format moving_ai_format, posts_format, judge_format, grid_format;

/* False if the caller says stop. */
bool reader_ask(reader *r);

/* Counts bytes or cells that were worked on, and asks after about a millisecond's worth. */
static inline bool reader_poll(reader *r, size_t work) {
  r->unpolled += work + 1;
  return r->unpolled < 1 << 17 || reader_ask(r);
}

/* False if the caller refuses. */
bool reader_reserve(const reader *r, ptrdiff_t bytes);

/* The most cells that a sheet may have. It is more than a grid may, since margins or pixels are yet to go. */
size_t reader_sheet_limit(const reader *r);

/* grid_alloc and maze_free, within the caller's memory. The kind is settled later. */
maze_status reader_alloc(reader *r, size_t rows, size_t columns, size_t max_cells, maze **out);
void reader_free(const reader *r, maze *grid);

/* `has_g` is whether the cells speak for keys-doors, as a G does that no field names. */
maze_kind reader_kind(const reader *r, bool has_g);

/* Adds a case, and takes over its grid even when it fails. */
maze_status reader_keep(reader *r, text_case found);

/* The same for a grid with no header, whose time is the options'. */
maze_status reader_keep_bare(reader *r, maze *grid);

/* Refuses the text at this place in it. */
maze_status reader_refuse(reader *r, const char *at, read_code code, const char *format, ...)
    SENTENCE_FORMAT(4);

/* Refuses with READ_AMBIGUOUS, and blames the field that settles it. */
maze_status reader_refuse_ambiguous(reader *r, const char *field, const char *sentence);

/* Forgets the refusal of one way to read, before another is tried. */
void reader_clear_error(reader *r);

#endif
