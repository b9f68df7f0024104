"""The judge's tools: the time to generate and to grade 10,000 cases, how far apart the exported data
sets a textbook solution and a slow one, and how soon `mazed test` finds each mistake."""
import os
import re
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from common import build_dir, report

CASES, RUNS = 10_000, 5
PROBLEMS = {"exact-time": ["--kind=exact-time"], "keys-doors": ["--kind=keys-doors"],
            "shortest": ["--kind=exact-time", "--find=shortest"], "longest": ["--find=longest"],
            "keys-shortest": ["--kind=keys-doors", "--find=shortest"]}
SLOW = {"exact-time": "no_parity", "keys-doors": "backtracking", "shortest": "backtracking",
        "keys-shortest": "backtracking"}
MOST_STEPS = 1_000_000_000


def mazed(*arguments):
    return subprocess.check_output([build_dir() / "mazed", *map(str, arguments)])


def cpu_of_children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(what, target_ms, *arguments):
    """Reports the whole command's least time on the clock, and gives its output."""
    runs = []
    for _ in range(RUNS):
        began, cpu = time.perf_counter(), cpu_of_children()
        output = mazed(*arguments)
        runs.append((time.perf_counter() - began, cpu_of_children() - cpu))
    wall_ms, cpu_ms = (1e3 * min(column) for column in zip(*runs))
    report(f"{what} (CPU {cpu_ms:.0f} ms)", f"{wall_ms:.0f} ms", f"< {target_ms} ms", wall_ms < target_ms)
    return output


def most_steps(solution, files):
    """The steps of the file that takes the most; None if that is past MOST_STEPS."""
    most = 0
    for path in files:
        done = subprocess.run([solution], input=path.read_bytes(), capture_output=True,
                              env={**os.environ, "STEP_LIMIT": str(MOST_STEPS)})
        if done.returncode:
            return None
        most = max(most, int(done.stderr.split()[0]))
    return most


def measure(kind, folder):
    text, answers = folder / "1.in", folder / "1.out"
    for label, flags in [("", []), (", with witnesses", ["--witness"])]:
        text.write_bytes(timed(f"generate {CASES:,} cases{label}", 1000,
                               "generate", *PROBLEMS[kind], "--count", CASES, "--answers", answers, *flags))
        timed(f"grade them{label}", 100, "grade", text, answers, *PROBLEMS[kind], *flags)
    mazed("export", *PROBLEMS[kind], "--seed=0", folder / "export")
    for name in filter(None, ("textbook", SLOW.get(kind))):
        steps = most_steps(build_dir() / "tests/mistakes" / kind / name, (folder / "export").glob("*.in"))
        figure = f"{steps:,}" if steps else f"> {MOST_STEPS:,}"
        report(f"steps of {name}.c on its worst exported file", figure)


def find_mistakes(kind):
    for program in sorted((build_dir() / "tests/mistakes" / kind).iterdir()):
        if program.name != "textbook":
            began = time.perf_counter()
            done = subprocess.run([build_dir() / "mazed", "test", *PROBLEMS[kind], "--", program],
                                  capture_output=True, text=True)
            seconds = time.perf_counter() - began
            sides = re.findall(r"(\d+) x (\d+)", done.stdout)
            cells = sum(int(rows) * int(columns) for rows, columns in sides)
            report(f"mazed test on {program.name}.c ({cells} cells)", f"{seconds:.2f} s", "< 5 s",
                   done.returncode == 1 and seconds < 5)


def main():
    print("judge: by difficulty")
    for name in "keys-doors", "keys-shortest":
        timed(f"1,000 {name} YESes, 13 x 13, 40 to 70 steps, 2 doors", 2000, "generate", *PROBLEMS[name],
              "--count=1000", "--yes-percent=100", "--rows=13", "--columns=13", "--min-steps=40",
              "--max-steps=70", "--min-doors=2")
    for kind in PROBLEMS:
        print(f"judge: {kind}")
        with tempfile.TemporaryDirectory() as folder:
            measure(kind, Path(folder))
        find_mistakes(kind)


if __name__ == "__main__":
    main()
