"""Seeded boards with 50 to 300 keys of one letter, in the characters of keys_mazes.py."""
import random

from keys_mazes import AROUND, corridors, reach

ENDINGS = "anywhere", "end", "home", "door"


def braided(cells, rng):
    """Corridors, with up to a third of the walls between them knocked through."""
    side = int((cells / 0.56) ** 0.5) | 1
    grid, share = corridors(side, rng), rng.uniform(0.08, 0.35)
    for row in range(side):
        for column in range(1 - row % 2, side, 2):
            if rng.random() < share:
                grid[row][column] = "."
    return grid


def arcade(cells, rng):
    """As in Pac-Man: the left half mirrors the right, there are no dead ends, and a few small rooms."""
    side = int((cells / 0.6) ** 0.5) // 4 * 4 + 1
    grid = corridors(side, rng)
    for row in range(0, side, 2):
        for column in range(0, side, 2):
            around = [(row + down, column + right) for down, right in AROUND
                      if 0 <= row + down < side and 0 <= column + right < side]
            walls = [(r, c) for r, c in around if grid[r][c] == "#"]
            if walls and (len(around) - len(walls) == 1 or column == side // 2 or rng.random() < 0.15):
                r, c = rng.choice(walls)
                grid[r][c] = "."
    for _ in range(side // 4):
        row, column = rng.randrange(1, side, 2), rng.randrange(1, side, 2)
        for down, right in AROUND + ((0, 0),):
            grid[row + down][column + right] = "."
    return [row[:side // 2 + 1] + row[:side // 2][::-1] for row in grid]


def rocks(cells, rng):
    share = rng.uniform(0.1, 0.35)
    side = int((cells / (1 - share)) ** 0.5) + 1
    return [["#" if rng.random() < share else "." for _ in range(side)] for _ in range(side)]


def halls(cells, rng):
    """Open rooms, each joined to the last by a passage."""
    side = int((2.5 * cells) ** 0.5) + 3
    grid, last = [["#"] * side for _ in range(side)], None
    while sum(row.count(".") for row in grid) < cells:
        height, width = (rng.randint(4, min(12, side - 1)) for _ in range(2))
        top, left = rng.randrange(side - height), rng.randrange(side - width)
        for row in range(top, top + height):
            grid[row][left:left + width] = "." * width
        here = top + rng.randrange(height), left + rng.randrange(width)
        (r0, c0), (r1, c1) = here, last or here
        for row in range(min(r0, r1), max(r0, r1) + 1):
            grid[row][c0] = "."
        for column in range(min(c0, c1), max(c0, c1) + 1):
            grid[r1][column] = "."
        last = here
    return grid


SHAPES = braided, arcade, rocks, halls


def board(seed):
    """Gives a name, the ending, and the grid. Behind a door, the treasure hangs below the board."""
    rng = random.Random(seed)
    shape, ending = SHAPES[seed % 4], ENDINGS[seed // 4 % 4]
    keys = rng.randint(50, 300)
    share = rng.uniform(0.9, 1) if shape is arcade or rng.random() < 0.25 else rng.uniform(0.2, 0.8)
    floor = []
    while len(floor) < 52:
        grid = shape((keys + 10) / share, rng)
        start = rng.randrange(len(grid)), rng.randrange(len(grid))
        floor = reach(grid, [start], {start})[0] if grid[start[0]][start[1]] == "." else []
        floor = floor if len(floor) > keys / share / 2 else []
    side, chosen = len(grid), rng.sample(floor[1:], min(keys + 1, len(floor) - 1))
    grid = [["#"] * side for _ in range(side + 2)]
    for cells, content in (floor, "."), (chosen[1:], "a"), ([start], "@"):
        for row, column in cells:
            grid[row][column] = content
    if ending == "end":
        grid[chosen[0][0]][chosen[0][1]] = "$"
    if ending == "door":
        row, column = max(floor)
        grid[row + 1][column], grid[row + 2][column] = "A", "$"
    return f"{shape.__name__}-{seed}", ending, ["".join(row) for row in grid]
