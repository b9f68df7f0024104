"""mazed solve --show and the progress line, in a pipe and on a pseudo-terminal."""
import contextlib
import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import termios

import pytest

import harness
import problems
from harness import PATIENCE, environment

COLOUR = re.compile(r"\x1b\[[\d;]*m")
KEYED = "2 5\naS.AG\nXX.XX\n"


@pytest.fixture
def on_terminal(tmp_path):
    """Gives what `mazed solve` put on the terminal, up to its end or until `enough` has appeared."""
    def run(text, *flags, columns=80, env=None, stdout=None, enough=None):
        (tmp_path / "in").write_text(text)
        ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        settings = environment({"TERM": "xterm", "LC_ALL": "C.UTF-8"})
        settings.pop("NO_COLOR", None)
        settings.update(env or {})
        with subprocess.Popen([harness.PROGRAM, "solve", *flags, tmp_path / "in"], stdin=subprocess.DEVNULL,
                              stdout=stdout or theirs, stderr=theirs, env=settings) as process:
            os.close(theirs)
            seen = b""
            with contextlib.suppress(OSError):  # how a pseudo-terminal says that its other end is closed
                while not (enough and enough in seen) and select.select([ours], [], [], PATIENCE)[0]:
                    seen += os.read(ours, 4096)
            process.kill()
        os.close(ours)
        return seen.decode().replace("\r\n", "\n")

    return run


def test_a_pipe_gets_the_picture_without_colour(mazed):
    done = mazed("solve", "--show", input="3 3 4\nS.X\nX.X\nX.D\n1 3 1\nSXD\n", env={"LC_ALL": "C.UTF-8"})
    first, second = done.stdout.split("\n\n")
    assert first == "Case 1: exact-time, 3 x 3, time 4\nS─┐ █\n█ │ █\n█ └─D\nYES in 4 steps: RDDR"
    assert second.startswith("Case 2: exact-time, 1 x 3, time 1\nS █ D\n● 1 within reach of the start\n"
                             "NO (unreachable): ")
    assert (done.returncode, done.stderr) == (0, "")


def test_other_locales_get_ascii(mazed):
    assert mazed("solve", "--show", input=KEYED, env={"LC_ALL": "C"}).stdout == (
        "Case 1: keys-doors, 2 x 5\na S > A G\n# # . # #\nYES in 5 steps: LRRRR\n")


@pytest.mark.parametrize("problem, locale, picture", [
    ({"grid": ["A_*", "*_B"], "wall": "*", "start": "A", "end": "B", "time": 3}, "C.UTF-8", "A─┐ *\n* └─B\n"),
    ({"grid": ["@zZ", "##$"], "start": "@", "end": "$", "keys": "a-z"}, "C", "@ z Z\n# # $\n"),
    ({"grid": [[7, 0], [-1, 9]], "wall": -1, "start": 7, "end": 9}, "C.UTF-8", "7──┐\n-1 9\n"),
    ({"grid": ["🐭.", "🧱🧀"], "wall": "🧱", "start": "🐭", "end": "🧀"}, "C.UTF-8", "🐭─┐\n🧱 🧀\n"),
    ({"grid": ["🐭.", "🧱🧀"], "wall": "🧱", "start": "🐭", "end": "🧀"}, "C", "S v\n# G\n"),
])
def test_a_legend_is_drawn_in_its_own_characters_where_they_can_be_shown(mazed, problem, locale, picture):
    done = mazed("solve", "--show", input=json.dumps(problem), env={"LC_ALL": locale})
    assert f"\n{picture}YES" in done.stdout


def test_json_is_drawn_with_its_walk_errors_and_warnings(mazed):
    batch = [{"grid": ["S.G"], "witness": False, "id": "\x1b[2J\x9bé"}, {"grid": ["S"]}, {"grid": ["SAG"]}]
    done = mazed("solve", "--show", input=json.dumps(batch), env={"LC_ALL": "C"})
    assert "Case 1 (?[2J?é): keys-doors, 1 x 3\nS > G\n" in done.stdout
    assert "Case 2\nError: The grid has no treasure" in done.stdout
    assert "warning: Case 3: Door A has no key" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize("text", ["1 2\nS?\n", '{"grid":["S?"]}'])
def test_bad_input_draws_nothing(mazed, text):
    done = mazed("solve", "--show", input=text)
    assert done.returncode == 2 and "Case 1:" not in done.stdout and "'?'" in done.stderr


def test_colour_only_adds_to_the_picture(on_terminal):
    coloured = on_terminal(KEYED, "--show")
    assert COLOUR.findall(coloured)[-1] == "\x1b[0m"
    assert COLOUR.sub("", coloured) == on_terminal(KEYED, "--show", env={"NO_COLOR": "1"})
    assert COLOUR.sub("", coloured) == on_terminal(KEYED, "--show", env={"TERM": "dumb"})


@pytest.mark.parametrize("columns, picture", [
    (9, "a─S───A─G\n███ · ███\n"),
    (8, "aS─AG\n██·██\n"),
    (3, "aS─\n██·\nOnly 3 of the 5 columns fit"),
])
def test_the_picture_fits_the_terminal(on_terminal, columns, picture):
    assert picture in on_terminal(KEYED, "--show", columns=columns, env={"NO_COLOR": "1"})


def test_progress_counts_what_is_done(on_terminal, hard):
    batch = json.dumps([problems.EASY, hard])
    assert on_terminal(batch, enough=b"done").startswith("\rmazed solve: 1 of 2 done, ")


def test_progress_shows_the_best_walk_and_the_bound(on_terminal, hard):
    seen = on_terminal("\n".join(hard["grid"]), "--find", "longest", enough=b"bound")
    assert re.search(r"working, [\d.]+ s, best walk \d+, bound", seen)


def test_progress_is_wiped_and_stays_out_of_the_output(on_terminal, hard, tmp_path):
    with open(tmp_path / "out", "wb") as out:
        seen = on_terminal(json.dumps(hard), "--timeout-ms", "1500", stdout=out)
    drawn, wiped = r"\rmazed solve: working, [\d.]+ s(, best walk \d+, bound \d+)?\x1b\[K", r"\r\x1b\[K"
    assert re.fullmatch(f"({drawn})+{wiped}mazed solve: 1 answer is .*\n", seen)
    assert json.loads((tmp_path / "out").read_text())["answer"] == "UNKNOWN"
