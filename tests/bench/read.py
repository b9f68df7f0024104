"""The CPU time of `mazed read` on a large maze in every form, and how the time grows with the cells."""
import json
import os
import random
import subprocess
import sys
import tempfile

from common import HERE, build_dir, report

sys.path.append(str(HERE.parent / "blackbox"))
from forms import every_form  # noqa: E402

SIDE, ROUNDS = 2048, 2


def maze(side):
    rng = random.Random(side)
    rows = ["".join(rng.choices("..X", k=side)) for _ in range(side)]
    return ["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "D"]


def cpu_seconds(body, fields, rows):
    """The least of a few runs."""
    flags = [f"--{name}={value}" for name, value in fields.items()]
    times = []
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as file:
        file.write(body)
        file.flush()
        for _ in range(ROUNDS):
            command = [build_dir() / "mazed", "read", *flags, file.name]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                reply = process.stdout.read()
                usage = os.wait4(process.pid, 0)[2]
            assert json.loads(reply)["problems"][0]["grid"] == rows
            times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def times_by_form(side):
    rows = maze(side)
    return {name: cpu_seconds(body, fields, rows) for name, (body, fields) in every_form(rows, 1).items()}


def main():
    quarter = times_by_form(SIDE // 2)
    for name, seconds in times_by_form(SIDE).items():
        growth = seconds / quarter[name]
        report(f"{SIDE} x {SIDE}, {name}", f"{seconds * 1e3:.0f} ms, {growth:.1f} x",
               "about 4 x, and under 6 x, the time for half the side", growth < 6)


if __name__ == "__main__":
    main()
