"""The shortest and the longest walk, over HTTP and from the command line."""
import json
import re
import signal
import subprocess

import pytest

from api_support import GRID, TIME_TEXT, ok, refused
import harness
from harness import PATIENCE, environment, wait_until

ROWS = "\n".join(GRID) + "\n"


@pytest.mark.parametrize("problem, kind, steps, bound", [
    ({"grid": GRID, "find": "longest"}, "exact-time", 7, "upper_bound"),
    ({"grid": GRID, "find": "Shortest"}, "exact-time", 5, "lower_bound"),
    ({"grid": ["a.S.A.G"], "find": "shortest"}, "keys-doors", 8, "lower_bound"),
    ({"grid": ["S.", "Xa"], "goal": "keys", "end": "S", "find": "shortest"}, "keys-doors", 4, "lower_bound"),
])
def test_a_proved_walk_meets_its_bound_and_passes_verify(server, problem, kind, steps, bound):
    expected = {"kind": kind, "answer": "YES", "steps": steps, "optimal": True, bound: steps}
    assert ok(server.post("/v1/solve", problem)) == expected
    found = ok(server.post("/v1/solve", {**problem, "witness": True}))
    for form in "moves", "path":
        verdict = ok(server.post("/v1/verify", {**problem, form: found[form]}))
        assert verdict == {"valid": True, "steps": steps}


def test_no_means_that_there_is_no_walk(server):
    found = ok(server.post("/v1/solve", {"grid": ["SXD"], "find": "longest"}))
    assert (found["answer"], found["reason"]) == ("NO", "unreachable") and "optimal" not in found


@pytest.mark.parametrize("body", [ROWS, "3 4\n" + ROWS, "3 4 6\n" + ROWS + "0 0 0\n"])
def test_text_needs_no_time_and_gives_a_line(server, body):
    assert server.post("/v1/solve?find=longest", body).text == "YES 7\n"
    assert re.fullmatch(r"YES 7 [UDLR]{7}\n", server.post("/v1/solve?find=longest&witness", body).text)


def test_a_batch_shares_its_find(server):
    problems = [{"grid": GRID}, {"grid": GRID, "kind": "exact-time", "find": "shortest"}]
    for reply in (server.post("/v1/batch?find=longest", problems),
                  server.post("/v1/batch", {"find": "longest", "problems": problems})):
        assert [result["steps"] for result in ok(reply)["results"]] == [7, 5]
    assert len(ok(server.post("/v1/batch?find=longest", TIME_TEXT))["results"]) == 2


def test_find_takes_the_place_of_time(server):
    timed, found = {"grid": GRID, "time": 5}, {"grid": GRID, "find": "longest"}
    refused(server.post("/v1/solve", {**timed, **found}), "unexpected-time", pointer="/time")
    refused(server.post("/v1/solve?find=longest", timed), "unexpected-time", pointer="/time")
    refused(server.post("/v1/solve?find=longest&time=5", ROWS), "unexpected-time", parameter="time")
    assert ok(server.post("/v1/solve?time=5", found))["steps"] == 7


def test_what_cannot_be_found_is_refused(server):
    refused(server.post("/v1/solve", {"grid": GRID, "find": "best"}), "invalid-value", pointer="/find")
    refused(server.post("/v1/solve?kind=keys-doors", {"grid": "SG", "find": "longest"}), "invalid-value",
            "repeat cells", pointer="/find")
    refused(server.post("/v1/times", {"grid": GRID, "find": "longest"}), "unknown-field", "/v1/solve")


def catches_interrupts(process):
    with open(f"/proc/{process.pid}/status") as status:
        return int(re.search(r"SigCgt:\s*(\w+)", status.read())[1], 16) >> signal.SIGINT - 1 & 1


def cpu_ticks(process):
    with open(f"/proc/{process.pid}/stat") as stat:
        return int(stat.read().split()[13])


def test_ctrl_c_gives_the_best_so_far_of_each_case(hard, tmp_path):
    grid = hard["grid"]
    (tmp_path / "in").write_text("\n".join([f"{len(grid)} {len(grid[0])}", *grid, "3 4", ROWS]))
    with subprocess.Popen([harness.PROGRAM, "solve", "--find", "longest", tmp_path / "in"], env=environment(),
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: catches_interrupts(process), "the search has begun")
            began = cpu_ticks(process)
            wait_until(lambda: cpu_ticks(process) > began + 30, "it has had time for a first walk")
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=PATIENCE)
        finally:
            process.kill()
    least, most = map(int, re.fullmatch(r"YES (\d+)\.\.(\d+)\nYES 7\n", output).groups())
    assert least < most and process.returncode == 1 and "1 walk is only the best so far" in errors


def test_statistics_say_who_did_what_beside_the_same_reply(mazed):
    problem = json.dumps({"grid": GRID, "find": "longest"})
    done = mazed("solve", "--stats", input=problem)
    assert (done.returncode, done.stdout) == (0, mazed("solve", input=problem).stdout)
    heading, *rows = done.stderr.splitlines()
    assert heading.split() == ["case", "method", "work", "bytes", "result"]
    assert all(re.fullmatch(r" +1  \S.* +\d+ +\d+  \S.*", row) for row in rows)
    assert any("a walk of 7" in row for row in rows)


def test_the_picture_has_the_walk_that_was_found(mazed):
    assert mazed("solve", "--find", "longest", "--show", input=ROWS, env={"LC_ALL": "C"}).stdout == (
        "Case 1: exact-time, 3 x 4, longest walk\nS v # .\nv < # .\n> > > D\nYES in 7 steps: RDLDRRR\n")


@pytest.mark.parametrize("sent, echoed", [("7", 7), ("-7.0", -7), ("1e3", 1000), ('"7"', "7")])
def test_a_whole_number_is_an_id(server, sent, echoed):
    for grid in '"SG"', '"S"':
        problem = f'{{"id":{sent},"grid":{grid}}}'
        assert repr(server.post("/v1/solve", problem).json["id"]) == repr(echoed)
        assert repr(ok(server.post("/v1/batch", f"[{problem}]"))["results"][0]["id"]) == repr(echoed)
