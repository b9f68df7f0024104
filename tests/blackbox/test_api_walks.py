"""POST /v1/verify and /v1/times."""
import pytest

from api_support import GRID, TIME_TEXT, ok, refused

TIMED = {"grid": GRID, "time": 5}
PATH = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3]]


@pytest.mark.parametrize("walk", [
    {"moves": "DDRRR"},
    {"moves": " dd R\tr r\r\n", "path": PATH},
    {"path": PATH},
    {"moves": "DDRRR", "path": PATH},
    {"moves": None, "path": [[str(row), float(column)] for row, column in PATH]},
])
def test_a_valid_walk(server, walk):
    assert ok(server.post("/v1/verify", TIMED | walk | {"id": "w"})) == {"id": "w", "valid": True, "steps": 5}


def test_a_solve_can_be_sent_back_with_its_witness(server):
    request = {"grid": ["eDcBaSAbCd", "XXXXXEXXXX", "XXXXXGXXXX"], "witness": True}
    result = ok(server.post("/v1/solve", request))
    walk = {"moves": result["moves"], "path": result["path"]}
    assert ok(server.post("/v1/verify", request | walk)) == {"valid": True, "steps": result["steps"]}


@pytest.mark.parametrize("fields, step, reason", [
    (TIMED | {"path": PATH[1:]}, 0, "wrong-start"),
    (TIMED | {"path": PATH[1:], "moves": "DRRR"}, 0, "wrong-start"),
    (TIMED | {"path": []}, 0, "wrong-start"),
    (TIMED | {"path": [[0, 0], [1, 1]]}, 1, "not-adjacent"),
    (TIMED | {"path": [[0, 0], [2**32 + 1, 0]]}, 1, "not-adjacent"),
    (TIMED | {"path": [[0, 0], [-1, 0]]}, 1, "outside"),
    (TIMED | {"moves": "RRUU"}, 2, "wall"),
    (TIMED | {"moves": "RL"}, 2, "revisit"),
    ({"grid": ["SAGa"], "moves": "RR"}, 1, "locked"),
    (TIMED | {"moves": "DD"}, 2, "wrong-end"),
    (TIMED | {"moves": "RDLDRRR"}, 7, "wrong-time"),
])
def test_the_earliest_fault_is_given(server, fields, step, reason):
    verdict = ok(server.post("/v1/verify", fields))
    assert (verdict["valid"], verdict["step"], verdict["reason"]) == (False, step, reason)


@pytest.mark.parametrize("walk, code, pointer", [
    ({}, "missing-field", "/moves"),
    ({"moves": "DD?"}, "bad-move", "/moves"),
    ({"moves": "DDRRR\0U"}, "bad-move", "/moves"),
    ({"moves": ["D"]}, "invalid-value", "/moves"),
    ({"path": "DD"}, "invalid-value", "/path"),
    ({"path": [[0, 0], [1]]}, "invalid-value", "/path/1"),
    ({"path": [[0, 0, 0]]}, "invalid-value", "/path/0"),
    ({"path": [[0, 0.5]]}, "invalid-value", "/path/0"),
    ({"moves": "DRDRR", "path": PATH}, "walks-disagree", "/path/2"),
    ({"moves": "DDRR", "path": PATH}, "walks-disagree", "/path/5"),
    ({"moves": "DDRRR", "path": PATH[:3]}, "walks-disagree", "/path"),
])
def test_what_is_not_a_walk_is_refused(server, walk, code, pointer):
    refused(server.post("/v1/verify", TIMED | walk), code, pointer=pointer)


def test_verify_takes_one_case_of_text(server):
    assert ok(server.post("/v1/verify?moves=RR", "1 3 2\nS.D\n")) == {"valid": True, "steps": 2}
    refused(server.post("/v1/verify?moves=RR", TIME_TEXT), "not-one-case", line=6)


@pytest.mark.parametrize("grid, feasible", [
    (GRID, [[5, 7]]),
    (["SXD"], []),
    (["S.D", ".X.", ".X.", "..."], [[2, 2], [8, 8]]),
])
def test_times_are_listed_as_ranges(server, grid, feasible):
    reply = ok(server.post("/v1/times", {"grid": grid, "time": None, "kind": "exact-time", "id": "t"}))
    extremes = {"shortest": feasible[0][0], "longest": feasible[-1][1]} if feasible else {}
    assert reply == {"id": "t", "complete": True, "feasible": feasible, "undecided": [], **extremes}


@pytest.mark.parametrize("header", ["", "3 4 6\n"])
def test_times_takes_text(server, header):
    assert ok(server.post("/v1/times", header + "\n".join(GRID)))["feasible"] == [[5, 7]]


def test_times_is_for_an_exact_time_grid_with_no_time(server):
    refused(server.post("/v1/times", TIMED), "unknown-field", "/v1/solve", pointer="/time")
    refused(server.post("/v1/times", {"grid": GRID, "kind": "keys-doors"}), "invalid-value", pointer="/kind")
    refused(server.post("/v1/times", {"grid": ["S.G"]}), "bad-character", cell=[0, 2])
