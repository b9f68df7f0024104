"""`mazed export`: what it writes is compiled and run, and what it must not touch stays as it was."""
import io
import random
import re
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from harness import PROGRAM
from judge_support import KINDS, SOURCES, compile_alone, contents, export, run


@pytest.mark.parametrize("kind, files", zip(KINDS, [11, 21]))
def test_the_flat_zip(mazed, tmp_path, kind, files):
    with zipfile.ZipFile(export(mazed, tmp_path / "problem.zip", kind=kind)) as archive:
        archive.extractall(tmp_path / "files")
        data = [f"{number}.{ending}" for number in range(1, files + 1) for ending in ("in", "out")]
        assert archive.namelist() == [*data, "statement.md", "solution.c", "solution.py", "Main.java",
                                      "validator.c"]
    folder = tmp_path / "files"
    inputs = sorted(folder.glob("*.in"))
    assert mazed("validate", *inputs).returncode == 0
    solution = compile_alone(folder / "solution.c", "-O2")
    for path in inputs:
        assert run(solution, input=path.read_text()).stdout == path.with_suffix(".out").read_text()
    assert run(sys.executable, folder / "solution.py", input=path.read_text()).stdout == (
        path.with_suffix(".out").read_text())
    statement = (folder / "statement.md").read_text()
    assert (folder / "1.in").read_text() in statement and "{" not in statement and "`U`" not in statement


@pytest.mark.parametrize("kind, side", zip(KINDS, [7, 25]))
def test_the_icpc_witness_package_accepts_its_own_solution(mazed, tmp_path, kind, side):
    flags = ["--format=icpc", "--witness", "--count=95", f"--max-size={side}"]
    folder = tmp_path / "maze"
    assert mazed("export", "--kind", kind, *flags, folder).returncode == 0
    assert re.fullmatch(r"name: [\w ]+\nuuid: \w{8}(-\w{4}){3}-\w{12}\nvalidation: custom\n"
                        r"limits:\n  memory: 256\n", (folder / "problem.yaml").read_text())
    statement = (folder / "problem_statement" / "problem.en.tex").read_text()
    assert statement.startswith("\\problemname{") and f"M \\le {side}$" in statement
    assert "\\texttt{U}" in statement and not set("!#`") & set(statement)

    validator = compile_alone(folder / "input_validators" / "validator" / "validator.c")
    checker = compile_alone(folder / "output_validators" / "checker" / "checker.c")
    solution = compile_alone(folder / "submissions" / "accepted" / "solution.c", "-O2")
    for path in folder.glob("data/*/*.in"):
        text, answer = path.read_text(), path.with_suffix(".ans")
        assert [run(validator, input=text + more).returncode for more in ("", "\n")] == [42, 43]
        for output in (answer.read_text(), run(solution, input=text).stdout):
            assert run(checker, path, answer, tmp_path, input=output).returncode == 42
    secret = sorted(folder.glob("data/secret/*.ans"))
    assert sum(path.read_text().count("\n") for path in secret) == 95
    assert [int(path.stem) for path in secret] == list(range(1, len(secret) + 1))


def test_a_plain_icpc_package_is_compared_with_its_letter_case(mazed, tmp_path):
    files = contents(export(mazed, tmp_path / "vault", "--format=icpc", "--count=1"))
    assert b"validator_flags: case_sensitive\n" in files["problem.yaml"]
    assert files[".timelimit"] == b"1\n" and b"2 &le; N, M &le; 19" in files["problem.html"]
    assert not any(name.startswith(("output_validators", "submissions/wrong")) for name in files)


@pytest.mark.parametrize("kind", KINDS)
def test_the_2025_package_holds_right_wrong_and_slow_solutions(mazed, tmp_path, kind):
    folder = export(mazed, tmp_path / "maze", "--format=icpc-2025", "--witness", kind=kind)
    settings = (folder / "problem.yaml").read_text()
    assert settings.startswith("problem_format_version: 2025-09\n") and "  time_limit: 1.0\n" in settings
    assert "\\texttt{U}" in (folder / "statement" / "problem.en.tex").read_text()
    assert "[case_sensitive]" in (folder / "data" / "secret" / "test_group.yaml").read_text()
    assert (folder / "output_validator" / "checker.c").exists()
    submissions = folder / "submissions"
    mistakes = sorted(path.name for path in (SOURCES / kind / "submissions").glob("*.c"))
    assert sorted(path.name for path in submissions.glob("*/*.c")) == sorted([*mistakes, "solution.c"])
    slow, = (submissions / "time_limit_exceeded").iterdir()
    assert slow.read_text().startswith("/* Slow") and "STEP_LIMIT = 0 " in slow.read_text()

    def grade(command, path):
        return mazed("grade", "--witness", path, "-", input=run(*command, input=path.read_text()).stdout)

    sample, secret = folder / "data" / "sample" / "1.in", folder / "data" / "secret" / "01.in"
    assert grade([compile_alone(slow)], sample).returncode == 0
    right = [[compile_alone(submissions / "accepted" / "textbook.c")],
             [sys.executable, submissions / "accepted" / "solution.py"]]
    assert [grade(command, secret).returncode for command in right] == [0, 0]


def test_the_hydro_zip(mazed, tmp_path):
    flags = ["--format=hydro", "--witness", "--count=290"]
    with zipfile.ZipFile(export(mazed, tmp_path / "a.zip", *flags)) as made:
        assert made.read("maze/problem.yaml") == b"title: The Locked Vault\n"
        assert b"Sample output" in made.read("maze/problem.md") and len(made.namelist()) < 100
        assert made.read("maze/testdata/config.yaml").decode().splitlines() == [
            "type: default", "time: 1s", "memory: 256m", "detail: false", "checker_type: testlib",
            "checker: checker.c", "subtasks:", "- score: 100", "  type: min", "  cases:",
            *(f"  - {{input: {number}.in, output: {number}.out}}" for number in range(1, 31))]
        made.extractall(tmp_path)
    data = tmp_path / "maze" / "testdata"
    checker = compile_alone(data / "checker.c", "-std=c99")
    (data / "no").write_text("NO\n" * 10)
    messages = [run(checker, "30.in", output, "30.out", cwd=data).stderr for output in ("30.out", "no")]
    assert messages == ["ok \n", "wrong answer \n"]


def test_the_dmoj_folder(mazed, tmp_path):
    files = contents(export(mazed, tmp_path / "vault", "--format=dmoj", "--witness"))
    with zipfile.ZipFile(io.BytesIO(files["data.zip"])) as data:
        assert re.findall(r"\d+\.(?:in|out)", files["init.yml"].decode()) == data.namelist() != []
    assert b"files: checker.c, lang: C, type: testlib" in files["init.yml"] and "checker.c" in files
    assert b"~2 \\le N" in files["statement.md"]
    with zipfile.ZipFile(export(mazed, tmp_path / "vault.zip", "--format=dmoj", "--witness")) as archive:
        assert archive.read("data.zip") == files["data.zip"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_fps_file(mazed, server, tmp_path, kind):
    item, = ElementTree.parse(export(mazed, tmp_path / "a.xml", "--format=fps", kind=kind)).getroot()
    assert item.findtext("output").startswith("<p>For each case")
    seconds, files = {"exact-time": ("2", 10), "keys-doors": ("3", 20)}[kind]
    assert item.findtext("time_limit") == seconds and f"all {files} secret inputs" in item.findtext("hint")
    texts = [part.text for part in item if part.tag.startswith(("sample", "test"))]
    assert len(texts) > 20 and len(item.findall("solution")) == 3
    for text, answers in zip(texts[::2], texts[1::2]):
        assert server.post("/v1/solve", text).text == answers


def test_one_door_a_letter_is_promised_and_checked(mazed, tmp_path):
    folder = export(mazed, tmp_path / "vault", "--one-door", "--format=icpc")
    assert "no two doors have the same letter" in (folder / "problem.html").read_text()
    assert not list(folder.rglob("one_door.c")) and list(folder.rglob("one_key.c"))
    validator = compile_alone(folder / "input_validators" / "validator" / "validator.c")
    assert {run(validator, input=path.read_text()).returncode for path in folder.rglob("*.in")} == {42}
    assert run(validator, input="2 3\nSaA\nAG.\n0 0\n").returncode == 43


@pytest.mark.parametrize("kind", KINDS)
def test_the_validator_says_what_validate_says(mazed, server, tmp_path, kind):
    folder, chance, seen = export(mazed, tmp_path / "maze", "--count=1", kind=kind), random.Random(1), set()
    validator, sample = compile_alone(folder / "validator.c", "-std=c99"), (folder / "1.in").read_text()
    for _ in range(150):
        at = chance.randrange(len(sample))
        text = sample[:at] + chance.choice([*"0179 \n\r.XSDGAaef#", ""]) + sample[at + chance.randrange(2):]
        valid = server.post(f"/v1/validate?kind={kind}", text).json["valid"]
        assert run(validator, input=text).returncode == (42 if valid else 43), text
        seen.add(valid)
    assert len(seen) == 2


def test_a_package_that_is_in_place_is_a_success(mazed, tmp_path):
    done = run("sh", "-c", '"$0" export --kind keys-doors --count 1 a.zip > /dev/full', PROGRAM, cwd=tmp_path)
    assert done.returncode == 0 and zipfile.is_zipfile(tmp_path / "a.zip")


def test_a_flat_witness_export_has_the_checker_of_its_style(mazed, tmp_path):
    files = contents(export(mazed, tmp_path / "vault", "--witness", "--style=hustoj", "--yes-percent=100"))
    assert files["checker.c"].decode() == mazed("checker", "--style=hustoj", "--witness").stdout
    assert b"3 s for all 21 inputs together" in files["statement.md"]
    assert files["config.yaml"] == b"checker_type: hustoj\nchecker: checker.c\n"
    assert all(re.fullmatch(rb"(YES [UDLR]+\n){10}", files[f"{number}.out"]) for number in range(2, 22))


def test_without_a_seed_the_data_is_secret_and_can_be_made_again(mazed, tmp_path):
    printed = [mazed("export", "--kind=keys-doors", "--count=5", tmp_path / name).stdout for name in "ab"]
    assert contents(tmp_path / "a")["2.in"] != contents(tmp_path / "b")["2.in"]
    seed = re.search(r"^seed: (\w{16})$", printed[0], re.M)[1]
    assert contents(export(mazed, tmp_path / "c", "--count=5", "--seed", seed)) == contents(tmp_path / "a")


def test_the_same_request_gives_the_same_files(mazed, tmp_path):
    first = export(mazed, tmp_path / "first.zip", "--format=icpc")
    mazed("export", "--kind=keys-doors", "--format=icpc", "--seed=0", tmp_path / "again.zip",
          env={"TZ": "JST-9"})
    assert first.read_bytes() == (tmp_path / "again.zip").read_bytes()
    with zipfile.ZipFile(first) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(
            export(mazed, tmp_path / "folder", "--format=icpc"))


@pytest.mark.parametrize("arguments, words", [
    (["out.zip", "--format=polygon"], "flat, hydro, dmoj"),
    (["out.xml", "--format=fps", "--witness"], "--format hydro"),
    (["out.zip", "--format=hydro", "--count=291"], "--count 290"),
    (["out.zip", "--kind=exact-time", "--one-door"], "no doors"),
    (["out.zip", "--count=100000", "--timeout-ms=1"], "in time"),
    (["out.zip", "--style=hustoj"], "--witness"),
    (["out.zip", "--format=icpc", "--witness", "--style=hustoj"], "its own style"),
    (["out.zip", "--max-size=2", "--wall-percent=0"], "answer is NO"),
    (["out.zip", "--seed="], "--seed is empty"),
    (["out.zip", "--find=longest"], "may repeat cells"),
    (["out.zip", "--kind=exact-time", "--unlock=any"], "no doors"),
    (["out.zip", "--goal=keys", "--end=0,0"], "marks the treasure"),
    (["out.zip", "--kind=exact-time", "--max-size=2"], "no new one"),
    (["out.xml", "--format=fps", "--proof"], "no room for proofs"),
    (["absent/out.zip"], "No such file"),
])
def test_refusals(mazed, tmp_path, arguments, words):
    done = mazed("export", "--kind=keys-doors", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and words in done.stderr and not list(tmp_path.iterdir())


def test_warnings(mazed, tmp_path):
    done = mazed("export", "--kind=exact-time", "--format=icpc", "--count=2", "--rows=7", tmp_path / "A-1")
    assert done.returncode == 0
    assert "a-z and 0-9" in done.stderr and "past 6 x 6" in done.stderr
    done = mazed("export", "--find=longest", "--wall-percent=0", "--yes-percent=100", "--count=5", "--rows=6",
                 "--columns=6", tmp_path / "open")
    assert done.returncode == 0 and "few walls" in done.stderr
