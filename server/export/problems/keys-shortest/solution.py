#!/usr/bin/env python3
"""Breadth-first search over states. A state is a cell and the set of keys that are held there, a bit for
each."""
import sys
from typing import List, Optional

WITNESS = 0
ANY_KEY = 0
EVERY_KEY = 0
HAS_END = 1


def solve(rows: List[str]) -> Optional[str]:
    cells, stride = "X".join(rows), len(rows[0]) + 1
    moves = {-stride: "U", stride: "D", -1: "L", 1: "R"}
    key_bit = {at: 1 << i for i, at in enumerate(at for at, cell in enumerate(cells) if cell.islower())}
    keys_of = {door: sum(bit for at, bit in key_bit.items() if cells[at] == door.lower()) for door in "ABCDE"}
    all_keys = sum(key_bit.values())
    beside = [[(to, key_bit.get(to, 0), keys_of.get(cells[to], 0)) for to in (at + step for step in moves)
               if 0 <= to < len(cells) and cells[to] != "X"] for at in range(len(cells))]
    first = (cells.index("S"), 0)
    queue, before = [first], {first: first}
    for state in queue:
        at, held = state
        if (not HAS_END or cells[at] == "G") and (not EVERY_KEY or held == all_keys):
            backwards = []
            while state != first:
                backwards.append(moves[state[0] - before[state][0]])
                state = before[state]
            return "".join(reversed(backwards))
        for to, key, locks in beside[at]:
            after = (to, held | key)
            if after not in before and (held & locks == locks or ANY_KEY and held & locks):
                before[after] = state
                queue.append(after)
    return None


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
