/* Gathers a body. Memory is taken as bytes come, so that merely announcing a large body takes none.
 *
 * Of a multipart form, the one file is the body. Its other fields join the query, so that none is ignored. */
#include "server/http/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

enum { FORM_READER_BUFFER = 8 << 10, FORM_FIELDS_SIZE = 4 << 10 };

typedef struct form {
  struct MHD_PostProcessor *reader;
  size_t file_count;
  /* The reader may announce a part with no bytes, and then give its first ones as if they began another. */
  char empty_part[128];
  size_t fields_size;
  char fields[FORM_FIELDS_SIZE]; /* a name and its value, each ended by a NUL, and so on */
} form;

static refusal keep(request *r, const char *data, size_t size) {
  upload *u = &r->upload;
  size_t needed = u->size + size;
  if (needed > u->memory.held) {
    uint64_t most = MIN(u->declared, r->service->settings->max_body_bytes);
    size_t capacity = MAX(needed, (size_t)MIN(2 * u->memory.held, most));
    char *larger = memory_resize(&u->memory, capacity) ? realloc(u->bytes, capacity) : NULL;
    if (!larger)
      return REFUSE_OUT_OF_MEMORY;
    u->bytes = larger;
  }
  if (size)
    memcpy(u->bytes + u->size, data, size);
  u->size = needed;
  return NOT_REFUSED;
}

/* Adds to the last name or value, or begins the next. */
static bool add_text(form *f, bool begins, const char *text, size_t size) {
  size_t at = begins ? f->fields_size : f->fields_size - 1;
  if (size >= sizeof f->fields - at || memchr(text, '\0', size))
    return false;
  *(char *)mempcpy(f->fields + at, text, size) = '\0';
  f->fields_size = at + size + 1;
  return true;
}

static bool is_plain(const char *encoding) {
  return !encoding || strcasecmp(encoding, "binary") == 0 || strcasestr(encoding, "bit");
}

static enum MHD_Result on_part(void *its_request, enum MHD_ValueKind kind, const char *name,
                               const char *file_name, const char *type, const char *encoding,
                               const char *data, uint64_t offset, size_t size) {
  (void)kind, (void)type;
  request *r = its_request;
  form *f = r->upload.form;
  if (!name || !is_plain(encoding))
    return MHD_NO;
  char part[sizeof f->empty_part];
  snprintf(part, sizeof part, "%s %s", name, file_name ? file_name : "");
  bool begins = !offset && strcmp(part, f->empty_part) != 0;
  snprintf(f->empty_part, sizeof part, "%s", offset || size ? "" : part);
  if (file_name) {
    f->file_count += begins;
    r->refusal = f->file_count > 1 ? REFUSE_MEDIA_TYPE : keep(r, data, size);
    return r->refusal ? MHD_NO : MHD_YES;
  }
  bool kept = (!begins || add_text(f, true, name, strlen(name))) && add_text(f, begins, data, size);
  return kept ? MHD_YES : MHD_NO;
}

refusal upload_expect_form(request *r) {
  form *f = r->upload.form = calloc(1, sizeof *f);
  if (!f)
    return REFUSE_OUT_OF_MEMORY;
  f->reader = MHD_create_post_processor(r->connection->handle, FORM_READER_BUFFER, on_part, r);
  return f->reader ? NOT_REFUSED : REFUSE_MEDIA_TYPE;
}

static void drop_bytes(upload *u) {
  free(u->bytes);
  u->bytes = NULL;
  u->size = 0;
  memory_record(&u->memory, 0);
}

void upload_add(request *r, const char *data, size_t size) {
  upload *u = &r->upload;
  u->received += size;
  if (r->refusal || r->route->get || r->is_preflight)
    return;
  if (u->received > r->service->settings->max_body_bytes)
    r->refusal = REFUSE_BODY_TOO_LARGE;
  else if (!u->form)
    r->refusal = keep(r, data, size);
  else if (MHD_post_process(u->form->reader, data, size) != MHD_YES && !r->refusal)
    r->refusal = REFUSE_MEDIA_TYPE;
  if (r->refusal)
    drop_bytes(u);
}

void upload_end(request *r) {
  form *f = r->upload.form;
  if (!f || r->refusal)
    return;
  bool is_whole = MHD_destroy_post_processor(f->reader) == MHD_YES;
  f->reader = NULL;
  if (!is_whole || f->file_count != 1)
    r->refusal = REFUSE_MEDIA_TYPE;
  for (const char *name = f->fields, *value; !r->refusal && name < f->fields + f->fields_size;
       name = value + strlen(value) + 1) {
    value = name + strlen(name) + 1;
    if (MHD_set_connection_value(r->connection->handle, MHD_GET_ARGUMENT_KIND, name, value) != MHD_YES)
      r->refusal = REFUSE_MEDIA_TYPE;
  }
}

void upload_free(upload *u) {
  drop_bytes(u);
  if (u->form && u->form->reader)
    MHD_destroy_post_processor(u->form->reader);
  free(u->form);
}
