/* The table of routes. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "api/api.h"

typedef enum {
  NO_RESOURCE,
  RESOURCE_HEALTH,
  RESOURCE_READINESS,
  RESOURCE_INFO,
  RESOURCE_METRICS,
  RESOURCE_SPECIFICATION,
  RESOURCE_PAGE,
  RESOURCE_ASSET,
} resource;

typedef struct {
  char path[24];                  /* a final * stands for any rest */
  const api_operation *operation; /* for a POST */
  resource resource;              /* for a GET or HEAD */
  bool is_probe;                  /* answered even when the service is full or stopping */
} route;

enum { MAX_ROUTES = 24 };

/* One for each operation, then those for GET, and last one that stands for every other path. */
void routes_list(route routes[MAX_ROUTES]);
const route *route_find(const route *routes, const char *path);

static inline bool route_exists(const route *to) {
  return to->operation || to->resource;
}

/* For the Allow header. */
static inline const char *route_methods(const route *to) {
  return to->resource ? "GET, HEAD" : "POST";
}

#endif
