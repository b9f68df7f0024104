"""The CPU time of reading a request and writing its reply, with no HTTP and no solving; and the cost of
long lists of walks and of problems that share a grid, over HTTP."""
import itertools
import json
import random
import subprocess
import time
import urllib.request

from common import build_dir, cases, report, serving, status_kib

COUNT, SIDE = 100_000, 2048
LISTED, SHARED_SIDE = 10_000, 1000


def overhead(operation, body):
    """Seconds of decoding and encoding."""
    text = body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))
    program = build_dir() / "tests/bench/api/bench_api"
    printed = subprocess.check_output([program, operation], input=text, text=True)
    decode, _, encode = map(float, printed.split())
    return decode + encode


def post(url, route, request):
    """Gives the results, and the round trip in seconds."""
    body = json.dumps(request | {"timeout_ms": 10000}).encode()
    began = time.perf_counter()
    with urllib.request.urlopen(f"{url}/v1/{route}", body) as reply:
        text = reply.read()
    seconds = time.perf_counter() - began
    return json.loads(text)["results"], seconds


def many_walks(mazed):
    problems = [case["problem"] for case in cases("judge-hard")]
    with serving(mazed) as (_, url):
        solved, _ = post(url, "batch", {"witness": "moves", "problems": problems})
        walks = [p | {"moves": result["moves"]} for p, result in zip(problems, solved) if "moves" in result]
        request = {"problems": list(itertools.islice(itertools.cycle(walks), LISTED))}
        runs = [post(url, "verify", request) for _ in range(5)]
    assert all(verdict["valid"] for verdict in runs[0][0])
    median = sorted(seconds for _, seconds in runs)[2]
    report(f"{LISTED:,} judge-size walks in one verify", f"{median * 1e3:.0f} ms", "100 ms", median < 0.1)


def shared_grid(mazed):
    """Each problem of a list has a walk, a time, or ends of its own. All are held from the start, though
    the deadline may leave some unanswered."""
    draw, last = random.Random(1), SHARED_SIDE - 1
    floor = ["." * SHARED_SIDE] * SHARED_SIDE
    marked = ["S" + "." * 8 + "D" + floor[0][10:]] + floor[1:]
    starts = [(draw.randrange(last), draw.randrange(last)) for _ in range(LISTED)]
    ends = [{"start": [row, column], "end": [row + 1, column + 1]} for row, column in starts]
    for what, route, top, problems in [
            ("walks", "verify", {"grid": marked, "time": 9}, [{"moves": "R" * 9}] * LISTED),
            ("walks with own ends", "verify", {"grid": floor, "moves": "RD"}, ends),
            ("times", "batch", {"grid": marked}, [{"time": i % 40} for i in range(LISTED)]),
            ("pairs of ends", "batch", {"grid": floor, "find": "shortest", "witness": "moves"}, ends)]:
        with serving(mazed) as (process, url):
            results, seconds = post(url, route, top | {"problems": problems})
            peak = status_kib(process.pid, "VmHWM") / 1024
        done = sum("valid" in result or result.get("answer") in ("YES", "NO") for result in results)
        report(f"{LISTED:,} {what}, one grid ({done:,} done in {seconds:.1f} s)", f"{peak:.0f} MiB",
               "100 MiB", peak < 100)


def main():
    problems = list(itertools.islice(itertools.cycle(case["problem"] for case in cases("judge-hard")), COUNT))
    text = "".join(f"{len(p['grid'])} {len(p['grid'][0])} {p['time']}\n" + "\n".join(p["grid"]) + "\n"
                   for p in problems)
    each = overhead("solve", text) / COUNT * 1e6
    report("judge text, a case", f"{each:.2f} us", "under 1 us", each < 1)
    small = {"grid": ["S.X.", "..X.", "...D"], "time": 5, "witness": True}
    report("one small JSON solve with its path", f"{overhead('solve', small) * 1e6:.2f} us")
    report(f"a JSON batch of {COUNT:,}", f"{overhead('batch', problems) * 1e3:.0f} ms")
    rows = ["SG" + "." * (SIDE - 2)] + ["." * SIDE] * (SIDE - 1)
    for form, grid in ("rows", rows), ("arrays of cells", [list(row) for row in rows]):
        report(f"a {SIDE} x {SIDE} grid as {form}", f"{overhead('solve', {'grid': grid}) * 1e3:.0f} ms")
    many_walks(build_dir() / "mazed")
    shared_grid(build_dir() / "mazed")


if __name__ == "__main__":
    main()
