"""Problems of known weight, for tests and benchmarks of the service."""
import functools
import json
import random
import subprocess

EASY = {"grid": ["S.X.", "..X.", "...D"], "time": 5}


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


@functools.lru_cache(maxsize=None)
def hard(program):
    """A problem that outlasts every deadline. The maze is too wide for an exact search, and the time lies
    between the longest walk that the builder finds and the best bound."""
    problem = {"grid": random_grid(140, 0.28, 1), "time": 11716}
    done = subprocess.run([program, "solve", "--timeout-ms", "50"], input=json.dumps(problem), text=True,
                          capture_output=True)
    assert json.loads(done.stdout)["answer"] == "UNKNOWN", "the engine has mastered this: find a harder one"
    return problem
