"""Hundreds of keys: CPU time to the proved shortest walk, on seeded boards of four shapes and four endings.

With a Python that has SCIP (see reach.py), that solves each board too. It takes minutes, so the seeds can be
chosen:

    MAZED_PEERS_PYTHON=build/peers/bin/python MAZED_SEEDS="0 5 10" tests/bench/run tours
"""
import json
import os
import statistics
import subprocess
import sys

from common import HERE, report
from shortest import LIMIT, run_solver
from tour_boards import board

SEEDS = range(32)
SCIP_LIMIT = 20  # CPU seconds
QUESTIONS = {"anywhere": ("keys",), "end": ("keys", "$"), "home": ("keys", "@"), "door": ("end", "$")}


def run_scip(ending, grid):
    """SCIP's model has no doors. One that only guards the treasure changes nothing, so it becomes floor."""
    script = HERE / "keys" / "scip_tour.py"
    command = [os.environ["MAZED_PEERS_PYTHON"], "-B", script, str(SCIP_LIMIT), ending]
    text = "\n".join(grid).replace("A", ".")
    return json.loads(subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout)


def measure(seed):
    name, ending, grid = board(seed)
    [(steps, bound, seconds, _)] = run_solver([grid], "all", *QUESTIONS[ending])
    keys = sum(row.count("a") for row in grid)
    line = f"  {name:<12}{ending:<10}{keys:>5}{bound:>7.0f}{steps:>7.0f}{seconds:>9.3f}"
    scip = run_scip(ending, grid) if "MAZED_PEERS_PYTHON" in os.environ else None
    if scip:
        line += f"{scip['bound']:>12}{scip['walk'] or '':>7}{scip['seconds']:>9.2f}"
        if scip["bound"] > steps or (scip["walk"] or bound) < bound:
            sys.exit(f"{line}\nmazed and SCIP contradict each other")
    print(line, flush=True)
    return {"proved": steps == bound, "seconds": seconds, "scip": scip}


def compare(rows):
    closed = [row for row in rows if row["scip"]["walk"] == row["scip"]["bound"]]
    report(f"SCIP proves in {SCIP_LIMIT} s", f"{len(closed)} of {len(rows)}")
    missed = sum(not row["proved"] for row in closed)
    report("of those, mazed does not prove", missed, "0", missed == 0)
    if closed:
        ratio = statistics.geometric_mean(row["scip"]["seconds"] / row["seconds"] for row in closed)
        report("on those, SCIP's time over mazed's, geometric mean", f"{ratio:.0f}", "10", ratio >= 10)


def main():
    print(f"  {'board':<12}{'ending':<10}{'keys':>5}{'bound':>7}{'walk':>7}{'seconds':>9}"
          f"{'SCIP: bound':>12}{'walk':>7}{'seconds':>9}")
    rows = [measure(int(seed)) for seed in os.environ.get("MAZED_SEEDS", "").split() or SEEDS]
    proved = sum(row["proved"] for row in rows)
    report(f"mazed proves in {LIMIT} s", f"{proved} of {len(rows)}", "90%", proved >= 0.9 * len(rows))
    if rows[0]["scip"]:
        compare(rows)


if __name__ == "__main__":
    main()
