"""The shortest keys-doors walk: CPU time to a proof, and the gap that is left with ten thousand keys."""
import random
import statistics
import subprocess

from common import build_dir, report
from keys_mazes import branches, corridors, furnished, loops, open_floor, rooms, scattered

SHAPES = [open_floor, scattered, rooms, corridors, branches, loops]
LIMIT = 5  # seconds, as the service's default


def run_solver(grids, unlock, goal, *end):
    """For each grid: its steps, its bound, CPU seconds, and the longest time between polls."""
    mazes = "".join("\n".join(map("".join, grid)) + "\n\0" for grid in grids)
    done = subprocess.run([build_dir() / "tests/bench/keys/bench_shortest", str(LIMIT), unlock, goal, *end],
                          input=mazes, text=True, capture_output=True, check=True)
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


def solve(shapes, side, keys, letters, doors, seeds, unlock="all", goal="keys"):
    def grid(shape, rng):
        return furnished(shape(side, rng), rng, keys, letters, doors, treasure=goal == "end")

    grids = [grid(shape, random.Random(seed)) for shape in shapes for seed in range(seeds)]
    return run_solver(grids, unlock, goal, *(["$"] if goal == "end" else []))


def report_proofs(what, runs, target_ms):
    times = [1e3 * seconds if steps == bound else float("inf") for steps, bound, seconds, _ in runs]
    median, within = statistics.median(times), sum(time < target_ms for time in times)
    report(f"{what}: {within} of {len(times)} in time, worst {max(times):.3g} ms, median",
           f"{median:.3g} ms", f"< {target_ms} ms", median < target_ms)


def main():
    print("judge size: 19 x 19, 10 keys of 5 letters, 12 doors")
    for unlock in "all", "any":
        for goal in "end", "keys":
            runs = solve([corridors, loops], 19, 10, 5, 12, 50, unlock, goal)
            report_proofs(f"{unlock}, goal {goal}", runs, 1)

    for doors in 26, 100:
        print(f"every one of 26 keys, 81 x 81, {doors} doors")
        for shape in SHAPES:
            report_proofs(shape.__name__, solve([shape], 81, 26, 26, doors, 11), 50)
    print("a treasure, 26 keys, 81 x 81, 100 doors, every shape")
    for unlock, letters in ("all", 26), ("all", 13), ("any", 13):
        runs = solve(SHAPES, 81, 26, letters, 100, 5, unlock, "end")
        report_proofs(f"{unlock}, {letters} letters", runs, 50)

    print("every one of 12 keys, 501 x 501, with 12 doors and with 1,000")
    for shape in SHAPES:
        runs = solve([shape], 501, 12, 12, 12, 2) + solve([shape], 501, 12, 12, 1000, 2)
        report_proofs(shape.__name__, runs, 200)

    print(f"every one of 10,000 keys, 1001 x 1001, 20 doors, after {LIMIT} s")
    runs = solve(SHAPES, 1001, 10000, 5, 20, 1)
    for shape, (steps, bound, _, _) in zip(SHAPES, runs):
        report(f"{shape.__name__}: {steps:,.0f} steps, above the bound by", f"{steps / bound - 1:.1%}", "4%",
               steps <= 1.04 * bound)
    gap = max(run[3] for run in runs)
    report("the longest time between two polls", f"{gap * 1e3:.1f} ms", "< 20 ms", gap < 0.02)


if __name__ == "__main__":
    main()
