"""What a user gets from a clone: a tree installed to a prefix, and the .deb. Run by scripts/test-install."""
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def sh(command, cwd, input=None, **variables):
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", command], cwd=cwd, input=input, text=True,
                          capture_output=True, env={**os.environ, "LC_ALL": "C", **variables})
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


def documented(language):
    """The block of docs/library.md in this language."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.S).group(1)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds prefix/, the .deb and its unpacked deb/. The clone and the build are gone again."""
    home = tmp_path_factory.mktemp("install")
    sh("""git clone --quiet "$URL" clone
          cmake -S clone -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib
          cmake --build build --parallel "$(nproc)"
          cmake --install build --prefix prefix
          cpack --config build/CPackConfig.cmake
          dpkg-deb --extract mazed_*.deb deb
          rm -rf clone build _CPack_Packages""", home, URL=ROOT.as_uri())
    return home


@pytest.fixture(params=["prefix", "deb/usr"])
def prefix(home, request):
    return home / request.param


@pytest.fixture
def example(tmp_path):
    (tmp_path / "example.c").write_text(documented("c"))
    return tmp_path


def test_the_program_solves(prefix):
    assert sh("bin/mazed solve", prefix, "3 4 5\nS.X.\n..X.\n...D\n0 0 0\n") == "YES\n"
    assert sh("bin/mazed solve", prefix, "3 4\nS.Xa\n.aXB\nb.AG\n0 0\n") == "NO\n"


def test_the_program_serves_its_page_and_specification(prefix):
    with subprocess.Popen([prefix / "bin/mazed", "serve", "--port", "0"], stdout=subprocess.PIPE,
                          text=True, cwd="/") as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert "<html" in sh(f"curl -fsS {url}/", prefix)
            assert '"openapi"' in sh(f"curl -fsS {url}/openapi.json", prefix)
            assert sh(f"curl -fsS {url}/v1/solve -d '1 2 1 SD'", prefix) == "YES\n"
        finally:
            server.terminate()
    assert server.returncode == 0


def test_the_example_builds_with_pkg_config(prefix, example):
    paths = {"PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/lib"}
    assert sh(documented("sh") + "./example", example, **paths) == documented("text")
    sh("cc -static -Wall -Werror example.c $(pkg-config --static --cflags --libs maze)", example, **paths)
    assert sh("./a.out", example) == documented("text")


@pytest.mark.parametrize("target, is_shared", [("maze::maze", True), ("maze::maze_static", False)])
def test_the_example_builds_with_find_package(prefix, example, target, is_shared):
    (example / "CMakeLists.txt").write_text(documented("cmake").replace("maze::maze", target))
    sh(f"cmake -S . -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build", example)
    assert sh("build/example", example) == documented("text")
    assert ("libmaze.so.0" in sh("readelf --dynamic build/example", example)) == is_shared


@pytest.mark.parametrize("listing", ["--dynamic lib/libmaze.so", "--extern-only lib/libmaze.a"])
def test_only_the_headers_functions_are_exported(prefix, listing):
    declared = re.findall(r"^MAZE_PUBLIC .*?(\w+)\(", (prefix / "include/maze.h").read_text(), re.M)
    exported = re.findall(r"^\w+ \w (\S+)$", sh(f"nm --defined-only {listing}", prefix), re.M)
    assert "maze_solve" in declared and sorted(exported) == sorted(declared)


def test_the_library_needs_only_libc(prefix):
    needed = re.findall(r"NEEDED.*\[(\w+)", sh("readelf --dynamic lib/libmaze.so", prefix))
    assert {"libc"} <= set(needed) <= {"libc", "libm"}


def test_the_program_is_hardened(prefix):
    elf = sh("readelf --wide --program-headers --dynamic --dyn-syms bin/mazed", prefix)
    for sign in ("Flags: .*PIE", "BIND_NOW", "GNU_RELRO", "GNU_STACK.* RW ", "stack_chk_fail", "printf_chk"):
        assert re.search(sign, elf), sign
    assert "RUNPATH" not in elf


def test_the_man_page_has_every_word_of_every_help(prefix):
    page = sh("man --warnings --local-file share/man/man1/mazed.1 2>&1", prefix, MANWIDTH="1000")
    assert page.startswith("MAZED(1)"), "groff warned"
    commands = re.findall(r"^  ([a-z]+)  ", sh("bin/mazed --help", prefix), re.M)
    assert "serve" in commands
    for command in commands:
        words = re.sub("^(Usage|Options):", "", sh(f"bin/mazed {command} --help", prefix), flags=re.M).split()
        assert " ".join(words) in " ".join(page.split())


def test_the_unit_is_valid_and_confined(prefix, tmp_path):
    unit = (prefix / "lib/systemd/system/mazed.service").read_text()
    (tmp_path / "mazed.service").write_text(unit.replace("ExecStart=", f"ExecStart={prefix}/bin/"))
    assert "mazed" not in sh("systemd-analyze verify --man=no ./mazed.service 2>&1", tmp_path)
    sh("systemd-analyze security --offline=true --threshold=15 ./mazed.service", tmp_path)


def test_the_deb_depends_on_the_libraries_that_it_loads(home):
    depends = sh("dpkg-deb --field mazed_*.deb Depends", home).split(", ")
    names = {re.match("[a-z]+", entry).group() for entry in depends}
    assert names == {"libc", "libcjson", "libmicrohttpd", "libpng", "libzip"}
