"""Metrics, the access log and request ids."""
import datetime
import http.client
import json
import re
import shutil
import socket
import subprocess

import pytest

import harness
from problems import EASY


def log_lines(server):
    server.stop()
    return [json.loads(line) for line in server.output.splitlines()[1:]]


def test_metrics_count_what_happened(serve, hard):
    server = serve("--workers", 1)
    server.post("/v1/batch", [EASY, EASY, {**EASY, "time": 6}, {"grid": ["SG"]}, {"grid": ["?"]}])
    server.post("/v1/solve", {**hard, "timeout_ms": 30})
    server.post("/v1/solve", "{")
    server.get("/a-path-of-the-clients-choosing")
    metrics = server.metrics()
    expected = {
        'mazed_requests_total{route="/v1/batch",code="200"}': 1,
        'mazed_requests_total{route="/v1/solve",code="400"}': 1,
        'mazed_requests_total{route="other",code="404"}': 1,
        'mazed_answers_total{kind="exact-time",answer="YES"}': 2,
        'mazed_answers_total{kind="exact-time",answer="NO"}': 1,
        'mazed_answers_total{kind="exact-time",answer="UNKNOWN"}': 1,
        'mazed_answers_total{kind="keys-doors",answer="YES"}': 1,
        "mazed_invalid_problems_total": 1,
        'mazed_refusals_total{reason="not-found"}': 1,
        'mazed_refusals_total{reason="queue-full"}': 0,
        'mazed_cancellations_total{reason="deadline"}': 1,
        'mazed_request_duration_seconds_count{route="/v1/solve"}': 2,
        'mazed_request_duration_seconds_bucket{route="/v1/solve",le="60"}': 2,
        "mazed_wait_duration_seconds_count": 3,
        "mazed_workers": 1,
        'mazed_build_info{version="%s"}' % server.get("/v1/info").json["version"]: 1,
    }
    assert {name: metrics[name] for name in expected} == expected
    assert metrics['mazed_request_duration_seconds_bucket{route="/v1/solve",le="0.025"}'] <= 1
    assert metrics['mazed_request_duration_seconds_sum{route="/v1/solve"}'] >= 0.03
    assert metrics["process_resident_memory_bytes"] > 1 << 20


def test_gauges_show_the_load(serve, hard):
    server = serve("--workers", 1, "--grace-ms", 0)
    exchanges = server.occupy(hard, 5)
    server.wait_for_metric('mazed_busy_workers{lane="hard"}', 1)
    server.wait_for_metric('mazed_queue_depth{lane="hard"}', 4)
    assert server.metrics()["mazed_connections"] > len(exchanges)


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool is not installed")
def test_promtool_accepts_the_metrics(server):
    server.post("/v1/solve", EASY)
    text = server.get("/metrics").body
    done = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, b"")


def test_the_manual_lists_every_metric_and_refusal(server):
    text = server.get("/metrics").text
    manual = "".join((harness.ROOT / f"docs/{page}.md").read_text("utf-8") for page in ["operations", "api"])
    names = re.findall(r"# TYPE (\w+)", text) + re.findall(r'reason="([\w-]+)"', text)
    assert [name for name in names if not re.search(f"`{name}[`{{]", manual)] == []


def test_a_request_id_is_taken_or_made(server):
    assert server.get("/nowhere", {"X-Request-Id": "abc-123"}).headers["X-Request-Id"] == "abc-123"
    unusable = [{"X-Request-Id": name} for name in ["", "a b", "x" * 129, "é"]]
    made = [server.get("/healthz", headers).headers["X-Request-Id"] for headers in [{}, {}, *unusable]]
    assert len(set(made)) == len(made) and all(re.fullmatch("[0-9a-f]{24}", name) for name in made)


def test_each_request_is_one_json_line(serve):
    server = serve()
    reply = server.post("/v1/solve?witness=true", EASY)
    harness.wait_until(lambda: "/v1/solve" in server.output, "the line is written without a stop")
    server.get('/"%0A%FF%1B' + "x" * 500, {"X-Request-Id": '"\\'})
    solve, odd = log_lines(server)

    when = datetime.datetime.strptime(solve.pop("time"), "%Y-%m-%dT%H:%M:%S.%f%z")
    assert abs(datetime.datetime.now(datetime.timezone.utc) - when).total_seconds() < 600
    assert solve.pop("duration_us") > 0
    assert solve == {"id": reply.headers["X-Request-Id"], "client": "127.0.0.1", "method": "POST",
                     "path": "/v1/solve", "status": 200, "bytes_in": len(json.dumps(EASY)),
                     "bytes_out": len(reply.body)}
    assert (odd["id"], odd["path"][:6], odd["outcome"]) == ('"\\', '/"\n\ufffd\x1bx', "not-found")


def test_the_log_has_the_code_of_every_error(serve):
    server = serve()
    replies = [server.post("/v1/solve", "{"), server.post("/v1/solve", {"grid": ["SS"]}), server.get("/no")]
    assert [reply.status for reply in replies] == [400, 422, 404]
    assert [line["code"] for line in log_lines(server)] == [reply.json["code"] for reply in replies]


def test_a_refusal_in_the_middle_of_a_request_is_logged_like_any_other(serve):
    server = serve("--idle-timeout-ms", 200)
    with server.connect() as exchange:
        reply = exchange.send_head("POST", "/v1/solve", {"Content-Length": 9}).reply()
    (line,) = log_lines(server)
    assert (line["status"], line["code"], line["bytes_out"]) == (408, "request-timeout", len(reply.body))


def test_the_log_can_be_switched_off(serve):
    for server in [serve("--no-access-log"), serve(env={"MAZED_ACCESS_LOG": "false"})]:
        server.post("/v1/solve", EASY)
        assert log_lines(server) == []


def dropped_lines(client):
    client.request("GET", "/metrics")
    return int(re.search(rb"\nmazed_dropped_log_lines_total (\d+)", client.getresponse().read())[1])


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", "<&- >&- 2>&-"])
def test_lines_that_cannot_be_written_are_counted(program, mazed, redirection):
    with socket.socket() as holder:  # keeps the port from other tests; the service can bind it all the same
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        with subprocess.Popen(["sh", "-c", f'exec "$0" serve --port {port} {redirection}', program],
                              env=harness.environment()) as process:
            try:
                harness.wait_until(lambda: mazed("health", "--port", port).returncode == 0, "it serves")
                client = http.client.HTTPConnection("127.0.0.1", port, timeout=harness.PATIENCE)
                harness.wait_until(lambda: dropped_lines(client) > 2, "lines are dropped")
                process.terminate()
                assert process.wait(harness.PATIENCE) == 0
            finally:
                process.kill()


@pytest.mark.parametrize("reader", ["stuck", "gone"])
def test_the_logs_reader_cannot_hold_up_the_service(program, reader):
    with subprocess.Popen([program, "serve", "--port", "0"], stdout=subprocess.PIPE,
                          env=harness.environment()) as process:
        try:
            address = process.stdout.readline().decode().split("//")[1].strip()
            if reader == "gone":
                process.stdout.close()
            client = http.client.HTTPConnection(address, timeout=harness.PATIENCE)
            for _ in range(2000 if reader == "stuck" else 200):
                client.request("GET", "/" + "%01" * 126, headers={"X-Request-Id": '"' * 128})  # a long line
                client.getresponse().read()
            harness.wait_until(lambda: dropped_lines(client), "lines are dropped")
            client.close()
            process.terminate()
            assert process.wait(harness.PATIENCE) == 0
        finally:
            process.kill()
