"""Light work is never stuck behind heavy work, and no work outlives its deadline or its client.

The hard requests here would run for a minute, which is longer than the harness waits: so a test that passes
has not waited for them. How fast it was is for the benchmark to say."""
import concurrent.futures
import json
import signal
import socket
import struct
import threading
import time
import zlib
from pathlib import Path

import pytest

import harness
import pictures
import problems
from problems import EASY

BUSY = 'mazed_busy_workers{lane="hard"}'
READING = 'mazed_busy_workers{lane="large"}'
EXPIRED = 'mazed_cancellations_total{reason="deadline"}'
PATIENT = {"timeout_ms": 40000}


@pytest.fixture
def crowded(serve, hard):
    """One worker, with several hard requests."""
    server = serve("--workers", 1)
    server.hard_exchanges = server.occupy(hard, 5)
    yield server
    for exchange in server.hard_exchanges:
        exchange.close()


def test_light_and_medium_requests_pass_hard_ones(crowded):
    assert crowded.get("/healthz").status == 200
    assert crowded.post("/v1/solve", {**EASY, **PATIENT}).json["answer"] == "YES"
    assert crowded.post("/v1/solve", {**problems.medium(), **PATIENT}).json["answer"] == "YES"
    large = crowded.post("/v1/batch", {"problems": [EASY] * 30000, **PATIENT})
    assert {result["answer"] for result in large.json["results"]} == {"YES"}
    assert not any(exchange.has_reply() for exchange in crowded.hard_exchanges)
    assert crowded.metrics()["mazed_interruptions_total"] == 0, "a pause loses no work"


def test_a_tiny_body_that_unpacks_to_millions_of_cells_is_not_decoded_by_the_io_thread(serve):
    server = serve()
    black = pictures.chunk(b"IDAT", zlib.compress(bytes(2048 * 257), 9))
    header = pictures.chunk(b"IHDR", struct.pack(">IIBBBBB", 2048, 2048, 1, 0, 0, 0, 0))
    picture = b"\x89PNG\r\n\x1a\n" + header + black + pictures.chunk(b"IEND", b"")
    assert len(picture) < 1024

    def cpu_time():
        """Of the I/O thread, and of the whole process, by Linux's id for that clock."""
        pid = server.process.pid
        first_thread = int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0])
        return first_thread, time.clock_gettime_ns(~pid << 3 | 2)

    before = cpu_time()
    for _ in range(5):
        assert server.post("/v1/solve", picture).json["code"] != "bad-encoding"
    assert server.post("/v1/solve?wall=%23", "1 4194304\nSG\n" * 77).json["code"] == "short-row"
    ours, everyones = (now - then for now, then in zip(cpu_time(), before))
    assert ours < everyones / 2


def test_a_waiting_request_is_answered_at_its_deadline(crowded, hard):
    for timeout_ms in (1, 100):
        reply = crowded.post("/v1/solve", {**hard, "timeout_ms": timeout_ms})
        assert (reply.json["answer"], reply.json["reason"]) == ("UNKNOWN", "timeout")
    assert crowded.post("/v1/times", {"grid": hard["grid"], "timeout_ms": 50}).json["complete"] is False
    assert crowded.metrics()[EXPIRED] == 3


def test_the_same_request_gives_the_same_bytes_under_any_load(crowded, server):
    request = {"problems": [EASY, problems.medium(60), problems.medium(90)] * 3, "witness": True, **PATIENT}
    assert crowded.post("/v1/batch", request).body == server.post("/v1/batch", request).body


def test_hard_problems_in_a_batch_leave_time_for_those_behind_them(serve, hard):
    server = serve("--workers", 1)
    for timeout_ms in (300, 2000, 30000):  # more time only if the machine is slow
        batch = {"problems": [hard] * 4 + [problems.medium(100)] + [EASY] * 50, "timeout_ms": timeout_ms}
        answers = [result["answer"] for result in server.post("/v1/batch", batch).json["results"]]
        if answers[4] == "YES":
            break
    assert answers == ["UNKNOWN"] * 4 + ["YES"] * 51


def test_a_batch_of_hard_problems_counts_as_one_client(serve, hard):
    server = serve("--workers", 1)
    with server.begin("/v1/batch", {"problems": [hard] * 200, "timeout_ms": 60000}) as batch:
        server.wait_for_metric(BUSY, 1)
        assert server.post("/v1/solve", {**problems.medium(), **PATIENT}).json["answer"] == "YES"
        assert not batch.has_reply()


def test_a_problem_gets_its_share_under_a_steady_flood(serve, hard):
    """Each of the flood's requests lives for less than the problem needs."""
    server, done = serve("--workers", 1), threading.Event()

    def flood():
        while not done.is_set():
            assert server.post("/v1/solve", {**hard, "timeout_ms": 20}).status == 200

    with concurrent.futures.ThreadPoolExecutor(8) as clients:
        floods = [clients.submit(flood) for _ in range(8)]
        try:
            harness.wait_until(lambda: server.metrics()[EXPIRED] > 8, "the flood is on")
            assert server.post("/v1/solve", {**problems.medium(300), **PATIENT}).json["answer"] == "YES"
        finally:
            done.set()
        for client in floods:
            client.result()
    assert server.metrics()["mazed_interruptions_total"] == 0


def test_a_deadline_counts_from_the_last_byte_and_an_expired_request_gets_no_work(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        exchange = server.begin("/v1/solve?timeout_ms=200", "1 2 1\nSD\n" * 4000)
        time.sleep(0.5)
    finally:
        server.process.send_signal(signal.SIGCONT)
    with exchange:
        assert exchange.reply().text == "UNKNOWN\n" * 4000


def test_a_shortage_of_memory_changes_no_witness(serve):
    server = serve("--workers", 4, "--max-solver-memory-bytes", "2M")
    batch = {"problems": [problems.medium(side) for side in range(150, 160)], "witness": "moves", **PATIENT}
    idle = serve("--workers", 1, "--max-problem-memory-bytes", "1536K").post("/v1/batch", batch)
    assert idle.text.count('"moves"') == 10

    def begun_again():
        with server.begin("/v1/batch", batch) as one, server.begin("/v1/batch", batch) as other:
            assert one.reply().body == other.reply().body == idle.body
        return server.metrics()["mazed_interruptions_total"] > 5

    harness.wait_until(begun_again, "searches have run short of memory")


@pytest.mark.parametrize("reset", [False, True], ids=["close", "reset"])
def test_work_stops_when_its_client_leaves(crowded, reset):
    for exchange in crowded.hard_exchanges:
        exchange.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
        exchange.close()
    crowded.wait_for_metric('mazed_cancellations_total{reason="client-gone"}', 5)
    crowded.wait_for_metric(BUSY, 0)
    metrics = crowded.metrics()
    assert metrics['mazed_requests_total{route="/v1/solve",code="499"}'] == 5
    assert metrics['mazed_answers_total{kind="exact-time",answer="UNKNOWN"}'] == 0
    assert metrics['mazed_memory_used_bytes{use="solver"}'] == 0


def test_a_client_that_only_stops_sending_gets_its_answer(server):
    with server.begin("/v1/solve", EASY) as exchange:
        exchange.socket.shutdown(socket.SHUT_WR)
        assert exchange.reply().json["answer"] == "YES"
        assert exchange.is_closed_by_server()


def hold_still(server):
    """For longer than a client that has stopped sending is given."""
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(0.15)
    server.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("clients", [1, 6])
def test_a_client_that_only_stops_sending_gets_a_reply_however_long_it_waited(serve, clients):
    server, size = serve("--workers", 1), 2 << 20
    bodies = [json.dumps([EASY] * 50_000).encode()] * 3 + [json.dumps([EASY]).ljust(size).encode()] * clients
    exchanges = [server.connect().send_head("POST", "/v1/batch", {"Content-Length": len(body)})
                 .send(body[:-1]) for body in bodies]
    for exchange, body in zip(exchanges, bodies):
        exchange.send(body[-1:])
    for exchange in exchanges[3:]:
        exchange.socket.shutdown(socket.SHUT_WR)
    server.metrics()
    hold_still(server)
    for exchange in exchanges[3:]:
        reply = exchange.reply()
        assert "results" in reply.json or "Keep the connection open" in reply.json["detail"]


@pytest.mark.parametrize("form", ["text", "JSON"])
def test_reading_a_body_stops_when_its_client_leaves(serve, form):
    """A client that only stops sending is taken to have left, and can see that the reading was cut short."""
    server, rows = serve("--workers", 1), ["S" + "." * 999, *["." * 1000] * 998, "." * 999 + "G"]
    if form == "text":
        body = ("1000 1000\n" + "".join(" ".join(row) + "\n" for row in rows)) * 15
    else:
        body = "[" + ",".join([json.dumps({"grid": [list(row) for row in rows]}, separators=",:")] * 4) + "]"

    def is_cut_short():
        with server.begin("/v1/batch", body) as exchange:
            exchange.socket.shutdown(socket.SHUT_WR)
            harness.wait_until(lambda: exchange.has_reply() or server.metrics()[READING], "it is read")
            hold_still(server)
            return exchange.reply().status == 408

    harness.wait_until(is_cut_short, "a reading is cut short")
    server.wait_for_metric('mazed_memory_used_bytes{use="request"}', 0)


def test_a_crowd_of_clients_that_come_and_go(serve, hard):
    server = serve("--workers", 2)
    batch = {"problems": [EASY] * 1200 + [problems.medium(60)], **PATIENT}

    def act(number):
        if number % 4 == 0:
            assert server.post("/v1/solve", {**EASY, "id": str(number), **PATIENT}).json["id"] == str(number)
        elif number % 16 == 1:
            assert b"UNKNOWN" not in server.post("/v1/batch", batch).body
        elif number % 4 == 2:
            assert b"UNKNOWN" in server.post("/v1/solve", {**hard, "timeout_ms": 1 + number % 20}).body
        else:
            with server.begin("/v1/solve", {**hard, **PATIENT} if number % 8 == 3 else EASY) as gone:
                gone.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", number % 3, 0))

    with concurrent.futures.ThreadPoolExecutor(12) as clients:
        list(clients.map(act, range(240)))
    server.wait_for_metric('mazed_memory_used_bytes{use="request"}', 0)
    server.wait_for_metric("mazed_connections", 1)
    assert server.metrics()["mazed_hard_requests"] == 0
