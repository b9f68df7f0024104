/* The table of routes. */
#ifndef SERVER_HTTP_ROUTES_H
#define SERVER_HTTP_ROUTES_H

#include "api/api.h"

struct request;

typedef struct {
  char path[24];                  /* a final * stands for any rest */
  const api_operation *operation; /* for a POST */
  void (*get)(struct request *r); /* fills in the reply to a GET or HEAD, on the I/O thread */
  bool is_quick;                  /* a tiny body means little to decode and encode */
  bool is_probe;                  /* answered even when the service is full or stopping */
} route;

enum { MAX_ROUTES = 24 };

/* One for each operation, then those for GET, and last one that stands for every other path. */
void routes_list(route routes[MAX_ROUTES]);
const route *route_find(const route *routes, const char *path);

static inline bool route_exists(const route *to) {
  return to->operation || to->get;
}

/* For the Allow header. */
static inline const char *route_methods(const route *to) {
  return to->get ? "GET, HEAD" : "POST";
}

/* status.c */
void get_health(struct request *r);
void get_readiness(struct request *r);
void get_info(struct request *r);
/* metrics.c */
void get_metrics(struct request *r);
/* files.c */
void get_page(struct request *r);
void get_asset(struct request *r);
void get_specification(struct request *r);

#endif
