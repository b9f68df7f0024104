#include "server/http/headers.h"

#include "server/http/access.h"
#include "server/http/header_value.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

/* What Accept says of one media type. The range that names it most closely decides. */
typedef struct {
  int closeness; /* 0 if none covers it */
  double weight;
} preference;

enum { COVERS_ALL = 1, COVERS_SUBTYPES, NAMES_IT };

typedef struct {
  span length, transfer_encoding, type, encoding, expect, authorization, preflight_method, id, host, origin;
  preference stream, json, text;
  bool json_comes_first, has_two_hosts;
  bool ambiguous; /* about where the body ends, which a proxy in front might then see otherwise */
} headers;

#define HEADER(name, field, frames) \
  { name, sizeof(name) - 1, offsetof(headers, field), frames }

static const struct {
  const char *name;
  size_t length, offset;
  bool frames_body;
} known_headers[] = {
    HEADER("content-length", length, true),
    HEADER("transfer-encoding", transfer_encoding, true),
    HEADER("content-type", type, false),
    HEADER("content-encoding", encoding, false),
    HEADER("expect", expect, false),
    HEADER("authorization", authorization, false),
    HEADER("access-control-request-method", preflight_method, false),
    HEADER("x-request-id", id, false),
    HEADER("host", host, false),
    HEADER("origin", origin, false),
};

static void note_range(preference *p, const char *type, span range, double weight) {
  size_t slash = strcspn(type, "/");
  int closeness = 0;
  if (span_is(range, type))
    closeness = NAMES_IT;
  else if (range.size == slash + 2 && span_last(range) == '*' &&
           strncasecmp(range.bytes, type, slash + 1) == 0)
    closeness = COVERS_SUBTYPES;
  else if (span_is(range, "*/*"))
    closeness = COVERS_ALL;
  if (closeness > p->closeness)
    *p = (preference){closeness, weight};
}

static void note_accept(headers *h, span list) {
  while (list.size) {
    span item = header_take(&list, ',');
    span quality = header_parameter(item, "q"), range = header_take(&item, ';');
    double weight = quality.size ? strtod(quality.bytes, NULL) : 1;
    note_range(&h->stream, STREAM_TYPE, range, weight);
    note_range(&h->json, "application/json", range, weight);
    note_range(&h->text, "text/plain", range, weight);
    h->json_comes_first |= h->json.closeness == NAMES_IT && h->stream.closeness != NAMES_IT;
  }
}

/* A stream is sent only where it is named, and preferred to a whole reply: by weight, or else by coming
 * before JSON. Some generated clients list every type that the specification has. */
static bool prefers_stream(const headers *h) {
  double weight = h->stream.weight;
  if (h->stream.closeness != NAMES_IT || weight <= 0 || weight < h->text.weight)
    return false;
  return h->json_comes_first ? weight > h->json.weight : weight >= h->json.weight;
}

static enum MHD_Result note_header(void *its_headers, enum MHD_ValueKind kind, const char *name,
                                   size_t name_size, const char *text, size_t size) {
  (void)kind;
  headers *h = its_headers;
  h->ambiguous |= name_size && (name[name_size - 1] == ' ' || name[name_size - 1] == '\t');
  span given = header_trim((span){text ? text : "", size});
  if (span_is((span){name, name_size}, "accept"))
    note_accept(h, given);
  for (size_t i = 0; i < sizeof known_headers / sizeof *known_headers; i++) {
    if (name_size != known_headers[i].length || !span_is((span){name, name_size}, known_headers[i].name))
      continue;
    span *value = (span *)((char *)h + known_headers[i].offset);
    h->ambiguous |= known_headers[i].frames_body && value->bytes;
    h->has_two_hosts |= value == &h->host && value->bytes;
    *value = given;
  }
  return MHD_YES;
}

static bool begins_with(span text, const char *word) {
  size_t length = strlen(word);
  return text.size >= length && span_is((span){text.bytes, length}, word);
}

static bool ends_with(span text, const char *word) {
  size_t length = strlen(word);
  return text.size >= length && span_is((span){text.bytes + text.size - length, length}, word);
}

static bool is_usable_id(span id) {
  for (size_t i = 0; i < id.size; i++)
    if (id.bytes[i] <= ' ' || id.bytes[i] > '~')
      return false;
  return id.size > 0 && id.size <= MAX_ID_LENGTH;
}

static char *write_hex(char *out, uint64_t value, int digits) {
  while (digits--)
    *out++ = "0123456789abcdef"[value >> 4 * digits & 15];
  return out;
}

/* Our own are a random name for this process, and a count. */
static void take_or_make_id(request *r, span given) {
  if (is_usable_id(given))
    memcpy(r->id, given.bytes, given.size);
  else
    write_hex(write_hex(r->id, r->service->id_prefix, 12), ++r->service->ids_made, 12);
}

/* The library would take the first of two lengths, and wait for ever on an encoding that it does not know. */
static api_code check_framing(const headers *h) {
  if (h->ambiguous || (h->length.bytes && h->transfer_encoding.bytes))
    return API_BAD_FRAMING;
  if (!h->transfer_encoding.bytes || strcasecmp(h->transfer_encoding.bytes, "chunked") == 0)
    return API_NO_ERROR;
  bool is_compressed =
      h->transfer_encoding.size > strlen("chunked") && ends_with(h->transfer_encoding, "chunked");
  return is_compressed ? API_UNSUPPORTED_MEDIA_TYPE : API_BAD_FRAMING;
}

static bool route_takes_method(const request *r) {
  return r->route->resource ? strcmp(r->method, "GET") == 0 || request_is_head(r)
                            : strcmp(r->method, "POST") == 0;
}

/* Only HTTP/1.0 may leave it out. */
static bool has_good_host(const headers *h, const char *version) {
  if (!h->host.bytes)
    return strcasecmp(version, MHD_HTTP_VERSION_1_0) == 0;
  return !h->has_two_hosts && strcspn(h->host.bytes, " \t,/?#@") >= h->host.size;
}

static api_code check_request(const request *r, const headers *h) {
  const service *s = r->service;
  if (s->stopping && !r->route->is_probe)
    return API_STOPPING;
  if (r->connection->is_surplus && !r->route->is_probe)
    return API_TOO_MANY_CONNECTIONS;
  if (!r->is_preflight && !access_is_granted(s->settings, r->path, h->authorization))
    return API_UNAUTHORIZED;
  if (h->origin.bytes && strcmp(r->method, "POST") == 0 &&
      !access_trusts_page(s->settings, h->origin, h->host))
    return API_FOREIGN_ORIGIN;
  if (!route_exists(r->route))
    return API_NOT_FOUND;
  if (!r->is_preflight && !route_takes_method(r))
    return API_METHOD_NOT_ALLOWED;
  if (h->length.bytes && r->upload.declared > s->settings->max_body_bytes)
    return API_BODY_TOO_LARGE;
  if (r->route->resource || r->is_preflight)
    return API_NO_ERROR;
  bool is_compressed = h->encoding.size && !span_is(h->encoding, "identity");
  if (is_compressed || (begins_with(h->type, "multipart/") && !r->upload.is_form))
    return API_UNSUPPORTED_MEDIA_TYPE;
  return API_NO_ERROR;
}

/* The library's own path would keep the host of "http://host/path", and end at an escaped NUL. A path with
 * one of those stays escaped here, and so matches no route. */
void headers_read_target(request *r, const char *target) {
  if (strncasecmp(target, "http://", 7) == 0 || strncasecmp(target, "https://", 8) == 0) {
    target = strstr(target, "//") + 2;
    target += strcspn(target, "/?");
    if (*target != '/')
      target = "/";
  }
  char path[3 * sizeof r->path];
  size_t length = MIN(strcspn(target, "?"), sizeof path - 1);
  *(char *)mempcpy(path, target, length) = '\0';
  if (strchr(path, '%') && !strstr(path, "%00"))
    length = MHD_http_unescape(path);
  memcpy(r->path, path, MIN(length, sizeof r->path - 1));
}

bool headers_check(request *r, const char *version) {
  const settings *s = r->service->settings;
  headers h = {0};
  MHD_get_connection_values_n(r->connection->handle, MHD_HEADER_KIND, note_header, &h);
  take_or_make_id(r, h.id);
  r->route = route_find(r->service->routes, r->path);
  r->takes_stream = prefers_stream(&h);
  r->is_preflight =
      h.preflight_method.bytes && strcmp(r->method, "OPTIONS") == 0 && access_lists_origin(s, h.origin);
  r->upload.declared = h.length.bytes ? strtoull(h.length.bytes, NULL, 10) : UINT64_MAX;
  r->upload.is_form = begins_with(h.type, "multipart/form-data");

  r->refusal = check_framing(&h);
  if (r->refusal)
    return true;
  r->refusal = has_good_host(&h, version) ? check_request(r, &h) : API_BAD_HOST;
  bool too_long_to_drain = h.length.bytes && r->upload.declared > 2 * s->max_body_bytes;
  return r->refusal && (too_long_to_drain || span_is(h.expect, "100-continue"));
}
