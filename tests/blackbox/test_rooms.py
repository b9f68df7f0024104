"""Rooms and pictures: each way to draw a maze gives what a plain search over its rooms does."""
import json
import random
import struct
from urllib.parse import urlencode

import pytest

from api_support import ok, refused
from harness import run
from pictures import carve, chunk, png, posts, stretch, with_gaps

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
COLOURS = {"#": [0, 0, 0], " ": [255, 255, 255], "S": [255, 0, 0], "D": [0, 170, 0]}
COLOURED = {"start": "#ff0000", "end": "#00AA00"}
SMALL = "+---+---+---+\n| S         |\n+   +---+   +\n|       | D |\n+---+---+---+\n"


def post(server, route, body, **query):
    return server.post(f"/v1/{route}?{urlencode(query)}", body if isinstance(body, bytes) else body.encode())


def plain_rows(cells):
    return ["".join(row).replace("#", "X").replace(" ", ".") for row in cells]


def lengths(cells, room, end, visited=frozenset()):
    """Of all walks from the room to the end."""
    if room == end:
        return {len(visited)}
    found = set()
    for down, across in MOVES.values():
        there = room[0] + down, room[1] + across
        if cells[2 * room[0] + 1 + down][2 * room[1] + 1 + across] != "#" and there not in visited:
            found |= lengths(cells, there, end, visited | {room})
    return found


def drawings(cells):
    """Gives (body, query) for each way to draw it."""
    plain = "".join("".join(row) + "\n" for row in cells)
    thin = stretch(cells, 2, 7)
    framed = [[" "] * (len(thin[0]) + 5)] + [[" "] * 3 + row + [" "] * 2 for row in thin]
    return [(posts(cells), {}), (posts(cells, "o", 1).replace("\n", "\r\n"), {}), (posts(cells, None, 2), {}),
            ("\n" + "".join("  " + line for line in posts(cells, "+", 4, 2).splitlines(True)), {}),
            (json.dumps(posts(cells).splitlines()), {}), (plain, {"format": "rooms", "wall": "#"}),
            (png(cells, COLOURS, 2), {"format": "rooms", **COLOURED}),
            (png(framed, COLOURS, 2), {"format": "rooms", **COLOURED}),
            (png(stretch(cells, 3, 3), COLOURS, 2), {"format": "rooms", "scale": 3, **COLOURED})]


@pytest.mark.parametrize("seed", range(12))
def test_every_drawing_agrees_with_a_search_over_the_rooms(server, seed):
    rng = random.Random(seed)
    height, width = rng.randint(2, 4), rng.randint(2, 4)
    cells = carve(rng, height, width, loops=0.6)
    start, end = rng.sample([(row, column) for row in range(height) for column in range(width)], 2)
    for (row, column), mark in (start, "S"), (end, "D"):
        cells[2 * row + 1][2 * column + 1] = mark
    plain = {"kind": "exact-time", "grid": plain_rows(cells), "format": "rooms"}
    for body, query in drawings(cells):
        assert ok(post(server, "read", body, kind="exact-time", **query))["problems"] == [plain], query
    feasible = lengths(cells, start, end)
    listed = ok(server.post("/v1/times", plain))
    assert {time for first, last in listed["feasible"] for time in range(first, last + 1, 2)} == feasible
    assert (listed["shortest"], listed["longest"]) == (min(feasible), max(feasible))
    for find, steps in ("shortest", min(feasible)), ("longest", max(feasible)):
        best = ok(server.post("/v1/solve", {**plain, "find": find, "witness": True}))
        assert (best["steps"], best["optimal"]) == (steps, True)
        assert (best["path"][0], best["path"][-1], len(best["path"])) == ([*start], [*end], steps + 1)
    times = range(height * width + 1)
    results = ok(server.post("/v1/batch", [{**plain, "time": time} for time in times]))["results"]
    for time, result in zip(times, results):
        reasons = {"too-soon": time < min(feasible), "parity": (time - min(feasible)) % 2,
                   "too-late": time >= height * width, "no-such-walk": time not in feasible, None: True}
        assert result.get("reason") == next(reason for reason, applies in reasons.items() if applies)


def test_sentences_and_cells_count_rooms(server):
    def solve(text, **fields):
        return ok(server.post("/v1/solve", {"grid": text, **fields}))
    assert "takes 3 steps, which is more than 1" in solve(SMALL, time=1)["detail"]
    assert "only 6 are" in solve(SMALL, time=2 ** 31 - 1)["detail"]
    assert "exactly 5 steps" in solve(SMALL, time=5)["detail"]
    locked = solve("+-+-+-+\n|S A G|\n+-+-+-+\n|  a  |\n+-+-+-+\n")
    assert locked["cells"] == [[0, 1], [1, 1]] and "door A at [0,1]" in locked["detail"]
    verdict = ok(post(server, "verify", SMALL, moves="RD", time=3))
    assert (verdict["step"], verdict["reason"]) == (2, "wall") and "[0,1] and [1,1]" in verdict["detail"]
    path = [[0, 0], [0, 1], [0, 2], [1, 2]]
    assert ok(server.post("/v1/verify", {"grid": SMALL, "time": 3, "path": path}))["valid"]
    refused(post(server, "solve", SMALL.replace("|   ", "| S "), time=3), "two-starts",
            cells=[[0, 0], [1, 0]])
    refused(post(server, "solve", SMALL.replace("|   ", "| ? "), time=3), "bad-character", cell=[1, 0])
    refused(post(server, "solve", SMALL.replace("D", " "), time=3, end="2,0"), "bad-legend", "2 x 3")


def test_a_mark_in_a_gap_belongs_to_the_room_inside(server):
    assert post(server, "solve", "+ S +---+\n|       G\n+---+---+\n", find="shortest",
                witness="").text == "YES 1 R\n"


def test_naming_the_walls_makes_each_character_a_cell(server):
    assert post(server, "solve", SMALL, wall="+-|", find="shortest").text == "YES 10\n"


@pytest.mark.parametrize("text, query, words", [
    ("+--+--+\n|S  | G|\n+--+--+\n", {}, "line up"),
    ("  +-+-+\nS    G|\n  +-+-+\n", {}, "outside"),
    ("+--+--+\n|Sa  G|\n+--+--+\n", {}, "one mark"),
    ("+--+- +\n|S   G|\n+--+--+\n", {}, "whole or absent"),
    ("#####\n#SA #\n#a#G#\n", {"format": "rooms", "wall": "#"}, "in a wall"),
    ("####\n#SG#\n####\n", {"format": "rooms"}, "3 rows of 4"),
])
def test_what_is_not_rooms_is_refused(server, text, query, words):
    refused(post(server, "solve", text, **query), "bad-rooms", words)


PALETTE = chunk(b"PLTE", bytes([255, 255, 255, 0, 0, 0]))
ENCODINGS = [*({"depth": depth} for depth in (1, 2, 4, 8, 16)),
             *({"colour_type": 3, "depth": depth, "samples": {"#": [1], " ": [0]}, "extra": PALETTE}
               for depth in (1, 2, 4, 8)),
             {"samples": {"#": [70], " ": [0]}, "extra": chunk(b"tRNS", b"\0\0")},
             {"colour_type": 4, "samples": {"#": [100, 255], " ": [0, 0]}},
             {"colour_type": 4, "depth": 16, "samples": {"#": [25000, 65535], " ": [40000, 65535]}},
             {"colour_type": 2, "samples": {"#": [30, 33, 28], " ": [250, 255, 252]}},
             {"colour_type": 2, "depth": 16, "samples": {"#": [0] * 3, " ": [65535] * 3}},
             {"colour_type": 6, "samples": {"#": [0, 0, 0, 255], " ": [255, 0, 0, 0]}},
             {"colour_type": 6, "depth": 16, "samples": {"#": [0, 0, 0, 65535], " ": [0] * 4}}]


def test_every_kind_of_png_is_one_maze(server):
    cells = with_gaps(carve(random.Random(1), 5, 6))
    rows = plain_rows(cells)
    rows[0], rows[-1] = rows[0].replace(".", "S"), rows[-1].replace(".", "D")
    for encoding in ENCODINGS:
        for interlaced in False, True:
            read = ok(post(server, "read", png(cells, interlaced=interlaced, **encoding)))
            assert read["problems"][0]["grid"] == rows, (encoding, interlaced)
    inverted = png(cells, {"#": [255], " ": [0]})
    assert ok(post(server, "read", inverted, wall="#ffffff", floor="#000000"))["problems"][0]["grid"] == rows


def test_the_ends_are_the_middles_of_wide_gaps(server):
    cells = ["#   ###", "#      ", "#      ", "#######"]
    read = ok(post(server, "read", png(cells)))["problems"][0]
    assert read["grid"] == ["X.S.XXX", "X.....D", "X......", "XXXXXXX"]


def test_a_picture_that_the_rules_do_not_settle_is_refused(server):
    cells = with_gaps(carve(random.Random(2), 3, 3))
    uneven = [row[:4] + row[3:] for row in stretch(cells, 2, 5)]
    refused(post(server, "solve", png(uneven), format="rooms"), "bad-picture", "scale")
    refused(post(server, "solve", png(stretch(cells, 2, 2)), scale=3), "bad-legend", parameter="scale")
    refused(post(server, "solve", png(stretch(cells, 2, 4)), scale=20), "bad-picture", "[0,0]")
    refused(post(server, "solve", png(carve(random.Random(2), 3, 3))), "no-start", "two gaps")
    refused(post(server, "solve", png([" S " + " " * 4, *cells], COLOURS, 2), start="#ff0000"), "bad-picture")
    refused(post(server, "solve", png([" " * 7, "# # # #", *cells[1:]])), "bad-picture", "4 gaps")
    cells[1][1] = "S"
    refused(post(server, "solve", png(cells, COLOURS, 2)), "bad-character", "#ff0000", cell=[1, 1])
    refused(post(server, "solve", png(cells, COLOURS, 2)[:-30]), "bad-encoding", "PNG", status=400)
    refused(post(server, "solve", SMALL, scale=2), "bad-legend", parameter="scale")


def test_the_limit_is_checked_before_any_pixel_is_unpacked(server):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 60000, 60000, 8, 0, 0, 0, 0))
    for query in {}, {"scale": 1000}, {"format": "rooms"}:
        refused(post(server, "solve", b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b""), **query),
                "too-many-cells", "60000 x 60000")


def test_a_picture_may_be_a_file_or_a_form(server, tmp_path):
    picture = png(with_gaps(carve(random.Random(3), 1, 3)))
    (tmp_path / "maze.png").write_bytes(picture)
    assert run("solve", "--find", "shortest", str(tmp_path / "maze.png")).stdout == "YES 6\n"
    assert run("draw", "--find", "shortest", str(tmp_path / "maze.png")).stdout.startswith("<svg")
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="maze.png"\r\n\r\n'
    form = head + picture + b"\r\n--b--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    assert server.post("/v1/solve?find=shortest&format=rooms", form, headers).text == "YES 2\n"
