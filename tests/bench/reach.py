"""How far the engine reaches on the shapes that people draw: the longest walk, and times below it.

With a Python that has SCIP, that runs beside mazed on the mazes of side 100, and is told mazed's walk:

    micromamba create -p build/peers -c conda-forge pyscipopt scip=10.0 networkx
    MAZED_PEERS_PYTHON=build/peers/bin/python tests/bench/run reach
"""
import json
import os
import statistics
import subprocess
import sys
import time

from common import HERE, build_dir, report

LONGEST_S, LADDER_S, SEED = 5, 1, 1
SIDES, SCIP_SIDE = (100, 250), 100
HUGE = [("scatter", 1000), ("offices", 1000)]
LADDER = (0.02, 0.1, 0.4, 0.7, 0.9)


def output_of(*command, text=None):
    done = subprocess.run(list(map(str, command)), input=text, text=True, capture_output=True)
    return done.stdout or sys.exit(done.stderr)


def solve(grid, seconds, **question):
    """Gives the reply, and the seconds that the command took."""
    problem = {"kind": "exact-time", "grid": grid, "timeout_ms": 1000 * seconds} | question
    began = time.perf_counter()
    reply = json.loads(output_of(build_dir() / "mazed", "solve", text=json.dumps(problem)))
    return reply, time.perf_counter() - began


def climb_ladder(grid, longest):
    """Gives the number of times that stay undecided, and the seconds of the slowest."""
    shortest = solve(grid, LONGEST_S, find="shortest")[0]["steps"]
    times = [shortest + 2] + [shortest + int((longest - shortest) * part) // 2 * 2 for part in LADDER]
    runs = [solve(grid, LADDER_S, time=steps) for steps in times]
    return sum(reply["answer"] == "UNKNOWN" for reply, _ in runs), max(seconds for _, seconds in runs)


def scip_bound(grid, known):
    return json.loads(output_of(os.environ["MAZED_PEERS_PYTHON"], "-B", HERE / "reach" / "scip_longest.py",
                                LONGEST_S, known, text=grid))


def measure(draw, name, side):
    grid = output_of(draw, name, side, SEED)
    reply, seconds = solve(grid, LONGEST_S, find="longest")
    walk, bound = reply["steps"], reply["upper_bound"]
    gap, (undecided, slowest) = 100 * (bound / walk - 1), climb_ladder(grid, walk)
    scip = scip_bound(grid, walk) if side == SCIP_SIDE and "MAZED_PEERS_PYTHON" in os.environ else None
    print(f"  {name:<12}{side:>5}{walk:>8}{bound:>8}{gap:>7.2f}%{seconds:>9.2f}{1000 * slowest:>12.0f}"
          f"{scip or '':>8}", flush=True)
    return {"side": side, "walk": walk, "bound": bound, "gap": gap, "undecided": undecided, "scip": scip}


def summarise(rows):
    gaps = [row["gap"] for row in rows]
    report("longest walks proved", f"{gaps.count(0)} of {len(gaps)}", "70%", gaps.count(0) >= 0.7 * len(gaps))
    report("mean gap", f"{statistics.mean(gaps):.2f}%", "0.3%", statistics.mean(gaps) <= 0.3)
    for label, sides, target in ("to", range(257), 1.5), ("past", range(257, 2049), 3):
        worst = max(row["gap"] for row in rows if row["side"] in sides)
        report(f"worst gap, {label} side 256", f"{worst:.2f}%", f"{target}%", worst <= target)
    undecided = sum(row["undecided"] for row in rows)
    report(f"times of the ladders undecided in {LADDER_S} s", undecided, "0", undecided == 0)
    if beside := [row for row in rows if row["scip"]]:
        proved = sum(row["scip"] == row["walk"] for row in beside)
        report("of mazed's walks, SCIP proves longest", f"{proved} of {len(beside)}")
        better = sum(row["scip"] < row["bound"] for row in beside)
        report("mazes where SCIP's bound is better", better, "0", better == 0)


def main():
    draw = build_dir() / "tests" / "bench" / "reach" / "draw_shape"
    print(f"  {LONGEST_S} s for the longest walk; the gap is the bound over the walk, less one")
    print(f"  {'shape':<12}{'side':>5}{'walk':>8}{'bound':>8}{'gap':>8}{'seconds':>9}"
          f"{'ladder, ms':>12}{'SCIP':>8}")
    mazes = [(name, side) for side in SIDES for name in output_of(draw).split()] + HUGE
    summarise([measure(draw, name, side) for name, side in mazes])


if __name__ == "__main__":
    main()
