/* The library does none of this for us: past its own limit it lets clients hang, its timeout is content with
 * a byte now and then, and it does not look at a suspended connection. */
#include "server/http/connection.h"

#include <linux/tcp.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/param.h>

enum { SLOWEST_BYTES_A_SECOND = 64 << 10, HANGUPS_AT_ONCE = 64, LONGEST_TICK_MS = 10 };

/* A reader's own buffer hides its progress, until that much of it has come free. */
enum { UNSEEN_READING = 256 << 10 };

connection *connection_of(struct MHD_Connection *handle) {
  return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static nanoseconds time_to_move(uint64_t bytes) {
  return (nanoseconds)(bytes * 1000000 / SLOWEST_BYTES_A_SECOND) * MICROSECOND;
}

static nanoseconds end_of_patience(const service *s) {
  return s->now + (nanoseconds)s->settings->idle_timeout_ms * MILLISECOND;
}

/* Starts the clock for the client's next move. */
void connection_allow_time(connection *c) {
  c->deadline = end_of_patience(c->request.service);
}

/* Bytes earn time, but it cannot be saved up. */
void connection_note_upload(connection *c, uint64_t bytes) {
  c->deadline = MIN(c->deadline + time_to_move(bytes), end_of_patience(c->request.service));
}

static struct tcp_info kernel_view(const connection *c) {
  struct tcp_info info = {0};
  getsockopt(c->socket, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
  return info;
}

/* The kernel counts in ticks, so one is taken off: a deadline must never come early. */
nanoseconds connection_time_since_data(const connection *c) {
  return MAX((nanoseconds)kernel_view(c).tcpi_last_data_recv - LONGEST_TICK_MS, 0) * MILLISECOND;
}

/* The socket's buffer holds megabytes, so what we could write says little of what the client has read. The
 * kernel knows what it has acknowledged. */
static void note_download(connection *c) {
  struct tcp_info info = kernel_view(c);
  uint64_t bytes = info.tcpi_bytes_acked - c->bytes_taken;
  c->bytes_taken = info.tcpi_bytes_acked;
  if (c->request.state == REQUEST_REPLYING || (c->request.state == REQUEST_NONE && info.tcpi_notsent_bytes))
    c->deadline = MIN(c->deadline + time_to_move(bytes),
                      end_of_patience(c->request.service) + time_to_move(UNSEEN_READING));
}

bool connection_is_overdue(connection *c) {
  nanoseconds now = c->request.service->now;
  if (now >= c->deadline)
    note_download(c);
  return now >= c->deadline;
}

/* The library sees the socket end, and closes the connection in its own time. */
void connection_drop(connection *c) {
  if (c->dropped)
    return;
  shutdown(c->socket, SHUT_RDWR);
  c->dropped = true;
  c->request.service->turn_again = true;
}

/* A connection begins as a surplus one, and stops being one as soon as there is room. */
void connection_admit_if_room(connection *c) {
  service *s = c->request.service;
  if (c->is_surplus && s->connection_count - s->surplus_count < s->settings->max_connections) {
    c->is_surplus = false;
    s->surplus_count--;
  }
}

connection *connection_in_the_way(service *s) {
  connection *c = NULL;
  if (s->surplus_count > SPARE_CONNECTIONS / 2)
    TAILQ_FOREACH (c, &s->connections, link)
      if (c->is_surplus && !c->dropped)
        break;
  return c;
}

connection *connection_open(service *s, struct MHD_Connection *handle) {
  int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
  connection *c = malloc(sizeof *c);
  struct epoll_event hangup = {.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = c};
  if (!c || epoll_ctl(s->hangup_descriptor, EPOLL_CTL_ADD, socket, &hangup) != 0) {
    shutdown(socket, SHUT_RDWR);
    free(c);
    return NULL;
  }
  *c = (connection){.handle = handle, .socket = socket, .request = {.service = s, .connection = c}};
  const struct sockaddr *peer =
      MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
  address client = {.any = *peer};
  memcpy(&client, peer, address_size(&client));
  address_write_host(&client, c->client);
  connection_allow_time(c);

  c->is_surplus = true;
  TAILQ_INSERT_TAIL(&s->connections, c, link);
  s->connection_count++;
  s->surplus_count++;
  connection_admit_if_room(c);
  return c;
}

/* The socket is closed next, which takes it out of the epoll set. */
void connection_close(service *s, connection *c) {
  TAILQ_REMOVE(&s->connections, c, link);
  s->connection_count--;
  s->surplus_count -= c->is_surplus;
  free(c);
}

void connections_note_hangups(service *s) {
  struct epoll_event events[HANGUPS_AT_ONCE];
  for (int count = HANGUPS_AT_ONCE; count == HANGUPS_AT_ONCE;) {
    count = epoll_wait(s->hangup_descriptor, events, HANGUPS_AT_ONCE, 0);
    for (int i = 0; i < count; i++)
      ((connection *)events[i].data.ptr)->hung_up = true;
  }
}
