"""POST /v1/grade and `mazed grade`."""
import json

import pytest
from api_support import KEYS_TEXT, TIME_TEXT, ok, refused
from judge_support import as_text
from problems import EASY


def grade(server, output, input=TIME_TEXT, **more):
    return ok(server.post("/v1/grade", {"input": input, "output": output, **more}))


@pytest.mark.parametrize("output", ["NO\nYES\n", "NO YES", "\n\n NO\t\r\nYES \r\n\r\n", "NO\rYES\r",
                                    "\ufeffNO\nYES\n\x1a", "NO\u00a0\n\u3000YES"])
def test_white_space_is_free(server, output):
    assert grade(server, output) == {"verdict": "accepted", "cases": 2}


@pytest.mark.parametrize("output, case, expected, got, mistake, words", [
    ("No\nYES\n", 1, "NO", "No", "letter-case", "capitals"),
    ("NO\r\n\r\nyes\r\n", 2, "YES", "yes", "letter-case", "line 3"),
    ("", 1, "NO", None, "missing-output", "after 0 of 2"),
    ("NO\n", 2, "YES", None, "missing-output", "after 1 of 2"),
    ("NO\nYES\nNO\n", 3, None, "NO", "extra-output", "line 3"),
    ("NOYES", 1, "NO", "NOYES", "not-an-answer", "where YES or NO should be"),
    ("Case 1: NO\n", 1, "NO", "Case", "not-an-answer", "line 1"),
    ("NO\nYES\0", 2, "YES", "YES?", "not-an-answer", "line 2"),
    ("\x1b[2J" + "é" * 99, 1, "NO", "?[2J" + "?" * 24 + "...", "not-an-answer", "line 1"),
    ("NO\nYES DDRRR\n", 2, "YES", "YES", "unasked-moves", "not asked for"),
    ("YES\nyes\n", 1, "NO", "YES", "opposite-answer", "not YES"),
])
def test_the_first_mistake_is_named(server, output, case, expected, got, mistake, words):
    reply = grade(server, output)
    assert (reply["verdict"], reply["cases"], reply["case"]) == ("wrong-answer", 2, case)
    assert (reply["expected"], reply["got"], reply["mistake"]) == (expected, got, mistake)
    assert words in reply["detail"]


def test_a_wrong_no_is_shown_a_walk(server):
    reply = grade(server, "NO NO")
    assert ok(server.post("/v1/verify", {**EASY, "moves": reply["moves"]}))["valid"]
    assert reply["moves"] in reply["detail"]


def test_a_long_walk_is_cut_short_in_the_sentence_only(server):
    reply = grade(server, "NO", input="1 500\nS" + "." * 498 + "G\n0 0\n")
    assert reply["moves"] == "R" * 499
    assert "takes 499 steps and begins RRR" in reply["detail"]


def test_a_wrong_yes_is_told_why(server):
    reply = grade(server, "YES YES", input=KEYS_TEXT)
    assert (reply["case"], reply["reason"]) == (2, "locked")
    assert "[0,3]" in reply["detail"]


@pytest.mark.parametrize("moves", ["DDRRR", "RDDRR", "DRDRR", "\nD D R\nRR"])
def test_any_valid_walk_is_accepted(server, moves):
    assert grade(server, f"NO\nYES {moves}\n", witness=True)["verdict"] == "accepted"


@pytest.mark.parametrize("output, case, mistake, words", [
    ("NO\nYES\n", 2, "missing-moves", "followed by its moves"),
    ("YES\nYES DDRRR\n", 1, "missing-moves", "line 1"),
    ("NO\nYES RRDDR\n", 2, "invalid-walk", "wall"),
    ("NO\nYES DDRR\n", 2, "invalid-walk", "not valid"),
    ("NO\nYES ddrrr\n", 2, "invalid-walk", "'d'"),
    ("YES DDDRRRU\nYES DDRRR\n", 1, "invalid-walk", "The answer is NO. The shortest walk takes 7"),
    ("NO DDRRR\nYES DDRRR\n", 2, "not-an-answer", "DDRRR"),
    ("NO\nNO\n", 2, "opposite-answer", "One walk is"),
])
def test_mistakes_in_the_witness_variant(server, output, case, mistake, words):
    reply = grade(server, output, witness=True)
    assert (reply["verdict"], reply["case"], reply["mistake"]) == ("wrong-answer", case, mistake)
    assert words in reply["detail"]


@pytest.mark.parametrize("claim", ["YES", "NO"])
def test_an_undecided_case_is_never_guessed(serve, hard, claim):
    reply = grade(serve(), claim, input=as_text(hard), timeout_ms=50)
    assert (reply["verdict"], reply["case"], reply["reason"]) == ("unknown", 1, "timeout")


def test_a_mistake_after_an_undecided_case_is_still_wrong(serve, hard):
    reply = grade(serve(), "NO NO NO", input=as_text(hard, {**EASY, "time": 4}), timeout_ms=50)
    assert (reply["verdict"], reply["case"], reply["mistake"]) == ("wrong-answer", 3, "extra-output")
    assert reply["warnings"] == ["Case 1 could not be decided, and may be wrong too."]


def test_a_hard_case_after_the_first_mistake_is_not_waited_for(serve, hard):
    reply = grade(serve(), "NO NO", input=as_text(EASY, hard), timeout_ms=60000)
    assert (reply["verdict"], reply["case"]) == ("wrong-answer", 1)


def test_doubtful_input_gives_warnings(server):
    first, second = grade(server, "NO", input="1 3\nSAG\n0 0\n1 2\nSG\n")["warnings"]
    assert "Case 1: Door A has no key" in first and "terminator" in second


def test_bad_requests(server):
    refused(server.post("/v1/grade", {"input": TIME_TEXT}), "missing-field", pointer="/output")
    refused(server.post("/v1/grade", {"input": TIME_TEXT, "output": []}), "invalid-value", pointer="/output")
    refused(server.post("/v1/grade", {"input": "2 2 1\nSD\n.?\n", "output": "YES"}), "bad-character",
            pointer="/input", line=3, column=2)
    refused(server.post("/v1/grade", TIME_TEXT), "invalid-json", '"input"', status=400)


@pytest.fixture
def input_file(tmp_path):
    (tmp_path / "1.in").write_bytes(TIME_TEXT.replace("\n", "\r\n").encode("utf-16"))
    return tmp_path / "1.in"


@pytest.mark.parametrize("output, status, opening", [
    (b"NO\nYES\n", 0, b"accepted: 2 cases\n"),
    ("NO\r\nYES\r\n".encode("utf-16"), 0, b"accepted"),
    (b"NO\nNO\n", 1, b"wrong-answer: Case 2: the answer is YES, not NO."),
    (b"NO\nYES\0\n", 1, b"wrong-answer: Case 2"),
    (b"\xff\xfe\x00", 1, b"wrong-answer: Case 1"),
    ("NO YES".encode("utf-16-le"), 1, b"wrong-answer: Case 1"),
])
def test_the_command_grades_files(mazed, input_file, output, status, opening):
    done = mazed("grade", input_file, "-", input=output)
    assert (done.returncode, done.stderr) == (status, b"")
    assert done.stdout.startswith(opening)


def test_the_command_gives_the_services_reply(mazed, server, input_file):
    request = {"input": TIME_TEXT, "output": "NO YES RRDDR", "witness": True}
    reply = server.post("/v1/grade", request).text
    assert mazed("grade", input=json.dumps(request)).stdout == reply
    assert mazed("grade", "--json", "--witness", input_file, "-", input=request["output"]).stdout == reply


def test_the_command_tells_unknown_from_wrong_and_from_bad_usage(mazed, hard, input_file):
    assert mazed("grade", input_file).returncode == 2
    assert mazed("grade", input_file, "absent.out").returncode == 2
    input_file.write_text(as_text(hard))
    done = mazed("grade", "--timeout-ms", 50, input_file, "-", input="NO")
    assert (done.returncode, done.stdout.split()[0]) == (3, "unknown:")


def test_the_failing_case_comes_back_as_a_problem_and_is_drawn(server, mazed, tmp_path):
    reply = ok(server.post("/v1/grade", {"input": TIME_TEXT, "output": "NO NO"}))
    assert reply["problem"] == {"kind": "exact-time", "grid": ["S.X.", "..X.", "...D"], "time": 5}
    assert ok(server.post("/v1/solve", reply["problem"]))["answer"] == reply["expected"]
    assert "problem" not in ok(server.post("/v1/grade", {"input": TIME_TEXT, "output": "NO YES NO"}))
    (tmp_path / "in").write_text(TIME_TEXT)
    drawn = mazed("grade", tmp_path / "in", "-", input="NO NO").stdout.split("\n\n")[1]
    assert drawn.startswith("Case 2: exact-time, 3 x 4, time 5\n") and drawn in mazed(
        "solve", "--show", input=TIME_TEXT).stdout
