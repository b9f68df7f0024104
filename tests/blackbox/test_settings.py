"""Flags, variables, --help, /v1/info, and `mazed health`."""
import os
import re
import socket
import threading

import pytest

import harness


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        return True
    except OSError:
        return False


def test_info_shows_the_defaults(serve, mazed):
    info = serve("--workers", 2).get("/v1/info").json
    assert mazed("--version").stdout == f"mazed {info['version']}\n"
    assert (info["kinds"], info["workers"]) == (["exact-time", "keys-doors"], 2)
    limits = info["limits"]
    assert (limits["max_cells"], limits["max_problems"]) == (4194304, 100000)
    assert (limits["default_timeout_ms"], limits["max_timeout_ms"]) == (5000, 60000)
    assert limits["max_body_bytes"] == min(32 << 20, limits["max_request_memory_bytes"] // 2)
    assert limits["max_problem_memory_bytes"] == min(512 << 20, limits["max_solver_memory_bytes"] // 4 * 3)


def test_every_limit_is_a_flag_and_a_variable_and_the_flag_wins(server, serve):
    limits = server.get("/v1/info").json["limits"]
    for_variables = {name: value - 4 for name, value in limits.items()}
    for_variables.update(max_body_bytes=1000, max_problem_memory_bytes=1000)
    for_flags = {name: value - 4 for name, value in for_variables.items()}
    variables = {f"MAZED_{name.upper()}": str(value) for name, value in for_variables.items()}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in for_flags.items()]
    assert serve(env=variables).get("/v1/info").json["limits"] == for_variables
    assert serve(*flags, env=variables).get("/v1/info").json["limits"] == for_flags


def test_help_and_the_manual_list_every_setting(server, mazed):
    done = mazed("serve", "--help")
    assert done.returncode == 0 and max(map(len, done.stdout.splitlines())) <= 80
    flags = re.findall(r"^  (--\S+)", done.stdout.replace("[no-]", ""), re.M)
    assert {f"--{name.replace('_', '-')}" for name in server.get("/v1/info").json["limits"]} < set(flags)
    manual = (harness.ROOT / "docs" / "operations.md").read_text("utf-8")
    assert [flag for flag in flags if f"| `{flag}`" not in manual] == []


@pytest.mark.parametrize("text, size", [("2048", 2048), ("2k", 2048), ("2KiB", 2048), ("3MB", 3 << 20),
                                        ("1Gi", 1 << 30)])
def test_sizes_take_units(serve, text, size):
    assert serve("--max-reply-bytes", text).get("/v1/info").json["limits"]["max_reply_bytes"] == size


def test_what_kubernetes_injects_is_ignored(serve):
    server = serve(env={"MAZED_WORKERS": "tcp://127.0.0.1:8080", "MAZED_SERVICE_PORT": "8080"})
    assert server.get("/healthz").status == 200


def test_a_flag_overrides_even_a_bad_variable(serve):
    assert serve("--workers", 3, env={"MAZED_WORKERS": "many"}).get("/v1/info").json["workers"] == 3


@pytest.mark.parametrize("arguments, variables, named", [
    (["--port", "65536"], {}, "--port"),
    (["--port", "-1"], {}, "--port"),
    (["--workers", "0"], {}, "--workers"),
    (["--workers", "2x"], {}, "--workers"),
    (["--workers", "1\n2"], {}, "--workers"),
    (["--workers"], {}, "needs a value"),
    (["--workers", "--port", "0"], {}, "needs a value"),
    (["--wrokers", "2"], {}, "--wrokers"),
    (["--no-workers"], {}, "--no-workers"),
    (["extra"], {}, "extra"),
    (["--max-body-bytes", "32X"], {}, "32M"),
    (["--max-body-bytes", "99999999999999999G"], {}, "--max-body-bytes"),
    (["--cors-origins", "example.org"], {}, "https://example.org"),
    (["--cors-origins", "https://example.org/"], {}, "--cors-origins"),
    (["--host", ""], {}, "--host"),
    ([], {"MAZED_MAX_CELLS": "many"}, "MAZED_MAX_CELLS"),
    ([], {"MAZED_ACCESS_LOG": "maybe"}, "true or false"),
])
def test_a_bad_setting_gives_one_clear_line(mazed, arguments, variables, named):
    done = mazed("serve", "--port", 0, *arguments, env=variables)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert named in done.stderr


def test_a_taken_port_gives_one_clear_line(server, mazed):
    done = mazed("serve", env={"MAZED_PORT": str(server.port)})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert f":{server.port}" in done.stderr and "--port" in done.stderr


def test_the_pool_follows_affinity(serve):
    server = serve(preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
    assert server.get("/v1/info").json["workers"] == 1


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0.0.0.0", "::", "[::1]"])
def test_health_finds_the_service_by_the_same_variables(serve, mazed, host):
    if ":" in host and not has_ipv6():
        pytest.skip("no IPv6 here")
    variables = {"MAZED_HOST": host, "MAZED_TOKEN": "a-token"}
    server = serve(env=variables)
    done = mazed("health", env={**variables, "MAZED_PORT": str(server.port)})
    assert (done.returncode, done.stdout, done.stderr) == (0, "ok\n", "")


@pytest.mark.skipif(not has_ipv6(), reason="no IPv6 here")
def test_the_images_address_takes_both_kinds_and_logs_each_in_its_own_form(serve):
    host = re.search(r"MAZED_HOST=(\S+)", (harness.ROOT / "Dockerfile").read_text())[1]
    server = serve(env={"MAZED_HOST": host})
    for server.host in ("127.0.0.1", "::1"):
        assert server.get("/healthz").status == 200
    server.stop()
    assert re.findall(r'"client":"(.*?)"', server.output) == ["127.0.0.1", "::1"]


def test_health_fails_when_nothing_answers(mazed):
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        refused = mazed("health", "--port", mute.getsockname()[1])
        mute.listen()
        unanswered = mazed("health", "--port", mute.getsockname()[1], "--timeout-ms", 50)
    assert refused.returncode == 1 and "refused" in refused.stderr
    assert unanswered.returncode == 1 and "timed out" in unanswered.stderr


@pytest.mark.parametrize("answer", [b"HTTP/1.1 500 Oops\r\n\r\n", b"SSH-2.0- 200\r\n", b"HTTP/1.", b""])
def test_health_fails_on_any_other_answer(mazed, answer):
    def answer_once():
        with listener.accept()[0] as peer:
            peer.recv(1000)
            peer.sendall(answer)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer_once, daemon=True).start()
        done = mazed("health", "--port", listener.getsockname()[1], "--timeout-ms", 40000)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
