"""Validating and generating data, by route and by command."""
import json
import re

import pytest
from api_support import KEYS_TEXT, TIME_TEXT, ok, refused
from judge_support import KINDS


def valid(kind, cases):
    return {"valid": True, "kind": kind, "cases": cases, "errors": []}


def test_the_samples_are_valid(server):
    for text, kind in zip([TIME_TEXT, KEYS_TEXT], KINDS):
        assert ok(server.post("/v1/validate", text)) == valid(kind, 2)
    assert not ok(server.post("/v1/validate?kind=keys-doors", TIME_TEXT))["valid"]


def test_faults_have_their_places(server):
    reply = ok(server.post("/v1/validate", "2 4 50\nS..D \n.#..\n"))
    assert not reply["valid"]
    assert [(fault["line"], fault["column"]) for fault in reply["errors"]] == [(1, 5), (2, 5), (3, 2), (4, 1)]
    assert ok(server.post("/v1/validate", "\n" * 500))["truncated"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_validate_sees_the_bytes_as_they_are(server, encoding):
    assert "ASCII" in ok(server.post("/v1/validate", TIME_TEXT.encode(encoding)))["errors"][0]["detail"]


def test_validate_says_what_to_send_instead_of_json(server):
    assert "looks like JSON" in ok(server.post("/v1/validate", {"input": TIME_TEXT}))["errors"][0]["detail"]


@pytest.mark.parametrize("text, query, words", [
    ("2 7 55\nS.....D\n.......\n0 0 0\n", "max_size=8", None),
    ("2 7 55\nS.....D\n.......\n0 0 0\n", "max_size=8&max_time=54", "from 1 to 54"),
    ("2 2\nSG\n..\n" * 11 + "0 0\n", "max_cases=0", None),
    (TIME_TEXT, "max_cases=1", "at most 1 cases"),
    ("2 2\nSD\n..\n0 0\n", "find=shortest", None),
    ("2 7\nS.....D\n.......\n0 0\n", "find=longest", "from 2 to 6"),
    ("2 5\nSaaaa\nGbbbb\n0 0\n", "find=shortest", "at most 7 keys"),
    ("2 5\nSaaaa\nGbbbb\n0 0\n", "find=shortest&max_keys=8", None),
    ("2 2\nSa\n..\n0 0\n", "goal=keys", None),
    ("2 2\nSa\n.G\n0 0\n", "goal=keys", "not 'G'"),
    ("2 2\nS.\n.G\n0 0\n", "goal=keys&end=G", "no key"),
    ("2 3\nSaA\nAG.\n0 0\n", "one_door", "A second A"),
])
def test_the_problem_and_its_limits_can_be_given(server, text, query, words):
    faults = [fault["detail"] for fault in ok(server.post(f"/v1/validate?{query}", text))["errors"]]
    assert len(faults) == bool(words) and all(words in fault for fault in faults)


def test_validate_takes_what_read_and_generate_print(mazed):
    assert mazed("validate", input=mazed("read", input=KEYS_TEXT).stdout).stdout == (
        "stdin: valid, 2 keys-doors cases\n")
    made = mazed("generate", "--find=longest", "--rows=7", "--count=2", "--as=problems").stdout
    assert mazed("validate", "--max-size=7", input=made).returncode == 0
    assert mazed("validate", input=made).stdout.splitlines()[1] == (
        "stdin:2:1: Problem 2: The number of rows must be from 2 to 6.")


def test_the_validate_command(mazed, server, tmp_path):
    (tmp_path / "good").write_text(KEYS_TEXT)
    (tmp_path / "bad").write_text(TIME_TEXT + "\n")
    done = mazed("validate", "bad", "good", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout == "bad:11:1: Nothing may follow the terminator.\ngood: valid, 2 keys-doors cases\n"
    assert mazed("validate", "good", cwd=tmp_path).returncode == 0
    assert mazed("validate", "--icpc", "good", "absent", cwd=tmp_path).returncode == 2
    for text, status in [(TIME_TEXT, 42), ("", 43), ("{", 43)]:
        assert mazed("validate", "--icpc", input=text).returncode == status
    assert mazed("validate", "--json", input="2 2\n").stdout == server.post("/v1/validate", "2 2\n").text


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("witness", [False, True])
def test_default_data_is_valid_and_rightly_answered(server, kind, witness):
    data = ok(server.post("/v1/generate", {"kind": kind, "witness": witness}))
    assert ok(server.post("/v1/validate", data["input"])) == valid(kind, 10)
    assert ok(server.post("/v1/grade", {**data, "witness": witness}))["verdict"] == "accepted"
    assert (data["output"].count("YES"), data["output"].count("NO\n")) == (5, 5)


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_decides_the_data_however_it_is_asked_for(server, mazed, tmp_path, kind):
    request = {"kind": kind, "seed": 7, "count": 60, "max_size": 12, "yes_percent": 30, "wall_percent": 20}
    reply = server.post("/v1/generate", request)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in request.items()]
    query = "&".join(f"{name}={value}" for name, value in request.items())
    assert server.post("/v1/generate", {**request, "seed": "7"}).body == reply.body
    assert server.post(f"/v1/generate?{query}", "").body == reply.body
    assert mazed("generate", *flags, "--json").stdout == reply.text
    assert mazed("generate", *flags, "--answers", tmp_path / "out").stdout == reply.json["input"]
    assert (tmp_path / "out").read_text() == reply.json["output"]
    assert server.post("/v1/generate", {**request, "seed": "seven"}).json["input"] != reply.json["input"]


@pytest.mark.parametrize("kind", KINDS)
def test_larger_grids_on_request(server, kind):
    data = ok(server.post("/v1/generate?timeout_ms=60000", dict(kind=kind, count=4, rows=24, columns=30)))
    assert data["input"].count("\n") == 4 * 25 + 1 and data["input"].startswith("24 30")
    assert server.post("/v1/solve?timeout_ms=60000", data["input"]).text == data["output"]


@pytest.mark.parametrize("question", [
    {"kind": "exact-time"}, {"find": "longest", "witness": True},
    {"kind": "keys-doors", "find": "shortest", "goal": "keys", "end": "G", "unlock": "any"}])
def test_as_problems_is_a_batch_and_its_reply(server, mazed, tmp_path, question):
    made = ok(server.post("/v1/generate", {**question, "count": 30, "as": "problems"}))
    assert [problem["id"] for problem in made["problems"]] == list(range(1, 31))
    assert ok(server.post("/v1/batch", {"problems": made["problems"]}))["results"] == made["results"]
    flags = [f"--{name}={str(value).lower()}" for name, value in question.items()]
    done = mazed("generate", *flags, "--count=30", "--as=problems", "--answers", tmp_path / "labels")
    assert list(map(json.loads, done.stdout.splitlines())) == made["problems"]
    assert list(map(json.loads, (tmp_path / "labels").read_text().splitlines())) == made["results"]


def test_small_cases_do_not_repeat_with_any_number_of_workers(mazed):
    flags = ["generate", "--kind=exact-time", "--max-size=3", "--count=600"]
    text, = {mazed(*flags, "--workers", workers).stdout for workers in (1, 3)}
    assert len(set(re.findall(r"[1-9] \d \d+\n\D+", text))) == 600


@pytest.mark.parametrize("fields, code, words", [
    ({"kind": None}, "missing-field", "kind"),
    ({"count": 0}, "invalid-value", "count"),
    ({"count": 100001}, "invalid-value", "100000"),
    ({"rows": 1}, "invalid-value", "rows"),
    ({"wall_percent": 0.3}, "invalid-value", "whole number"),
    ({"seed": 2 ** 60}, "invalid-value", "a string"),
    ({"size": 5}, "unknown-field", "size"),
    ({"max_size": 5000}, "too-many-cells", "25000000"),
    ({"max_size": 2000, "count": 100}, "reply-too-large", "fewer"),
    ({"max_size": 2, "wall_percent": 0}, "cannot-generate", "answer is NO"),
    ({"min_steps": 9, "max_steps": 8}, "invalid-value", "max_steps"),
    ({"kind": "exact-time", "min_steps": 36}, "invalid-value", "35"),
    ({"kind": "exact-time", "min_doors": 1}, "invalid-value", "no doors"),
    ({"max_size": 2, "min_doors": 2}, "cannot-generate", "difficulty"),
    ({"kind": "exact-time", "max_size": 2, "count": 500}, "cannot-generate", "no new one"),
    ({"rows": 2000, "columns": 2000, "timeout_ms": 1}, "generate-timeout", "of 10 cases"),
])
def test_a_request_that_cannot_be_met_says_so(server, fields, code, words):
    refused(server.post("/v1/generate", {"kind": "keys-doors", **fields}), code, words)


@pytest.mark.parametrize("flags", [[], ["--kind", "time"], ["--kind", "exact-time", "--max-size", 100000],
                                   ["--kind", "exact-time", "--answers", "/absent/1.out"]])
def test_the_generate_command_fails_in_one_line(mazed, flags):
    done = mazed("generate", *flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
