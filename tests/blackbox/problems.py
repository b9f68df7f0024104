"""Problems of known weight, for tests and benchmarks of the service."""
import random

EASY = {"grid": ["S.X.", "..X.", "...D"], "time": 5}
# Only mazed_endless never settles this: see the fixture `hard`.
ENDLESS = {"grid": ["S" + "." * 40, *["." * 41] * 35, "." * 40 + "D"], "time": 1000}


def random_grid(size, wall_share, seed):
    """S and D are in opposite corners, with room around them."""
    draw = random.Random(seed)
    cells = [["X" if draw.random() < wall_share and 3 < row + column < 2 * size - 5 else "."
              for column in range(size)] for row in range(size)]
    cells[0][0], cells[-1][-1] = "S", "D"
    return ["".join(row) for row in cells]


def medium(size=200):
    """A YES that needs some milliseconds: far more than a first try, far less than any deadline."""
    return {"grid": random_grid(size, 0.1, 1), "time": size * size // 4 * 2}


def long_search():
    """Real work for the benchmarks: the proof of this longest walk is far out of reach."""
    return {"grid": random_grid(250, 0.28, 1), "find": "longest"}
