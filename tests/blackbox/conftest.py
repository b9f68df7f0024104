"""Fixtures for tests of the real program. To run one file by hand:

    MAZED_PROGRAM=build/release/mazed python3 -m pytest tests/blackbox/test_http.py
"""
import contextlib

import pytest

pytest.register_assert_rewrite("harness", "spec")

import harness  # noqa: E402
import problems  # noqa: E402


@pytest.fixture(scope="session")
def program():
    return harness.PROGRAM


@pytest.fixture(scope="session")
def mazed():
    """mazed("solve", "--witness", input=text) runs a command, and gives its CompletedProcess."""
    return harness.run


@pytest.fixture
def hard(monkeypatch):
    """A problem that no deadline is long enough for. What the test starts is the copy of the program that
    endless_search.c describes."""
    monkeypatch.setattr(harness, "PROGRAM", harness.PROGRAM.parent / "tests" / "blackbox" / "mazed_endless")
    return problems.ENDLESS


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A service with two workers, which the tests share. Only its timeout is not the default."""
    started = harness.Server(tmp_path_factory.mktemp("server"), "--workers", 2,
                             "--default-timeout-ms", 45000)
    yield started
    started.stop()


@pytest.fixture
def serve(tmp_path_factory):
    """serve("--max-cells", 9, env={...}) starts a service for this test alone."""
    with contextlib.ExitStack() as stack:
        def start(*flags, **options):
            started = harness.Server(tmp_path_factory.mktemp("server"), *flags, **options)
            stack.callback(started.stop)
            return started

        yield start
