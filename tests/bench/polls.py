"""The longest that the exact-time engine goes without asking whether to stop, over every shape."""
import subprocess

from common import build_dir, report

SECONDS_BY_SIDE = {100: 0.5, 500: 1.5, 2048: 3}


def main() -> None:
    for side, seconds in SECONDS_BY_SIDE.items():
        command = [build_dir() / "tests/bench/polls/bench_polls", str(side), str(seconds)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
        silence, shape = max((float(ms), name) for name, ms in map(str.split, lines))
        report(f"side {side}: most CPU between polls, on {shape}", f"{silence:.1f} ms", "20", silence <= 20)


if __name__ == "__main__":
    main()
