"""docker-compose.yml, alone and with replicas behind the proxy."""
import json
import re
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from engine import SAMPLES, Compose, connect, endless_maze, engine, exchange, inspect, request, wait_until

MIB = 1 << 20
CLIENTS = 16
LARGEST_RETRIED = 128 << 10


def test_one_service_is_confined_and_knows_its_limits():
    with Compose(MAZED_CPUS="1", MAZED_MEM_LIMIT="300m", MAZED_TOKEN="sesame").up() as compose:
        (name,) = compose.containers("mazed")
        settings = inspect(name)["HostConfig"]
        assert settings["ReadonlyRootfs"] and settings["CapDrop"] and not settings["CapAdd"]
        assert [binding["HostIp"] for binding in settings["PortBindings"]["8080/tcp"]] == ["127.0.0.1"]

        token = {"Authorization": "Bearer sesame"}
        for text, answers in SAMPLES:
            assert request(compose.port, "/v1/solve", text, token) == (200, answers)
        assert request(compose.port, "/v1/info")[0] == 401
        info = json.loads(request(compose.port, "/v1/info", headers=token)[1])
        assert info["workers"] == 1
        assert 0 < info["limits"]["max_solver_memory_bytes"] < 300 * MIB


@pytest.fixture(scope="module")
def stack():
    with Compose("scripts/packaging/proxy/compose.yml", MAZED_CPUS="1").up() as compose:
        yield compose


@pytest.fixture
def replicas(stack):
    """Both replicas, started again if need be, once the proxy is seen to use each."""
    names = stack.containers("mazed")
    assert len(names) == 2
    engine("start", *names)
    mark = uuid.uuid4().hex

    def both_serve():
        for _ in range(4):
            request(stack.port, "/v1/solve", SAMPLES[0][0], {"X-Request-Id": mark})
        return all(mark in engine("logs", "--tail", "50", name) for name in names)

    wait_until(both_serve, "the proxy uses both replicas")
    return names


def count_retried(stack):
    """The requests that the proxy has sent to another replica: its log marks their retries with a +."""
    (proxy,) = stack.containers("proxy")
    return len(re.findall(r" \d+/\d+/\d+/\d+/\+\d+ ", engine("logs", proxy)))


def ask_until(port, finished):
    """One client's load, for a minute at most. Gives each request's outcome and seconds."""
    log, deadline = [], time.monotonic() + 60
    with connect(port) as connection:
        while not finished.is_set() and (started := time.monotonic()) < deadline:
            text, answers = SAMPLES[len(log) % 2]
            size = LARGEST_RETRIED if len(log) % 5 == 0 else 0
            status, reply = exchange(connection, "/v1/solve", text.ljust(size))
            log.append(("right" if (status, reply) == (200, answers) else reply, time.monotonic() - started))
    return log


def stop(name):
    engine("stop", name)
    assert inspect(name)["State"]["ExitCode"] == 0


def kill(name):
    # Frozen first, the replica is sure to die holding requests.
    engine("kill", "--signal", "STOP", name)
    time.sleep(0.2)
    engine("kill", "--signal", "KILL", name)


@pytest.mark.parametrize("end", [stop, kill])
def test_losing_a_replica_under_load_loses_no_request(stack, replicas, end, figure):
    retried_before = count_retried(stack)
    finished = threading.Event()
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(ask_until, stack.port, finished) for _ in range(CLIENTS)]
        try:
            time.sleep(1)
            end(replicas[0])
            time.sleep(2)
        finally:
            finished.set()
    outcomes, seconds = zip(*(entry for client in clients for entry in client.result()))
    retried = count_retried(stack) - retried_before

    assert Counter(outcomes) == {"right": len(outcomes)}
    assert retried > 0 or end is stop
    figure(f"{end.__name__} one of two replicas under {CLIENTS} clients",
           f"{len(outcomes)} requests, none lost, {retried} retried, slowest {max(seconds):.2f} s")


def test_a_client_that_leaves_cancels_its_work(stack, replicas):
    mark = uuid.uuid4().hex
    with connect(stack.port) as connection:
        body = json.dumps({"grid": endless_maze(), "find": "longest", "timeout_ms": 60000})
        connection.request("POST", "/v1/solve", body, {"X-Request-Id": mark})
        time.sleep(1)

    def log_lines():
        return [line for name in replicas for line in engine("logs", "--tail", "200", name).splitlines()
                if mark in line]

    wait_until(log_lines, "a replica logs the request")
    assert [json.loads(line)["status"] for line in log_lines()] == [499]


def test_the_body_limit_is_the_services(stack, replicas):
    text, answers = SAMPLES[0]
    assert request(stack.port, "/v1/solve", text.ljust(32 * MIB)) == (200, answers)
    status, reply = request(stack.port, "/v1/solve", text.ljust(32 * MIB + 1))
    assert status == json.loads(reply)["status"] == 413


def test_with_no_replica_the_refusal_has_the_services_shape(stack, replicas):
    engine("stop", *replicas)
    with connect(stack.port) as connection:
        connection.request("POST", "/v1/solve", SAMPLES[0][0])
        reply = connection.getresponse()
        assert reply.status == json.load(reply)["status"] == 503
        assert reply.getheader("Content-Type") == "application/problem+json"
        assert reply.getheader("Retry-After")
