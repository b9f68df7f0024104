#include "core/text/decode.h"

#include "core/text/symbol.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { CTRL_Z = 0x1A };

#define BROKEN_UTF16 "The text is UTF-16 that is broken or cut short. Save it as UTF-8."

size_t text_decode_memory(const char *bytes, size_t size) {
  span text = {bytes, size};
  return span_begins(text, "\xFF\xFE") || span_begins(text, "\xFE\xFF") ? size / 2 * 3 : 0;
}

static maze_status decode_utf16(const char *bytes, size_t size, size_t room, decoded_text *text) {
  if (size % 2 && bytes[size - 1] == CTRL_Z) /* as Windows' copy appends it */
    size--;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1)
    return MAZE_OUT_OF_MEMORY;
  char *storage = malloc(room), *in = (char *)bytes, *out = storage;
  bool converted = storage && iconv(converter, &in, &size, &out, &room) == 0;
  iconv_close(converter);
  if (converted) {
    *text = (decoded_text){storage, (size_t)(out - storage), storage};
    return MAZE_OK;
  }
  maze_status status = storage ? MAZE_BAD_INPUT : MAZE_OUT_OF_MEMORY;
  free(storage);
  return status;
}

static void drop_final_ctrl_z(decoded_text *text) {
  for (size_t i = text->size; i > 0; i--) {
    char last = text->bytes[i - 1];
    if (last == CTRL_Z)
      text->size = i - 1;
    else if (last != '\n' && last != '\r' && last != ' ' && last != '\t')
      return;
  }
}

maze_status text_decode(const char *bytes, size_t size, decoded_text *text, text_error *error) {
  *text = (decoded_text){size ? bytes : "", size, NULL};
  size_t room = text_decode_memory(bytes, size);
  maze_status status = room ? decode_utf16(bytes, size, room, text) : MAZE_OK;
  if (span_begins((span){bytes, size}, "\xEF\xBB\xBF"))
    *text = (decoded_text){bytes + 3, size - 3, NULL};
  if (status == MAZE_OK)
    drop_final_ctrl_z(text);
  else
    *error = (text_error){.fault = {READ_BAD_ENCODING, -1, -1, -1, -1, .detail = BROKEN_UTF16},
                          .detail = BROKEN_UTF16};
  return status;
}

size_t text_leading_space(const char *text, size_t size) {
  return size - skip_space((span){text, size}).size;
}

text_place text_place_of(const char *text, const char *at) {
  text_place place = {1, 1};
  for (const char *next = text; next < at; next += utf8_read(next, at).size) {
    if (*next != '\n' && *next != '\r')
      place.column++;
    else if (*next == '\r' || next == text || next[-1] != '\r')
      place = (text_place){place.line + 1, 1};
  }
  return place;
}
