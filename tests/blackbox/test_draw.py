"""POST /v1/draw and mazed draw: the picture is read back, and compared with the maze and its solve."""
import json
import random
import re
import xml.etree.ElementTree as ElementTree

import pytest

from api_support import GRID, ok, refused

SVG = "{http://www.w3.org/2000/svg}"
WALK_INK, RING_INK = "#1746c0", "#c21f1f"


def drawn(server, body, query=""):
    reply = server.post("/v1/draw" + query, body)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "image/svg+xml"), reply.text
    return ElementTree.fromstring(reply.body)


def texts(svg):
    return [node.text for node in svg.iter(SVG + "text") if node.text]


def placed_paths(svg):
    """The walls first, then the walk if there is one."""
    return [path for path in svg.iter(SVG + "path") if path.get("transform")]


def placement(path):
    return [float(number) for number in re.findall(r"[\d.]+", path.get("transform"))]


def unit_lines(path, cell):
    """The path's lines, a cell long each, as ((row, column), (row, column))."""
    units, x, y, lines = round(cell / placement(path)[2]), 0, 0, set()
    for command, first, second in re.findall(r"([mhv])(-?\d+) ?(-?\d+)?", path.get("d")):
        row, column = round(y / units), round(x / units)
        x, y = x + int(first) * (command != "v"), y + int({"m": second, "v": first, "h": 0}[command])
        rows, columns = round(y / units) - row, round(x / units) - column
        length = abs(rows + columns) * (command != "m")
        if length:
            cells = [(row + rows * i // length, column + columns * i // length) for i in range(length + 1)]
            lines.update(zip(cells, cells[1:]))
    return lines


def scattered(side, share):
    draw = random.Random(side)
    cells = [["X" if draw.random() < share and 3 < row + column < 2 * side - 5 else "."
              for column in range(side)] for row in range(side)]
    cells[0][0], cells[-1][-1] = "S", "G"
    return ["".join(row) for row in cells]


@pytest.mark.parametrize("problem", [
    {"grid": GRID, "time": 7},
    {"grid": ["bX..a", ".X.XX", ".AS.B", "XXXXG"], "find": "shortest"},
    {"grid": scattered(70, 0.2)},
], ids=["exact-time", "out and back", "large"])
def test_the_picture_has_the_walls_and_the_walk(server, problem):
    svg, result = drawn(server, problem), ok(server.post("/v1/solve?witness", problem))
    walls, walk = placed_paths(svg)
    cell, path = placement(walls)[2], [tuple(place) for place in result["path"]]
    assert {first for first, _ in unit_lines(walls, cell)} == {
        (r, c) for r, row in enumerate(problem["grid"]) for c, content in enumerate(row) if content == "X"}
    assert unit_lines(walk, cell) == set(zip(path, path[1:]))
    assert any(path.get("fill") == WALK_INK and path.get("d") for path in svg.iter(SVG + "path")), "arrows"
    assert re.match(rf"YES: .* {result['steps']} steps", svg.find(SVG + "title").text)
    assert len(placed_paths(drawn(server, {**problem, "witness": False}))) == 1


def test_only_the_signs_in_the_maze_are_explained(server):
    signs = {"start", "treasure", "key", "door"}
    assert signs & set(texts(drawn(server, {"grid": ["SaG"]}))) == signs - {"door"}


def test_a_no_has_its_sentence_and_a_ring_round_each_of_its_cells(server):
    problem = {"grid": ["S.Xa", ".aXB", "b.AG"]}
    svg, result = drawn(server, problem, "?evidence=false"), ok(server.post("/v1/solve", problem))
    assert "NO: locked" in texts(svg) and result["detail"] in " ".join(texts(svg))
    left, middle, cell = placement(placed_paths(svg)[0])
    rings = [[(float(ring.get("cy")) - middle) / cell, (float(ring.get("cx")) - left) / cell - 0.5]
             for ring in svg.iter(SVG + "circle") if ring.get("stroke") == RING_INK]
    assert rings[:-1] == result["cells"], "the last one explains the sign"


def test_markup_in_a_legend_or_an_id_stays_text(server):
    label = '<script>"&amp;"</script>'
    svg = drawn(server, {"grid": [["<g/>", "&", "<", "]]>"]], "start": ["<g/>"], "keys": "&", "doors": "<",
                         "end": ["]]>"], "id": label + "\x01\uffff"})
    assert {"<g/>", "&", "<", "]]>", label + "\ufffd\ufffd"} <= set(texts(svg))
    tags = {node.tag.removeprefix(SVG) for node in svg.iter()}
    assert tags == {"svg", "title", "rect", "circle", "path", "g", "text"}
    assert "door <" in " ".join(texts(drawn(server, {"grid": ["S<G"], "keys": "&", "doors": "<"})))
    assert max(map(len, texts(drawn(server, {"grid": ["SG"], "id": "é" * 5000})))) < 100


def test_a_million_cells_take_a_few_megabytes(server):
    assert len(server.post("/v1/draw", {"grid": scattered(1000, 0.35), "timeout_ms": 50000}).body) < 2_000_000


def test_the_command_prints_the_same_picture_of_one_problem(server, mazed):
    text = "#A #\n#  B\n"
    done = mazed("draw", "--wall", "#", "--start", "A", "--end", "B", "--find", "longest", input=text)
    assert done.returncode == 0 and "the longest walk takes 3 steps" in done.stdout
    assert done.stdout == server.post("/v1/draw?wall=%23&start=A&end=B&find=longest", text).text
    assert len(placed_paths(ElementTree.fromstring(mazed("draw", "--no-walk", input="S.\n.G\n").stdout))) == 1
    starved = mazed("draw", "--max-problem-memory-bytes", 1, input=json.dumps({"grid": ["S.G"]}))
    assert starved.returncode == 1 and "UNKNOWN: memory" in starved.stdout
    refused(server.post("/v1/draw", "1 2\nSG\n1 2\nSG\n"), "not-one-case")


def test_a_given_walk_is_drawn_and_nothing_is_solved(serve, hard):
    server = serve()
    svg = drawn(server, {"grid": GRID, "find": "longest", "moves": "ddrrr"})
    walls, walk = placed_paths(svg)
    path = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]
    assert unit_lines(walk, placement(walls)[2]) == set(zip(path, path[1:]))
    assert "A valid walk of 5 steps" in texts(svg) and "longest" not in " ".join(texts(svg))
    assert any(text.startswith("Not valid") for text in texts(drawn(server, {**hard, "moves": "U"})))
    refused(server.post("/v1/draw", {"grid": GRID, "time": 5, "moves": "N"}), "bad-move", pointer="/moves")


@pytest.mark.parametrize("moves, fault, lines", [("RRDD", "wall", 2), ("DLRR", "outside", 1),
                                                 ("", "wrong-end", 0), ("RLRL", "revisit", 2)])
def test_a_faulty_walk_is_drawn_as_far_as_its_fault(server, mazed, moves, fault, lines):
    problem = {"grid": GRID, "time": 5, "moves": moves}
    svg = drawn(server, problem)
    walls, walk = placed_paths(svg)
    assert len(unit_lines(walk, placement(walls)[2])) == lines
    assert f"Not valid: {fault}" in texts(svg)
    assert ok(server.post("/v1/verify", problem))["detail"] in " ".join(texts(svg))
    assert mazed("draw", input=json.dumps(problem)).returncode == 1


def test_the_cells_that_a_no_rests_on_are_shaded(server):
    problem = {"grid": ["S..X.", "..DX."], "time": 4}
    found = ok(server.post("/v1/solve?evidence", problem))["evidence"]
    svg = drawn(server, problem)
    *sets, walls = placed_paths(svg)
    assert [{first for first, _ in unit_lines(path, placement(walls)[2])} for path in sets] == [
        {(r, c) for r, row in enumerate(found["rows"]) for c, content in enumerate(row) if content == digit}
        for digit in "12"]
    assert found["caption"] in " ".join(texts(svg))
    assert len(placed_paths(drawn(server, problem, "?evidence=false"))) == 1


ROOMS = "+--+--+--+\n|S       |\n+  +--+  +\n|     |G |\n+--+--+--+\n"


def test_rooms_have_thin_walls_and_a_walk_from_room_to_room(server, mazed):
    svg = drawn(server, ROOMS, "?find=shortest")
    blocked, walls, walk = placed_paths(svg)
    cell = placement(walls)[2]
    frame = {((r, c), (r, c + 1)) for r in (0, 2) for c in range(3)} | {
        ((r, c), (r + 1, c)) for r in range(2) for c in (0, 3)}
    assert unit_lines(walls, cell) == frame | {((1, 1), (1, 2)), ((1, 2), (2, 2))}
    assert unit_lines(walk, cell) == {((0, 0), (0, 1)), ((0, 1), (0, 2)), ((0, 2), (1, 2))}
    assert not blocked.get("d") and "keys-doors, 2 x 3 rooms" in texts(svg)
    assert mazed("solve", "--show", input=ROOMS, env={"LC_ALL": "C"}).stdout.splitlines()[1:6] == [
        "+---+---+---+", "| S > > > v |", "+   +---+ v +", "| .   . | G |", "+---+---+---+"]


def test_an_end_after_the_keys_shows_even_under_the_start(server, mazed):
    def gold_rings(problem):
        return sum(ring.get("fill") == "#f9d269" for ring in drawn(server, problem).iter(SVG + "circle"))

    anywhere = {"grid": ["S.a"], "goal": "keys"}
    home = anywhere | {"end": "S"}
    assert (gold_rings(anywhere), gold_rings(home)) == (0, 2), "one on the board, and one as its sign"
    assert "then the end at [0,0]" in mazed("solve", "--show", input=json.dumps(home)).stdout
