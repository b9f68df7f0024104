"""Each style of checker is written out, compiled alone and run as its judge runs it."""
import os
import random
import re
from xml.etree import ElementTree

import pytest
from api_support import KEYS_TEXT, TIME_TEXT
from judge_support import KINDS, compile_alone, run

STATUSES = {
    "icpc": {"accepted": 42, "wrong": 43, "format": 43, "failure": 1},
    "testlib": {"accepted": 0, "wrong": 1, "format": 2, "failure": 3},
    "hustoj": {"accepted": 0, "wrong": 1, "format": 1, "failure": 2},
}
OPENINGS = {"accepted": "ok ", "wrong": "wrong answer ", "format": "wrong output format ", "failure": "FAIL "}
DIFFERENTIAL_SEEDS = 10 * int(os.environ.get("MAZED_SEEDS", 3))
STRICT = ["-pedantic", "-Wall", "-Wextra", "-Wshadow"]
UNTIDY = TIME_TEXT.lower().replace("x", "#").replace("\n", " \r\n").removesuffix("0 0 0 \r\n")


@pytest.fixture(scope="module")
def checker(mazed, tmp_path_factory):
    built = {}

    def build(style, *flags):
        if (style, flags) not in built:
            source = tmp_path_factory.mktemp("checker") / "checker.c"
            source.write_text(mazed("checker", "--style", style, *flags).stdout)
            built[style, flags] = compile_alone(source, "-std=c99", *STRICT)
        return built[style, flags]

    return build


def write_files(folder, **texts):
    for name, text in texts.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def check(program, style, folder):
    """Gives the exit status and the message, from where that style's judge looks for it."""
    if style == "icpc":
        output = (folder / "output").read_bytes()
        done = run(program, "input", "answer", "./", "a_flag", input=output, cwd=folder)
        return done.returncode, (folder / "judgemessage.txt").read_text()
    if style == "testlib":
        done = run(program, "input", "output", "answer", cwd=folder)
        return done.returncode, done.stderr
    done = run(program, "input", "answer", "output", cwd=folder)
    return done.returncode, done.stdout


@pytest.mark.parametrize("style", STATUSES)
@pytest.mark.parametrize("input, answer, output, outcome, words", [
    (TIME_TEXT, "NO\nYES DDRRR\n", "NO\r\nYES RDDRR", "accepted", "2 of 2"),
    (TIME_TEXT, "NO\nYES\n", "NO YES DRDRR", "accepted", "2 of 2"),
    (KEYS_TEXT, "YES DDDRRRU\nNO\n", "YES DUDDDRRRU NO", "accepted", "2 of 2"),
    (UNTIDY, "\ufeffNO YES", "NO YES DDRRR", "accepted", "2 of 2"),
    (TIME_TEXT, "NO\nYES DDRRR\n", "NO NO", "wrong", "Case 2: the answer is YES, not NO. One walk is DDRRR."),
    (TIME_TEXT, "NO\nYES\n", "NO NO", "wrong", "Case 2: the answer is YES, not NO.\n"),
    (TIME_TEXT, "NO\nYES\n", "YES DDDRR", "wrong", "Step 5, at [3,2]: it ends there, off the exit"),
    (KEYS_TEXT, "YES\nNO\n", "YES DDDRRRU YES DDRRR", "wrong", "Step 4, at [2,2]: the door is locked"),
    ("2 3\nSAG\nXXX\n", "NO", "YES RR", "wrong", "the door is locked"),
    (TIME_TEXT, "NO\nYES\n", "NO YES", "format", "followed by its moves"),
    (TIME_TEXT, "NO\nYES\n", "No", "format", "capitals"),
    (TIME_TEXT, "NO\nYES\n", "", "format", "missing"),
    (TIME_TEXT, "NO\nYES\n", "NO YES DDRRR NO", "format", "Extra output"),
    (TIME_TEXT, "NO\nYES\n", bytes(range(256)), "format", "where YES or NO should be"),
    (TIME_TEXT, "NO\nYES\n", "NO".encode("utf-16"), "format", "The output is UTF-16"),
    (TIME_TEXT, "NO\nYES\n".encode("utf-16"), "NO", "failure", "answer file is UTF-16"),
    (TIME_TEXT.encode("utf-16"), "NO\nYES\n", "NO", "failure", "The input is UTF-16"),
    (TIME_TEXT, "NO NO", "NO YES DDRRR", "failure", "the contestant's walk is valid"),
    (TIME_TEXT, "NO YES RRR", "NO NO", "failure", "the jury's walk is not valid"),
    (TIME_TEXT, "NO\n", "NO", "failure", "answer file ends too soon"),
    (TIME_TEXT, "NO\nUNKNOWN\n", "NO NO", "failure", "UNKNOWN"),
    ("2 2 1\nSD\n", "YES\n", "YES R", "failure", "The input is unreadable"),
], ids=lambda value: value[:20] if isinstance(value, str) else "bytes")
def test_verdicts(checker, tmp_path, style, input, answer, output, outcome, words):
    write_files(tmp_path, input=input, answer=answer, output=output)
    status, message = check(checker(style, "--witness"), style, tmp_path)
    assert status == STATUSES[style][outcome], message
    assert words in message and message.count("\n") == 1
    assert style != "testlib" or message.startswith(OPENINGS[outcome])


def spoiled(output, chance):
    """The output with one slip, which may do no harm."""
    at = chance.randrange(len(output))
    slip = chance.choice([*"UDLR", "UD", "DU", "LR", "", " ", "\r\n", "\u3000", "\0", "u", " NO ", " YES "])
    lines = output.splitlines(keepends=True)
    lines[at % len(lines)] = chance.choice(["NO\n", "YES\n", "Yes\n", "no\n", "YES RD\n", "NO U\n", ""])
    return chance.choice([output[:at] + slip + output[at:], output[:at] + slip + output[at + 1:],
                          output[:at], "".join(lines)])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("witness", [False, True])
def test_a_checker_says_what_grade_says(checker, server, tmp_path, kind, witness):
    program, chance, seen = checker("testlib", *["--witness"] * witness), random.Random(kind), set()
    for seed in range(100):
        request = {"kind": kind, "seed": seed, "count": 3, "max_size": 5, "witness": witness}
        data = server.post("/v1/generate", request).json
        output = spoiled(data["output"], chance)
        write_files(tmp_path, input=data["input"], answer=data["output"], output=output)
        status, message = check(program, "testlib", tmp_path)
        reply = server.post("/v1/grade", {**data, "output": output, "witness": witness}).json
        due = {None: 0, "opposite-answer": 1, "invalid-walk": 1}.get(reply.get("mistake"), 2)
        assert status == due, output
        assert reply.get("detail", "3 of 3").partition(":")[0] in message
        seen.add(status)
    assert seen == {0, 1, 2}


def worsened(line, chance):
    """One line of output, perhaps with another length, a detour, or a stray word."""
    if line.count(" ") < 2:
        return chance.choice([line, line, line, line + " 2", "YES 3", "Case 1: NO", ""])
    _, steps, moves = line.split()
    back = moves[0] + dict(zip("UDLR", "DURL"))[moves[0]]
    return chance.choice([line, f"YES {int(steps) + 2} {back}{moves}", f"YES {steps} {back}{moves}",
                          f"YES {steps}..{steps} {moves}", f"YES {moves}", f"{line} !", "NO"])


@pytest.mark.parametrize("question, each", [
    ({"kind": "keys-doors", "find": "shortest"}, False),
    ({"kind": "keys-doors", "find": "shortest", "witness": True, "goal": "keys", "unlock": "any"}, False),
    ({"kind": "keys-doors", "find": "shortest", "witness": True, "goal": "keys", "end": "G"}, True),
    ({"find": "longest", "witness": True}, True),
])
def test_a_checker_gives_the_score_that_grade_gives(checker, server, tmp_path, question, each):
    """The output mixes the longest walks with the shortest, and the jury's file is now and then the worse."""
    flags = [f"--{name}={str(value).lower()}" for name, value in {**question, "each": each}.items()]
    program, chance, seen = checker("testlib", *flags), random.Random(1), set()
    for seed in range(DIFFERENTIAL_SEEDS):
        data = server.post("/v1/generate", {**question, "seed": seed, "count": 3, "max_size": 5}).json
        best = data["output"].splitlines()
        other = [worsened(line, chance) for line in best]
        if question["find"] == "longest":
            other = server.post("/v1/solve?find=shortest&witness", data["input"]).text.splitlines()
        output = "".join(chance.choice(pair) + "\n" for pair in zip(best, other))
        output, answer = chance.choice([output, output, spoiled(output, chance)]), data["output"]
        if question["find"] == "longest" and seed % 4 == 0:
            answer = re.sub(r" (\d+) ", chance.choice([r" \1 ", r" \1..99 "]), "\n".join(other))
        write_files(tmp_path, input=data["input"], answer=answer, output=output)
        status, message = check(program, "testlib", tmp_path)
        reply = server.post("/v1/grade", {**data, **question, "output": output, "answer": answer,
                                          "each": each}).json
        wrong = {7} if reply.get("score") else {1, 2}
        assert status in {"accepted": {0}, "unknown": {3}, "wrong-answer": wrong}[reply["verdict"]], output
        assert reply.get("detail", "3 of 3").partition(":")[0] in message
        assert status != 7 or float(message.split()[1]) == pytest.approx(reply["score"], abs=1e-6)
        seen.add(status)
    assert seen >= ({0, 7} if each else {0, 1})


def test_each_style_gives_points_in_its_judges_form(checker, tmp_path):
    write_files(tmp_path, input="3 3\nS.D\n.X.\n...\n" * 2, answer="YES 6 YES 6",
                output="YES 2 RR YES 6 DDRRUU")
    flags = "--find=longest", "--witness", "--each"
    status, message = check(checker("testlib", *flags), "testlib", tmp_path)
    assert status == 7 and re.fullmatch(r"points 0.666667 Case 1: .*\npartial 666667/1000000\n", message)
    assert check(checker("hustoj", *flags), "hustoj", tmp_path)[0] == 66
    assert check(checker("icpc", *flags), "icpc", tmp_path)[0] == 42
    assert (tmp_path / "score.txt").read_text() == "0.666666667\n"
    (tmp_path / "score.txt").unlink()
    write_files(tmp_path, output="NO NO")
    assert [check(checker(style, *flags), style, tmp_path)[0] for style in STATUSES] == [43, 1, 0]
    assert not (tmp_path / "score.txt").exists()


@pytest.mark.parametrize("style", STATUSES)
def test_a_checker_is_short_and_is_also_cpp(mazed, style):
    source = mazed("checker", "--style", style, "--witness").stdout
    done = run("c++", "-std=c++17", *STRICT, "-fsyntax-only", "-x", "c++", "-", input=source)
    assert (done.returncode, done.stderr) == (0, "") and source.count("\n") < 550


def test_testlib_reports(checker, tmp_path):
    write_files(tmp_path, input=TIME_TEXT, answer="NO\nYES\n", output="<&>")
    command = [checker("testlib", "--witness"), "--testset", "tests", "input", "output", "answer", "report"]
    assert run(*command, cwd=tmp_path).returncode == 2
    plain = (tmp_path / "report").read_text()
    assert run(*command, "-appes", cwd=tmp_path).returncode == 2
    report = ElementTree.parse(tmp_path / "report").getroot()
    assert (report.get("outcome"), report.text) == ("presentation-error", plain) and "<&>" in plain


@pytest.mark.parametrize("style", STATUSES)
def test_a_checker_called_wrongly_fails(checker, tmp_path, style):
    for arguments in ([], ["absent", "absent", "absent"]):
        done = run(checker(style, "--witness"), *arguments, cwd=tmp_path)
        assert done.returncode == STATUSES[style]["failure"]


def test_the_style_must_be_named(mazed):
    for flags in ([], ["--style", "codeforces"]):
        done = mazed("checker", *flags)
        assert (done.returncode, done.stdout) == (2, "") and "icpc, testlib or hustoj" in done.stderr
