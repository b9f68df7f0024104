/* Dark greys are wall, light or transparent ones are floor, and any other colour is a value for the legend.
 *
 * The file is read a row at a time, so that only the sheet takes memory and the caller can stop the work.
 * libpng's simplified reader allows neither, and garbles 16-bit interlaced files in some releases (its issue
 * 853).
 */
#include "api/request/png.h"

#include "core/text/frame.h"
#include "core/text/lattice.h"
#include "core/text/making.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  HALF = 128,     /* of a channel: below it a grey is dark, and a pixel transparent */
  GREY_RANGE = 8, /* how far the channels of a grey may differ, as after lossy compression */
  REMEMBERED = 256,
  WORKING_BYTES = 64 << 10, /* of libpng and zlib, beside their rows */
  ROW_BYTES_A_PIXEL = 24
};

typedef struct {
  uint8_t red, green, blue, alpha;
} pixel;

static bool is_grey(pixel p) {
  return abs(p.red - p.green) <= GREY_RANGE && abs(p.green - p.blue) <= GREY_RANGE &&
         abs(p.blue - p.red) <= GREY_RANGE;
}

static bool names(const reader *r, role field, symbol_id id) {
  const symbol_list *list = &r->legend.named[NOTATION_WORDS][field];
  return memchr(list->ids, id, list->count);
}

/* The margin and the rooms are found from the walls, so colours that are walls or floor become those here. */
static symbol_id symbol_of_pixel(const reader *r, sheet *s, pixel p) {
  if (p.alpha < HALF)
    return SYMBOL_FLOOR;
  symbol name = {""};
  snprintf(name.text, sizeof name.text, "#%02x%02x%02x", p.red, p.green, p.blue);
  symbol_id id = symbol_find(&r->legend.symbols, &name);
  if (names(r, ROLE_WALL, id))
    return SYMBOL_WALL;
  if (names(r, ROLE_FLOOR, id))
    return SYMBOL_FLOOR;
  if (id)
    return id;
  if (is_grey(p))
    return p.green < HALF ? SYMBOL_WALL : SYMBOL_FLOOR;
  if (r->legend.other)
    return r->legend.other == CELL_WALL ? SYMBOL_WALL : SYMBOL_FLOOR;
  return symbol_add(&s->symbols, &name);
}

typedef struct {
  reader *r;
  sheet *s;
  span unread;
  png_structp png;
  png_infop info;
  pixel *row;
  ptrdiff_t reserved;
  maze_status failure; /* of libpng */
  struct {
    uint32_t bits;
    symbol_id id;
  } remembered[REMEMBERED];
} decoder;

static void on_error(png_structp png, const char *message) {
  decoder *d = png_get_error_ptr(png);
  d->failure = strstr(message, "memory") ? MAZE_OUT_OF_MEMORY : MAZE_BAD_INPUT;
  grid_refuse(d->r->fault, READ_BAD_ENCODING, -1, -1, "The PNG is broken: %s.", message);
  png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
  (void)png;
  (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t size) {
  decoder *d = png_get_io_ptr(png);
  if (size > d->unread.size)
    png_error(png, "it is cut short");
  memcpy(out, span_take(&d->unread, size).bytes, size);
}

/* By the header alone. Where several pixels make a cell, there may be more of them than of cells. */
static maze_status check_size(reader *r, uint32_t width, uint32_t height) {
  bool pixels_are_cells = r->legend.scale <= 1 && r->legend.format != FORMAT_ROOMS;
  size_t limit = pixels_are_cells ? r->options.max_cells : reader_sheet_limit(r);
  if (!limit || limit > GRID_MAX_CELLS)
    limit = GRID_MAX_CELLS;
  if (height <= limit / width)
    return MAZE_OK;
  return grid_refuse(r->fault, READ_TOO_MANY_CELLS, -1, -1,
                     "The picture is %u x %u pixels, and the limit is %zu %s.", width, height, limit,
                     pixels_are_cells ? "cells" : "pixels for its cells");
}

static symbol_id remembered_symbol(decoder *d, pixel p) {
  uint32_t bits;
  memcpy(&bits, &p, sizeof bits);
  uint32_t slot = bits * 0x9E3779B1U >> 24;
  if (!d->remembered[slot].id || d->remembered[slot].bits != bits) {
    d->remembered[slot].bits = bits;
    d->remembered[slot].id = symbol_of_pixel(d->r, d->s, p);
    d->r->unpolled += 100; /* naming a colour takes about as long as that many cells do */
  }
  return d->remembered[slot].id;
}

/* A pass of an interlaced file has every so many pixels of every so many rows. */
static bool read_pass(decoder *d, int32_t top, int32_t left, int32_t down, int32_t across) {
  maze *grid = d->s->grid;
  for (int32_t row = top; row < grid->rows && left < grid->columns; row += down) {
    png_read_row(d->png, (png_bytep)d->row, NULL);
    const pixel *next = d->row;
    for (int32_t column = left; column < grid->columns; column += across) {
      grid->cells[row * grid->columns + column] = (char)remembered_symbol(d, *next++);
      if (!reader_poll(d->r, 0))
        return false;
    }
  }
  return true;
}

static maze_status read_pixels(decoder *d) {
  png_set_read_fn(d->png, d, on_read);
  png_set_user_limits(d->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks(d->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but those of the pixels */
  png_read_info(d->png, d->info);
  uint32_t width = png_get_image_width(d->png, d->info), height = png_get_image_height(d->png, d->info);
  maze_status status = check_size(d->r, width, height);
  if (status == MAZE_OK)
    status = reader_alloc(d->r, height, width, 0, &d->s->grid);
  if (status != MAZE_OK)
    return status;
  ptrdiff_t working = WORKING_BYTES + ROW_BYTES_A_PIXEL * (ptrdiff_t)width;
  if (!reader_reserve(d->r, working))
    return MAZE_OUT_OF_MEMORY;
  d->reserved = working;
  d->row = malloc(width * sizeof *d->row);
  if (!d->row)
    return MAZE_OUT_OF_MEMORY;
  png_set_expand(d->png);
  png_set_scale_16(d->png);
  png_set_gray_to_rgb(d->png);
  png_set_add_alpha(d->png, UINT8_MAX, PNG_FILLER_AFTER);
  png_read_update_info(d->png, d->info);
  if (png_get_interlace_type(d->png, d->info) == PNG_INTERLACE_NONE)
    return read_pass(d, 0, 0, 1, 1) ? MAZE_OK : MAZE_OUT_OF_MEMORY;
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
    if (!read_pass(d, PNG_PASS_START_ROW(pass), PNG_PASS_START_COL(pass), PNG_PASS_ROW_OFFSET(pass),
                   PNG_PASS_COL_OFFSET(pass)))
      return MAZE_OUT_OF_MEMORY;
  return MAZE_OK;
}

/* libpng's errors come back here. */
static maze_status try_pixels(decoder *d) {
  if (setjmp(png_jmpbuf(d->png)))
    return d->failure;
  return read_pixels(d);
}

static maze_status decode(reader *r, sheet *s) {
  decoder d = {.r = r, .s = s, .unread = r->source.text};
  d.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &d, on_error, on_warning);
  d.info = d.png ? png_create_info_struct(d.png) : NULL;
  maze_status status = d.info ? try_pixels(&d) : MAZE_OUT_OF_MEMORY;
  png_destroy_read_struct(&d.png, &d.info, NULL);
  free(d.row);
  reader_reserve(r, -d.reserved);
  return status;
}

/* Around a frame it is not floor, or a walk could go round the maze from one gap to the other. */
static maze_status crop_margin(reader *r, sheet *s) {
  static const bool is_wall[SYMBOL_IDS] = {[SYMBOL_WALL] = true};
  bool is_drawn[SYMBOL_IDS];
  for (int id = 0; id < SYMBOL_IDS; id++)
    is_drawn[id] = id != SYMBOL_FLOOR;
  sheet_box walls = sheet_bounds(s, is_wall), drawn = sheet_bounds(s, is_drawn);
  if (!walls.rows || (walls.rows == s->grid->rows && walls.columns == s->grid->columns))
    return MAZE_OK;
  frame edge = frame_of(s, walls, is_wall);
  if (r->legend.format != FORMAT_ROOMS && !edge.mostly_wall)
    return MAZE_OK;
  if (r->legend.format != FORMAT_ROOMS && !edge.found)
    return reader_refuse(
        r, NULL, READ_BAD_PICTURE,
        "The outer wall has %d gaps, so the margin around it may or may not be floor. Crop the "
        "picture, or close all but two.",
        edge.gap_count);
  if (walls.rows != drawn.rows || walls.columns != drawn.columns)
    return grid_refuse(
        r->fault, READ_BAD_PICTURE, -1, -1,
        "Something in colour lies outside the outer wall. Move it inside, or set other to floor.");
  sheet_crop(r, s, walls);
  return MAZE_OK;
}

static maze_status apply_scale(reader *r, sheet *s) {
  int32_t scale = r->legend.scale;
  if (s->grid->rows % scale || s->grid->columns % scale)
    return legend_refuse(r->fault, "scale", "The maze is %d x %d pixels, which cells of %d do not fill.",
                         s->grid->columns, s->grid->rows, scale);
  return lattice_reduce(r, s, (lattice_pitch){scale, scale}, (lattice_pitch){scale, scale});
}

static maze_status read_sheet(reader *r, sheet *s) {
  maze_status status = decode(r, s);
  if (status == MAZE_OK)
    status = crop_margin(r, s);
  if (status == MAZE_OK && r->legend.scale > 1)
    return apply_scale(r, s);
  if (status == MAZE_OK && !r->legend.scale && r->legend.format == FORMAT_ROOMS)
    return lattice_find_rooms(r, s);
  return status;
}

static format_claim claims_png(const reader *r) {
  return !r->one_grid && is_png(r->source.text) ? CLAIM_SURE : CLAIM_NONE;
}

static maze_status read_png(reader *r) {
  if (r->legend.format == FORMAT_JUDGE || r->legend.has_separator)
    return legend_refuse(r->fault, r->legend.has_separator ? "separator" : "format",
                         "A picture has no headers and no separators: leave the field out.");
  sheet s;
  maze *grid = NULL;
  sheet_open(r, &s);
  s.drawn = s.exact = s.has_values = s.has_words = true;
  maze_status status = read_sheet(r, &s);
  if (status == MAZE_OK)
    status = sheet_make_maze(r, &s, &grid);
  sheet_close(r, &s);
  return status == MAZE_OK ? reader_keep_bare(r, grid) : status;
}

const text_format png_format = {claims_png, read_png};
