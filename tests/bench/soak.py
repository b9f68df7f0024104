"""A mixed load of good, bad, hard, abandoned and oversized requests, streams and floods. Every answer must be
right, the only 5xx is 503, and memory and descriptors must stay flat.

Usage: soak.py BUILD_DIR [SECONDS]     (300 by default)
"""
import json
import random
import socket
import statistics
import struct
import sys
import threading
import time
from collections import Counter
from typing import Any, Callable

from common import HERE, build_dir, cases, report, serving, status_kib

sys.path.append(str(HERE / "service"))

from client import connect, descriptors, metric, problems, receive, send  # noqa: E402

MAZED = build_dir() / "mazed"
SECONDS = float(sys.argv[2]) if len(sys.argv) > 2 else 300
FLAGS = ["--workers", "2", "--max-body-bytes", "4M", "--max-queue", "24", "--idle-timeout-ms", "2000",
         "--max-solver-memory-bytes", "64M"]
STREAM = "application/x-ndjson"
SMALL, LARGER = cases("judge-hard") + cases("edge-8"), cases("edge-24") + cases("corridors")
HARD = problems.long_search()
MALFORMED = [b"", b"{", b"[" * 5000, b'{"grid":["SS"],"time":1}', b'{"gird":[]}', b"\xff\xfe\x00",
             b"2 2 1\nS?\n"]
STEP = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def is_valid_walk(problem: dict[str, Any], moves: str) -> bool:
    grid = problem["grid"]
    walk = [next((row, line.index("S")) for row, line in enumerate(grid) if "S" in line)]
    for move in moves:
        walk.append((walk[-1][0] + STEP[move][0], walk[-1][1] + STEP[move][1]))
    cells = "".join(grid[row][column] if min(row, column) >= 0 else "X" for row, column in walk)
    return cells == "S" + "." * (problem["time"] - 1) + "D" and len(set(walk)) == len(walk)


class Client:
    """Sends one kind of request until the end, and counts how they ended."""

    def __init__(self, url: str, seed: int):
        self.url, self.draw, self.counts = url, random.Random(seed), Counter[str]()
        self.connection = connect(url)

    def count(self, status: int, *expected: int) -> None:
        self.counts[str(status) if status in (*expected, 503) else f"FAULT: status {status}"] += 1

    def post(self, path: str, body: Any, *expected: int) -> Any:
        """The reply if it is a 200."""
        status, reply = receive(send(self.connection, path, body))
        self.count(status, *expected)
        return json.loads(reply) if status == 200 else None

    def check(self, case: dict[str, Any], result: dict[str, Any]) -> None:
        if result["answer"] == "UNKNOWN":
            self.counts["unknown"] += 1
        elif result["answer"] == case["answer"] and (
                "moves" not in result or is_valid_walk(case["problem"], result["moves"])):
            self.counts["right"] += 1
        else:
            self.counts[f"FAULT: wrong answer to {case['id']}"] += 1

    def good(self) -> None:
        case = self.draw.choice(LARGER if self.draw.random() < 0.02 else SMALL)
        if result := self.post("/v1/solve", {**case["problem"], "witness": "moves"}, 200):
            self.check(case, result)

    def batch(self) -> None:
        chosen = self.draw.choices(SMALL, k=self.draw.choice([10, 2000, 25000]))
        if reply := self.post("/v1/batch", [case["problem"] for case in chosen], 200):
            for case, result in zip(chosen, reply["results"], strict=True):
                self.check(case, result)

    def stream(self) -> None:
        """Read with pauses. Each result must come once."""
        chosen = self.draw.choices(SMALL, k=self.draw.choice([1, 300, 10000])) + [self.draw.choice(LARGER)]
        body = [case["problem"] for case in chosen] + [HARD]
        self.connection.close()  # checking the last stream may have taken longer than the idle timeout
        response = send(self.connection, "/v1/batch?witness=moves&timeout_ms=600", body, STREAM).getresponse()
        time.sleep(self.draw.choice([0, 0.5]))
        *lines, last = map(json.loads, response.read().splitlines())
        results = sorted((line for line in lines if "progress" not in line), key=lambda line: line["index"])
        whole = last == {"done": True} and [line["index"] for line in results] == list(range(len(chosen) + 1))
        self.counts["503" if response.status == 503 else "streams" if whole else "FAULT: broken stream"] += 1
        for case, result in zip(chosen, results):
            self.check(case, result)

    def flood(self) -> None:
        """More hard requests at once than the queue takes."""
        connections = [send(connect(self.url), "/v1/solve", {**HARD, "timeout_ms": 500}) for _ in range(40)]
        for connection in connections:
            self.count(receive(connection)[0], 200)
            connection.close()

    def bad(self) -> None:
        self.post("/v1/solve", self.draw.choice(MALFORMED), 400, 422)

    def hard(self) -> None:
        self.post("/v1/solve", {**HARD, "timeout_ms": self.draw.choice([1, 50, 300, 1500])}, 200)

    def oversized(self) -> None:
        self.post("/v1/solve", b" " * self.draw.randint((4 << 20) + 1, 8 << 20), 413)

    def abandoned(self) -> None:
        """In the middle of its body, its work or its stream, by a close or by a reset."""
        connection = connect(self.url)
        if self.draw.random() < 0.3:
            connection.request("POST", "/v1/solve", b" " * 300_000, {"Content-Length": "900000"})
        else:
            send(connection, "/v1/solve", {**HARD, "timeout_ms": 60000}, self.draw.choice(["*/*", STREAM]))
        time.sleep(self.draw.choice([0, 0.001, 0.05, 0.4]))
        reset = self.draw.randint(0, 1)
        connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", reset, 0))
        connection.close()
        self.counts["abandoned"] += 1

    def run(self, action: Callable[["Client"], None], pause: float, end: float) -> None:
        while time.monotonic() < end:
            try:
                action(self)
            except Exception as error:
                self.counts[f"FAULT: {action.__name__}: {error!r}"] += 1
                self.connection.close()
            time.sleep(pause)
        self.connection.close()


MIX = ([(Client.good, 0.001)] * 4 + [(Client.hard, 0.05)] * 5 + [(Client.abandoned, 0.05)] * 3
       + [(Client.batch, 0.3), (Client.bad, 0.005), (Client.oversized, 0.3)]
       + [(Client.stream, 0.1)] * 2 + [(Client.flood, 1.5)])


def soak_once(url: str, seconds: float, seed: int) -> Counter[str]:
    clients = [Client(url, seed * len(MIX) + n) for n in range(len(MIX))]
    threads = [threading.Thread(target=client.run, args=[*role, time.monotonic() + seconds])
               for client, role in zip(clients, MIX)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return sum((client.counts for client in clients), Counter())


def at_rest(url: str, pid: int) -> tuple[float, int]:
    """Resident MiB and descriptors, once all work has ended. Under load both only show what is in flight."""
    give_up = time.monotonic() + 5
    while metric(url, "mazed_memory_used_bytes") and time.monotonic() < give_up:
        time.sleep(0.05)
    time.sleep(0.5)
    return status_kib(pid, "VmRSS") / 1024, descriptors(pid)


def main() -> int:
    counts, rests = Counter[str](), []
    with serving(MAZED, *FLAGS) as (process, url):
        at_start = descriptors(process.pid)
        for part in range(10):
            counts += soak_once(url, SECONDS / 10, part)
            rests.append(at_rest(url, process.pid))
        peak = status_kib(process.pid, "VmHWM") / 1024
    faults = {what: count for what, count in counts.items() if what.startswith("FAULT")}
    memory, open_files = zip(*rests)
    early, late = statistics.median(memory[1:4]), statistics.median(memory[-3:])

    print(f"  {SECONDS:.0f} s:", ", ".join(f"{what} x {count:,}" for what, count in sorted(counts.items())))
    print("  MiB at rest after each tenth:", *(f"{mib:.1f}" for mib in memory), f"(peak {peak:.0f})")
    checks = [
        ("wrong answers, other statuses and broken exchanges", sum(faults.values()), "0", not faults),
        ("memory at rest, early and late", f"{early:.1f}, {late:.1f} MiB", "flat", late < early + 2),
        ("descriptors at the start, and most at rest", f"{at_start}, {max(open_files)}", "flat",
         max(open_files) <= at_start),
        ("exit status", process.returncode, "0", process.returncode == 0),
    ]
    for check in checks:
        report(*check)
    return not all(met for *_, met in checks)


if __name__ == "__main__":
    sys.exit(main())
