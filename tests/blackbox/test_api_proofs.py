"""Proofs and evidence in solve, batch and verify, and in their commands."""
import json

import pytest

from api_support import GRID, TIME_TEXT, ok, refused

NOS = [{"grid": GRID, "time": 6}, {"grid": GRID, "time": 9}, {"grid": ["SXD"], "find": "longest"},
       {"grid": ["S.Xa", ".aXB", "b.AG"]}, {"grid": ["SAaG"], "find": "shortest"}]
LONGEST = {"grid": GRID, "find": "longest"}


def proof_of(server, problem):
    return ok(server.post("/v1/solve?proof", problem))["proof"]


@pytest.mark.parametrize("problem", NOS)
def test_a_no_has_a_proof_that_verify_accepts(server, problem):
    plain, proof = ok(server.post("/v1/solve", problem)), proof_of(server, problem)
    assert plain["answer"] == "NO" and "proof" not in plain
    assert ok(server.post("/v1/solve", problem | {"proof": True})) == plain | {"proof": proof}
    assert ok(server.post("/v1/verify", problem | {"proof": proof})) == {"valid": True}


def test_a_proof_shows_only_what_is_true(server):
    no, bound = proof_of(server, NOS[0]), proof_of(server, LONGEST)
    claims = [LONGEST | {"upper_bound": 7, "proof": bound}, LONGEST | {"upper_bound": 6, "proof": bound},
              LONGEST | {"proof": bound}, {"grid": GRID, "time": 5, "proof": no}]
    claims += [NOS[0] | {"proof": text} for text in ("", "\0", "é" * 9000)]
    first, *rest = ok(server.post("/v1/verify", claims))["results"]
    assert first == {"valid": True}
    assert {(verdict["valid"], verdict["reason"]) for verdict in rest} == {(False, "bad-proof")}


def test_a_batch_proves_those_that_ask_and_have_something_to_prove(server):
    problems = [{"time": 6}, {"time": 5}, {"time": 6, "proof": False}, {"find": "shortest"},
                {"find": "longest"}]
    results = ok(server.post("/v1/batch", {"grid": GRID, "proof": True, "problems": problems}))["results"]
    assert ["proof" in result for result in results] == [True, False, False, False, True]


def test_a_text_that_wants_proofs_gets_a_line_of_json_a_case(server):
    lines = server.post("/v1/solve?proof", TIME_TEXT).text.splitlines()
    assert list(map(json.loads, lines)) == ok(server.post("/v1/batch?proof", TIME_TEXT))["results"]


def test_a_proof_past_the_limit_is_null_and_the_answer_stands(serve, server):
    problem = {"find": "longest", "grid": ["S.......X.", "........X.", ".X.......X", "...X..X...",
                                           "......X...", "...X..XX..", "X.XX...X..", ".........D"]}
    size = len(proof_of(server, problem))
    assert size > 150
    result = ok(serve("--max-reply-bytes", 2 * size - 2).post("/v1/solve?proof", problem))
    assert (result["optimal"], result["proof"]) == (True, None) and "left out" in result["warnings"][0]


@pytest.mark.parametrize("fields, pointer", [({"proof": "p", "moves": "R"}, "/proof"),
                                             ({"proof": 1}, "/proof"),
                                             ({"proof": "p", "upper_bound": 3}, "/upper_bound"),
                                             ({"moves": "R", "upper_bound": 3}, "/upper_bound")])
def test_a_claim_that_is_not_clear_is_refused(server, fields, pointer):
    refused(server.post("/v1/verify", NOS[0] | fields), "invalid-value", pointer=pointer)


def test_the_commands_make_a_proof_and_check_it_from_a_file(mazed, tmp_path):
    maze, kept = "\n".join(GRID), tmp_path / "proof.txt"
    result = json.loads(mazed("solve", "--find", "longest", "--proof", input=maze).stdout)
    kept.write_bytes(result["proof"].replace("\n", "\r\n").encode("utf-16"))
    for bound, status in (7, 0), (6, 1):
        done = mazed("verify", "--find", "longest", "--upper-bound", bound, "--proof-file", kept, input=maze)
        assert (done.returncode, json.loads(done.stdout)["valid"]) == (status, status == 0)


@pytest.mark.parametrize("problem, kind, rows", [
    ({"grid": ["S.X.", "..XG"]}, "shut-in", ["1100", "1100"]),
    ({"grid": ["S..", "..D"], "time": 4}, "colours", ["121", "212"]),
])
def test_evidence_comes_when_asked_for_and_is_shown(server, mazed, problem, kind, rows):
    assert "evidence" not in ok(server.post("/v1/solve", problem))
    found = ok(server.post("/v1/solve?evidence", problem))["evidence"]
    assert (found["kind"], found["rows"]) == (kind, rows)
    assert found["counts"] == ["".join(rows).count(digit) for digit in "12"]
    shown = mazed("solve", "--show", input=json.dumps(problem), env={"LC_ALL": "C"}).stdout
    assert found["caption"] in shown
    for row, sets, line in zip(problem["grid"], rows, shown.splitlines()[1:]):
        marks = [".*'"[int(digit)] if cell == "." else cell for cell, digit in zip(row, sets)]
        assert line.split() == [mark.replace("X", "#") for mark in marks]
