"""Grading a shortest or a longest walk, each case by itself, and against the jury's answer."""
import pytest
from api_support import ok, refused
from judge_support import as_text

RING = "3 3\nS.D\n.X.\n...\n"  # its two walks take 2 and 6 steps
SHUT = "2 2\nSX\nXD\n"
NEAR, FAR = "YES 2 RR", "YES 6 DDRRUU"


def grade(server, output, input=RING, find="shortest", **more):
    return ok(server.post("/v1/grade", {"input": input + "0 0\n", "output": output, "find": find, **more}))


def scores(reply):
    return [result["score"] for result in reply["results"]]


@pytest.mark.parametrize("find, witness, output, mistake, words", [
    ("shortest", False, "YES 2", None, ""),
    ("longest", False, "YES\n6", None, ""),
    ("longest", True, FAR, None, ""),
    ("longest", True, "YES 6..8 DDRRUU", None, ""),
    ("shortest", False, "YES 6", "wrong-length", "the answer is YES 2, not YES 6. One walk is RR."),
    ("shortest", False, "YES 99999999999999999999", "wrong-length", "not YES 2147483647"),
    ("shortest", False, "YES 2..6", "wrong-length", "not YES 6"),
    ("shortest", False, "NO", "opposite-answer", "the answer is YES 2, not NO."),
    ("shortest", False, "YES", "missing-length", "its number of steps"),
    ("shortest", False, "YES -2", "missing-length", "line 1"),
    ("shortest", False, NEAR, "unasked-moves", "not asked for"),
    ("shortest", True, "YES RR", "missing-length", "line 1"),
    ("shortest", True, "YES 2", "missing-moves", "line 1"),
    ("shortest", True, "YES 0", "wrong-length", "not YES 0"),
    ("shortest", True, "YES 2 DDRRUU", "miscounted-walk", "says 2 steps, but its walk takes 6"),
    ("longest", True, "YES 4 RLRR", "invalid-walk", "already been"),
    ("shortest", True, FAR, "not-optimal", "takes 6 steps, but the shortest takes 2"),
    ("longest", True, NEAR, "not-optimal", "takes 2 steps, but the longest takes 6"),
])
def test_a_length_and_its_walk(server, find, witness, output, mistake, words):
    reply = grade(server, output, find=find, witness=witness, each=True)
    assert reply.get("mistake") == mistake and words in reply.get("detail", "")
    assert reply["score"] == pytest.approx({None: 1, "not-optimal": 1 / 3}.get(mistake, 0))
    assert not mistake or reply["problem"] == {"kind": "exact-time", "grid": RING.split()[2:], "find": find}


def test_each_goes_on_from_the_next_cases_own_answer(server):
    lines = ["yes 2", "YES 2", "Case 3: YES 2", "YES 2 steps", "YES two", "NO", "YES 2 YES 2"]
    reply = grade(server, "\n".join(lines), RING * 9, each=True)
    assert [result.get("mistake") for result in reply["results"]] == [
        "letter-case", None, "not-an-answer", "extra-output", "missing-length", "opposite-answer", None, None,
        "missing-output"]
    assert (reply["verdict"], reply["case"], reply["passed"]) == ("wrong-answer", 1, 3)
    assert reply["score"] == pytest.approx(3 / 9)


def test_output_after_the_last_case_is_wrong_but_costs_no_points(server):
    reply = grade(server, "YES 2\nNO\n", each=True)
    assert (reply["verdict"], reply["mistake"], scores(reply)) == ("wrong-answer", "extra-output", [1])


@pytest.mark.parametrize("answer, output, verdict, score, why", [
    ("YES 6", NEAR, "wrong-answer", 1 / 3, "not-optimal"),
    (FAR, NEAR, "wrong-answer", 1 / 3, "not-optimal"),
    ("YES 4..8", NEAR, "wrong-answer", 1 / 2, "not-optimal"),
    ("YES 2..8 RR", NEAR, "accepted", 1, None),
    ("YES 2..8 RR", FAR, "accepted", 1, None),
    ("NO", "NO", "accepted", 1, None),
    ("NO", NEAR, "unknown", 0, "jury-wrong"),
    ("YES 2", FAR, "unknown", 0, "jury-wrong"),
    ("YES 2..4", FAR, "unknown", 0, "jury-wrong"),
    ("YES 6 RR", NEAR, "unknown", 0, "jury-wrong"),
    ("YES 2 DD", "NO", "unknown", 0, "jury-wrong"),
    ("UNKNOWN", "NO", "unknown", 0, "jury-undecided"),
    ("UNKNOWN", "YES 2 DD", "wrong-answer", 0, "invalid-walk"),
])
def test_the_jury_is_believed_until_a_walk_shows_it_wrong(server, answer, output, verdict, score, why):
    reply = grade(server, output, find="longest", witness=True, each=True, answer=answer)
    assert (reply["verdict"], reply.get("mistake", reply.get("reason"))) == (verdict, why)
    assert reply["score"] == pytest.approx(score)


def test_a_wrong_jury_outweighs_a_later_mistake(server):
    for each in False, True:
        reply = grade(server, f"{NEAR}\nNO", RING * 2, witness=True, each=each, answer="NO\nYES 2")
        assert (reply["verdict"], reply["case"], reply["reason"]) == ("unknown", 1, "jury-wrong")


def test_with_the_jurys_answer_a_hard_maze_is_not_solved(serve, hard):
    request = {"input": as_text(hard), "output": "NO", "answer": "YES", "timeout_ms": 60000}
    assert ok(serve().post("/v1/grade", request))["mistake"] == "opposite-answer"


@pytest.mark.parametrize("answer, words", [("", "missing"), ("YES", "steps"), ("NO NO", "Extra output")])
def test_a_jurys_answer_that_does_not_fit_is_refused(server, answer, words):
    request = {"input": RING, "output": "NO", "find": "shortest", "answer": answer}
    refused(server.post("/v1/grade", request), "invalid-value", words, pointer="/answer")


def test_the_command_takes_what_solve_prints_and_shows_a_table(mazed, tmp_path):
    (tmp_path / "in").write_text(RING + SHUT + RING + "0 0\n")
    flags = ["--find=longest", "--witness"]
    (tmp_path / "jury").write_text(mazed("solve", *flags, tmp_path / "in").stdout)
    assert mazed("grade", *flags, "in", "jury", cwd=tmp_path).stdout == "accepted: 3 cases\n"
    done = mazed("grade", *flags, "--each", "--answer=jury", "in", "-", input=f"{NEAR}\nNO\n", cwd=tmp_path)
    assert done.returncode == 1 and done.stdout.splitlines() == [
        " case  verdict       score  output          why",
        "    1  wrong-answer  0.333  YES 2           the walk is valid and takes 2 steps, but the longest"
        " takes 6. One walk is DDRRUU.",
        "    2  accepted      1.000  NO",
        "    3  wrong-answer  0.000                  the answer is missing; the output ends after 2 of 3.",
        "",
        "wrong-answer: 1 of 3 cases passed, and the score is 0.444"]
    assert mazed("grade", "--answer=-", "in", "-", cwd=tmp_path).returncode == 2
