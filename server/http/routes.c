#include "server/http/routes.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const route get_routes[] = {
    {.path = "/v1/info", .resource = RESOURCE_INFO},
    {.path = "/healthz", .resource = RESOURCE_HEALTH, .is_probe = true},
    {.path = "/readyz", .resource = RESOURCE_READINESS, .is_probe = true},
    {.path = "/metrics", .resource = RESOURCE_METRICS, .is_probe = true},
    {.path = "/openapi.json", .resource = RESOURCE_SPECIFICATION},
    {.path = "/", .resource = RESOURCE_PAGE},
    {.path = "/assets/*", .resource = RESOURCE_ASSET},
    {.path = "other"},
};

void routes_list(route routes[MAX_ROUTES]) {
  route *next = routes;
  for (const api_named_operation *each = api_operations; each->name; each++, next++) {
    assert((size_t)(next - routes) + sizeof get_routes / sizeof *get_routes < MAX_ROUTES);
    *next = (route){.operation = each->operation};
    snprintf(next->path, sizeof next->path, "/v1/%s", each->name);
  }
  memcpy(next, get_routes, sizeof get_routes);
}

static bool matches(const char *pattern, const char *path) {
  for (; *pattern && *pattern != '*' && *pattern == *path; pattern++)
    path++;
  return *pattern == '*' || *pattern == *path;
}

const route *route_find(const route *routes, const char *path) {
  while (route_exists(routes) && !matches(routes->path, path))
    routes++;
  return routes;
}
