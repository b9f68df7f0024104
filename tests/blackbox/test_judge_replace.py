"""`mazed export` onto something that exists: nothing is lost, and nothing becomes more open."""
import os
import resource
import shutil
import stat

import pytest
from harness import PROGRAM
from judge_support import contents, export, run


def modes(folder):
    return {path: stat.S_IMODE(path.stat().st_mode) for path in [folder, *folder.rglob("*")]}


@pytest.mark.parametrize("name", ["problem.zip", "problem", "problem/"])
def test_nothing_is_replaced_unless_told(mazed, tmp_path, name):
    destination = export(mazed, f"{tmp_path}/{name}")
    before = contents(tmp_path)
    done = mazed("export", "--kind=exact-time", destination)
    assert done.returncode == 2 and "--force" in done.stderr and contents(tmp_path) == before
    export(mazed, destination, "--force", "--count=1")
    assert sum(map(len, contents(tmp_path).values())) < sum(map(len, before.values()))
    assert [path.name for path in tmp_path.iterdir()] == [name.rstrip("/")]


@pytest.mark.parametrize("format", ["flat", "hydro", "dmoj", "icpc", "icpc-2025"])
def test_all_that_export_writes_can_be_replaced(mazed, tmp_path, format):
    export(mazed, tmp_path / "old", "--format", format, "--witness")
    export(mazed, tmp_path / "old", "--force", "--count=1")
    fresh = export(mazed, tmp_path / "new", "--count=1")
    assert sorted(os.listdir(tmp_path / "old")) == sorted(os.listdir(fresh))
    assert contents(tmp_path / "old") == contents(fresh)


@pytest.mark.parametrize("inside, name", [(".", "../pkg"), (".", "."), (".", "./"), ("data", "..")])
def test_force_from_inside_the_folder(mazed, tmp_path, inside, name):
    folder = export(mazed, tmp_path / "pkg", "--format=icpc", "--count=1")
    script = '"$0" export --kind keys-doors --seed 0 --count 2 --force "$1" && ls'
    done = run("sh", "-c", script, PROGRAM, name, cwd=folder / inside)
    assert done.returncode == 0 and (inside != "." or "statement.md" in done.stdout)
    assert os.listdir(tmp_path) == ["pkg"]
    assert contents(folder) == contents(export(mazed, tmp_path / "new", "--count=2"))


@pytest.mark.parametrize("format, added", [
    ("flat", "editorial.md"), ("flat", ".git/HEAD"), ("flat", "3.in"), ("flat", "0.in"),
    ("flat", "checker.c/x"), ("flat", "init.yml"), ("icpc", "data/secret/2.in"),
    ("icpc", "submissions/accepted/mine.c"), ("hydro", "maze/testdata/3.out"), ("dmoj", "solutions/mine.py"),
])
def test_force_refuses_a_folder_with_anything_added(mazed, tmp_path, format, added):
    folder = export(mazed, tmp_path / "pkg", "--format", format, "--count=1")
    (folder / added).parent.mkdir(exist_ok=True)
    (folder / added).write_text("mine")
    before = contents(tmp_path)
    done = mazed("export", "--kind=exact-time", "--force", "pkg/", cwd=tmp_path)
    assert done.returncode == 2 and contents(tmp_path) == before
    assert f"pkg/{added.removesuffix('/HEAD').removesuffix('/x')} is not from an export" in done.stderr


def test_force_refuses_a_link(mazed, tmp_path):
    folder = export(mazed, tmp_path / "pkg", "--count=1")
    (folder / "checker.c").symlink_to("solution.c")
    done = mazed("export", "--kind=exact-time", "--force", folder)
    assert done.returncode == 2 and "checker.c" in done.stderr and (folder / "checker.c").is_symlink()


def test_force_refuses_another_tools_problem_with_the_same_names(mazed, tmp_path):
    folder = export(mazed, tmp_path / "pkg", "--format=icpc", "--count=1")
    (folder / "submissions" / "accepted" / "solution.c").write_text("int main(void) {}\n")
    for _ in range(2):
        before = contents(tmp_path)
        done = mazed("export", "--kind=exact-time", "--force", folder)
        assert done.returncode == 2 and contents(tmp_path) == before
        shutil.rmtree(folder / "submissions", ignore_errors=True)


@pytest.mark.parametrize("name", ["pkg", "pkg.zip"])
def test_force_keeps_modes_and_new_files_are_as_closed(mazed, tmp_path, name):
    destination = export(mazed, tmp_path / name, "--format=icpc", "--count=1")
    for path in modes(destination):
        path.chmod(0o700 if path.is_dir() else 0o640 if path.suffix in (".html", ".zip") else 0o600)
    before = modes(destination)
    export(mazed, destination, "--format=icpc", "--count=20", "--witness", "--force")
    for path, mode in modes(destination).items():
        assert mode == before.get(path, 0o700 if path.is_dir() else 0o600), path


@pytest.mark.parametrize("name, room", [("problem", 1000), ("problem.zip", 1000), ("problem.zip", 20000)])
def test_a_failed_write_leaves_no_trace(mazed, tmp_path, name, room):
    """With the larger room, every file fits but the zip of them all."""
    before = contents(export(mazed, tmp_path / name).parent)
    done = mazed("export", "--kind=keys-doors", "--count=400", "--force", tmp_path / name,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert done.returncode == 2 and "too large" in done.stderr
    assert contents(tmp_path) == before and len(list(tmp_path.iterdir())) == 1


def test_names_cannot_drive_the_terminal(mazed, tmp_path):
    name, shown = "é\x1b[2J\x9b\n" + os.fsdecode(b"\x9b"), "é?[2J???"
    made = ["export", "--kind=keys-doors", "--count=1", name]
    for command in [made, made, ["validate", f"{name}/1.in"], ["validate", f"{name}/1.out"],
                    ["test", "--kind=keys-doors", "--", f"./{name}"]]:
        done = mazed(*command, cwd=tmp_path)
        assert shown in done.stdout + done.stderr and "\x1b" not in done.stdout + done.stderr
