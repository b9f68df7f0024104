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

enum { MOST_PARAGRAPHS = 4 };

/* All that a picture shows. */
typedef struct {
  const api_problem *problem;
  span moves;             /* no bytes for no walk */
  const walk_cell *rings; /* the cells that a sentence speaks of */
  size_t ring_count;
  const evidence *evidence; /* or NULL */
  char heading[96];
  const char *paragraphs[MOST_PARAGRAPHS];
  size_t paragraph_count;
} picture;

static void add_paragraph(picture *p, const char *sentence) {
  if (sentence)
    p->paragraphs[p->paragraph_count++] = sentence;
}

static const char *goal_phrase(const maze *grid) {
  if (grid->goal == GOAL_END)
    return "";
  return grid->then_end ? ", to every key and then the end" : ", to every key";
}

static void name_question(const api_problem *problem, char *question, size_t room) {
  const maze *grid = problem->grid;
  int size = snprintf(question, room, "%s, %d x %d%s%s%s", maze_kind_name(grid->kind), problem->rows,
                      problem->columns, grid->rooms ? " rooms" : "",
                      grid->unlock == UNLOCK_ANY ? ", any one key opens" : "", goal_phrase(grid));
  if (problem->time >= 0)
    snprintf(question + size, room - (size_t)size, ", time %d", problem->time);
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
static double write_paragraphs(json_writer *w, const picture *p, double y, double width) {
  for (size_t i = 0; i < p->paragraph_count; i++)
    for (span rest = span_of(p->paragraphs[i]); rest.size;) {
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

static void explain_signs(json_writer *w, const picture *p, double y) {
  const maze *grid = p->problem->grid;
  const problem_kind *kind = kind_of(grid->kind);
  const struct {
    bool shown;
    char cell;
    const char *name;
  } signs[] = {{true, CELL_START, "start"},
               {grid_has_end(grid), kind->end.cell, grid->then_end ? "end" : kind->end.name},
               {has_any(grid, cell_is_key), CELL_KEY(0), "key"},
               {has_any(grid, cell_is_door), CELL_DOOR(0), "door"}};
  double x = MARGIN + SIGN / 2.0;
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
    if (signs[i].shown) {
      draw_piece(w, signs[i].cell, "", x, y, SIGN);
      x = name_sign(w, signs[i].name, x, y);
    }
  if (p->ring_count) {
    draw_ring(w, x, y, SIGN * 0.7);
    name_sign(w, "see below", x, y);
  }
}

static void explain_sets(json_writer *w, const evidence *found, double y) {
  double x = MARGIN + SIGN / 2.0;
  for (int set = 1; set <= 2 && found->counts[set - 1]; set++) {
    char name[64];
    snprintf(name, sizeof name, "%d %s", found->counts[set - 1], evidence_set_name(found, set));
    draw_set_sign(w, set, x, y, SIGN);
    x = name_sign(w, name, x, y);
  }
}

static drawing_board place_board(json_writer *w, const api_problem *problem, double top) {
  double fitting = (double)LARGEST_BOARD / fmax(problem->rows, problem->columns);
  double cell = fitting < 1 ? fitting : fmin(floor(fitting), LARGEST_CELL);
  int digits = snprintf(NULL, 0, "%d", problem->rows - 1);
  return (drawing_board){.w = w,
                         .grid = problem->grid,
                         .rows = problem->rows,
                         .columns = problem->columns,
                         .left = MARGIN + 10 + CHARACTER * digits,
                         .top = top,
                         .cell = cell,
                         .is_fine = cell < SMALLEST_COARSE_CELL};
}

static bool draw_board(api_call *call, const drawing_board *board, const picture *p) {
  size_t cells = (size_t)board->rows * (size_t)board->columns;
  span moves = p->moves;
  uint8_t *notes = NULL;
  if (moves.bytes && (!api_keep(call, &moves) || !(notes = api_allocate(call, cells, 1))))
    return false;
  board_draw_ground(board, p->evidence ? p->evidence->sets : NULL);
  if (notes)
    board_draw_walk(board, moves.bytes, memset(notes, 0, cells));
  board_draw_pieces(board);
  if (notes)
    board_number_keys(board, moves.bytes, notes);
  for (size_t i = 0; i < p->ring_count; i++)
    board_point_at(board, p->rings[i]);
  return true;
}

static bool write_picture(api_call *call, picture *p) {
  json_writer *w = &call->out;
  char question[128];
  name_question(p->problem, question, sizeof question);
  add_paragraph(p, p->problem->warning);
  add_paragraph(p, call->result.warning);
  span id = call->id.text;
  double heading_y = MARGIN + 13 + (id.size ? LINE + 2 : 0);
  drawing_board board = place_board(w, p->problem, heading_y + LINE + 32);
  double width = ceil(fmax(board_x(&board, board.columns - 0.5) + MARGIN, NARROWEST_PAGE));
  width = fmax(width, 2.0 * MARGIN + (double)strlen(question) * (CHARACTER - 1));
  double signs_y = ceil(board_y(&board, board.rows - 0.5)) + 24;
  double sets_y = signs_y + (p->evidence ? LINE + 5 : 0);
  double height = write_paragraphs(NULL, p, sets_y + 10, width) + MARGIN;

  call->reply.content_type = "image/svg+xml";
  svg_markup(w,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
             "role=\"img\" font-family=\"Helvetica,Arial,sans-serif\" font-size=\"13\" fill=\"" INK "\">\n",
             width, height, width, height);
  svg_markup(w, "<title>%s (%s)</title>\n<rect width=\"%g\" height=\"%g\" fill=\"#fff\"/>\n", p->heading,
             question, width, height);
  if (id.size)
    write_line(w, MARGIN + 10, " font-weight=\"bold\"",
               take_line(&id, (size_t)(width - 2 * MARGIN) / (CHARACTER + 1)));
  write_line(w, heading_y, " font-size=\"16\" font-weight=\"bold\"", span_of(p->heading));
  write_line(w, heading_y + LINE, " fill=\"" FAINT_INK "\"", span_of(question));
  if (!draw_board(call, &board, p))
    return false;
  explain_signs(w, p, signs_y);
  if (p->evidence)
    explain_sets(w, p->evidence, sets_y);
  write_paragraphs(w, p, sets_y + 10, width);
  svg_markup(w, "</svg>");
  return true;
}

static void name_answer(solve_goal goal, const solve_outcome *outcome, char *heading, size_t room) {
  const char *answer = maze_answer_name(outcome->answer), *plural = sentence_plural((size_t)outcome->steps);
  if (outcome->answer != MAZE_YES)
    snprintf(heading, room, "%s: %s", answer, api_reason_name(outcome->reason));
  else if (goal != SOLVE_DECIDE)
    snprintf(heading, room, "%s: the %s walk%s takes %d step%s", answer,
             goal == SOLVE_LONGEST ? "longest" : "shortest", outcome->reason ? " found" : "", outcome->steps,
             plural);
  else if (outcome->moves)
    snprintf(heading, room, "%s: a walk of %d step%s", answer, outcome->steps, plural);
  else
    snprintf(heading, room, "%s", answer);
}

bool drawing_write_outcome(api_call *call, const api_entry *entry) {
  const solve_outcome *outcome = entry->outcome;
  picture p = {.problem = &entry->problem,
               .moves = {outcome->moves, (size_t)outcome->steps},
               .rings = outcome->cells,
               .ring_count = outcome->cell_count,
               .evidence = entry->evidence};
  name_answer(entry->problem.goal, outcome, p.heading, sizeof p.heading);
  if (outcome->reason)
    add_paragraph(&p, outcome->detail);
  if (p.evidence && p.evidence->kind != EVIDENCE_SHUT_IN) /* its sign says it all */
    add_paragraph(&p, p.evidence->caption);
  return write_picture(call, &p);
}

bool drawing_write_walk(api_call *call, const api_problem *problem, span moves, const maze_verdict *verdict) {
  picture p = {.problem = problem, .moves = {moves.bytes, (size_t)verdict->step}};
  walk_cell fault = problem->start;
  if (verdict->fault == MAZE_FAULT_NONE) {
    snprintf(p.heading, sizeof p.heading, "A valid walk of %zu step%s", moves.size,
             sentence_plural(moves.size));
  } else {
    snprintf(p.heading, sizeof p.heading, "Not valid: %s", maze_fault_name(verdict->fault));
    add_paragraph(&p, verdict->detail);
    p.moves.size -= verdict->fault == MAZE_FAULT_OUTSIDE;
    for (size_t i = 0; i < p.moves.size; i++)
      fault = walk_after(fault, moves.bytes[i]);
    p.rings = &fault;
    p.ring_count = 1;
  }
  if (!problem->witness)
    p.moves = (span){0};
  return write_picture(call, &p);
}
