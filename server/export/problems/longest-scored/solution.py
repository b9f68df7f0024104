#!/usr/bin/env python3
"""A long walk, but seldom the longest. A depth-first search that keeps as far from the start as it can finds
a first walk, backwards from the hatch. Then each step that has two free cells beside it is bent out through
them."""
import sys
from typing import List, Optional


def solve(rows: List[str]) -> Optional[str]:
    cells, stride = "X".join(rows), len(rows[0]) + 1
    moves = {-stride: "U", stride: "D", -1: "L", 1: "R"}
    start, hatch = cells.index("S"), cells.index("D")
    free = {at for at, cell in enumerate(cells) if cell != "X"}
    queue, distance = [start], {start: 0}
    for at in queue:
        for offset in moves:
            if at + offset in free and at + offset not in distance:
                distance[at + offset] = distance[at] + 1
                queue.append(at + offset)
    if hatch not in distance:
        return None

    ahead = [hatch]  # the cells that the walk has yet to enter, the next one last
    while ahead[-1] != start:
        distance.pop(ahead[-1], None)
        beside = [ahead[-1] + offset for offset in moves if ahead[-1] + offset in distance]
        if beside:
            ahead.append(max(beside, key=distance.__getitem__))
        else:
            ahead.pop()

    free.difference_update(ahead)
    walk, at = [], ahead.pop()
    while ahead:
        sides = [side for side in moves if at + side in free and ahead[-1] + side in free]
        if sides:
            ahead += [ahead[-1] + sides[0], at + sides[0]]
            free.difference_update(ahead[-2:])
        else:
            walk.append(moves[ahead[-1] - at])
            at = ahead.pop()
    return "".join(walk)


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, _ = (int(next(words)) for _ in range(2))
        if rows == 0:
            return
        moves = solve([next(words) for _ in range(rows)])
        if moves is None:
            print("NO")
        else:
            print("YES", len(moves), moves)


if __name__ == "__main__":
    main()
