#!/usr/bin/env python3
"""Breadth-first search. Each cell remembers the move that first came to it."""
import sys
from typing import List, Optional

WITNESS = 0


def solve(rows: List[str]) -> Optional[str]:
    cells, stride = "X".join(rows), len(rows[0]) + 1
    offsets = {"U": -stride, "D": stride, "L": -1, "R": 1}
    start, at = cells.index("S"), cells.index("D")
    queue, way_in = [start], {start: ""}
    for cell in queue:
        for move, offset in offsets.items():
            to = cell + offset
            if 0 <= to < len(cells) and cells[to] != "X" and to not in way_in:
                way_in[to] = move
                queue.append(to)
    if at not in way_in:
        return None
    backwards = []
    while at != start:
        backwards.append(way_in[at])
        at -= offsets[way_in[at]]
    return "".join(reversed(backwards))


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, _ = (int(next(words)) for _ in range(2))
        if rows == 0:
            return
        moves = solve([next(words) for _ in range(rows)])
        if moves is None:
            print("NO")
        elif WITNESS:
            print("YES", len(moves), moves)
        else:
            print("YES", len(moves))


if __name__ == "__main__":
    main()
