"""How the daemon sends a reply in JSON Lines: when it begins, what a slow reader costs, and how it ends."""
import http.client
import json

import pytest

from problems import EASY

STREAM = {"Accept": "application/x-ndjson"}
REQUEST_MEMORY = 'mazed_memory_used_bytes{use="request"}'


def lines_of(exchange):
    """The lines, as they come."""
    response = http.client.HTTPResponse(exchange.socket)
    response.begin()
    assert (response.status, response.headers["Content-Type"]) == (200, "application/x-ndjson")
    return map(json.loads, response)


@pytest.mark.parametrize("accept, streams", [
    ("application/x-ndjson;q=0.1, */*", False), ("application/*, application/x-ndjson;q=0.9", False),
    ("*/*, application/x-ndjson", True), ("application/x-ndjson; q=0.5; v=1, */*;q=0.4", True),
    ("application/x-ndjson;q=0.5, text/plain", False), ("application/x-ndjson;q=0", False),
    ("application/json;q=0.5, Application/X-NDJSON;Q=0.9", True), ("application/x-ndjson, */*;q=0", True),
    ("*/*, application/x-ndjson; charset=utf-8", True), ("application/x-ndjson,application/json", True),
    ("application/json, text/plain, application/x-ndjson", False), ("application/x-ndjson-seq", False),
    ("application/x-ndjson;q=0.1, application/json", False),
    ("application/x-ndjson; q=0, */*", False), ("*/*", False)])
def test_a_stream_is_sent_where_it_is_asked_for(server, accept, streams):
    assert server.post("/v1/solve", EASY, {"Accept": accept}).text.endswith('{"done":true}\n') == streams


def test_results_and_progress_come_while_work_goes_on_and_a_reader_that_leaves_stops_it(serve, hard):
    server = serve("--workers", 1)
    with server.begin("/v1/batch", {"problems": [hard, EASY], "timeout_ms": 60000}, STREAM) as exchange:
        lines = lines_of(exchange)
        assert next(line for line in lines if "progress" not in line)["index"] == 1
        first, second = (next(lines)["progress"]["elapsed_ms"] for _ in range(2))
        assert first < second
        del lines
    server.wait_for_metric('mazed_cancellations_total{reason="client-gone"}', 1)
    server.wait_for_metric("mazed_hard_requests", 0)
    server.wait_for_metric(REQUEST_MEMORY, 0)


def test_a_stream_is_counted_and_leaves_its_connection_usable(serve, hard):
    server = serve()
    with server.begin("/v1/batch", {"problems": [hard, EASY], "timeout_ms": 300}, STREAM) as exchange:
        size = len(exchange.reply().body)
        assert exchange.send_request("POST", "/v1/solve", EASY).reply().status == 200
    assert server.metrics()['mazed_answers_total{kind="exact-time",answer="UNKNOWN"}'] >= 1
    server.stop()
    logged = json.loads(server.output.splitlines()[1])
    assert (logged["status"], logged["outcome"], logged["bytes_out"]) == (200, "deadline", size)


def test_a_stream_to_http_1_0_ends_with_its_connection(serve, hard):
    body = json.dumps({**hard, "timeout_ms": 300})
    with serve().connect() as exchange:
        exchange.send(f"POST /v1/solve HTTP/1.0\r\nAccept: {STREAM['Accept']}\r\n"
                      f"Content-Length: {len(body)}\r\n\r\n{body}")
        assert exchange.socket.makefile().read().endswith('}\n{"done":true}\n')


def test_a_refusal_keeps_its_status(serve, hard):
    server = serve("--workers", 1, "--max-queue", 1, "--grace-ms", 0)
    assert server.post("/v1/solve", {"grid": ["SS"]}, STREAM).status == 422
    with server.occupy(hard, 1)[0]:
        assert server.post("/v1/batch", [EASY] * 5000 + [hard], STREAM).json["code"] == "queue-full"
        assert server.post("/v1/batch?timeout_ms=40000", [EASY] * 5000, STREAM).text.count("YES") == 5000


def test_a_stop_ends_a_stream_properly(serve, hard):
    server = serve("--grace-ms", 0)
    with server.begin("/v1/solve", {**hard, "timeout_ms": 60000}, STREAM) as exchange:
        lines = lines_of(exchange)
        server.terminate()
        result, done = list(lines)[-2:]
    assert (result["answer"], done) == ("UNKNOWN", {"done": True})


def test_nothing_piles_up_for_a_slow_reader(serve):
    """The whole reply would not fit in the memory that requests may have."""
    server = serve("--max-request-memory-bytes", "6M")
    request = {"problems": [{"grid": ["S" + "." * 20_000 + "G"]}] * 36, "witness": True, "timeout_ms": 40000}
    with server.begin("/v1/batch", request, STREAM) as exchange:
        response = http.client.HTTPResponse(exchange.socket)
        response.begin()
        server.wait_for_metric("mazed_hard_requests", 0)
        assert server.post("/v1/solve", EASY).status == 200
        body = response.read()
    assert len(body) > 6 << 20 and body.count(b'"path"') == 36 and body.endswith(b'{"done":true}\n')
