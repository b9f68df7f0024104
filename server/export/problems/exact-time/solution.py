#!/usr/bin/env python3
"""Depth-first search. Before each step it floods the free cells from the hatch, and turns back if the hatch
is too far, or if too few cells of either chessboard colour are left to fill the time. A set of cells is the
bits of one number."""
import sys
from typing import List, Optional

WITNESS = 0


def solve(rows: List[str], time: int) -> Optional[str]:
    cells, stride = "X".join(rows), len(rows[0]) + 1
    hatch = 1 << cells.index("D")

    def may_arrive(at: int, free: int, left: int) -> bool:
        layer, steps, nearest, by_colour = hatch, 1, len(cells), [0, 0]
        while layer:
            by_colour[steps % 2] += bin(layer).count("1")
            free &= ~layer
            beside = layer << 1 | layer >> 1 | layer << stride | layer >> stride
            if beside & at:
                nearest = min(nearest, steps)
            layer, steps = beside & free, steps + 1
        return (nearest <= left and (left - nearest) % 2 == 0
                and by_colour[1] >= (left + 1) // 2 and by_colour[0] >= left // 2)

    def walk(at: int, free: int, left: int) -> Optional[str]:
        if at == hatch:
            return "" if left == 0 else None
        if may_arrive(at, free, left):
            for move, to in zip("UDLR", (at >> stride, at << stride, at >> 1, at << 1)):
                rest = walk(to, free & ~to, left - 1) if to & free else None
                if rest is not None:
                    return move + rest
        return None

    sys.setrecursionlimit(1000 + len(cells))
    return walk(1 << cells.index("S"), sum(1 << i for i, cell in enumerate(cells) if cell in ".D"), time)


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, _, time = (int(next(words)) for _ in range(3))
        if rows == 0:
            return
        moves = solve([next(words) for _ in range(rows)], time)
        print("NO" if moves is None else "YES " + moves if WITNESS else "YES")


if __name__ == "__main__":
    main()
