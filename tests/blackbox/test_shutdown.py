"""SIGTERM: new work is refused, accepted work is answered, and the exit status is 0."""
import http.client
import json
import signal
import threading

import pytest

import harness
from problems import EASY


def on_hangup(action):
    return lambda: signal.signal(signal.SIGHUP, action)


def wait_until_stopping(server):
    harness.wait_until(lambda: server.get("/readyz").status == 503, "the service is stopping")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_idle_connections_do_not_hold_up_a_stop(serve, number):
    server = serve("--grace-ms", 600_000, "--idle-timeout-ms", 600_000, preexec_fn=on_hangup(signal.SIG_DFL))
    with server.connect() as idle:
        idle.send_request("GET", "/healthz").reply()
        server.terminate(number)
        server.stop()
        assert idle.is_closed_by_server()
    assert server.errors == ""


def test_while_stopping_it_is_alive_but_not_ready(serve, mazed):
    server = serve("--grace-ms", 600_000)
    body = json.dumps(EASY)
    with server.connect() as accepted:
        accepted.send_head("POST", "/v1/solve", {"Content-Length": len(body), "Expect": "100-continue"})
        assert accepted.socket.recv(100).startswith(b"HTTP/1.1 100")
        server.terminate()
        wait_until_stopping(server)

        refused = server.post("/v1/solve", EASY)
        assert (refused.status, refused.json["code"]) == (503, "stopping")
        assert (refused.headers["Retry-After"], refused.headers["Connection"]) == ("1", "close")
        assert server.get("/healthz").status == server.get("/metrics").status == 200
        assert mazed("health", "--port", server.port).returncode == 0
        assert mazed("health", "--port", server.port, "--ready").returncode == 1

        assert accepted.send(body).reply().json["answer"] == "YES"


def test_work_that_outlasts_the_grace_period_is_answered_as_unknown(serve, hard):
    server = serve("--workers", 1, "--grace-ms", 50)
    batch = server.begin("/v1/batch", {"problems": [hard, EASY], "timeout_ms": 60000})
    server.wait_for_metric("mazed_hard_requests", 1)
    exchanges = server.occupy(hard, 4)
    server.terminate()
    assert [exchange.reply().json["answer"] for exchange in exchanges] == ["UNKNOWN"] * 4
    assert [result["answer"] for result in batch.reply().json["results"]] == ["UNKNOWN", "YES"]
    server.stop()
    assert server.output.count('"outcome":"shutdown"') == 5


def test_work_that_has_no_partial_answer_is_told_to_try_elsewhere(serve):
    server = serve("--workers", 1, "--grace-ms", 0)
    request = {"kind": "exact-time", "count": 100_000, "timeout_ms": 60000}
    with server.begin("/v1/generate", request) as exchange:
        harness.wait_until(lambda: any(value for name, value in server.metrics().items() if "busy" in name),
                           "the work begins")
        server.terminate()
        reply = exchange.reply()
    assert (reply.status, reply.json["code"], reply.headers["Retry-After"]) == (503, "stopping", "1")


def test_hangups_lose_no_accepted_work(serve, hard):
    server = serve("--grace-ms", 600_000, preexec_fn=on_hangup(signal.SIG_DFL))
    with server.occupy(hard, 1)[0] as exchange:
        server.terminate(signal.SIGHUP)
        wait_until_stopping(server)
        server.terminate(signal.SIGHUP)
        assert server.get("/healthz").status == 200 and not exchange.has_reply()


def test_under_nohup_a_hangup_is_ignored(serve):
    server = serve(preexec_fn=on_hangup(signal.SIG_IGN))
    server.process.send_signal(signal.SIGHUP)
    assert server.get("/readyz").status == 200


def test_a_stalled_upload_does_not_hold_up_a_stop(serve):
    server = serve("--grace-ms", 0, "--idle-timeout-ms", 600_000)
    with server.connect() as stalled:
        stalled.send_head("POST", "/v1/solve", {"Content-Length": 100}).send("{")
        server.wait_for_metric('mazed_memory_used_bytes{use="request"}', 1)
        server.stop()
        assert stalled.reply().json["code"] == "stopping"


def test_a_second_signal_stops_at_once(serve, hard):
    server = serve("--grace-ms", 600_000)
    with server.occupy(hard, 1)[0]:
        server.terminate()
        wait_until_stopping(server)
        server.terminate()
        server.expected_status = 128 + signal.SIGTERM
        server.stop()


@pytest.mark.parametrize("round", range(4))
def test_a_stop_under_load_loses_no_accepted_request(serve, hard, round):
    server = serve("--workers", 2, "--grace-ms", 10 * round)
    statuses = []

    def keep_posting(body):
        try:
            with server.connect() as exchange:
                while (status := exchange.send_request("POST", "/v1/solve", body).reply().status) == 200:
                    statuses.append(status)
                statuses.append(status)
        except (ConnectionError, http.client.HTTPException):
            pass  # if it had been accepted, the log will say so

    clients = [threading.Thread(target=keep_posting, args=[body])
               for body in [EASY] * 6 + [{**hard, "timeout_ms": 3}] * 3 + [hard] * 3]
    for client in clients:
        client.start()
    harness.wait_until(lambda: len(statuses) > 30, "the load is on")
    server.stop()
    for client in clients:
        client.join()
    logged = [json.loads(line)["status"] for line in server.output.splitlines()[1:]]
    assert set(logged + statuses) <= {200, 503}
    assert statuses.count(200) == logged.count(200)
