"""The program as a process: on any number of workers, under limits on tasks and address space, and as
process 1 of a container."""
import contextlib
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

import harness
import problems
from problems import EASY

STREAM = {"Accept": "application/x-ndjson"}
NOBODY = 65534
LONGEST = {"grid": problems.random_grid(40, 0.25, 2), "find": "longest"}

unsanitized = pytest.mark.skipif(bool(harness.SANITIZER), reason="a sanitizer needs threads and memory")


def test_the_number_of_workers_changes_no_byte(mazed, serve):
    batch = {"problems": [problems.medium(250), EASY, LONGEST], "witness": "moves", "timeout_ms": 45000}
    alone = mazed("solve", "--workers", 1, input=json.dumps(batch))
    assert alone.returncode == 0
    assert mazed("solve", "--workers", 5, input=json.dumps(batch)).stdout == alone.stdout
    assert serve("--workers", 3).post("/v1/batch", batch).text == alone.stdout


def test_an_idle_worker_joins_a_search(serve):
    server = serve("--workers", 2)
    with server.begin("/v1/solve", {**problems.long_search(), "timeout_ms": 60000}):
        server.wait_for_metric('mazed_busy_workers{lane="hard"}', 2)


def tasks_of(user):
    count = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            count += len(list((process / "task").iterdir())) if process.stat().st_uid == user else 0
    return count


@pytest.fixture
def few_tasks(monkeypatch):
    """few_tasks(n) gives the options for a process that may have about n threads. The limit does not bind
    root, so root runs the program as another user, who may not be able to reach it by its name."""
    with contextlib.ExitStack() as stack:
        def options(count):
            user = os.getuid() or NOBODY
            limit = tasks_of(user) + count
            program = stack.enter_context(open(harness.PROGRAM, "rb")).fileno()
            monkeypatch.setattr(harness, "PROGRAM", f"/proc/self/fd/{program}")
            return {"user": user, "pass_fds": [program],
                    "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NPROC, (limit, limit))}

        yield options


def little_memory(limit, mib):
    return {"preexec_fn": lambda: resource.setrlimit(limit, (mib << 20, mib << 20))}


@unsanitized
@pytest.mark.parametrize("limit", [resource.RLIMIT_NPROC, resource.RLIMIT_AS, resource.RLIMIT_DATA],
                         ids=["tasks", "address space", "data"])
def test_under_a_limit_hard_requests_wait_or_are_refused_and_light_ones_pass(serve, hard, few_tasks, limit):
    options = few_tasks(40) if limit == resource.RLIMIT_NPROC else little_memory(limit, 256)
    server = serve("--workers", 2, **options)
    exchanges = [server.begin("/v1/solve", {**hard, "timeout_ms": 60000}, STREAM) for _ in range(60)]

    def all_are_placed():
        now = server.metrics()
        assert now['mazed_requests_total{route="/v1/solve",code="200"}'] == 0, "none ends before its time"
        return now["mazed_hard_requests"] + now['mazed_refusals_total{reason="queue-full"}'] == 60

    harness.wait_until(all_are_placed, "each request is admitted or refused")
    assert server.post("/v1/solve", json.dumps(EASY).ljust(2000)).json["answer"] == "YES"
    large = server.post("/v1/batch?timeout_ms=45000", [EASY] * 20000)
    assert large.text.count("YES") == 20000
    for exchange in exchanges:
        exchange.close()
    server.wait_for_metric("mazed_hard_requests", 0)


@unsanitized
def test_memory_is_sized_from_the_limit_on_address_space(serve):
    limits = serve(**little_memory(resource.RLIMIT_AS, 256)).get("/v1/info").json["limits"]
    counted = limits["max_solver_memory_bytes"] + limits["max_request_memory_bytes"]
    assert 100 << 20 < counted + (limits["max_queue"] << 20) < 200 << 20


@unsanitized
def test_a_command_works_where_it_can_have_no_thread(mazed, few_tasks):
    batch = json.dumps([problems.medium(side) for side in (100, 110, 120)])
    for flags in ([], ["--timeout-ms", 45000]):
        assert mazed("solve", "--workers", 4, *flags, input=batch, **few_tasks(1)).stdout.count("YES") == 3


AS_PROCESS_1 = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]


def can_be_process_1():
    with contextlib.suppress(OSError):
        return subprocess.run([*AS_PROCESS_1, "true"], capture_output=True).returncode == 0


def catches(pid, number):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return status["Name"].strip().startswith("mazed") and int(status["SigCgt"], 16) >> number - 1 & 1


@pytest.mark.skipif(harness.SANITIZER == "thread", reason="it holds signals back while a read blocks")
@pytest.mark.skipif(not can_be_process_1(), reason="no namespaces here")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("command", ["read", "solve", "export --kind keys-doors --count 100000 package"])
def test_a_signal_ends_a_command_that_is_process_1(hard, tmp_path, command, number):
    """The first waits for its input, and the others are at work."""
    with subprocess.Popen([*AS_PROCESS_1, harness.PROGRAM, *command.split()], stdin=subprocess.PIPE,
                          text=True, cwd=tmp_path,
                          preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as parent:
        try:
            children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
            pid = int(harness.wait_until(children.read_text, "the command starts"))
            harness.wait_until(lambda: catches(pid, number), "the command catches the signal")
            if command == "solve":
                json.dump(hard, parent.stdin)
                parent.stdin.close()
                time.sleep(0.02)
            os.kill(pid, number)
            assert parent.wait(harness.PATIENCE) == 128 + number
        finally:
            parent.kill()
    assert not [path for path in tmp_path.iterdir() if path.name != "package"], "nothing is left half made"
