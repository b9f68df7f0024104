"""What the tests of the judge's tools share."""
import os
import subprocess

import harness

KINDS = ["exact-time", "keys-doors"]
PROBLEMS = {"exact-time": ["--kind=exact-time"], "keys-doors": ["--kind=keys-doors"],
            "shortest": ["--kind=exact-time", "--find=shortest"],
            "longest": ["--kind=exact-time", "--find=longest"],
            "keys-shortest": ["--kind=keys-doors", "--find=shortest"]}
SOURCES = harness.ROOT / "server" / "export" / "problems"
SUBMISSIONS = {f"{path.parents[1].name}/{path.stem}": path
               for path in sorted(SOURCES.glob("*/submissions/*.c"))}
SOLUTIONS = harness.PROGRAM.parent / "tests" / "mistakes"


def run(*command, input="", **options):
    return subprocess.run(list(map(str, command)), input=input, capture_output=True, timeout=harness.PATIENCE,
                          text=isinstance(input, str), **options)


def compile_alone(source, *flags):
    """Compiles one file as a judge would, with no header or library of ours in reach."""
    program = source.with_suffix("")
    done = run(os.environ.get("CC", "cc"), *flags, "-o", program, source, cwd=source.parent)
    assert (done.returncode, done.stderr) == (0, "")
    return program


def export(mazed, destination, *flags, kind="keys-doors", **options):
    done = mazed("export", "--kind", kind, "--seed=0", *flags, destination, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return destination


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def as_text(*cases):
    """Exact-time problems as judge text."""
    lines = []
    for case in cases:
        lines += [f"{len(case['grid'])} {len(case['grid'][0])} {case['time']}", *case["grid"]]
    return "\n".join(lines) + "\n0 0 0\n"
