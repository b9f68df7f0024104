/* GET /healthz, /readyz and /v1/info. */
#include "api/api.h"
#include "server/http/request.h"

#include <stdio.h>

#define JSON_TYPE "application/json"

static void reply_with_constant(request *r, const char *json) {
  r->reply =
      (api_reply){.status = MHD_HTTP_OK, .content_type = JSON_TYPE, .body = json, .body_size = strlen(json)};
}

void get_health(request *r) {
  reply_with_constant(r, "{\"status\":\"ok\"}\n");
}

/* A busy replica is still ready: taking it out would only pass its load on to the others. */
void get_readiness(request *r) {
  if (r->service->stopping)
    r->refusal = REFUSE_STOPPING;
  else
    reply_with_constant(r, "{\"status\":\"ready\"}\n");
}

static void write_limits(json_writer *w, const settings *s) {
  json_key(w, "limits");
  json_open(w, '{');
  for (const option *row = serve_syntax.options; row->name; row++) {
    char name[64];
    snprintf(name, sizeof name, "%s", row->name);
    for (char *dash; (dash = strchr(name, '-'));)
      *dash = '_';
    if (row->listed)
      json_put_integer(w, name, (int64_t)settings_number(s, row));
  }
  json_close(w, '}');
}

void get_info(request *r) {
  const settings *s = r->service->settings;
  json_writer w = {0};
  json_open(&w, '{');
  json_put_string(&w, "name", "mazed");
  json_put_string(&w, "version", maze_version());
  json_key(&w, "kinds");
  json_open(&w, '[');
  for (int kind = 0; kind < KIND_COUNT; kind++)
    json_string(&w, maze_kind_name((maze_kind)kind));
  json_close(&w, ']');
  json_put_integer(&w, "workers", (int64_t)s->workers);
  write_limits(&w, s);
  json_close(&w, '}');
  json_raw(&w, "\n", 1);
  reply_with_text(r, JSON_TYPE, w.bytes, w.state == JSON_WRITER_OK ? w.size : 0);
}
