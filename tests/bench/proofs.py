"""What a proof costs to find and to check, in CPU time on one thread, and its size."""
import json
import statistics
import subprocess

from common import build_dir, cases, report

CORPUS = "judge-hard edge-8 edge-12 edge-16 edge-24 edge-32 edge-64 edge-far corridors large".split()


def output_of(*command, text=None):
    return subprocess.check_output(list(map(str, command)), input=text, text=True)


def generated(kind, side):
    mazed = build_dir() / "mazed"
    text = output_of(mazed, "generate", "--kind", kind, "--rows", side, "--columns", side, "--count", 1000,
                     "--yes-percent", 0)
    return json.loads(output_of(mazed, "read", text=text))["problems"]


def shapes(side):
    draw = build_dir() / "tests" / "bench" / "reach" / "draw_shape"
    return [{"time": "longest", "grid": output_of(draw, name, side, 1).split()}
            for name in output_of(draw).split()]


def measure(name, problems, least_share=1.0):
    text = "".join(f"{problem.get('time', 'keys')} {' '.join(problem['grid'])}\n" for problem in problems)
    lines = output_of(build_dir() / "tests" / "bench" / "proofs" / "bench_proofs", text=text).splitlines()
    answering, proving, checking, sizes = zip(*(map(float, line.split()) for line in lines))
    proved = sum(size > 0 for size in sizes)
    ratio = statistics.median(prove / answer for answer, prove in zip(answering, proving))
    prove_ms, check_ms, size = map(statistics.median, (proving, checking, sizes))
    report(f"{name}: proved", f"{proved} of {len(lines)}", f"{least_share:.0%}",
           proved >= least_share * len(lines))
    report("    proving over answering, and its time; medians", f"{ratio:.1f}, {prove_ms:.3f} ms",
           "5, or 5 ms", ratio < 5 or prove_ms < 5)
    report("    checking: median, slowest", f"{check_ms:.3f}, {max(checking):.2f} ms")
    report("    bytes: median, largest", f"{size:.0f}, {max(sizes):.0f}", "1 MB", max(sizes) < 1e6)


def main():
    for name in CORPUS:
        measure(name, [case["problem"] for case in cases(name) if case["answer"] == "NO"])
    measure("generated, 20 x 20", generated("exact-time", 20))
    measure("generated keys-doors, 19 x 19", generated("keys-doors", 19))
    for side in 40, 100:
        measure(f"longest walks of the shapes, side {side}", shapes(side), 0.9)


if __name__ == "__main__":
    main()
