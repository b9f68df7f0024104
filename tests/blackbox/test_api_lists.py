"""Lists of walks, a grid that a list shares, and one command's output as another's input."""
import json
import random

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


def test_a_shared_grid_gives_what_a_copy_in_each_problem_would(server):
    draw = random.Random(1)
    grid = ["".join(draw.choice("......XXXXaB") for _ in range(9)) for _ in range(7)]
    places = [{"start": [draw.randrange(7), draw.randrange(9)], "end": [draw.randrange(7), draw.randrange(9)]}
              for _ in range(30)]
    problems = [draw.choice(places) | draw.choice([{}, {"unlock": "any"}]) for _ in range(80)]
    asked = {"find": "shortest", "keys": "ab", "witness": True}
    copied = results(server, "batch", asked | {"problems": [p | {"grid": grid} for p in problems]})
    shared = results(server, "batch", asked | {"grid": grid, "problems": problems})
    assert {result.get("answer") for result in copied} == {"YES", "NO", None}
    assert shared == copied
    walks = [p | {"moves": result.get("moves", "U")} for p, result in zip(problems, copied)]
    assert results(server, "verify", asked | {"grid": grid, "problems": walks}) == \
        results(server, "verify", asked | {"problems": [walk | {"grid": grid} for walk in walks]})
    assert ok(server.post("/v1/read", asked | {"grid": grid, "problems": problems})) == \
        ok(server.post("/v1/read", asked | {"problems": [p | {"grid": grid} for p in problems]}))


def test_a_fault_in_a_shared_grid_points_to_the_top_level(server):
    first, second = results(server, "batch", {"grid": ["S?G"], "problems": [{}, {"floor": ".?"}]})
    assert (first["error"]["code"], first["error"]["pointer"]) == ("bad-character", "/grid/0")
    assert second["answer"] == "YES"


def test_a_shared_grid_is_held_once(serve):
    small = serve("--max-request-memory-bytes", "8M", "--max-body-bytes", "1M", "--default-timeout-ms", 45000)
    grid = ["SG" + "." * 298] + ["." * 300] * 299
    verdicts = results(small, "verify", {"grid": grid, "problems": [{"moves": "R"}] * 500})
    assert verdicts == [{"valid": True, "steps": 1}] * 500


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
