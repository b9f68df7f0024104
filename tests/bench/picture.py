"""The time that `mazed solve` takes to read a large PNG and find its shortest walk."""
import random
import subprocess
import sys
import tempfile
import time

from common import HERE, build_dir, report

sys.path.append(str(HERE.parent / "blackbox"))
from pictures import carve, png, with_gaps  # noqa: E402

ROOMS, ROUNDS, TARGET_MS = 1000, 5, 300
ENCODINGS: dict[str, dict[str, object]] = {
    "one bit": {"depth": 1},
    "colour": {"colour_type": 2, "samples": {"#": [0, 0, 0], " ": [255, 255, 255]}},
}


def milliseconds(picture: bytes, *flags: str) -> float:
    """The least of a few runs, from starting the program to its end."""
    times = []
    with tempfile.NamedTemporaryFile() as file:
        file.write(picture)
        file.flush()
        command = [build_dir() / "mazed", "solve", "--find=shortest", *flags, file.name]
        for _ in range(ROUNDS):
            began = time.perf_counter()
            printed = subprocess.check_output(command)
            times.append(time.perf_counter() - began)
            assert printed.startswith(b"YES ")
    return min(times) * 1e3


def main() -> None:
    cells = with_gaps(carve(random.Random(1), ROOMS, ROOMS))
    for name, encoding in ENCODINGS.items():
        picture = png(cells, **encoding)
        for unit, flags in ("cells", []), ("rooms", ["--format=rooms"]):
            taken = milliseconds(picture, *flags)
            report(f"{len(cells)} x {len(cells)} PNG, {name}, as {unit}", f"{taken:.0f} ms",
                   f"{TARGET_MS} ms", taken <= TARGET_MS)


if __name__ == "__main__":
    main()
