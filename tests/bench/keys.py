"""Keys-doors at scale: the time for 1001 x 1001, and how time and memory grow with the cells."""
import random
import resource
import subprocess
import tempfile
from pathlib import Path

from common import build_dir, report
from keys_mazes import corridors

SMALL, LARGE = 317, 1001  # ten times the cells


def rooms(side, rng):
    """Open floor with a wall at a third of the cells."""
    return [rng.choices(".X", (2, 1), k=side) if row % 2 else ["."] * side for row in range(side)]


def with_doors_in_bands(grid, rng):
    """Six bands. Each holds the keys to the row of doors below it, one for every 100 cells."""
    side = len(grid)
    edges = [side * band // 12 * 2 for band in range(7)]
    for band, letter in enumerate("abcde"):
        for _ in range(side * side // 500):
            grid[rng.randrange(edges[band] + 2, edges[band + 1], 2)][rng.randrange(side)] = letter
        grid[edges[band + 1]] = [letter.upper()] * side
    return grid


def with_doors_at_the_end(grid, rng):
    """Keys of every letter all over the maze, and their doors in a row before the treasure."""
    side = len(grid)
    for _ in range(side * side // 100):
        grid[rng.randrange(0, side, 2)][rng.randrange(0, side, 2)] = rng.choice("abcde")
    return grid + [["X"] * (side - 7) + list(".XXXXXX"), ["X"] * (side - 7) + list(".ABCDE.")]


def without_one_letter(grid):
    return [["." if cell == "e" else cell for cell in row] for row in grid]


SHAPES = [
    ("rooms, five doors in a chain", "YES", lambda side, rng: with_doors_in_bands(rooms(side, rng), rng)),
    ("rooms, the last door locked", "NO",
     lambda side, rng: without_one_letter(with_doors_in_bands(rooms(side, rng), rng))),
    ("corridors, keys everywhere", "YES", lambda side, rng: with_doors_at_the_end(corridors(side, rng), rng)),
]


def judge_text(grid):
    grid[0][0], grid[-1][-1] = "S", "G"
    return f"{len(grid)} {len(grid[0])}\n" + "".join("".join(row) + "\n" for row in grid)


def solver_alone(text, expected, *flags):
    """CPU seconds and peak bytes of maze_solve."""
    words = subprocess.run([build_dir() / "tests/bench/keys/bench_keys", *flags], input=text, text=True,
                           capture_output=True, check=True).stdout.split()
    assert words[0] == expected, words
    return float(words[1]), int(words[2])


def whole_command(text, *flags):
    """The least CPU seconds of `mazed solve`, start-up, reading and printing included."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "maze.txt"
        path.write_text(text)
        spent = []
        for _ in range(5):
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([build_dir() / "mazed", "solve", *flags, path], capture_output=True, check=True)
            spent.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
        return min(spent)


def main():
    for name, answer, make in SHAPES:
        print(f"keys-doors: {name} ({answer})")
        small, large = (judge_text(make(side, random.Random(side))) for side in (SMALL, LARGE))
        seconds = whole_command(large)
        report(f"mazed solve, {LARGE} x {LARGE}, CPU", f"{seconds * 1e3:.1f} ms", "< 50 ms", seconds < 0.05)
        if answer == "YES":
            report("  with --witness", f"{whole_command(large, '--witness') * 1e3:.1f} ms")
        for label, flags in [("deciding", []), ("with a witness", ["witness"])][:2 if answer == "YES" else 1]:
            before, after = solver_alone(small, answer, *flags), solver_alone(large, answer, *flags)
            time, memory = after[0] / before[0], after[1] / before[1]
            report(f"ten times the cells, {label}: time, to {after[0] * 1e3:.1f} ms", f"x {time:.1f}",
                   "about 10", time < 15)
            report(f"ten times the cells, {label}: memory, to {after[1] / 2**20:.1f} MiB", f"x {memory:.1f}",
                   "about 10", memory < 15)


if __name__ == "__main__":
    main()
