#!/usr/bin/env python3
"""Walk to the nearest key or the chest, by breadth-first search, until there is none left to reach. A key can
only open doors, so picking up every one in reach does no harm."""
import sys
from typing import List, Optional, Tuple

WITNESS = 0


def search(cells: str, stride: int, start: int) -> Optional[Tuple[int, str]]:
    """The nearest key or chest, and the moves to it."""
    shut = "X" + "".join(key.upper() for key in "abcde" if key in cells)
    queue, moves = [start], {start: ""}
    for at in queue:
        if cells[at] in "abcdeG":
            return at, moves[at]
        for move, to in zip("UDLR", (at - stride, at + stride, at - 1, at + 1)):
            if 0 <= to < len(cells) and cells[to] not in shut and to not in moves:
                moves[to] = moves[at] + move
                queue.append(to)
    return None


def solve(rows: List[str]) -> Optional[str]:
    cells, walk = "X".join(rows), ""
    at = cells.index("S")
    while cells[at] != "G":
        cells = cells[:at] + "." + cells[at + 1:]
        found = search(cells, len(rows[0]) + 1, at)
        if found is None:
            return None
        at, walk = found[0], walk + found[1]
    return walk


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, _ = (int(next(words)) for _ in range(2))
        if rows == 0:
            return
        moves = solve([next(words) for _ in range(rows)])
        print("NO" if moves is None else "YES " + moves if WITNESS else "YES")


if __name__ == "__main__":
    main()
