/* Fuzzes the reader of pictures. Few changed files pass their checksums, so an input that is no PNG is made
 * into one: a byte for its width, a byte for its legend, and then a byte for each pixel. */
#include "api/request/png.h"
#include "core/rooms.h"
#include "tests/fuzz/fuzz.h"

#include <png.h>

enum { LONGEST_INPUT = 4096 };

/* What core/rooms.h promises the solvers. */
static void check_rooms(const maze *grid) {
  REQUIRE(grid->rows % 2 && grid->columns % 2);
  for (int32_t cell = 0; cell < grid->rows * grid->columns; cell++) {
    int odd = cell / grid->columns % 2 + cell % grid->columns % 2;
    REQUIRE(odd == 2 || grid->cells[cell] == CELL_WALL || (odd == 1 && grid->cells[cell] == CELL_FLOOR));
  }
}

static void read_picture(const void *bytes, size_t size, uint8_t choices) {
  static const char *const scales[] = {NULL, NULL, "2", "3"}, *const others[] = {NULL, NULL, "floor", "wall"};
  text_options options = {.max_cells = LONGEST_INPUT,
                          .time_optional = true,
                          .own_format = &png_format,
                          .legend = {.scale = scales[choices % 4],
                                     .other = others[choices / 4 % 4],
                                     .format = choices & 16 ? "rooms" : NULL,
                                     .start = choices & 32 ? "#ff0000" : NULL,
                                     .end = choices & 64 ? "-1,-1" : NULL}};
  text_cases list;
  text_error error;
  maze_status status = text_read(bytes, size, &options, &list, &error);
  REQUIRE(status == MAZE_OK || (status == MAZE_BAD_INPUT && error.detail[0]));
  if (status == MAZE_OK && list.cases[0].grid->rooms)
    check_rooms(list.cases[0].grid);
  text_cases_free(&list);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const uint8_t palette[256][3] = {[' '] = {255, 255, 255}, ['S'] = {255, 0, 0}, ['G'] = {0, 255, 0}};
  static uint8_t file[4 * LONGEST_INPUT];
  if (is_png((span){(const char *)data, size})) {
    read_picture(data, size, 0);
    return 0;
  }
  png_uint_32 width = size > 2 ? 1U + data[0] % 32U : 1U;
  if (size < 2 + width || size > LONGEST_INPUT)
    return 0;
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = width,
                     .height = (png_uint_32)(size - 2) / width,
                     .format = PNG_FORMAT_RGB_COLORMAP,
                     .flags = PNG_IMAGE_FLAG_FAST,
                     .colormap_entries = 256};
  png_alloc_size_t file_size = sizeof file;
  REQUIRE(png_image_write_to_memory(&image, file, &file_size, 0, data + 2, 0, palette));
  read_picture(file, file_size, data[1]);
  return 0;
}
