"""Past every bound comes a clear refusal, and the service goes on."""
import contextlib
import http.client
import json
import mmap
import re
import resource
import socket
import struct
import time

import pytest

import harness
import problems
from problems import EASY

REQUEST_MEMORY = 'mazed_memory_used_bytes{use="request"}'
CORRIDOR = {"grid": ["S" + "." * 800_000 + "G"], "witness": True, "timeout_ms": 40000}  # a reply of 9 MB
ANSWER = re.compile(r"\b(?:YES|NO)\b")


def assert_retry_later(reply, code):
    assert (reply.status, reply.json["code"], reply.headers["Retry-After"]) == (503, code, "1")


def test_a_full_queue_refuses_hard_requests_only(serve, hard):
    server = serve("--workers", 1, "--max-queue", 3)
    exchanges = server.occupy(hard, 3)
    assert_retry_later(server.post("/v1/solve", hard), "queue-full")
    assert server.post("/v1/solve", EASY).json["answer"] == "YES"
    assert server.get("/readyz").status == 200
    for exchange in exchanges:
        exchange.close()
    server.wait_for_metric("mazed_hard_requests", 0)
    assert server.post("/v1/solve", {**hard, "timeout_ms": 10}).status == 200


def test_connections_past_the_limit_are_told_so(serve):
    server = serve("--max-connections", 3)
    admitted = [server.connect() for _ in range(3)]
    with server.begin("/v1/solve", EASY) as surplus:
        assert_retry_later(surplus.reply(), "too-many-connections")
        assert surplus.is_closed_by_server()
    assert server.get("/healthz").status == 200

    silent = [server.connect() for _ in range(150)]
    assert_retry_later(server.post("/v1/solve", EASY), "too-many-connections")
    assert_retry_later(silent[0].reply(), "too-many-connections")
    for exchange in admitted:
        assert exchange.send_request("POST", "/v1/solve", EASY).reply().status == 200
    for exchange in admitted + silent:
        exchange.close()
    server.wait_for_metric("mazed_connections", 1)
    assert server.post("/v1/solve", EASY).status == 200


def test_the_connection_limit_fits_the_limit_on_open_files(serve):
    def limited(soft, hard):
        server = serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard)))
        return server.get("/v1/info").json["limits"]["max_connections"]

    assert limited(100, 200) == 120
    if resource.getrlimit(resource.RLIMIT_NOFILE)[1] >= 2000:
        assert limited(100, 2000) == 1024


def test_idle_and_stalled_clients_are_dropped(serve):
    server = serve("--idle-timeout-ms", 200)
    silent, in_headers, in_body = server.connect(), server.connect(), server.connect()
    in_headers.send("POST /v1/solve HTTP/1.1\r\nHost:")
    in_body.send_head("POST", "/v1/solve", {"Content-Length": 100}).send("{")
    assert silent.is_closed_by_server()
    for exchange in (in_headers, in_body):
        assert exchange.reply().json["code"] == "request-timeout"
        assert exchange.is_closed_by_server()


@pytest.mark.parametrize("start", ["POST /v1/solve HTTP/1.1\r\nX-Long: ",
                                   "POST /v1/solve HTTP/1.1\r\nHost: t\r\nContent-Length: 99999\r\n\r\n"],
                         ids=["headers", "body"])
def test_a_trickling_client_is_dropped(serve, start):
    with serve("--idle-timeout-ms", 200).connect() as exchange:
        exchange.send(start)
        harness.wait_until(lambda: exchange.has_reply() or not exchange.send("x"), "the client is dropped")
        assert exchange.reply().status == 408


def test_waiting_for_an_answer_is_not_idling(serve, hard):
    server = serve("--idle-timeout-ms", 400)
    with server.begin("/v1/solve", {**hard, "timeout_ms": 700}) as exchange:
        assert exchange.reply().json["reason"] == "timeout"
        assert exchange.is_closed_by_server()


def test_a_client_that_does_not_read_is_dropped(serve):
    server = serve("--idle-timeout-ms", 900)
    with server.begin("/v1/solve", CORRIDOR) as exchange:
        harness.wait_until(exchange.has_reply, "the reply begins")
        server.wait_for_metric('mazed_requests_total{route="/v1/solve",code="499"}', 1)
        assert server.metrics()[REQUEST_MEMORY] == 0
    server.stop()
    assert '"outcome":"slow-reader"' in server.output


def test_a_slow_and_steady_reader_gets_the_whole_reply(serve):
    """It reads too little for the socket's large buffer to take more, for many times the idle timeout."""
    def gets_it_all(idle_seconds):
        with serve("--idle-timeout-ms", int(idle_seconds * 1000)).begin("/v1/solve", CORRIDOR) as exchange:
            response = http.client.HTTPResponse(exchange.socket)
            response.begin()
            began, body, rate = time.monotonic(), b"", 70 << 10
            while len(body) < 6 * idle_seconds * rate:
                body += response.read(4096)
                time.sleep(max(0, began + len(body) / rate - time.monotonic()))
            with contextlib.suppress(http.client.IncompleteRead, ConnectionError):
                return len(body + response.read()) == int(response.headers["Content-Length"]) > 8_000_000

    assert gets_it_all(0.5) or gets_it_all(5)  # the second only if the machine made the reader stall


def test_of_batches_that_each_fit_only_alone_one_succeeds(serve):
    path, body = "/v1/batch?timeout_ms=40000", json.dumps([EASY] * 10000).encode()
    servers = (serve("--workers", 2, "--max-request-memory-bytes", int(1.3**n * 2**20)) for n in range(20))
    server = next(server for server in servers if server.post(path, body).status == 200)
    for _ in range(3):
        server.wait_for_metric(REQUEST_MEMORY, 0)
        uploads = [server.connect().send_head("POST", path, {"Content-Length": len(body)}).send(body[:-1])
                   for _ in range(2)]
        for upload in uploads:
            upload.send(body[-1:])
        assert sorted(upload.reply().status for upload in uploads) in ([200, 200], [200, 503])


def test_uploads_share_one_bound_and_leave_room_for_small_requests(serve):
    server = serve("--max-request-memory-bytes", "4M")
    size = 1700_000
    body = json.dumps(EASY).ljust(size).encode()
    uploads = [server.connect().send_head("POST", "/v1/solve", {"Content-Length": size}) for _ in range(2)]
    assert server.metrics()[REQUEST_MEMORY] == 0, "announcing a body takes nothing"
    for upload in uploads:
        upload.send(body[:-1])
    server.wait_for_metric(REQUEST_MEMORY, 2 * size)

    assert_retry_later(server.post("/v1/solve", body), "out-of-memory")
    assert server.post("/v1/solve", EASY).status == 200
    assert uploads[0].send(body[-1:]).reply().json["answer"] == "YES"
    for upload in uploads:
        upload.close()
    server.wait_for_metric(REQUEST_MEMORY, 0)


def test_an_upload_that_ends_early_frees_its_memory_without_waiting_for_a_timeout(serve):
    server = serve("--idle-timeout-ms", 600_000)
    for _ in range(20):
        with server.connect() as exchange:
            exchange.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_CORK, 1)  # the end comes with the data
            exchange.send_head("POST", "/v1/solve", {"Content-Length": 1000}).send("{")
    server.wait_for_metric('mazed_requests_total{route="/v1/solve",code="499"}', 20)
    assert server.metrics()[REQUEST_MEMORY] == 0


def test_a_request_that_could_never_fit_is_not_told_to_retry(serve):
    server = serve("--max-request-memory-bytes", "2M")
    reply = server.post("/v1/batch", {"problems": [EASY] * 15000})
    assert (reply.status, reply.json["code"]) == (422, "request-too-large")
    assert server.post("/v1/batch", {"problems": [EASY] * 100}).status == 200


def test_the_operations_get_their_limits_from_the_settings(serve, hard):
    server = serve("--max-cells", 19600, "--max-problems", 100, "--max-reply-bytes", 2000,
                   "--max-parse-bytes", "64K", "--default-timeout-ms", 20, "--max-timeout-ms", 40000)
    assert server.post("/v1/solve", hard).json["reason"] == "timeout"
    for path, body, limit in [("/v1/solve", {"grid": ["SG" + "." * 19599]}, "19600"),
                              ("/v1/batch", [EASY] * 101, "100"), ("/v1/batch", [EASY] * 100, "2000"),
                              ("/v1/solve", {"grid": [[0] * 5000]}, "65536"),
                              ("/v1/solve", {**EASY, "timeout_ms": 40001}, "40000")]:
        reply = server.post(path, body)
        assert reply.status == 422 and limit in reply.json["detail"].replace(",", "")
    assert server.post("/v1/solve", "[" * 100_000).status in (400, 422)


def test_a_problem_past_its_memory_is_unknown(serve):
    server = serve("--max-problem-memory-bytes", "64K")
    assert server.post("/v1/solve", {**problems.medium(), "timeout_ms": 40000}).json["reason"] == "memory"
    assert server.post("/v1/solve", EASY).json["answer"] == "YES"


def test_problems_take_turns_at_the_solver_memory(serve):
    side = 700
    open_field = {"grid": ["S" + "." * (side - 1)] + ["." * side] * (side - 2) + ["." * (side - 1) + "G"]}
    server = serve("--workers", 4, "--max-solver-memory-bytes", "5M")
    reply = server.post("/v1/batch", {"problems": [open_field] * 8, "timeout_ms": 40000})
    assert [result["answer"] for result in reply.json["results"]] == ["YES"] * 8
    assert server.metrics()["mazed_interruptions_total"] <= 3 * 8, "none takes the room made for another"
    assert server.metrics()['mazed_memory_used_bytes{use="solver"}'] == 0


@pytest.mark.skipif(bool(harness.SANITIZER), reason="a sanitizer brings its own malloc")
@pytest.mark.parametrize("method, path, body", [
    ("POST", "/v1/solve?witness=true", EASY),
    ("POST", "/v1/batch", [EASY, problems.medium(60)]),
    ("POST", "/v1/solve", "2 2\nSA\nXG\n0 0\n"),
    ("POST", "/nowhere", "{}"),
    ("GET", "/v1/info", None),
    ("GET", "/metrics", None),
], ids=["solve", "batch", "text", "refusal", "info", "metrics"])
def test_a_failed_allocation_fails_one_request(serve, program, tmp_path, method, path, body):
    """Each allocation of the process fails in turn, the HTTP library's among them."""
    (tmp_path / "countdown").write_bytes(bytes(4))
    with open(tmp_path / "countdown", "r+b") as file:
        countdown = mmap.mmap(file.fileno(), 4)
    server = serve(env={"LD_PRELOAD": str(program.parent / "tests/blackbox/libfailing_malloc.so"),
                        "FAILING_MALLOC_FILE": str(tmp_path / "countdown")})
    usual, failures = server.request(method, path, body), 0
    for nth in range(1, 10000):
        countdown[:] = struct.pack("i", nth)
        try:
            reply = server.request(method, path, body)
            if reply.status != usual.status:
                assert_retry_later(reply, "out-of-memory")
            elif path == "/metrics":
                assert reply.text.count("# HELP") == usual.text.count("# HELP") and reply.text.endswith("\n")
            else:
                assert set(ANSWER.findall(reply.text)) <= set(ANSWER.findall(usual.text))
            failures += reply.body != usual.body
        except (ConnectionError, http.client.HTTPException):
            failures += 1
        if struct.unpack("i", countdown)[0] > 0:
            break
    countdown[:] = bytes(4)
    assert failures > 3
    assert server.post("/v1/solve", EASY).json["answer"] == "YES"
    server.wait_for_metric(REQUEST_MEMORY, 0)
    server.wait_for_metric("mazed_connections", 1)
