"""Mazes in other alphabets: /v1/read, the legend on each route, and refusals that say how to go on."""
import json
import random
import re
import shlex
from urllib.parse import urlencode

import pytest

from api_support import GRID, TIME_TEXT, ok, refused
from forms import every_form
from harness import ROOT, run


def random_rows(rng):
    height, width, walls = rng.randint(2, 5), rng.randint(2, 5), rng.choice([0, 0.3, 0.9])
    cells = ["X" if rng.random() < walls else "." for _ in range(height * width)]
    start, end = rng.sample(range(len(cells)), 2)
    cells[start], cells[end] = "S", "D"
    return ["".join(cells[row * width:][:width]) for row in range(height)]


def post(server, route, body, query):
    return server.post(f"/v1/{route}?{urlencode(query)}", body.encode())


@pytest.mark.parametrize("seed", range(20))
def test_one_maze_in_every_form_is_one_maze(server, seed):
    rng = random.Random(seed)
    rows, time = random_rows(rng), rng.randint(1, 9)
    for name, (body, query) in every_form(rows, time).items():
        problems = post(server, "read", body, query).json.get("problems")
        assert problems == [{"kind": "exact-time", "grid": rows, "time": time}], (name, body)


def test_every_form_gives_one_walk(server):
    for name, (body, query) in every_form(GRID, 5).items():
        assert "DDRRR" in post(server, "solve", body, {**query, "witness": "moves"}).text, name
        assert ok(post(server, "verify", body, {**query, "moves": "DDRRR"}))["valid"], name
        del query["time"]
        assert ok(post(server, "times", body, query))["feasible"] == [[5, 7]], name


@pytest.mark.parametrize("request_, plain", [
    ({"grid": GRID}, {"kind": "exact-time", "grid": GRID}),
    ({"grid": ["s#g"], "find": "shortest"}, {"kind": "keys-doors", "grid": ["SXG"], "find": "shortest"}),
    ({"grid": ["y*Y!"], "start": "*", "end": "!", "keys": "ry", "unlock": "any"},
     {"kind": "keys-doors", "grid": ["ySYG"], "keys": "y", "unlock": "any"}),
    ({"grid": ["gSG#!"], "end": "!", "keys": "a-h"},
     {"kind": "keys-doors", "grid": ["gSGX$"], "end": "$", "keys": "g"}),
    ({"grid": ["xs*SX#"], "start": "*", "keys": "a-z", "goal": "keys"},
     {"kind": "keys-doors", "grid": ["xs@SX#"], "start": "@", "keys": "sx", "goal": "keys"}),
])
def test_a_problem_is_read_into_the_fields_that_it_needs(server, request_, plain):
    assert ok(server.post("/v1/read", request_)) == {"problems": [plain]}
    assert ok(server.post("/v1/read", plain)) == {"problems": [plain]}


def test_read_takes_lists_and_keeps_their_errors_and_warnings(server):
    assert [problem["time"] for problem in ok(server.post("/v1/read", TIME_TEXT))["problems"]] == [5, 5]
    reply = ok(server.post("/v1/read", {"problems": [{"id": 1, "grid": ["SBG"]}, {"id": 2, "grid": []}]}))
    first, second = reply["problems"]
    assert (first["id"], second["id"], second["error"]["code"]) == (1, 2, "empty-grid")
    assert reply["warnings"] == ["Problem 1: Door B has no key in the maze, so it stays shut."]


def test_a_problems_legend_wins_over_the_batchs_and_that_over_the_querys(server):
    batch = {"wall": "*", "problems": [{"grid": ["A*!"]}, {"grid": ["A*!"], "wall": ["+", 1]}]}
    results = ok(server.post("/v1/batch?wall=A&start=A&end=!", batch))["results"]
    assert [result["answer"] for result in results] == ["NO", "YES"]


def test_json_lines_are_a_batch(server):
    lines = ['{"grid":["SG"],"id":1}\r\n', "\n", '{"grid":["SXG"]}\n', '{"grid":5}']
    results = ok(server.post("/v1/batch", "".join(lines)))["results"]
    assert [result.get("answer") for result in results] == ["YES", "NO", None]
    assert [json.loads(line) for line in run("solve", input="".join(lines)).stdout.splitlines()] == results
    for one_line in lines[0], "\n" + lines[0] + " \n":
        assert ok(server.post("/v1/batch", one_line))["results"] == results[:1]
    refused(server.post("/v1/batch", lines[0] + '{"grid" 5}\n'), "invalid-json", status=400, line=2, column=9)
    refused(server.post("/v1/solve", "".join(lines)), "invalid-json", "/v1/batch", status=400)


@pytest.mark.parametrize("text, suggested", [
    ("S..\n.#E\n", {"end": "E"}),
    ("*****\n*A B*\n*****\n", {"start": "A", "end": "B", "wall": "*"}),
    ("####\n#S #\n# G#\n####\n", {"wall": "#"}),
    ("%%%%%\n%P  %\n%  .%\n%%%%%\n", {"start": "P", "end": ".", "wall": "%"}),
    ("*B***\n*   *\n***A*\n", {"start": "A", "end": "B", "wall": "*"}),
    ("1,1,1,1\n2,0,0,3\n1,1,1,1\n", {"start": "2", "end": "3", "wall": "1"}),
    ("S\t\tX\nX\t\tG\n", {"wall": "X"}),
    ("2 3\nS #\n# G\n0 0\n", {"wall": "#"}),
    ("\n  # ###\n  #   #\n  ### #\n", {"start": "0,1", "end": "2,3", "wall": "#"}),
    ("#.###\n#...#\n###.#\n", {"start": "0,1", "end": "2,3"}),
    ("type octile\nheight 3\nwidth 3\nmap\n@.@\n@..\n@@@\n", {"start": "0,1", "end": "1,2"}),
])
def test_a_refusal_gives_a_legend_that_reads_the_text(server, text, suggested):
    error = server.post("/v1/solve", text).json
    assert error.get("suggested") == suggested, error
    assert post(server, "solve", text, suggested).status == 200
    assert server.post("/v1/solve?" + error["detail"].split("try the query ")[1], text).status == 200
    flags = shlex.split(run("solve", input=text).stderr.split("try the flags ")[1])
    assert run("solve", *flags, input=text).returncode == 0


def test_rows_of_an_array_have_a_margin_only_around_a_frame(server):
    def read(rows):
        return ok(server.post("/v1/read", {"grid": rows, "wall": "#"}))["problems"][0]["grid"]
    assert read(["", " #S##", " #  #", " ##G#"]) == ["XSXX", "X..X", "XXGX"]
    assert read(["", " S#G"]) == ["....", ".SXG"]


def test_a_format_lets_walls_be_brackets(server):
    for text in "[[[[\nS  D\n[[[[\n", "{{{{\nS  D\n{{{{\n", "[,[,[,[\nS,,,D\n":
        assert server.post("/v1/solve?format=grid&floor=+&find=shortest", text).text == "YES 3\n"
    assert ok(server.post("/v1/solve?format=grid&wall=1&start=0,0&end=0,1", "[[0,0]]"))["answer"] == "YES"


def test_a_printed_matrix_is_told_what_to_send(server):
    refused(server.post("/v1/solve", "[[0 1]\n [0 0]]\n"), "invalid-json", "numpy.savetxt", status=400)
    refused(server.post("/v1/solve", "array([[0, 1],\n       [0, 0]])\n"), "bad-character", "brackets",
            suggested=None)


@pytest.mark.parametrize("text", [
    "```\nS.#\n#.G\n```\n", " _ _\n|  _|\n|_ _|\n", '"S.#",\n"#.G",\n', "S.*\n*.G\n",
    "0 0 0 1 0\n1 0 0 0 1\n",
    "#S###\n#** #\n# **G\n#####\n", "#.###\n#.>.#\n###.#\n", "#####\n@aA $\n#####\n", "SFFH\nFHFG\n"])
def test_nothing_is_suggested_that_is_not_sure(server, text):
    refused(server.post("/v1/solve", text), "bad-character", suggested=None)


def test_grade_takes_a_legend(server, tmp_path):
    request = {"input": "2 4 4\nA  #\n## B\n0 0 0\n", "output": "YES\n"}
    legend = {"start": "A", "end": "B", "wall": "#"}
    assert server.post("/v1/grade", request).json["suggested"].items() >= legend.items()
    assert server.post("/v1/grade", {**request, **legend}).json["verdict"] == "accepted"
    refused(server.post("/v1/grade", {**request, **legend, "end": "A"}), "bad-legend", pointer="/end")
    (tmp_path / "1.in").write_text(request["input"])
    files = str(tmp_path / "1.in"), "-"
    assert "--start A --end B" in run("grade", *files, input="NO").stderr
    assert run("grade", "--start=A", "--end=B", "--wall=#", *files, input="NO").returncode == 1


def test_a_refusal_lists_symbols_and_cells(server):
    symbols = [{"symbol": "0", "count": 3, "first": [0, 0], "unnamed": True},
               {"symbol": "-1", "count": 1, "first": [0, 1], "unnamed": True}]
    refused(server.post("/v1/solve", {"grid": [[0, -1], [0, 0]]}), "invalid-value", '"-1" (1, at [0,1])',
            symbols=symbols, values=True, cells=[[0, 0]], pointer="/grid/0/0")
    refused(server.post("/v1/solve", {"grid": ["SGS"]}), "two-starts", cells=[[0, 0], [0, 2]], suggested=None)
    refused(server.post("/v1/solve", {"grid": ["S."]}), "no-treasure", suggested=None)
    refused(server.post("/v1/solve?start=1,0", "S#.\n..G\n"), "bad-character", "'S'", suggested=None)


def test_a_bad_legend_names_its_field(server):
    refused(server.post("/v1/solve", {"grid": [".XG"], "Start": [0, 1]}), "bad-legend",
            pointer="/Start", cell=[0, 1])
    refused(server.post("/v1/solve?wall=", "SG\n..\n"), "bad-legend", "%23", parameter="wall")
    refused(server.post("/v1/solve", {"grid": ["SG"], "wall": {}}), "invalid-value", pointer="/wall")
    refused(server.post("/v1/solve", {"grid": ["SG"], "wall": "X\0"}), "invalid-value", pointer="/wall")


@pytest.mark.parametrize("name", ["maze.txt", "data/1.in", "1.in", "@maze.json"])
def test_a_file_name_is_told_about_curls_at_sign(server, name):
    refused(server.post("/v1/solve", name), "no-cases", "--data-binary @file")


def test_the_recipes_are_true():
    manual = (ROOT / "docs/mazes.md").read_text("utf-8")
    recipes = re.findall(r"^\|.*\| `(.*)` \| `(--.*)` \| `(.*)` \|$", manual, re.M)
    assert len(recipes) == 8
    for file, flags, printed in recipes:
        assert run("solve", *shlex.split(flags), input=file.replace("/", "\n")).stdout == printed + "\n", file


def test_nothing_graded_is_not_accepted(server):
    reply = server.post("/v1/grade", {"input": "0 0 0 1 0\n1 0 0 0 1\n", "output": ""})
    refused(reply, "bad-character", pointer="/input")
