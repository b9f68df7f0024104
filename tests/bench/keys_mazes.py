"""Seeded keys-doors mazes, as lists of lists of characters: # is a wall, @ the start and $ a treasure."""
import string

AROUND = (-1, 0), (1, 0), (0, -1), (0, 1)


def open_floor(side, rng):
    return [["."] * side for _ in range(side)]


def scattered(side, rng):
    """A wall at about a third of the cells."""
    return [rng.choices(".#", (7, 3), k=side) for _ in range(side)]


def corridors(side, rng):
    """One-cell-wide passages with no loops, dug depth first."""
    grid = [["#"] * side for _ in range(side)]
    grid[0][0], stack = ".", [(0, 0)]
    while stack:
        row, column = stack[-1]
        around = (row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)
        ahead = [(r, c) for r, c in around if 0 <= r < side and 0 <= c < side and grid[r][c] == "#"]
        if ahead:
            r, c = rng.choice(ahead)
            grid[r][c] = grid[(r + row) // 2][(c + column) // 2] = "."
            stack.append((r, c))
        else:
            stack.pop()
    return grid


def branches(side, rng):
    """No loops either, but many short dead ends: grown from a random place on its edge each time."""
    grid = [["#"] * side for _ in range(side)]
    edge = [(0, 0, 0, 0)]
    while edge:
        row, column, r, c = edge.pop(rng.randrange(len(edge)))
        if 0 <= r < side and 0 <= c < side and grid[r][c] == "#":
            grid[r][c] = grid[(r + row) // 2][(c + column) // 2] = "."
            edge += [(r, c, r + 2 * down, c + 2 * right) for down, right in AROUND]
    return grid


def loops(side, rng):
    """Corridors, with one wall in twenty knocked through."""
    grid = corridors(side, rng)
    for row in range(side):
        for column in range(1 - row % 2, side, 2):
            if rng.random() < 0.05:
                grid[row][column] = "."
    return grid


def rooms(side, rng):
    """Six by six open rooms, with a gap in two walls of three."""
    grid, size = open_floor(side, rng), side // 6 + 1
    for line in range(size - 1, side, size):
        for along in range(side):
            grid[line][along] = grid[along][line] = "#"
        for first in range(0, side, size):
            across, down = (rng.randrange(first, min(first + size - 1, side)) for _ in range(2))
            grid[line][across], grid[down][line] = (rng.choice("..#") for _ in range(2))
    return grid


def reach(grid, sources, seen):
    """Adds to `seen` what joins `sources` without a door, and gives those cells and the doors around them."""
    found, doors = list(sources), []
    for row, column in found:
        for down, right in AROUND:
            r, c = row + down, column + right
            if 0 <= r < len(grid) and 0 <= c < len(grid) and grid[r][c] != "#" and (r, c) not in seen:
                seen.add((r, c))
                (doors if grid[r][c].isupper() else found).append((r, c))
    return found, doors


def is_gap(grid, row, column):
    sides = "".join("#" if grid[row + down][column + right] == "#" else "." for down, right in AROUND)
    return sides in ("##..", "..##")


def furnished(grid, rng, keys, letters, doors, treasure):
    """Puts doors in gaps, or anywhere if those are few. Each letter's keys go where earlier letters lead."""
    side, floor = len(grid), []
    while len(floor) < side * side // 4:
        start = rng.randrange(0, side, 2), rng.randrange(0, side, 2)
        floor = reach(grid, [start], {start})[0] if grid[start[0]][start[1]] == "." else []
    floor = floor[side * 2:]  # the start keeps some room
    gaps = [(r, c) for r, c in floor if 0 < r < side - 1 and 0 < c < side - 1 and is_gap(grid, r, c)]
    names = list(string.ascii_lowercase[:letters])
    for index, (r, c) in enumerate(rng.sample(gaps if len(gaps) >= doors else floor, doors)):
        grid[r][c] = names[index % letters].upper()
    grid[start[0]][start[1]], seen, opened = "@", {start}, set()
    free, waiting = reach(grid, [start], seen)
    while names:
        met = sorted({grid[r][c].lower() for r, c in waiting})
        name = rng.choice(met if met and rng.random() < 0.7 else names)
        names.remove(name)
        for _ in range(keys // letters):
            while grid[(cell := rng.choice(free))[0]][cell[1]] != ".":
                pass
            grid[cell[0]][cell[1]] = name
        opened.add(name.upper())
        while passed := [(r, c) for r, c in waiting if grid[r][c] in opened]:
            found, more = reach(grid, passed, seen)
            free, waiting = free + found, [(r, c) for r, c in waiting if grid[r][c] not in opened] + more
    if treasure:
        r, c = next((r, c) for r, c in reversed(free) if grid[r][c] == ".")
        grid[r][c] = "$"
    return grid
