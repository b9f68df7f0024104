/* The members that the replies of several operations share: "id" and "warnings". */
#include "api/operation.h"
#include "core/grid.h"

void api_put_id(json_writer *w, api_id id) {
  if (!id.text.bytes)
    return;
  json_key(w, "id");
  (id.is_number ? json_encoded : json_span)(w, id.text);
}

json_writer *api_begin_reply(api_call *call) {
  json_open(&call->out, '{');
  api_put_id(&call->out, call->id);
  return &call->out;
}

void api_write_warnings(json_writer *w, const maze *grid, const char *other) {
  char own[MAZE_DETAIL_SIZE];
  bool has_own = grid && grid_warning(grid, own);
  if (!has_own && !other)
    return;
  json_key(w, "warnings");
  json_open(w, '[');
  if (has_own)
    json_string(w, own);
  if (other)
    json_string(w, other);
  json_close(w, ']');
}
