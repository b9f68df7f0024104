"""Mazes of rooms, and the ways to draw them. A maze is its doubled grid: rows of `#`, spaces and marks."""
import struct
import zlib

# The first pixel and the steps of each pass of an interlaced PNG.
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the walls that meet: up 1, right 2, down 4, left 8


def carve(rng, height, width, loops=0.0):
    """A spanning tree of the rooms, with some more walls taken out."""
    cells = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    cells[1][1], trail = " ", [(1, 1)]
    while trail:
        row, column = trail[-1]
        around = (row - 2, column), (row + 2, column), (row, column - 2), (row, column + 2)
        fresh = [(r, c) for r, c in around if 0 < r < 2 * height and 0 < c < 2 * width and cells[r][c] == "#"]
        if fresh:
            r, c = rng.choice(fresh)
            cells[r][c] = cells[(row + r) // 2][(column + c) // 2] = " "
            trail.append((r, c))
        else:
            trail.pop()
    for row in range(1, 2 * height if loops else 0):
        for column in range(1 + row % 2, 2 * width, 2):
            if rng.random() < loops:
                cells[row][column] = " "
    return cells


def with_gaps(cells):
    """Opens the frame above the first room and below the last."""
    cells[0][1] = cells[-1][-2] = " "
    return cells


def stretch(cells, wall, room, down=None):
    """Gives each cell its thickness. A mark stays single, in the middle of its room."""
    def sides(count, length):
        return [(i, i % 2 and k != length // 2)
                for i in range(count) for k in range(length if i % 2 else wall)]
    columns = sides(len(cells[0]), room)
    return [[" " if (beside or above) and cells[r][c] != "#" else cells[r][c] for c, beside in columns]
            for r, above in sides(len(cells), down or room)]


def posts(cells, post="+", room=3, down=1):
    """As text. With no `post`, in box-drawing characters."""
    def stroke(row, column):
        if row % 2 or column % 2:
            return ("-|" if post else "─│")[row % 2]
        around = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
        walls = [0 <= r < len(cells) and 0 <= c < len(cells[0]) and cells[r][c] == "#" for r, c in around]
        return post or JUNCTIONS[sum(wall << bit for bit, wall in enumerate(walls))].replace(" ", "┼")
    text = ""
    for r, row in enumerate(cells):
        for line in range(down if r % 2 else 1):
            for c, cell in enumerate(row):
                width = room if c % 2 else 1
                text += stroke(r, c) * width if cell == "#" else (" " if line else cell).center(width)
            text = text.rstrip(" ") + "\n"
    return text


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def scanline(pixels, depth):
    if depth == 8:
        return b"\0" + bytes(sample for pixel in pixels for sample in pixel)
    bits = "".join(format(sample, f"0{depth}b") for pixel in pixels for sample in pixel)
    size = (len(bits) + 7) // 8
    return b"\0" + int(bits.ljust(8 * size, "0"), 2).to_bytes(size, "big")


def png(cells, samples=None, colour_type=0, depth=8, interlaced=False, extra=b""):
    """`samples` gives each character's channels, and `extra` any chunks before the pixels."""
    samples = samples or {"#": [0], " ": [2 ** depth - 1]}
    data = b"".join(scanline([samples[cell] for cell in row[left::across]], depth)
                    for top, left, down, across in (ADAM7 if interlaced else [(0, 0, 1, 1)])
                    for row in cells[top::down] if row[left::across])
    header = struct.pack(">IIBBBBB", len(cells[0]), len(cells), depth, colour_type, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(data))
            + chunk(b"IEND", b""))
