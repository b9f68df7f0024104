"""Every problem that can be exported is whole: its parts agree with each other, and with grade."""
import json
import re
import shutil
import sys
import zipfile

import pytest
from harness import SANITIZER
from judge_support import PROBLEMS, compile_alone, contents, export, run

RULES = [["--unlock=any"], ["--goal=keys"], ["--goal=keys", "--end=G", "--unlock=any"]]
VARIANTS = [PROBLEMS["shortest"], PROBLEMS["longest"], PROBLEMS["keys-shortest"],
            PROBLEMS["keys-doors"] + RULES[2], PROBLEMS["keys-shortest"] + RULES[1],
            PROBLEMS["keys-shortest"] + RULES[2]]
SCORED = ["--kind=exact-time", "--find=longest", "--witness", "--max-size=12", "--count=8"]


def solve_both_ways(folder, text):
    """The outputs of the solutions in C and in Python."""
    commands = [compile_alone(folder / "solution.c")], [sys.executable, folder / "solution.py"]
    return {run(*command, input=text).stdout for command in commands}


@pytest.mark.parametrize("flags", VARIANTS, ids=" ".join)
def test_the_solutions_the_validator_and_the_proofs_agree_with_the_data(mazed, tmp_path, flags):
    witness = ["--witness"] * (VARIANTS.index(flags) % 2)
    folder = export(mazed, tmp_path / "maze", *flags, *witness, "--count=40", "--proof")
    inputs = sorted(folder.glob("*.in"))
    assert mazed("validate", *flags, *inputs).returncode == 0
    cases = "".join(path.read_text().removesuffix("0 0\n") for path in inputs)
    (tmp_path / "all").write_text(cases + "0 0\n")
    answers = "".join(path.with_suffix(".out").read_text() for path in inputs)
    assert "YES" in (folder / "1.out").read_text() and "NO" in (folder / "1.out").read_text()
    for output in answers, *solve_both_ways(folder, cases + "0 0\n"):
        assert mazed("grade", *flags, *witness, tmp_path / "all", "-", input=output).returncode == 0
    validator = compile_alone(folder / "validator.c")
    assert {run(validator, input=path.read_text()).returncode for path in inputs} == {42}
    assert not re.search(r"[A-Z_]{4}[?!]|[{}]", (folder / "statement.md").read_text())
    assert (folder / "checker.c").exists() == bool(witness)
    assert len(list(folder.glob("proofs/*.proof"))) == answers.count("NO") - (
        folder / "1.out").read_text().count("NO")


@pytest.mark.skipif(not shutil.which("javac") or bool(SANITIZER), reason="needs Java, and once is enough")
def test_the_java_solutions(mazed, tmp_path):
    """They are compiled together, each in a package of its own, since the compiler is slow to start."""
    variants = [*PROBLEMS.values(), VARIANTS[3], VARIANTS[-1], SCORED]
    for number, flags in enumerate(variants):
        source = export(mazed, tmp_path / f"p{number}", "--count=10", *flags, "--witness") / "Main.java"
        source.write_text(f"package p{number};" + source.read_text())
    assert run("javac", "-J-XX:TieredStopAtLevel=1", *tmp_path.glob("*/Main.java")).returncode == 0
    for number, flags in enumerate(variants):
        test = tmp_path / f"p{number}" / "2.in"
        output = run("java", "-XX:TieredStopAtLevel=1", "-cp", tmp_path, f"p{number}.Main",
                     input=test.read_text()).stdout
        if flags is SCORED:
            assert output == run(sys.executable, test.with_name("solution.py"), input=test.read_text()).stdout
        else:
            assert mazed("grade", "--witness", *flags, test, "-", input=output).returncode == 0


@pytest.mark.parametrize("format, flags", [("dmoj", ["--kind=exact-time"]), ("hydro", VARIANTS[-1])])
def test_the_proofs_pass_the_checker_beside_them_as_the_readme_runs_it(mazed, tmp_path, format, flags):
    folder = export(mazed, tmp_path / "maze", "--format", format, *flags, "--count=20", "--proof") / "proofs"
    assert (folder / "checker.c").read_text() == mazed("checker", "--style=proof").stdout
    script = "\n".join(re.findall(r"^    (.*)", (folder / "README.md").read_text(), re.M)).replace("-O2", "")
    mazes = list(folder.glob("*.txt"))
    assert mazes and run("sh", "-c", script, cwd=folder).stdout == "valid\n" * len(mazes)
    assert {mazed("solve", *flags, maze).stdout for maze in mazes} == {"NO\n"}
    (folder / "checker").unlink()
    export(mazed, folder.parent, "--force", "--count=1")


@pytest.mark.parametrize("rules", RULES, ids=" ".join)
def test_under_other_rules_the_data_still_fails_the_nearest_key_first(mazed, tmp_path, rules):
    """The solution for any walk goes to the nearest key first."""
    greedy = export(mazed, tmp_path / "any", *rules, "--witness", "--count=1") / "solution.py"
    data = json.loads(mazed("generate", *PROBLEMS["keys-shortest"], *rules, "--count=100", "--json").stdout)
    nearest_first = re.sub(r"[UDLR]+", lambda moves: str(len(moves[0])),
                           run(sys.executable, greedy, input=data["input"]).stdout)
    assert 10 < sum(a != b for a, b in zip(nearest_first.split("\n"), data["output"].split("\n"))) < 70


def test_a_scored_problem_gives_its_own_solutions_most_of_the_points(mazed, tmp_path):
    folder = export(mazed, tmp_path / "tour", *SCORED)
    assert "divided by that of the jury's best" in (folder / "statement.md").read_text()
    assert (folder / "2.in").read_text().count("12 12\n") == 4
    outputs = solve_both_ways(folder, (folder / "2.in").read_text())
    assert len(outputs) == 1
    (folder / "output").write_text(*outputs)
    done = run(compile_alone(folder / "checker.c"), "2.in", "output", "2.out", cwd=folder)
    assert done.returncode == 7 and 0.5 < float(done.stderr.split()[1]) < 1


@pytest.mark.parametrize("flags, name, words", [
    (["--format=dmoj"], "init.yml", "type: coci, feedback: false}\ntest_cases:\n- {in: 2.in"),
    (["--format=hydro"], "maze/testdata/config.yaml", "type: sum\n  cases:\n  - {input: 2.in"),
    (["--format=icpc"], "problem.yaml", "type: scoring\nvalidation: custom score\n"),
    (["--format=icpc-2025"], "data/secret/test_group.yaml", "max_score: 2\n"),
    (["--style=hustoj"], "checker.c", "name the program upj"),
])
def test_each_judge_is_told_to_give_partial_points(mazed, tmp_path, flags, name, words):
    done = mazed("export", *SCORED, *flags, tmp_path / "tour")
    assert words in contents(tmp_path / "tour")[name].decode()
    assert ("BAPCtools refuses" in done.stderr) == ("--format=icpc-2025" in flags)
    export(mazed, tmp_path / "tour", "--force", "--count=1")


@pytest.mark.parametrize("format, name, words", [("icpc", "a.zip", "DOMjudge"), ("fps", "a.xml", "checker")])
def test_a_judge_with_no_partial_points_is_refused(mazed, tmp_path, format, name, words):
    done = mazed("export", *SCORED, "--format", format, name, cwd=tmp_path)
    assert done.returncode == 2 and words in done.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize("format, name, top", [
    ("icpc", "vault.zip", ""), ("icpc", "vault.kpp", "vault/"), ("icpc-2025", "vault.zip", "vault/")])
def test_an_icpc_archive_has_the_top_folder_that_its_judge_wants(mazed, tmp_path, format, name, top):
    with zipfile.ZipFile(export(mazed, tmp_path / name, "--format", format, "--count=1")) as archive:
        files = contents(export(mazed, tmp_path / "folder", "--format", format, "--count=1"))
        assert {name: archive.read(name) for name in archive.namelist()} == {
            top + name: text for name, text in files.items()}


def test_no_case_is_in_an_export_twice(mazed, tmp_path):
    folder = export(mazed, tmp_path / "maze", "--kind=exact-time")
    secret = "".join((folder / f"{number}.in").read_text() for number in range(2, 12))
    assert len(set(re.findall(r"[1-9] \d \d+\n\D+", secret))) == 500
