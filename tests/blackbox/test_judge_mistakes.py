"""The default export must fail every built-in submission but the textbook's, whatever the seed.

MAZED_SEEDS=200 tries that many whole exports of each problem.
"""
import os
import zipfile

import pytest
from harness import SANITIZER
from judge_support import PROBLEMS, SOLUTIONS, SUBMISSIONS, run

SEEDS = range(int(os.environ.get("MAZED_SEEDS", 3)))  # for whole exports
FAIR_STEPS = 400_000
TOO_SLOW = 9  # the exit status of a solution that has taken too many steps

# Each mistake, with an input that shows it ("/" ends a line) and the right answers; None if it is only slow.
MISTAKES = {
    "exact-time/shortest_only": ("2 2 3/SD/..", "YES"),
    "exact-time/at_most": ("2 2 3/SD/XX", "NO"),
    "exact-time/through_exit": ("2 3 5/SD./X..", "NO"),
    "exact-time/start_unmarked": ("2 3 3/.SD/XXX", "NO"),
    "exact-time/swapped_sides": ("2 3 3/S.X/X.D", "YES"),
    "exact-time/bound_off_by_one": ("2 3 5/S../D..", "YES"),
    "exact-time/stale_cells": ("3 5 1/SD.../...../...../2 5 6/SXD../.X...", "YES NO"),
    "exact-time/no_parity": None,
    "keys-doors/no_walking_back": ("2 4/aSAG/XXXX", "YES"),
    "keys-doors/one_key": ("2 5/SaAaG/XXXXX", "NO"),
    "keys-doors/one_door": ("3 4/GASA/XX.X/XXaX", "YES"),
    "keys-doors/unreached_door": ("2 5/SaXAG/XXXXX", "NO"),
    "keys-doors/fixed_passes": ("3 10/eDcBaSAbCd/XXXXXEXXXX/XXXXXGXXXX", "YES"),
    "keys-doors/stale_counters": ("2 4/SGXa/XXXX/2 4/SaAG/XXXX", "YES YES"),
    "keys-doors/backtracking": None,
    "shortest/first_walk": ("2 2/SD/..", "YES 1"),
    "shortest/never_away": ("2 3/SXD/...", "YES 4"),
    "shortest/swapped_sides": ("2 3/S.X/X.D", "YES 3"),
    "shortest/backtracking": None,
    "longest/first_walk": ("2 2/S./D.", "YES 3"),
    "longest/never_reopens": ("3 2/XD/../.S", "YES 4"),
    "longest/every_cell": ("2 3/SD./XX.", "YES 1"),
    "longest/start_unmarked": ("2 3/.SD/XXX", "YES 1"),
    "longest/through_exit": ("2 3/SD./XXX", "YES 1"),
    "keys-shortest/visited_once": ("2 4/aSAG/XXXX", "YES 4"),
    "keys-shortest/counts_keys": ("2 8/a..SaXXX/XXXXAGXX", "YES 9"),
    "keys-shortest/nearest_key": ("2 6/bS..AG/XXXaXX", "YES 6"),
    "keys-shortest/every_key": ("2 3/aSG/XXX", "YES 1"),
    "keys-shortest/one_key": ("2 5/aSaAG/XXXXX", "YES 5"),
    "keys-shortest/first_walk": ("2 2/SG/..", "YES 1"),
    "keys-shortest/backtracking": None,
}
EASY = {"exact-time": ("3 3 4/S../.X./..D/3 3 3/S../.X./..D", "YES NO"),
        "keys-doors": ("2 4/SaAG/XXXX/2 4/SAaG/XXXX", "YES NO"),
        "shortest": ("2 2/S./XD/2 2/SX/XD", "YES 2 NO"), "longest": ("2 2/SD/XX/2 2/SX/XD", "YES 1 NO"),
        "keys-shortest": ("2 4/SaAG/XXXX/2 4/SAaG/XXXX", "YES 3 NO")}


def answers(name, lines):
    return " ".join(run(SOLUTIONS / name, input=lines.replace("/", "\n") + "\n0 0 0\n").stdout.split())


def secret_files(mazed, path, kind, *flags):
    """The (input, answers) of an export's secret files, last first."""
    assert mazed("export", *PROBLEMS[kind], *flags, "--force", path / "problem.zip").returncode == 0
    with zipfile.ZipFile(path / "problem.zip") as archive:
        files = sum(name.endswith(".in") for name in archive.namelist())
        return [(archive.read(f"{number}.in").decode(), archive.read(f"{number}.out").decode())
                for number in range(files, 1, -1)]


@pytest.fixture(scope="module")
def exports(mazed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    return {kind: [secret_files(mazed, folder, kind, "--seed", seed) for seed in SEEDS]
            for kind in PROBLEMS}


def verdict(name, files, steps=FAIR_STEPS, wrong_cases=1):
    for text, right in files:
        done = run(SOLUTIONS / name, input=text, env={"STEP_LIMIT": str(steps)})
        assert done.returncode in (0, TOO_SLOW)
        wrong_cases -= sum(said != due for said, due in zip(done.stdout.split("\n"), right.split("\n")))
        if done.returncode or wrong_cases <= 0:
            return "too slow" if done.returncode else "wrong"
        assert done.stdout.count("\n") == right.count("\n")
    return "accepted"


def test_every_solution_is_listed():
    assert set(SUBMISSIONS) == {*MISTAKES, *(f"{kind}/textbook" for kind in PROBLEMS)}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_the_one_named_and_passes_easy_cases(name):
    kind = name.split("/")[0]
    assert answers(name, EASY[kind][0]) == EASY[kind][1]
    if MISTAKES[name]:
        lines, right = MISTAKES[name]
        assert answers(f"{kind}/textbook", lines) == right != answers(name, lines)


@pytest.mark.parametrize("name", MISTAKES)
def test_the_export_rejects_by_a_wide_margin(exports, name):
    seeds = exports[name.split("/")[0]]
    if MISTAKES[name]:
        assert {verdict(name, files, steps=0, wrong_cases=5) for files in seeds} == {"wrong"}
    else:
        assert {verdict(name, files, steps=100 * FAIR_STEPS) for files in seeds[::10]} == {"too slow"}
        assert {verdict(name, files, steps=5 * FAIR_STEPS) for files in seeds} == {"too slow"}


def assert_fair(kind, files):
    assert verdict(f"{kind}/textbook", files) == "accepted"
    assert all("YES" in right and "NO" in right for _, right in files)


@pytest.mark.parametrize("kind", PROBLEMS)
def test_the_export_is_fair(exports, kind):
    for files in exports[kind]:
        assert_fair(kind, files)


def test_no_seed_is_unlucky(mazed, tmp_path):
    """Files are made one by one, so a plain one and a stress one stand for the rest."""
    for seed in range(20 if SANITIZER else 200):
        assert_fair("exact-time", secret_files(mazed, tmp_path, "exact-time", f"--seed={seed}", "--count=99"))


def test_one_door_a_letter_spares_that_mistake_alone(mazed, tmp_path):
    files = secret_files(mazed, tmp_path, "keys-doors", "--one-door", "--seed=0")
    passed = [name for name in MISTAKES if "keys-doors" in name and verdict(name, files) == "accepted"]
    assert passed == ["keys-doors/one_door"]
