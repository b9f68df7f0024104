"""The service: its request rate, fairness, floods, a large batch, deadlines, stopping and idle memory.

Usage: service.py BUILD_DIR [PART...]
"""
import http.client
import json
import random
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import HERE, build_dir, cases, judge_text, report, serving, status_kib

sys.path.append(str(HERE / "service"))

from client import connect, cpu_seconds, metric, problems, receive, send  # noqa: E402

MAZED = build_dir() / "mazed"
HARD = {**problems.long_search(), "timeout_ms": 60000}


def run_wrk(url: str, pid: int) -> tuple[float, float]:
    """Requests a second, and the server's CPU microseconds for each."""
    before = cpu_seconds(pid)
    output = subprocess.check_output(
        ["wrk", "-t1", "-c64", "-d2s", "-s", HERE / "service" / "small.lua", url + "/v1/solve"], text=True)
    if "Non-2xx" in output or "Socket errors" in output:
        sys.exit(f"wrk saw errors:\n{output}")
    count, rate = re.search(r"(\d+) requests in.*Requests/sec:\s*([\d.]+)", output, re.S).groups()
    return float(rate), (cpu_seconds(pid) - before) / int(count) * 1e6


def rate() -> None:
    if not shutil.which("wrk"):
        report("request rate", "skipped: no wrk")
        return
    bare = subprocess.Popen([build_dir() / "tests/bench/service/bare"], stdout=subprocess.PIPE, text=True)
    try:
        bare_url = bare.stdout.readline().strip()
        with serving(MAZED) as (process, url):
            rounds = [run_wrk(bare_url, bare.pid) + run_wrk(url, process.pid) for _ in range(7)]
    finally:
        bare.kill()
        bare.wait()
    bare_rate, bare_cpu, our_rate, our_cpu = map(statistics.median, zip(*rounds))
    ratio = statistics.median(ours / theirs for theirs, _, ours, _ in rounds)
    report("bare libmicrohttpd, requests a second (CPU for each)", f"{bare_rate:,.0f} ({bare_cpu:.1f} us)")
    report("small solves, requests a second (CPU for each)", f"{our_rate:,.0f} ({our_cpu:.1f} us)")
    report("their ratio, median of 7 interleaved rounds", f"{ratio:.2f}", "0.8", ratio >= 0.8)


def timed(connection: http.client.HTTPConnection, path: str, body: object) -> tuple[float, bytes]:
    """The round trip in milliseconds, and the reply."""
    start = time.perf_counter()
    status, reply = receive(send(connection, path, body))
    elapsed = (time.perf_counter() - start) * 1000
    if status != 200:
        sys.exit(f"{path} gave {status}: {reply[:300]!r}")
    return elapsed, reply


def small_latencies(url: str, seconds: float) -> list[float]:
    """With pauses, so that each request finds the service's threads asleep and the CPUs taken."""
    connection, latencies, end = connect(url), [], time.monotonic() + seconds
    while time.monotonic() < end:
        latencies.append(timed(connection, "/v1/solve", problems.EASY)[0])
        time.sleep(0.002)
    return latencies


def report_p99(what: str, latencies: list[float]) -> None:
    p99 = statistics.quantiles(latencies, n=100)[98]
    figure = f"{p99:.1f} ms ({statistics.median(latencies):.2f})"
    report(f"small requests' p99 (median) beside {what}", figure, "20 ms", p99 < 20)


def judge_size_batch() -> tuple[bytes, list[str]]:
    chosen = random.Random(1).choices(cases("judge-hard"), k=100_000)
    body = json.dumps({"problems": [case["problem"] for case in chosen]})
    return body.encode(), [case["answer"] for case in chosen]


def fairness() -> None:
    with serving(MAZED, "--workers", "2") as (_, url):
        hard = [send(connect(url), "/v1/solve", HARD) for _ in range(8)]
        report_p99("8 hard on 2 workers", small_latencies(url, 5))
        late = max(timed(connect(url), "/v1/solve", {**HARD, "timeout_ms": ms})[0] - ms
                   for ms in (1, 10, 30, 100, 200, 500, 1000))
        report("latest reply after its deadline, beside those 8", f"{late:.0f} ms", "100 ms", late < 100)

        start = time.perf_counter()
        for connection in hard:
            connection.close()
        while metric(url, 'mazed_busy_workers{lane="hard"}'):
            time.sleep(0.002)
        stopped = (time.perf_counter() - start) * 1000
        report("work stops after those 8 hang up", f"{stopped:.0f} ms", "250 ms", stopped < 250)

        body, done = judge_size_batch()[0], threading.Event()

        def post_batches() -> None:
            while not done.is_set():
                timed(connect(url), "/v1/batch", body)

        threads = [threading.Thread(target=post_batches) for _ in range(2)]
        for thread in threads:
            thread.start()
        latencies = small_latencies(url, 4)
        padded = json.dumps(problems.EASY).ljust(100_000).encode()
        middling = max(time.sleep(0.03) or timed(connect(url), "/v1/solve", padded)[0] for _ in range(20))
        done.set()
        for thread in threads:
            thread.join()
        report_p99("2 batches of 100,000", latencies)
        report("a body of 100 KB beside those, the slowest of 20", f"{middling:.0f} ms")


def flood() -> None:
    """64 connections keep sending a hard maze, each for a second."""
    problem, done = problems.medium(600), threading.Event()
    with serving(MAZED, "--workers", "1") as (_, url):
        alone = min(timed(connect(url), "/v1/solve", problem)[0] for _ in range(3))
    with serving(MAZED, "--workers", "2") as (_, url):

        def keep_posting() -> None:
            connection = connect(url)
            while not done.is_set():
                timed(connection, "/v1/solve", {**HARD, "timeout_ms": 1000})

        with ThreadPoolExecutor(64) as clients:
            for _ in range(64):
                clients.submit(keep_posting)
                time.sleep(1 / 64)
            runs = [timed(connect(url), "/v1/solve", problem) for _ in range(3)]
            done.set()
    slowest, fair = max(elapsed for elapsed, _ in runs), alone * 65 / 2
    report(f"a problem of {alone:.0f} ms under a flood of 64 on 2 workers", f"{slowest:.0f} ms",
           f"about {fair:.0f} ms", slowest < 1.25 * fair and all(b"YES" in reply for _, reply in runs))


def at_once(url: str, path: str, body: bytes, count: int) -> list[tuple[int, float]]:
    """Each request's status, and the milliseconds from its last byte to its reply."""
    def post(_: int) -> tuple[int, float]:
        connection = connect(url)
        connection.connect()
        connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 1 << 14)  # sent means sent
        ready.wait()
        send(connection, path, body)
        sent = time.perf_counter()
        return receive(connection)[0], (time.perf_counter() - sent) * 1000

    ready = threading.Barrier(count)
    with ThreadPoolExecutor(count) as clients:
        return list(clients.map(post, range(count)))


def expired() -> None:
    body = json.dumps({**problems.medium(1000), "timeout_ms": 100}).encode()
    with serving(MAZED, "--workers", "2") as (process, url):
        before = cpu_seconds(process.pid)
        statuses, times = zip(*at_once(url, "/v1/solve", body, 200))
        cost = (cpu_seconds(process.pid) - before) * 1000 / 200
    late = max(times) - 100
    report("latest of 200 bodies of 1 MB, after its deadline (CPU for each)",
           f"{late:.0f} ms ({cost:.1f} ms)", "100 ms", late < 100 and set(statuses) == {200})


def scarce() -> None:
    body = json.dumps([problems.EASY] * 100_000).encode()
    with serving(MAZED, "--workers", "2", "--max-request-memory-bytes", "88M") as (_, url):
        rounds = [at_once(url, "/v1/batch", body, count) for count in (2, 3, 4, 8) * 5]
    good = sum(any(status == 200 for status, _ in replies) for replies in rounds)
    report("rounds of 2 to 8 batches at once in 88M in which some succeed", f"{good} of 20", "20", good == 20)


def batch() -> None:
    body, answers = judge_size_batch()
    runs = []
    with serving(MAZED, "--workers", "2") as (process, url):
        for _ in range(5):
            before = cpu_seconds(process.pid)
            elapsed, reply = timed(connect(url), "/v1/batch", body)
            runs.append((elapsed, (cpu_seconds(process.pid) - before) * 1000 / elapsed))
            if [result["answer"] for result in json.loads(reply)["results"]] != answers:
                sys.exit("the batch has a wrong answer")
    elapsed, cores = map(statistics.median, zip(*runs))
    report("100,000 judge-hard problems in one JSON batch", f"{elapsed:.0f} ms", "1 s", elapsed < 1000)
    report("cores busy meanwhile, upload and decoding included", f"{cores:.2f}", "over 1.3", cores > 1.3)


def command() -> None:
    """A batch of moderate mazes through `mazed solve`, from the start of the process to its end."""
    mazes = [{**problems.medium(200), "grid": problems.random_grid(200, 0.1, seed)} for seed in range(400)]

    def run(workers: int) -> float:
        start = time.perf_counter()
        subprocess.run([MAZED, "solve", "--workers", str(workers), file.name], stdout=subprocess.DEVNULL,
                       check=True)
        return time.perf_counter() - start

    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(judge_text(mazes))
        rounds = [(run(1), run(2)) for _ in range(5)]
    one, two = map(min, zip(*rounds))
    report("400 mazes of 200 x 200 through mazed solve, on 1 and 2 workers", f"{one:.2f} and {two:.2f} s")
    report("their ratio, best of 5 interleaved runs each", f"{one / two:.2f}", "1.8", one / two >= 1.8)


def stop_under_load(log: Path, delay: float) -> tuple[int, Counter]:
    """The exit status, and how the requests ended. One that was sent before the signal must get a reply."""
    with open(log, "w") as sink:
        process = subprocess.Popen([MAZED, "serve", "--port", "0", "--grace-ms", "50"], stdout=sink)
    while not (url := re.search(r"http://\S+(?=\n)", log.read_text())):
        time.sleep(0.002)
    signalled, endings = threading.Event(), []

    def keep_posting(body: object) -> None:
        connection, status = connect(url[0]), 200
        while status == 200:
            sent_in_time = False
            try:
                send(connection, "/v1/solve", body)
                sent_in_time = not signalled.is_set()
                status = receive(connection)[0]
            except (OSError, http.client.HTTPException):
                status = "lost" if sent_in_time else "too late"
            endings.append(status)

    bodies = [problems.EASY] * 12 + [problems.medium(100)] * 2 + [HARD] * 6
    threads = [threading.Thread(target=keep_posting, args=[body]) for body in bodies]
    for thread in threads:
        thread.start()
    time.sleep(delay)
    signalled.set()
    process.terminate()
    for thread in threads:
        thread.join()
    status, counts = process.wait(), Counter(endings)
    accepted = sum(json.loads(line)["status"] != 503 for line in log.read_text().splitlines()[1:])
    counts["lost"] += abs(accepted - counts[200])
    return status, counts


def stopping() -> None:
    with tempfile.TemporaryDirectory() as folder:
        runs = [stop_under_load(Path(folder) / "log", 0.05 + 0.002 * n) for n in range(50)]
    clean = sum(status == 0 and not counts["lost"] for status, counts in runs)
    answered = sum(counts[200] for _, counts in runs)
    report(f"SIGTERMs that exit with 0 and lose none of {answered:,} requests", f"{clean} of 50", "50",
           clean == 50)


def idle() -> None:
    with serving(MAZED) as (process, url):
        timed(connect(url), "/v1/solve", problems.EASY)
        fresh = status_kib(process.pid, "VmRSS") / 1024
        timed(connect(url), "/v1/batch", judge_size_batch()[0])
        timed(connect(url), "/v1/batch", {"problems": [problems.long_search()] * 8, "timeout_ms": 1500})
        time.sleep(1.5)
        after = status_kib(process.pid, "VmRSS") / 1024
    report("idle memory", f"{fresh:.1f} MiB", "15 MiB", fresh < 15)
    report("idle memory after a large batch and hard problems", f"{after:.1f} MiB", "15 MiB", after < 15)


PARTS = {part.__name__: part
         for part in (rate, fairness, flood, expired, scarce, batch, command, stopping, idle)}

if __name__ == "__main__":
    for name in sys.argv[2:] or PARTS:
        PARTS[name]()
