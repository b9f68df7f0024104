/* Rooms as they are drawn in text, with posts and thin walls, in ASCII or in box-drawing characters:
 *
 *   +---+---+
 *   | S     |
 *   +---+   +
 *
 * Posts and upright walls stand in the columns of the walls, and posts and level walls in their rows. The
 * greatest distance that divides all of those is the pitch of the rooms. */
#include "core/text/lattice.h"
#include "core/text/making.h"
#include "core/text/margin.h"
#include "core/text/rows.h"

typedef enum { STROKE_NONE, STROKE_LEVEL, STROKE_UPRIGHT, STROKE_POST } stroke;

enum { FIRST_BOX_DRAWING = 0x2500, LAST_BOX_DRAWING = 0x257F };

/* `post` is the ASCII character that this drawing has for its posts, or 0. */
static stroke stroke_of(span character, char post) {
  int32_t code = utf8_read(character.bytes, span_end(character)).code;
  if (code == '-' || code == 0x2500 || code == 0x2501 || code == 0x2550)
    return STROKE_LEVEL;
  if (code == '|' || code == 0x2502 || code == 0x2503 || code == 0x2551)
    return STROKE_UPRIGHT;
  if ((post && code == post) || (code >= FIRST_BOX_DRAWING && code <= LAST_BOX_DRAWING))
    return STROKE_POST;
  return STROKE_NONE;
}

/* Takes off the first line with anything on it, and gives that. */
static span take_top_line(text_source *source) {
  text_row row = {0};
  while (source_take_row(source, &row) && !skip_space(row.text).size)
    continue;
  return skip_space(row.text);
}

static char post_of(span top) {
  return (char)(top.size && strchr("+oO*.", *top.bytes) ? *top.bytes : 0);
}

/* The top line is strokes, but for the marks of two gaps, and there is an upright wall below it. Naming a
 * wall or a floor makes each character a cell. */
static format_claim claims_posts(const reader *r) {
  const text_legend *legend = &r->legend;
  bool by_characters = legend->given[ROLE_WALL] || legend->given[ROLE_FLOOR] || legend->has_separator;
  if (legend->format != FORMAT_ROOMS && (legend->format != FORMAT_ANY || by_characters))
    return CLAIM_NONE;
  text_source rest = r->source;
  span top = take_top_line(&rest);
  char post = post_of(top);
  size_t strokes[STROKE_POST + 1] = {0};
  while (top.size && strokes[STROKE_NONE] <= 2) {
    span character = take_character(&top);
    if (!is_blank(character))
      strokes[stroke_of(character, post)]++;
  }
  if (strokes[STROKE_NONE] > 2 || strokes[STROKE_POST] < 2)
    return CLAIM_NONE;
  for (text_row row; source_take_row(&rest, &row);)
    for (span line = skip_space(row.text); line.size; line = skip_space(line))
      if (stroke_of(take_character(&line), post) == STROKE_UPRIGHT)
        return CLAIM_SURE;
  return CLAIM_NONE;
}

/* What a symbol is drawn for. One that is no stroke and no space is a mark, and stays. */
static void classify(const sheet *s, char post, stroke strokes[SYMBOL_IDS]) {
  for (int id = 0; id < SYMBOL_IDS; id++) {
    symbol name = symbol_name(&s->symbols, (symbol_id)id);
    strokes[id] = s->counts[id] ? stroke_of(span_of(name.text), post) : STROKE_NONE;
  }
}

static maze_status reduce_to_rooms(reader *r, sheet *s, char post) {
  stroke strokes[SYMBOL_IDS];
  sheet_count(s);
  sheet_crop(r, s, margin_inside(s));
  classify(s, post, strokes);
  maze *grid = s->grid;
  int32_t down = grid->rows - 1, across = grid->columns - 1;
  for (int32_t row = 0; row < grid->rows; row++)
    for (int32_t column = 0; column < grid->columns; column++) {
      symbol_id id = sheet_at(s, row, column);
      if (strokes[id] == STROKE_LEVEL || strokes[id] == STROKE_POST)
        down = common_divisor(row, down);
      if (strokes[id] == STROKE_UPRIGHT || strokes[id] == STROKE_POST)
        across = common_divisor(column, across);
      if (strokes[id] || id == ' ')
        grid->cells[row * grid->columns + column] = strokes[id] ? SYMBOL_WALL : SYMBOL_FLOOR;
    }
  sheet_box walls = sheet_bounds(s, (bool[SYMBOL_IDS]){[SYMBOL_WALL] = true});
  if (walls.rows < grid->rows || walls.columns < grid->columns)
    return reader_refuse(r, NULL, READ_BAD_ROOMS,
                         "Something stands outside the outer wall: remove it, or put it in a room.");
  if (down < 2 || across < 2)
    return grid_refuse(
        r->fault, READ_BAD_ROOMS, -1, -1,
        "The posts and walls of this drawing do not line up, in %s. Put them at even distances and "
        "remove what stands outside; or give wall, and each character is a cell.",
        down < 2 ? "its lines" : "its columns");
  s->drawn = s->rooms = s->exact = r->error->of_rooms = true;
  return lattice_reduce(r, s, (lattice_pitch){1, down - 1}, (lattice_pitch){1, across - 1});
}

static maze_status read_posts(reader *r) {
  text_source rest = r->source;
  char post = post_of(take_top_line(&rest));
  sheet s;
  maze *grid;
  maze_status status =
      rows_to_sheet(r, &(written_grid){.source = r->source}, &(layout){.keeps_empty_lines = true}, &s);
  s.exact = false;
  if (status == MAZE_OK)
    status = reduce_to_rooms(r, &s, post);
  if (status == MAZE_OK)
    status = sheet_make_maze(r, &s, &grid);
  sheet_close(r, &s);
  return status == MAZE_OK ? reader_keep_bare(r, grid) : status;
}

const text_format posts_format = {claims_posts, read_posts};
