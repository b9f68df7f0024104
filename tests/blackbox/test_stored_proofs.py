"""Users keep proofs, so those of every version of the format stay valid: for the service's checker, and for
the one that `mazed checker` prints. The files in tests/released/ are never to be edited."""
import json

import pytest

import harness
from judge_support import compile_alone, run

STORED = [json.loads(line) for path in sorted((harness.ROOT / "tests" / "released").glob("proofs-*.jsonl"))
          for line in path.read_text().splitlines()]
RULES = {"keys", "distance", "colours", "detours", "loop", "sum", "odd", "bound", "faces", "sweep"}


@pytest.fixture(scope="module")
def checker(mazed, tmp_path_factory):
    """checker(maze, proof, *flags) gives the printed checker's status and output."""
    folder = tmp_path_factory.mktemp("checker")
    (folder / "checker.c").write_text(mazed("checker", "--style=proof").stdout)
    program = compile_alone(folder / "checker.c", "-std=c11", "-pedantic", "-Wall", "-Wextra")

    def check(maze, proof, *flags):
        (folder / "maze").write_bytes(maze.encode())
        (folder / "proof").write_bytes(proof.encode())
        done = run(program, *flags, folder / "maze", folder / "proof")
        return done.returncode, done.stdout + done.stderr

    return check


def flags_of(claim):
    for name in "time", "find", "upper_bound", "format", "keys", "unlock", "goal", "end":
        if name in claim:
            yield "--" + name.replace("_", "-")
            yield ",".join(map(str, claim[name])) if isinstance(claim[name], list) else claim[name]


def test_the_stored_proofs_use_every_rule_and_are_valid(mazed):
    assert {line.split()[0] for claim in STORED for line in claim["proof"].splitlines()[1:]} == RULES
    done = mazed("verify", input=json.dumps(STORED))
    assert [verdict["valid"] for verdict in json.loads(done.stdout)["results"]] == [True] * len(STORED)


def test_the_printed_checker_accepts_them_and_no_lower_bound(checker):
    for claim in STORED:
        maze = "\n".join(claim["grid"])
        assert checker(maze, claim["proof"], *flags_of(claim)) == (0, "valid\n")
        if "upper_bound" in claim:
            lower = claim | {"upper_bound": claim["upper_bound"] - 1}
            status, output = checker(maze, claim["proof"], *flags_of(lower))
            assert status == 1 and output.startswith("line ")


def test_the_manuals_example_is_one_of_them():
    assert STORED[0]["proof"] in (harness.ROOT / "docs" / "proofs.md").read_text()


def test_the_printed_checker_takes_a_case_of_judge_text_as_an_editor_saved_it(checker):
    text = "\ufeff2 3 3\r\nS..\r\n..D\r\n\r\n2 3 4\r\nS..\r\n..D\r\n1 5\r\nSaA#G\r\n0 0 0\r\n"
    colours, keys = "mazed-proof 1\r\ncolours\r\n", "mazed-proof 1\nkeys [0,1]"
    assert [checker(text, colours, "--case", case)[0] for case in (1, 2, 3, 4)] == [1, 0, 1, 2]
    assert checker(text, keys, "--case", 3)[0] == 0
    assert checker(text, keys, "--case", 3, "--goal", "keys")[0] == 1


@pytest.mark.parametrize("maze, flags, words", [
    ("", [], "missing"),
    ("2 3 4\nS.D\n", [], "too few rows"),
    ("S..\n.D", ["--time", 2], "wrong length"),
    ("S?D", ["--time", 2], "no cell"),
    ("SSD", ["--time", 2], "one start"),
    ("S..", ["--time", 2], "one exit"),
    ("S.D", [], "no treasure"),
    ("S.G", ["--goal", "keys"], "no key"),
    ("SaG", ["--end", "0,0"], "Mark the end"),
    ("SaG", ["--goal", "keys", "--end", "1,0"], "not a cell"),
    ("S\0D", ["--time", 2], "not plain text"),
    ("SD", ["--time", 2, "--format", "rooms"], "odd number"),
    ("S.D", ["--time", "two"], "Usage"),
    ("S.D", ["--time", 3, "--upper-bound", 1], "either"),
    ("S.D", ["--wall", "X"], "Usage"),
])
def test_the_printed_checker_refuses_what_it_might_misread(checker, maze, flags, words):
    status, output = checker(maze, "mazed-proof 1\ncolours\n", *flags)
    assert status == 2 and words in output
