/* The page around the board: a heading with the answer, and below the board a key to its signs and the
 * sentences. It uses attributes and no style sheet, so it looks the same wherever it is embedded. */
#include "api/reply/drawing/drawing.h"

#include "api/reply/drawing/board.h"
#include "core/kinds.h"
#include "core/utf8.h"

#include <math.h>
#include <stdio.h>

/* In pixels. */
enum {
  LARGEST_CELL = 40,
  SMALLEST_COARSE_CELL = 22,
  LARGEST_BOARD = 1200,
  NARROWEST_PAGE = 440,
  MARGIN = 16,
  LINE = 19,
  SIGN = 15,
  CHARACTER = 7, /* wide enough for the mean one of a sentence, in any usual font */
};

enum { MOST_PARAGRAPHS = 3 };

typedef struct {
  char heading[96], question[96], warning[MAZE_DETAIL_SIZE];
  span paragraphs[MOST_PARAGRAPHS];
  size_t count;
} captions;

static void name_answer(const api_entry *entry, char *heading, size_t room) {
  const api_problem *problem = &entry->problem;
  const char *answer = maze_answer_name(entry->outcome->answer),
             *plural = sentence_plural((size_t)entry->outcome->steps);
  const char *extreme = problem->goal == SOLVE_LONGEST ? "longest" : "shortest";
  if (entry->outcome->answer != MAZE_YES)
    snprintf(heading, room, "%s: %s", answer, api_reason_name(entry->outcome->reason));
  else if (problem->goal != SOLVE_DECIDE)
    snprintf(heading, room, "%s: the %s walk%s takes %d step%s", answer, extreme,
             entry->outcome->reason ? " found" : "", entry->outcome->steps, plural);
  else if (entry->outcome->moves)
    snprintf(heading, room, "%s: a walk of %d step%s", answer, entry->outcome->steps, plural);
  else
    snprintf(heading, room, "%s", answer);
}

static void name_question(const api_problem *problem, char *question, size_t room) {
  const maze *grid = problem->grid;
  int size = snprintf(question, room, "%s, %d x %d%s%s", maze_kind_name(grid->kind), grid->rows,
                      grid->columns, grid->unlock == UNLOCK_ANY ? ", any one key opens" : "",
                      grid->goal == GOAL_KEYS ? ", to every key" : "");
  if (problem->time >= 0)
    snprintf(question + size, room - (size_t)size, ", time %d", problem->time);
}

static void gather_captions(const api_call *call, const api_entry *entry, captions *c) {
  name_answer(entry, c->heading, sizeof c->heading);
  name_question(&entry->problem, c->question, sizeof c->question);
  c->count = 0;
  if (entry->outcome->reason)
    c->paragraphs[c->count++] = span_of(entry->outcome->detail);
  if (grid_warning(entry->problem.grid, c->warning))
    c->paragraphs[c->count++] = span_of(c->warning);
  if (call->result.warning)
    c->paragraphs[c->count++] = span_of(call->result.warning);
}

/* Takes whole words of at most `room` bytes from the text, or else whole characters. */
static span take_line(span *text, size_t room) {
  size_t size = text->size <= room ? text->size : room;
  while (size > 0 && size < text->size && text->bytes[size] != ' ')
    size--;
  for (const char *end = text->bytes + text->size;
       size < room && size < text->size && text->bytes[size] != ' ';)
    size += utf8_read(text->bytes + size, end).size;
  span line = {text->bytes, size};
  size += size < text->size && text->bytes[size] == ' ';
  *text = (span){text->bytes + size, text->size - size};
  return line;
}

static void write_line(json_writer *w, double y, const char *attributes, span text) {
  svg_markup(w, "<text x=\"%d\" y=\"%g\"%s>", MARGIN, y, attributes);
  svg_text(w, text);
  svg_markup(w, "</text>\n");
}

/* Writes them below `y`, unless `w` is NULL. Gives the last line's place. */
static double write_paragraphs(json_writer *w, const captions *c, double y, double width) {
  for (size_t i = 0; i < c->count; i++)
    for (span rest = c->paragraphs[i]; rest.size;) {
      span line = take_line(&rest, (size_t)(width - 2 * MARGIN) / CHARACTER);
      y += LINE;
      if (w)
        write_line(w, y, "", line);
    }
  return y;
}

/* Gives the place for the next sign. */
static double name_sign(json_writer *w, const char *name, double x, double y) {
  svg_markup(w, "<text x=\"%g\" y=\"%g\" fill=\"" FAINT_INK "\">%s</text>\n", x + SIGN, y + 4.5, name);
  return x + (double)strlen(name) * CHARACTER + 2.4 * SIGN;
}

static bool has_any(const maze *grid, bool (*chosen)(char cell)) {
  for (int32_t i = 0; i < grid->rows * grid->columns; i++)
    if (chosen(grid->cells[i]))
      return true;
  return false;
}

static void explain_signs(json_writer *w, const api_entry *entry, double y) {
  const maze *grid = entry->problem.grid;
  const problem_kind *kind = kind_of(grid->kind);
  const struct {
    bool shown;
    char cell;
    const char *name;
  } signs[] = {{true, CELL_START, "start"},
               {grid->goal == GOAL_END, kind->end.cell, kind->end.name},
               {has_any(grid, cell_is_key), CELL_KEY(0), "key"},
               {has_any(grid, cell_is_door), CELL_DOOR(0), "door"}};
  double x = MARGIN + SIGN / 2.0;
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    if (signs[i].shown) {
      draw_piece(w, signs[i].cell, "", x, y, SIGN);
      x = name_sign(w, signs[i].name, x, y);
    }
  if (entry->outcome->cell_count) {
    draw_ring(w, x, y, SIGN * 0.7);
    name_sign(w, "see below", x, y);
  }
}

static drawing_board place_board(json_writer *w, const maze *grid, double top) {
  double fitting = (double)LARGEST_BOARD / (grid->rows > grid->columns ? grid->rows : grid->columns);
  double cell = fitting < 1 ? fitting : fmin(floor(fitting), LARGEST_CELL);
  int digits = snprintf(NULL, 0, "%d", grid->rows - 1);
  return (drawing_board){w, grid, MARGIN + 10 + CHARACTER * digits, top, cell, cell < SMALLEST_COARSE_CELL};
}

static bool draw_board(api_call *call, const drawing_board *board, const api_entry *entry) {
  size_t cells = (size_t)board->grid->rows * (size_t)board->grid->columns;
  uint8_t *notes = entry->outcome->moves ? api_allocate(call, cells, 1) : NULL;
  if (entry->outcome->moves && !notes)
    return false;
  board_draw_ground(board);
  if (notes)
    board_draw_walk(board, entry->outcome->moves, memset(notes, 0, cells));
  board_draw_pieces(board);
  if (notes)
    board_number_keys(board, entry->outcome->moves, notes);
  for (size_t i = 0; i < entry->outcome->cell_count; i++)
    board_point_at(board, entry->outcome->cells[i]);
  return true;
}

bool drawing_write(api_call *call, const api_entry *entry) {
  json_writer *w = &call->out;
  const maze *grid = entry->problem.grid;
  captions c;
  gather_captions(call, entry, &c);
  span id = call->id.text;
  double heading_y = MARGIN + 13 + (id.size ? LINE + 2 : 0);
  drawing_board board = place_board(w, grid, heading_y + LINE + 32);
  double width = ceil(fmax(board_x(&board, grid->columns - 0.5) + MARGIN, NARROWEST_PAGE));
  double signs_y = ceil(board_y(&board, grid->rows - 0.5)) + 24;
  double height = write_paragraphs(NULL, &c, signs_y + 10, width) + MARGIN;

  call->reply.content_type = "image/svg+xml";
  svg_markup(w,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
             "role=\"img\" "
             "font-family=\"Helvetica,Arial,sans-serif\" font-size=\"13\" fill=\"" INK "\">\n"
             "<title>%s (%s)</title>\n<rect width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n",
             width, height, width, height, c.heading, c.question, width, height);
  if (id.size)
    write_line(w, MARGIN + 10, " font-weight=\"bold\"",
               take_line(&id, (size_t)(width - 2 * MARGIN) / (CHARACTER + 1)));
  write_line(w, heading_y, " font-size=\"16\" font-weight=\"bold\"", span_of(c.heading));
  write_line(w, heading_y + LINE, " fill=\"" FAINT_INK "\"", span_of(c.question));
  if (!draw_board(call, &board, entry))
    return false;
  explain_signs(w, entry, signs_y);
  write_paragraphs(w, &c, signs_y + 10, width);
  svg_markup(w, "</svg>");
  return true;
}
