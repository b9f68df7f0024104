"""POST /v1/solve with JSON: answers, witnesses, fields and their errors."""
import json

import pytest

from api_support import GRID, ok, refused

YES = {"kind": "exact-time", "answer": "YES"}
ONLY_WALK_OF_7 = {
    "steps": 7,
    "moves": "RDLDRRR",
    "path": [[0, 0], [0, 1], [1, 1], [1, 0], [2, 0], [2, 1], [2, 2], [2, 3]],
}


@pytest.fixture
def solve(server):
    return lambda query="", **fields: server.post("/v1/solve" + query, fields)


def test_a_reply_is_one_compact_line(solve):
    reply = solve(grid=GRID, time=7, witness=True)
    assert reply.text == json.dumps(YES | ONLY_WALK_OF_7, separators=(",", ":")) + "\n"


@pytest.mark.parametrize("grid", [
    "\n".join(GRID),
    "\r\n".join(GRID) + "\r\n",
    [list(row) for row in GRID],
    [GRID[0], list(GRID[1]), GRID[2]],
    ["s.#.", "..x.", "...d"],
    ["S.X.", "..X.", "…D"],
])
def test_every_form_of_a_grid_reads_the_same(solve, grid):
    assert ok(solve(grid=grid, time=7, witness=True)) == YES | ONLY_WALK_OF_7


@pytest.mark.parametrize("fields, kind, reason", [
    ({"grid": ["SXD"], "time": 2}, "exact-time", "unreachable"),
    ({"grid": GRID, "time": 0}, "exact-time", "too-soon"),
    ({"grid": GRID, "time": 4}, "exact-time", "too-soon"),
    ({"grid": GRID, "time": 12}, "exact-time", "parity"),
    ({"grid": GRID, "time": 2**31 - 1}, "exact-time", "too-late"),
    ({"grid": GRID, "time": 9}, "exact-time", "no-such-walk"),
    ({"grid": ["SaXAG"]}, "keys-doors", "unreachable"),
    ({"grid": ["SaAaG"]}, "keys-doors", "locked"),
])
def test_a_no_gives_its_first_reason(solve, fields, kind, reason):
    result = ok(solve(**fields, witness=True))
    assert (result["kind"], result["answer"], result["reason"]) == (kind, "NO", reason)


def test_a_door_with_no_key_stays_shut_with_a_warning(solve):
    result = ok(solve(grid=["SDG"]))
    assert result["reason"] == "locked"
    assert len(result["warnings"]) == 1 and "D" in result["warnings"][0]


@pytest.mark.parametrize("witness, members", [
    (None, []), (False, []), ("false", []), (0, []),
    (True, ["steps", "moves", "path"]), ("True", ["steps", "moves", "path"]), ("moves", ["steps", "moves"]),
])
def test_witness_chooses_the_members(solve, witness, members):
    assert ok(solve(grid=GRID, time=7, witness=witness)) == YES | {m: ONLY_WALK_OF_7[m] for m in members}


@pytest.mark.parametrize("time", ['"5"', "5.0", '"5.0"', "0.5e1", '" 5 "'])
def test_numbers_are_lenient(server, time):
    assert ok(server.post("/v1/solve", f'{{"grid":{json.dumps(GRID)},"time":{time}}}')) == YES


def test_names_match_in_any_case_and_null_is_absent(solve):
    assert ok(solve(GRID=GRID, Time=5, kInD="Exact-Time", id=None, witness=None, TIMEOUT_MS=None)) == YES
    assert ok(solve(grid=["SG"], time=None, kind=None))["kind"] == "keys-doors"


@pytest.mark.parametrize("id_", ["", 'q"\\\n\t/', "迷宫 😀", "a\0b", "\\u0000", "x" * 5000])
def test_an_id_is_echoed(solve, id_):
    assert ok(solve(grid=GRID, time=5, id=id_)) == {"id": id_} | YES


def test_an_error_carries_the_id(solve):
    refused(solve(typo=1, id="mine"), "unknown-field", id="mine")


def test_the_query_completes_a_body(solve):
    assert ok(solve("?time=7&witness&kind=exact-time&timeout_ms=9000", grid=GRID)) == YES | ONLY_WALK_OF_7
    assert ok(solve("?TIME=5&&id=q", grid=GRID, time=None)) == {"id": "q"} | YES


def test_the_body_wins_over_the_query(solve):
    assert ok(solve("?time=6&witness=true", grid=GRID, time=5, witness=False)) == YES
    assert ok(solve("?kind=keys-doors", grid=GRID, time=5)) == YES
    assert ok(solve("?time=5", grid=["SG"], kind="keys-doors"))["kind"] == "keys-doors"


@pytest.mark.parametrize("name, nearest", [
    ("tiem", "time"), ("witnes", "witness"), ("timeoutMs", "timeout_ms"), ("timeout", "timeout_ms"),
    ("maze", "grid"), ("T", "time"),
])
def test_an_unknown_name_gives_the_nearest(solve, name, nearest):
    refused(solve(grid=GRID, **{name: None}), "unknown-field", f'nearest is "{nearest}"', pointer="/" + name)


def test_a_pointer_is_escaped_or_left_out(solve):
    refused(solve(**{"a/b~c": 1}), "unknown-field", pointer="/a~1b~0c")
    refused(solve(**{"é" * 300: 1}), "unknown-field", "é...", pointer=None)
    refused(solve(**{"grid\0x": GRID}), "unknown-field")


def test_bad_query_parameters_are_named(solve):
    refused(solve("?witnes=true", grid=GRID), "unknown-parameter", '"witness"', parameter="witnes")
    refused(solve("?grid=SG"), "unknown-parameter", "body", parameter="grid")
    refused(solve("?time=5&time=5", grid=GRID), "repeated-parameter", parameter="time")
    refused(solve("?time=five", grid=GRID), "invalid-value", '"five"', parameter="time", pointer=None)
    refused(solve("?time", grid=GRID), "invalid-value", parameter="time")


@pytest.mark.parametrize("second", ['"time":6', '"TIME":5', '"time":null', '"t\\u0069me":5'])
def test_a_repeated_field_is_refused(server, second):
    refused(server.post("/v1/solve", '{"grid":["SD"],"time":5,' + second + "}"), "repeated-field", '"time"')


@pytest.mark.parametrize("name, values", [
    ("time", ["-1", "5.5", "2147483648", "4294967301", "1e999", "true", "[5]", '""', '"0x5"', '"5 5"',
              '"nan"', '"5\\u0000"']),
    ("timeout_ms", ["0", "60001", "1.5"]),
    ("kind", ['"exact"', "1"]),
    ("witness", ['"maybe"', "2", '""', "{}"]),
    ("id", ["7.5", "1e16", "true", "[]"]),
    ("grid", ["7", "{}", "true"]),
])
def test_a_bad_value_is_pointed_at(server, name, values):
    for value in values:
        members = {"grid": '["SD"]', "time": "1", name: value}
        body = "{" + ",".join(f'"{key}":{text}' for key, text in members.items()) + "}"
        refused(server.post("/v1/solve", body), "invalid-value", f'"{name}" must be', pointer="/" + name)


@pytest.mark.parametrize("fields, code, pointer, cell", [
    ({}, "missing-field", "/grid", None),
    ({"grid": GRID, "kind": "exact-time"}, "missing-field", "/time", None),
    ({"grid": ["SG"], "kind": "keys-doors", "time": 1}, "unexpected-time", "/time", None),
    ({"grid": []}, "empty-grid", "/grid", None),
    ({"grid": [".G"]}, "no-start", "/grid", None),
    ({"grid": ["SG", ".S"]}, "two-starts", "/grid/1", [1, 1]),
    ({"grid": ["S."], "time": 1}, "no-exit", "/grid", None),
    ({"grid": ["SDD"], "time": 1}, "two-exits", "/grid/0", [0, 2]),
    ({"grid": ["SG", "."]}, "unequal-rows", "/grid/1", None),
    ({"Grid": ["SG", ".?"]}, "bad-character", "/Grid/1", [1, 1]),
    ({"grid": ["SG\0junk"]}, "bad-character", "/grid/0", [0, 2]),
    ({"grid": "SG\n.é"}, "bad-character", "/grid", [1, 1]),
    ({"grid": [["S", "G", "?"]]}, "bad-character", "/grid/0/2", [0, 2]),
    ({"grid": [["S", "G", "\n"]]}, "bad-character", "/grid/0/2", [0, 2]),
    ({"grid": [["S", ".G"]]}, "bad-character", "/grid/0/1", [0, 1]),
    ({"grid": [["S", 0, "G"]]}, "invalid-value", "/grid/0/1", [0, 1]),
    ({"grid": ["SG", None]}, "invalid-value", "/grid/1", None),
])
def test_a_bad_problem_names_its_place(solve, fields, code, pointer, cell):
    refused(solve(**fields), code, pointer=pointer, cell=cell)


def test_likely_causes_are_named(server, solve):
    refused(solve(grid=GRID), "no-treasure", "add time")
    refused(solve(problems=[]), "unknown-field", "/v1/batch", pointer="/problems")
    refused(server.post("/v1/solve", json.dumps([{"grid": GRID}])), "not-an-object", '{"grid":')
    body = json.dumps({"grid": GRID, "time": 5})
    for wrapped in "'{grid:[SD],time:1}'", json.dumps(body), f"```json\n{body}\n```\n", f"// mine\n{body}":
        refused(server.post("/v1/solve", wrapped), "no-cases", "seems to hold JSON")


def test_an_unknown_says_what_is_known(serve, hard):
    server = serve()
    for timeout_ms in 100, 1000, 10000:  # until a slow machine has had the time to find something
        result = ok(server.post("/v1/solve", hard | {"timeout_ms": timeout_ms}))
        assert (result["answer"], result["reason"]) == ("UNKNOWN", "timeout")
        if "longest_found" in result:
            break
    assert result["longest_found"] < hard["time"] <= result["upper_bound"]
