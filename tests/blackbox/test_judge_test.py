"""`mazed test`: it finds each mistake, shrinks it, and leaves nothing running."""
import re
import signal
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, PROGRAM, wait_until
from judge_support import KINDS, PROBLEMS, SOLUTIONS, SUBMISSIONS, run

WRONG = [name for name, path in SUBMISSIONS.items() if path.read_text().startswith("/* Wrong")
         and name.startswith((*KINDS, "shortest/first", "longest/first", "keys-shortest/nearest"))]
LARGE = ("keys-doors/fixed_passes", "keys-doors/one_door", "keys-shortest/")
UNHURRIED = "--time-limit-ms=60000"


def cases_in(report):
    """The reported input, as (time or None, rows) for each case."""
    text = re.search(r"^Input:\n(.*?)^0 0", report, re.M | re.S)[1]
    return [(int(time) if time else None, rows.split())
            for time, rows in re.findall(r"\d+ \d+ ?(\d*)\n(\D+)", text)]


def as_input(cases):
    lines = [line for time, rows in cases
             for line in [f"{len(rows)} {len(rows[0])} {time or ''}".strip(), *rows]]
    return "\n".join(lines) + ("\n0 0 0\n" if cases[0][0] else "\n0 0\n")


def smaller(rows):
    for row in range(len(rows)):
        yield rows[:row] + rows[row + 1:]
    for column in range(len(rows[0])):
        yield [line[:column] + line[column + 1:] for line in rows]
    for row, line in enumerate(rows):
        for wall in re.finditer("X", line):
            yield [*rows[:row], line[:wall.start()] + "." + line[wall.end():], *rows[row + 1:]]


def query_for(name):
    return "?" + "&".join(flag.removeprefix("--") for flag in PROBLEMS[name.split("/")[0]])


def fails(server, name, cases):
    text = as_input(cases)
    return server.post("/v1/validate" + query_for(name), text).json["valid"] and (
        run(SOLUTIONS / name, input=text).stdout != server.post("/v1/solve" + query_for(name), text).text)


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_is_found_and_nothing_can_be_taken_from_it(mazed, server, name):
    done = mazed("test", *PROBLEMS[name.split("/")[0]], UNHURRIED, "--", SOLUTIONS / name)
    assert done.returncode == 1 and done.stdout.startswith("Wrong answer. Case")
    cases = cases_in(done.stdout)
    assert fails(server, name, cases) and len(cases) == (2 if "stale" in name else 1)
    assert ("left over" in done.stdout) == ("stale" in name) and "run again" not in done.stdout
    right = server.post("/v1/solve" + query_for(name), as_input(cases)).text
    assert "Right output:\n" + right in done.stdout
    for index, (time, rows) in enumerate(cases):
        assert len("".join(rows)) <= (49 if name.startswith(LARGE) else 12)
        for less in smaller(rows):
            assert not fails(server, name, [*cases[:index], (time, less), *cases[index + 1:]])


@pytest.mark.parametrize("kind", KINDS)
def test_right_programs_pass(mazed, kind):
    done = mazed("test", "--kind", kind, UNHURRIED, "--count=150", "--", SOLUTIONS / kind / "textbook")
    assert done.returncode == 0 and done.stdout.startswith("Passed: 150 cases")
    flags = ["--kind", kind, UNHURRIED, "--count=30", "--witness", "--"]
    assert mazed("test", *flags, PROGRAM, "solve", "--witness").returncode == 0
    done = mazed("test", *flags, SOLUTIONS / kind / "textbook")
    assert done.returncode == 1
    assert re.search(r"followed by its moves.*Right output:\nYES [UDLR]", done.stdout, re.S)


@pytest.mark.parametrize("rules", [["--goal=keys"], ["--goal=keys", "--end=G"], ["--unlock=any"]])
def test_other_rules_are_asked_for_and_kept_while_shrinking(mazed, rules):
    flags = [*PROBLEMS["keys-shortest"], *rules]
    solver = [PROGRAM, "solve", "--witness", *flags]
    assert mazed("test", *flags, UNHURRIED, "--count=30", "--witness", "--", *solver).returncode == 0
    done = mazed("test", *flags, UNHURRIED, "--", SOLUTIONS / "keys-shortest" / "textbook")
    text = as_input(cases_in(done.stdout))
    assert done.returncode == 1 and mazed("validate", *flags, input=text).returncode == 0
    assert "Right output:\n" + mazed("solve", *flags, input=text).stdout in done.stdout


@pytest.mark.parametrize("way", ["> /dev/stdout", ">> /dev/stdout", "| tee /dev/stderr > /dev/fd/1"])
def test_a_program_may_open_its_streams_by_name(mazed, way):
    script = f'"$0" < /dev/stdin | while read -r line; do echo "$line" {way}; done'
    done = mazed("test", "--kind=keys-doors", UNHURRIED, "--count=10", "--", "sh", "-c", script,
                 SOLUTIONS / "keys-doors" / "textbook")
    assert done.returncode == 0, done.stdout


def test_one_door_a_letter(mazed):
    command = SOLUTIONS / "keys-doors" / "one_door"
    assert mazed("test", "--kind=keys-doors", "--one-door", UNHURRIED, "--", command).returncode == 0


@pytest.mark.parametrize("script, words", [
    ("kill -SEGV $$", "Crashed: signal 11"),
    (r"printf 'oh \033[2J no' >&2; exit 3", "exit status 3.*Its standard error:\noh \\?\\[2J no"),
    (r"printf 'Error\n\tat a\n' >&2; seq 999 >&2; exit 1",
     "error:\nError\n at a\n1\n.*\n8\n...\n990\n.*999\n$"),
    (r"printf 'NO\0NO\nmore'", "Its output:\nNO\\?NO\nmore\n"),
    (r"printf 'a\233[2J \302\233 \177 é'", "Its output:\na\\?\\[2J \\? \\? é\n"),
    ("yes", "Too much output.*on standard output"),
    ("yes >&2", "Too much output.*on standard error"),
    ("true", "the answer is missing.*\\(nothing\\)"),
])
def test_other_faults(mazed, script, words):
    done = mazed("test", "--kind=keys-doors", UNHURRIED, "--count=1", "--", "sh", "-c", script)
    assert done.returncode == 1 and re.search(words, done.stdout, re.S)
    assert len(cases_in(done.stdout)) == 1


def test_a_fault_that_does_not_repeat_is_not_put_down_to_earlier_cases(mazed, tmp_path):
    script = 'mkdir "$0" || exec "$1"'
    done = mazed("test", "--kind=exact-time", UNHURRIED, "--count=2", "--", "sh", "-c", script,
                 tmp_path / "first-run", SOLUTIONS / "exact-time" / "textbook")
    assert done.returncode == 1 and "passed when run again" in done.stdout and "left over" not in done.stdout


def sleepers(tmp_path):
    """A program that never ends and has a child in another session. Both write down their numbers."""
    return ["sh", "-c", 'setsid sleep 600 & echo $! $$ >> "$0"; exec sleep 600', tmp_path / "pids"]


def survivors(tmp_path):
    return [pid for pid in (tmp_path / "pids").read_text().split() if Path("/proc", pid).exists()]


def test_a_slow_program_is_ended_with_all_it_started(mazed, tmp_path):
    (tmp_path / "pids").touch()
    done = mazed("test", "--kind=exact-time", "--time-limit-ms=100", "--", *sleepers(tmp_path))
    assert done.returncode == 1 and done.stdout.startswith("Too slow") and not survivors(tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_command(tmp_path, stop):
    (tmp_path / "pids").touch()
    tester = subprocess.Popen([PROGRAM, "test", "--kind=exact-time", UNHURRIED, "--", *sleepers(tmp_path)])
    try:
        wait_until(lambda: len(survivors(tmp_path)) == 2, "the program runs")
    finally:
        tester.send_signal(stop)
    assert tester.wait(PATIENCE) == (2 if stop == signal.SIGTERM else -stop)
    wait_until(lambda: not survivors(tmp_path), "its processes are gone")


@pytest.mark.parametrize("arguments, words", [
    (["--kind=exact-time", "--", "./absent"], "cannot run ./absent: No such file"),
    (["--kind=exact-time", "--", "echo YES; echo NO"], "no shell"),
    (["--kind=exact-time", "--", "mine"], "write ./ before"),
    (["--kind=exact-time", "--", "mine.py"], "its interpreter"),
    (["--kind=exact-time", "--", "./mine"], "its interpreter"),
    (["--kind=exact-time", "--one-door", "--", "true"], "no doors"),
    (["--kind=exact-time"], "COMMAND"),
    (["--", "true"], "--kind"),
])
def test_what_cannot_be_run(mazed, tmp_path, arguments, words):
    (tmp_path / "mine.py").touch()
    (tmp_path / "mine").touch(mode=0o755)
    done = mazed("test", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr
