#include "server/http/resources.h"

#include "server/embedded.h"
#include "server/http/header_value.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define JSON_TYPE "application/json"

extern const embedded_file page_files[], specification_files[];

static const char *content_type(const char *name) {
  static const struct {
    const char *extension, *type;
  } types[] = {
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml; charset=utf-8"},
      {".json", "application/json"},
  };
  const char *extension = strrchr(name, '.');
  for (size_t i = 0; extension && i < sizeof types / sizeof *types; i++)
    if (strcmp(types[i].extension, extension) == 0)
      return types[i].type;
  return "application/octet-stream";
}

/* FNV-1a. A file's name carries no version, so browsers ask each time whether this has changed. */
static uint64_t fingerprint(const embedded_file *file) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (size_t i = 0; i < file->size; i++)
    hash = (hash ^ (unsigned char)file->bytes[i]) * UINT64_C(0x100000001b3);
  return hash;
}

static void reply_with(request *r, const char *type, span body) {
  r->reply =
      (api_reply){.status = MHD_HTTP_OK, .content_type = type, .body = body.bytes, .body_size = body.size};
}

static void reply_with_file(request *r, const embedded_file *file, const char *name) {
  while (file->name && strcmp(file->name, name) != 0)
    file++;
  if (!file->name) {
    r->refusal = API_NOT_FOUND;
    return;
  }
  reply_with(r, content_type(name), (span){file->bytes, file->size});
  snprintf(r->entity_tag, sizeof r->entity_tag, "\"%016" PRIx64 "\"", fingerprint(file));
  /* The library leaves the body out of a 304, as it does for HEAD. */
  const char *known = request_header(r, "If-None-Match");
  if (known && (strstr(known, r->entity_tag) || span_is(header_trim(span_of(known)), "*")))
    r->reply.status = MHD_HTTP_NOT_MODIFIED;
}

/* Nothing here is a user's text, so nothing needs escaping. */
static void write_info(FILE *out, const service *s) {
  const settings *set = s->settings;
  fprintf(out, "{\"name\":\"mazed\",\"version\":\"%s\",\"kinds\":[", maze_version());
  for (int kind = 0; kind < KIND_COUNT; kind++)
    fprintf(out, "%s\"%s\"", kind ? "," : "", maze_kind_name((maze_kind)kind));
  fprintf(out, "],\"workers\":%" PRIu64 ",\"token_required\":%s,\"limits\":{", set->workers,
          *set->token ? "true" : "false");
  const char *separator = "";
  for (const option *row = serve_syntax.options; row->name; row++) {
    if (!row->listed)
      continue;
    fprintf(out, "%s\"", separator);
    for (const char *letter = row->name; *letter; letter++)
      fputc(*letter == '-' ? '_' : *letter, out);
    fprintf(out, "\":%" PRIu64, settings_number(set, row));
    separator = ",";
  }
  fputs("}}\n", out);
}

static void write_metrics(FILE *out, const service *s) {
  const service_load load = {.pool = pool_read_status(s->pool),
                             .connections = s->connection_count,
                             .request_memory = s->request_memory.used,
                             .dropped_log_lines = s->log ? access_log_dropped_lines(s->log) : 0};
  metrics_write(out, &s->metrics, s->routes, s->settings, &load);
}

static void reply_with_report(request *r, const char *type, void (*write)(FILE *, const service *)) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  bool written = false;
  if (out) {
    write(out, r->service);
    written = !ferror(out);
    written = fclose(out) == 0 && written && text;
  }
  if (written) {
    reply_with(r, type, (span){text, size});
    r->reply.storage = text;
  } else {
    free(text);
    r->refusal = API_OUT_OF_MEMORY;
  }
}

void resource_get(request *r) {
  switch (r->route->resource) {
  case RESOURCE_HEALTH:
    reply_with(r, JSON_TYPE, span_of("{\"status\":\"ok\"}\n"));
    break;
  case RESOURCE_READINESS:
    /* A busy replica is still ready: taking it out would only pass its load on to the others. */
    if (r->service->stopping)
      r->refusal = API_STOPPING;
    else
      reply_with(r, JSON_TYPE, span_of("{\"status\":\"ready\"}\n"));
    break;
  case RESOURCE_INFO:
    reply_with_report(r, JSON_TYPE, write_info);
    break;
  case RESOURCE_METRICS:
    reply_with_report(r, "text/plain; version=0.0.4; charset=utf-8", write_metrics);
    break;
  case RESOURCE_SPECIFICATION:
    reply_with_file(r, specification_files, "openapi.json");
    break;
  case RESOURCE_PAGE:
    reply_with_file(r, page_files, "index.html");
    break;
  case RESOURCE_ASSET:
    reply_with_file(r, page_files, r->path + strlen("/assets/"));
    break;
  case NO_RESOURCE:
    r->refusal = API_NOT_FOUND;
  }
}
