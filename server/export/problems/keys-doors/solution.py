#!/usr/bin/env python3
"""Walk to the nearest key or the chest, by breadth-first search, until there is none left to reach. A key can
only open doors, so picking up every one in reach does no harm."""
import sys
from typing import List, Optional, Tuple

WITNESS = 0
ANY_KEY = 0
EVERY_KEY = 0
HAS_END = 1


def search(cells: str, stride: int, start: int, shut: str, wanted: str) -> Optional[Tuple[int, str]]:
    """The nearest cell that is wanted, and the moves to it."""
    queue, moves = [start], {start: ""}
    for at in queue:
        if cells[at] in wanted:
            return at, moves[at]
        for move, to in zip("UDLR", (at - stride, at + stride, at - 1, at + 1)):
            if 0 <= to < len(cells) and cells[to] not in shut and to not in moves:
                moves[to] = moves[at] + move
                queue.append(to)
    return None


def solve(rows: List[str]) -> Optional[str]:
    cells, walk = "X".join(rows), ""
    at, held = cells.index("S"), ""
    while True:
        lying = "".join(key for key in "abcde" if key in cells)
        may_finish = not (EVERY_KEY and lying)
        if may_finish and (not HAS_END or cells[at] == "G"):
            return walk
        shut = "X" + "".join(key.upper() for key in lying if not (ANY_KEY and key in held))
        found = search(cells, len(rows[0]) + 1, at, shut, lying + "G" if may_finish else lying)
        if found is None:
            return None
        at, walk = found[0], walk + found[1]
        if cells[at] != "G":
            held += cells[at]
            cells = cells[:at] + "." + cells[at + 1:]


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
