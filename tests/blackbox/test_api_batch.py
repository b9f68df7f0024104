"""POST /v1/batch, and the limits on requests and replies."""
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from api_support import GRID, KEYS_TEXT, ok, refused

PROBLEMS = [{"grid": GRID, "time": time} for time in range(10)] + [{"grid": ["aSAG"]}, {"grid": ["SBG"]}]

full_size = pytest.mark.skipif(bool(os.environ.get("MAZED_SANITIZE")), reason="slow under a sanitizer")


def test_results_are_those_of_solve_in_order(server):
    singly = [ok(server.post("/v1/solve?witness", problem)) for problem in PROBLEMS]
    batch = {"id": "all", "problems": PROBLEMS, "witness": True, "timeout_ms": 9000}
    assert ok(server.post("/v1/batch", batch)) == {"id": "all", "results": singly}
    assert ok(server.post("/v1/batch?witness", json.dumps(PROBLEMS))) == {"results": singly}


def test_judge_text_gives_json_results(server):
    assert [r["answer"] for r in ok(server.post("/v1/batch", KEYS_TEXT))["results"]] == ["YES", "NO"]


def test_an_empty_batch_has_no_results(server):
    for body in "[]", {"problems": []}:
        assert ok(server.post("/v1/batch", body)) == {"results": []}


def test_a_problem_may_override_the_witness(server):
    problems = [{"grid": ["SG"], "witness": witness} for witness in (None, False, True)]
    results = ok(server.post("/v1/batch", {"witness": "moves", "problems": problems}))["results"]
    assert [("moves" in r, "path" in r) for r in results] == [(True, False), (False, False), (True, True)]


def test_the_query_completes_each_problem(server):
    problems = [{"grid": GRID}, {"grid": GRID, "time": 6}, {"grid": ["SG"], "kind": "keys-doors"}]
    results = ok(server.post("/v1/batch?time=5", {"problems": problems}))["results"]
    assert [result["answer"] for result in results] == ["YES", "NO", "YES"]


@pytest.mark.parametrize("bad, code, place", [
    ({"grid": ["S?G"], "id": "b"}, "bad-character", "/grid/0"),
    ({"grid": ["S\0G"], "id": "b\0"}, "bad-character", "/grid/0"),
    ({"gird": ["SG"], "id": "b"}, "unknown-field", "/gird"),
    ({"grid": ["SG"], "timeout_ms": 5, "id": "b"}, "unknown-field", "/timeout_ms"),
    ({"grid": ["SG"], "Grid": ["SG"]}, "repeated-field", "/Grid"),
    ({"grid": ["SD"], "time": -1}, "invalid-value", "/time"),
    ({}, "missing-field", "/grid"),
    (None, "not-an-object", ""),
    (["SG"], "not-an-object", ""),
])
def test_a_bad_problem_spoils_no_other(server, bad, code, place):
    good = {"grid": ["SG"], "id": "g"}
    for body, prefix in ({"problems": [good, bad, good]}, "/problems/1"), ([good, bad, good], "/1"):
        first, middle, last = ok(server.post("/v1/batch", json.dumps(body)))["results"]
        assert first == last == {"id": "g", "kind": "keys-doors", "answer": "YES"}
        assert middle.get("id") == (bad.get("id") if isinstance(bad, dict) else None)
        assert (middle["error"]["code"], middle["error"]["pointer"]) == (code, prefix + place)


@pytest.mark.parametrize("body, code, pointer, hint", [
    ({}, "missing-field", "/problems", "Add it"),
    ({"problems": {}}, "invalid-value", "/problems", "array"),
    ({"problem": []}, "unknown-field", "/problem", 'nearest is "problems"'),
    ({"grid": GRID, "time": 5}, "unknown-field", "/grid", "/v1/solve"),
    ({"problems": [], "time": -5}, "invalid-value", "/time", "whole number"),
    ({"problems": [], "witness": 7}, "invalid-value", "/witness", "moves"),
])
def test_a_bad_top_level_refuses_the_batch(server, body, code, pointer, hint):
    refused(server.post("/v1/batch", body), code, hint, pointer=pointer)


def test_the_same_request_gives_the_same_bytes(serve):
    rng = random.Random(7)
    problems = []
    for _ in range(60):
        side = rng.randint(4, 11)
        cells = "S" + "".join(rng.choice("......X") for _ in range(side * side - 2)) + "D"
        grid = [cells[first:first + side] for first in range(0, side * side, side)]
        problems.append({"grid": grid, "time": 2 * rng.randint(side, side * side * 2 // 5)})
    batch = {"problems": problems, "witness": True, "timeout_ms": 60000}
    alone = serve("--workers", "1").post("/v1/batch", batch)
    assert {result["answer"] for result in ok(alone)["results"]} == {"YES", "NO"}
    busy = serve("--workers", "4")
    with ThreadPoolExecutor(4) as clients:
        assert set(clients.map(lambda _: busy.post("/v1/batch", batch).body, range(4))) == {alone.body}


def test_limits_are_settings(serve):
    small = serve("--max-cells", "300", "--max-problems", "2", "--max-reply-bytes", "1000",
                  "--max-parse-bytes", "20000")
    longest, too_long = {"grid": ["S" + "." * 298 + "G"]}, {"grid": ["S" + "." * 299 + "G"]}
    refused(small.post("/v1/solve", too_long), "too-many-cells", "300")
    refused(small.post("/v1/solve", "1 301\n" + too_long["grid"][0]), "too-many-cells", line=1)
    results = ok(small.post("/v1/batch", {"problems": [longest, too_long]}))["results"]
    assert results[0]["answer"] == "YES" and results[1]["error"]["code"] == "too-many-cells"
    refused(small.post("/v1/batch", {"problems": [longest] * 3}), "too-many-problems", pointer="/problems")
    refused(small.post("/v1/solve", "1 2\nSG\n" * 3), "too-many-problems")
    refused(small.post("/v1/batch", json.dumps([[0] * 1000])), "json-too-large")
    refused(small.post("/v1/solve", longest | {"id": "x" * 1000}), "reply-too-large")

    result = ok(small.post("/v1/solve?witness", longest))
    assert result["moves"] == "R" * 299 and "path" not in result and "path" in result["warnings"][0]


@full_size
def test_the_defaults_admit_the_largest_batch(server):
    problem = json.dumps({"id": "case-000001", "grid": ["S.....", *["......"] * 4, ".....D"], "time": 10})
    reply = server.post("/v1/batch?timeout_ms=60000&witness=moves", "[" + ",".join([problem] * 100000) + "]")
    assert reply.body.count(b'"answer":"YES"') == 100000
    refused(server.post("/v1/batch", json.dumps([{}] * 100001)), "too-many-problems")


@full_size
@pytest.mark.parametrize("form", ["rows", "string", "cells", "text"])
def test_the_defaults_admit_the_largest_grid(server, form):
    rows = ["SG" + "." * 2046] + ["." * 2048] * 2047
    body = {
        "rows": lambda: {"grid": rows},
        "string": lambda: {"grid": "\n".join(rows)},
        "cells": lambda: '{"grid":[' + ",".join('["' + '","'.join(row) + '"]' for row in rows) + "]}",
        "text": lambda: "2048 2048\n" + "\n".join(rows),
    }[form]()
    assert "YES" in server.post("/v1/solve?timeout_ms=60000", body).text
