#!/usr/bin/env python3
"""Depth-first search over all walks. Before each step it floods the free cells from the hatch, and turns back
if they are out of reach, or too few to beat the best walk so far. All walks have one parity, so a better one
is two steps longer. A set of cells is the bits of a number."""
import sys
from typing import List, Optional

WITNESS = 0


def solve(rows: List[str]) -> Optional[str]:
    cells, stride = "X".join(rows), len(rows[0]) + 1
    hatch, best = 1 << cells.index("D"), ""

    def walk(at: int, free: int, moves: str) -> None:
        nonlocal best
        if at == hatch:
            best = max(best, moves, key=len)
            return
        room, smaller = hatch, 0
        while room != smaller:
            smaller = room
            room |= (room << 1 | room >> 1 | room << stride | room >> stride) & free
        most = len(moves) + bin(room).count("1")
        for move, to in zip("UDLR", (at >> stride, at << stride, at >> 1, at << 1)):
            if to & room and most >= (len(best) + 2 if best else 1):
                walk(to, room & ~to, moves + move)

    sys.setrecursionlimit(1000 + len(cells))
    walk(1 << cells.index("S"), sum(1 << i for i, cell in enumerate(cells) if cell in ".D"), "")
    return best or None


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
