"""What more workers give one search for the longest walk: two on the clock, and eight by counted work."""
import statistics
import subprocess

from common import build_dir, report

WORK, LEAST_S, MANY = 300_000_000, 0.2, 8
SHAPES = ["cells", "offices", "scatter", "caves", "division", "diagonals", "dungeon", "wide-braid"]
MAZES = [(name, side, WORK) for side in (100, 250) for name in SHAPES]
HUGE = [("scatter", 1000, 3 * WORK), ("offices", 1000, 3 * WORK)]


def measure(name: str, side: int, most_work: int) -> float | None:
    """Gives how many times as fast two workers are, or None for a short search."""
    command = [build_dir() / "tests/bench/workers/bench_workers", name, str(side), str(most_work)]
    one, two, work, chain = map(float, subprocess.check_output(command).split())
    if one < LEAST_S:
        return None
    # By Brent's bound, and by the longest chain of tasks.
    least, most = work / (chain + (work - chain) / MANY), min(MANY, work / chain)
    report(f"{name} {side}: {one:.2f} s; on two; by count on {MANY}",
           f"{one / two:.2f}; {least:.1f} to {most:.1f}")
    return one / two


def main() -> None:
    gain = statistics.geometric_mean(filter(None, (measure(*maze) for maze in MAZES + HUGE)))
    report(f"searches of over {LEAST_S} s, two workers against one", f"{gain:.2f} times", "1.5", gain >= 1.5)


if __name__ == "__main__":
    main()
