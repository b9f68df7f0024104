/* Reads a request's target and headers, and decides from them whether it is refused, so that no refused body
 * is ever kept. */
#include "server/http/request.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

typedef struct {
  span length, transfer_encoding, type, encoding, expect, authorization, preflight_method, id, host;
  double best_weight; /* in Accept, so far */
  bool takes_stream, has_two_hosts;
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
};

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

/* A stream is sent only where it is named, and preferred to JSON: by weight, or else by coming first. Some
 * generated clients list every type that the specification has. */
static void note_accept(headers *h, const char *list) {
  for (size_t size; *(list += strspn(list, ", \t")); list += size) {
    size = strcspn(list, ",");
    span type = {list, strcspn(list, ",; \t")};
    bool is_stream = span_is(type, STREAM_TYPE);
    if (!is_stream && !span_is(type, "application/json"))
      continue;
    const char *equals = memrchr(list, '=', size);
    double weight = equals && ascii_lower(equals[-1]) == 'q' ? strtod(equals + 1, NULL) : 1;
    if (weight > h->best_weight) {
      h->best_weight = weight;
      h->takes_stream = is_stream;
    }
  }
}

static enum MHD_Result note_header(void *its_headers, enum MHD_ValueKind kind, const char *name,
                                   size_t name_size, const char *text, size_t size) {
  (void)kind;
  headers *h = its_headers;
  h->ambiguous |= name_size && is_blank(name[name_size - 1]);
  while (size && is_blank(text[size - 1]))
    size--;
  if (size && span_is((span){name, name_size}, "accept"))
    note_accept(h, text);
  for (size_t i = 0; i < sizeof known_headers / sizeof *known_headers; i++) {
    if (name_size != known_headers[i].length || !span_is((span){name, name_size}, known_headers[i].name))
      continue;
    span *value = (span *)((char *)h + known_headers[i].offset);
    h->ambiguous |= known_headers[i].frames_body && value->bytes;
    h->has_two_hosts |= value == &h->host && value->bytes;
    *value = (span){text ? text : "", size};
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
static refusal check_framing(const headers *h) {
  if (h->ambiguous || (h->length.bytes && h->transfer_encoding.bytes))
    return REFUSE_BAD_FRAMING;
  if (!h->transfer_encoding.bytes || strcasecmp(h->transfer_encoding.bytes, "chunked") == 0)
    return NOT_REFUSED;
  bool is_compressed =
      h->transfer_encoding.size > strlen("chunked") && ends_with(h->transfer_encoding, "chunked");
  return is_compressed ? REFUSE_MEDIA_TYPE : REFUSE_BAD_FRAMING;
}

static bool route_takes_method(const request *r) {
  return r->route->get ? strcmp(r->method, "GET") == 0 || request_is_head(r) : strcmp(r->method, "POST") == 0;
}

static refusal check_request(request *r, const headers *h) {
  const service *s = r->service;
  if (h->has_two_hosts)
    return REFUSE_TWO_HOSTS;
  if (s->stopping && !r->route->is_probe)
    return REFUSE_STOPPING;
  if (r->connection->is_surplus && !r->route->is_probe)
    return REFUSE_CONNECTION;
  if (!r->is_preflight && !access_is_granted(s->settings, r->path, h->authorization))
    return REFUSE_UNAUTHORIZED;
  if (!route_exists(r->route))
    return REFUSE_NOT_FOUND;
  if (!r->is_preflight && !route_takes_method(r))
    return REFUSE_METHOD;
  if (h->length.bytes && r->upload.declared > s->settings->max_body_bytes)
    return REFUSE_BODY_TOO_LARGE;
  if (r->route->get || r->is_preflight)
    return NOT_REFUSED;
  if (h->encoding.size && !span_is(h->encoding, "identity"))
    return REFUSE_MEDIA_TYPE;
  return begins_with(h->type, "multipart/") ? upload_expect_form(r) : NOT_REFUSED;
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

bool headers_check(request *r) {
  const settings *s = r->service->settings;
  headers h = {0};
  MHD_get_connection_values_n(r->connection->handle, MHD_HEADER_KIND, note_header, &h);
  take_or_make_id(r, h.id);
  r->route = route_find(r->service->routes, r->path);
  r->takes_stream = h.takes_stream;
  r->is_preflight = h.preflight_method.bytes && strcmp(r->method, "OPTIONS") == 0 && access_allowed_origin(r);
  r->upload.declared = h.length.bytes ? strtoull(h.length.bytes, NULL, 10) : UINT64_MAX;

  r->refusal = check_framing(&h);
  if (r->refusal)
    return true;
  r->refusal = check_request(r, &h);
  bool too_long_to_drain = h.length.bytes && r->upload.declared > 2 * s->max_body_bytes;
  return r->refusal && (too_long_to_drain || span_is(h.expect, "100-continue"));
}
