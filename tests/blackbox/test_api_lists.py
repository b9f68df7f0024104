"""Lists of walks, a grid that a list shares, and one command's output as another's input."""
import json
import random
import re

import pytest

from api_support import GRID, KEYS_TEXT, TIME_TEXT, ok, refused

WALKS = [{"grid": GRID, "time": 5, "moves": "DDRRR"}, {"id": 7, "grid": GRID, "time": 5, "moves": "RR"},
         {"grid": GRID, "time": 5, "moves": "north"}, {"grid": ["aSAG"], "path": [[0, 1], [0, 2]]}]


def as_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def results(server, route, body):
    return ok(server.post(f"/v1/{route}", body))["results"]


@pytest.mark.parametrize("body, prefix", [({"problems": WALKS}, "/problems"), (WALKS, ""),
                                          (as_lines(WALKS), "")], ids=["object", "array", "lines"])
def test_each_walk_of_a_list_gets_the_verdict_that_it_gets_alone(server, body, prefix):
    alone = [server.post("/v1/verify", walk).json for walk in WALKS]
    alone[2] = {"error": {**alone[2], "pointer": prefix + "/2/moves"}}
    assert results(server, "verify", body) == alone
    assert [result.get("valid") for result in alone] == [True, False, None, False]


def test_the_top_level_gives_what_a_problem_does_not(server):
    problems = [{}, {"time": 6}, {"find": "longest"}, {"grid": ["SD"], "time": 1}]
    answers = results(server, "batch", {"grid": GRID, "time": 5, "problems": problems})
    assert [(a["answer"], a.get("steps")) for a in answers] == [
        ("YES", None), ("NO", None), ("YES", 7), ("YES", None)]
    verdicts = results(server, "verify", {"grid": GRID, "time": 5, "moves": "DDRRR", "problems": problems})
    assert [verdict["valid"] for verdict in verdicts] == [True, False, True, False]


def shared_cases():
    """Grids, what their problems share, and what each may give."""
    draw = random.Random(1)

    def scattered(cells, rows=7):
        return ["".join(draw.choice(cells) for _ in range(9)) for _ in range(rows)]

    def places(*names, rows=7):
        return [{name: [draw.randrange(-1, rows + 1), draw.randrange(9)] for name in names}
                for _ in range(16)]

    both = places("start", "end")
    yield scattered("......XXXXaB"), {"keys": "ab"}, both + [place | {"unlock": "any"} for place in both]
    yield scattered("....X"), {"kind": "exact-time"}, both
    yield ["S........"] + scattered("...X", 6), {}, places("end")
    yield scattered(".....Xa"), {"goal": "keys"}, both + places("start")
    yield [list(map(int, row)) for row in scattered("0001")], {"wall": 1, "end": [9, 9]}, both + [
        {"start": [0, 0]}]
    yield ["A.......B"] + scattered("...X", 6), {}, [{"start": [0, 0], "end": [0, 8]}] + both
    yield "     \n## ##\n#   #\n# # #", {"wall": "#", "end": [-2, 3]}, [{"start": [-2, 1]}, {"start": [2, 1]}]
    yield "1.2.3.4\n.#####.\n5.6.7.8", {"wall": "#", "other": "floor"}, [
        {"start": first, "end": last} for first in "1239" for last in "1458"]
    yield ["#########", "#...#...#", "#.###.#.#", "#.....#.#", "#########"], {"format": "rooms"}, [
        {"start": [draw.randrange(2), draw.randrange(4)], "end": [draw.randrange(3), 3]} for _ in range(20)]


def without_advice(results):
    """A reading in a task lists no symbols, and a pointer leads to where the grid is."""
    for result in results:
        error = result.get("error", {})
        for name in "symbols", "values", "suggested":
            error.pop(name, None)
        if error:
            error["detail"] = error["detail"].partition(" To read it")[0]
            error["pointer"] = re.sub(r"^/problems/\d+/grid", "/grid", error["pointer"])
    return results


@pytest.mark.parametrize("grid, top, problems", list(shared_cases()))
def test_a_shared_grid_gives_what_a_copy_in_each_problem_would(server, grid, top, problems):
    def both_ways(route, items, member="results"):
        asked = top | {"find": "shortest", "witness": True}
        shared = ok(server.post(route, asked | {"grid": grid, "problems": items}))[member]
        copied = ok(server.post(route, asked | {"problems": [item | {"grid": grid} for item in items]}))
        assert without_advice(shared) == without_advice(copied[member])
        return shared

    answers = both_ways("/v1/batch", problems)
    assert any("answer" in answer for answer in answers) and any("error" in answer for answer in answers)
    both_ways("/v1/verify", [p | {"moves": answer.get("moves", "U")} for p, answer in zip(problems, answers)])
    both_ways("/v1/read", problems, "problems")


def test_show_draws_each_view_of_a_shared_grid(mazed):
    problems = [{"end": [0, column]} for column in (1, 2, 3)]
    shown = mazed("solve", "--show", input=json.dumps({"grid": ["S..."], "problems": problems}),
                  env={"LC_ALL": "C"}).stdout
    assert all(row in shown for row in ("S G . .", "S > G .", "S > > G"))


def test_a_fault_in_a_shared_grid_points_to_the_top_level(server):
    first, second = results(server, "batch", {"grid": ["S?G"], "problems": [{}, {"floor": ".?"}]})
    assert (first["error"]["code"], first["error"]["pointer"]) == ("bad-character", "/grid/0")
    assert second["answer"] == "YES"


def test_a_shared_grid_is_held_once(serve):
    small = serve("--max-request-memory-bytes", "6M", "--max-body-bytes", "1M", "--default-timeout-ms", 45000)
    grid = ["SG" + "." * 298] + ["." * 300] * 299
    verdicts = results(small, "verify", {"grid": grid, "problems": [{"moves": "R"}] * 100})
    assert verdicts == [{"valid": True, "steps": 1}] * 100
    ends = [{"start": [row, 0], "end": [row, 1]} for row in range(100)]
    answers = results(small, "batch", {"grid": ["." * 300] * 300, "find": "shortest", "problems": ends})
    assert [answer["steps"] for answer in answers] == [1] * 100


def test_times_takes_lists_and_leaves_their_own_questions_aside(server):
    tables = results(server, "times", TIME_TEXT)
    assert [table["feasible"] for table in tables] == [[[7, 9]], [[5, 7]]]
    assert results(server, "times", ok(server.post("/v1/read", TIME_TEXT))) == tables
    first, second = results(server, "times", [{"grid": GRID, "find": "longest"}, {"grid": ["SG"]}])
    assert first == tables[1] and "error" in second


def test_what_read_prints_is_taken_with_its_warnings(mazed):
    printed = mazed("read", input="1 4\nBS.G\n").stdout
    assert "warnings" in json.loads(printed)
    assert json.loads(mazed("verify", "--moves", "RR", input=printed).stdout)["results"][0]["valid"]
    assert "a walk of 2 steps" in mazed("draw", input=printed).stdout
    several = mazed("draw", input=mazed("read", input=KEYS_TEXT).stdout)
    assert several.returncode == 2 and "2 problems" in several.stderr


def test_what_generate_prints_is_taken(mazed):
    flags = "generate", "--kind", "exact-time", "--seed", 3
    assert len(json.loads(mazed("times", input=mazed(*flags).stdout).stdout)["results"]) == 10
    assert mazed("draw", input=mazed(*flags, "--count", 1).stdout).stdout.startswith("<svg")
    for form in ("--count", 1), ("--count", 3), ("--count", 3, "--json"):
        problems = mazed(*flags, "--as", "problems", *form).stdout
        assert mazed("times", input=problems).stdout.count('"complete":true') == form[1]
        assert mazed("verify", "--moves", "", input=problems).stdout.count('"valid":false') == form[1]
        assert mazed("draw", input=problems).returncode == (0 if form[1] == 1 else 2)


def test_the_command_answers_lines_with_lines_and_fails_for_any_walk(mazed):
    done = mazed("verify", input=as_lines(WALKS[:2]))
    assert done.returncode == 1
    assert [json.loads(line)["valid"] for line in done.stdout.splitlines()] == [True, False]
    assert mazed("verify", input=as_lines(WALKS[:1] * 2)).returncode == 0
    assert mazed("verify", input=as_lines(WALKS)).returncode == 2


def test_solve_still_takes_one_problem(server):
    refused(server.post("/v1/solve", {"grid": GRID, "problems": []}), "unknown-field", "/v1/batch")


def test_a_name_that_is_near_no_field_gets_no_guess(server):
    assert "nearest" not in server.post("/v1/solve", {"answer": "YES"}).json["detail"]


@pytest.mark.parametrize("text", ["DDRRR", "dd\r\nrrr\r\n", "YES DDRRR\n", "YES 5..7 DDRRR\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_walk_comes_from_a_file(mazed, tmp_path, text, encoding):
    (tmp_path / "walk").write_bytes(text.encode(encoding))
    done = mazed("verify", "--time", 5, "--moves-file", tmp_path / "walk", input="\n".join(GRID))
    assert (done.returncode, done.stdout) == (0, '{"valid":true,"steps":5}\n')


def test_a_walk_too_long_for_an_argument_goes_from_solve_to_verify_and_draw(mazed, tmp_path):
    maze = tmp_path / "maze.txt"
    maze.write_text("S" + "." * 199_999 + "G\n" + "X" * 200_001 + "\n")
    walk = mazed("solve", "--find", "shortest", "--witness", maze).stdout
    assert json.loads(mazed("verify", "--moves-file", "-", maze, input=walk).stdout)["steps"] == 200_000
    assert "A valid walk of 200000 steps" in mazed("draw", "--moves-file", "-", maze, input=walk).stdout
    for mistake in ("--moves-file", "-"), ("--moves-file", maze, "--moves", "R", maze):
        assert mazed("verify", *mistake, input=walk).returncode == 2
