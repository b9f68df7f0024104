/* Dark greys are wall, light or transparent ones are floor, and any other colour is a value for the legend.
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
  REMEMBERED = 256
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

static maze_status fill_sheet(reader *r, sheet *s, const pixel *pixels) {
  struct {
    uint32_t bits;
    symbol_id id;
  } remembered[REMEMBERED] = {{0}};
  char *cell = s->grid->cells;
  for (int32_t row = 0; row < s->grid->rows; row++) {
    for (int32_t column = 0; column < s->grid->columns; column++, pixels++) {
      uint32_t bits;
      memcpy(&bits, pixels, sizeof bits);
      uint32_t slot = bits * 0x9E3779B1U >> 24;
      if (!remembered[slot].id || remembered[slot].bits != bits) {
        remembered[slot].bits = bits;
        remembered[slot].id = symbol_of_pixel(r, s, *pixels);
      }
      *cell++ = (char)remembered[slot].id;
      if (!reader_poll(r, 0))
        return MAZE_OUT_OF_MEMORY;
    }
  }
  return MAZE_OK;
}

static maze_status refuse_file(reader *r, const png_image *image) {
  if (strstr(image->message, "memory"))
    return MAZE_OUT_OF_MEMORY;
  return grid_refuse(r->fault, READ_BAD_ENCODING, -1, -1, "The PNG is broken or cut short (%s).",
                     image->message);
}

/* By the header alone. Where several pixels make a cell, there may be more of them than of cells. */
static maze_status check_size(reader *r, const png_image *image) {
  bool pixels_are_cells = r->legend.scale <= 1 && r->legend.format != FORMAT_ROOMS;
  size_t limit = pixels_are_cells ? r->options.max_cells : reader_sheet_limit(r);
  if (!limit || limit > GRID_MAX_CELLS)
    limit = GRID_MAX_CELLS;
  if (image->height <= limit / image->width)
    return MAZE_OK;
  return grid_refuse(r->fault, READ_TOO_MANY_CELLS, -1, -1,
                     "The picture is %u x %u pixels, and the limit is %zu %s.", image->width, image->height,
                     limit, pixels_are_cells ? "cells" : "pixels for its cells");
}

static maze_status unpack(reader *r, png_image *image, sheet *s) {
  size_t size = (size_t)image->width * image->height * sizeof(pixel);
  if (!reader_reserve(r, (ptrdiff_t)size))
    return MAZE_OUT_OF_MEMORY;
  image->format = PNG_FORMAT_RGBA;
  image->flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  pixel *pixels = malloc(size);
  maze_status status =
      pixels ? reader_alloc(r, image->height, image->width, 0, &s->grid) : MAZE_OUT_OF_MEMORY;
  if (status == MAZE_OK)
    status = png_image_finish_read(image, NULL, pixels, 0, NULL) ? fill_sheet(r, s, pixels)
                                                                 : refuse_file(r, image);
  free(pixels);
  reader_reserve(r, -(ptrdiff_t)size);
  return status;
}

/* Around a frame it is not floor, or a walk could go round the maze from one gap to the other. */
static maze_status crop_margin(reader *r, sheet *s) {
  static const bool is_wall[SYMBOL_IDS] = {[SYMBOL_WALL] = true};
  bool is_drawn[SYMBOL_IDS];
  for (int id = 0; id < SYMBOL_IDS; id++)
    is_drawn[id] = id != SYMBOL_FLOOR;
  sheet_box walls = sheet_bounds(s, is_wall), drawn = sheet_bounds(s, is_drawn);
  if (!walls.rows || (r->legend.format != FORMAT_ROOMS && !frame_of(s, walls, is_wall).found))
    return MAZE_OK;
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
  png_image image = {.version = PNG_IMAGE_VERSION};
  if (!png_image_begin_read_from_memory(&image, r->source.text.bytes, r->source.text.size))
    return refuse_file(r, &image);
  maze_status status = check_size(r, &image);
  if (status == MAZE_OK)
    status = unpack(r, &image, s);
  png_image_free(&image);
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
