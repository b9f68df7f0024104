"""The image by itself: as a service, as a command, and in a tight container."""
import json
import re
import statistics
import subprocess
import tarfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from engine import ENGINE, IMAGE, SAMPLES, cases, container, engine, inspect, request, scattered_maze


def health_check(name, *more):
    """Runs the image's HEALTHCHECK now, rather than wait for the engine's timer. Gives its exit status."""
    details = inspect(name)
    form, *command = details["Config"]["Healthcheck"]["Test"]
    assert form == "CMD"
    return subprocess.run([ENGINE, "exec", name, *command, *more], capture_output=True).returncode


def test_serves_is_healthy_and_stops_cleanly():
    with container() as (name, port):
        for text, answers in SAMPLES:
            assert request(port, "/v1/solve", text) == (200, answers)
        assert request(port, "/")[0] == request(port, "/openapi.json")[0] == 200
        assert health_check(name) == 0
        assert health_check(name, "--port", "8081") == 1
        engine("stop", name)
        assert inspect(name)["State"]["ExitCode"] == 0


@pytest.mark.parametrize("image", [[IMAGE], [f"{IMAGE}-deb", "mazed"]], ids=["image", "deb"])
def test_solves_standard_input(image):
    for text, answers in SAMPLES:
        assert engine("run", "--rm", "-i", "--network=none", *image, "solve", input=text) == answers


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_reads_utf_16(encoding):
    text, answers = SAMPLES[0]
    done = subprocess.run([ENGINE, "run", "--rm", "-i", "--network=none", IMAGE, "solve"],
                          input=("\ufeff" + text).encode(encoding), capture_output=True)
    assert done.stdout.decode() == answers, done.stderr


def test_a_command_ends_when_its_container_is_stopped():
    name = engine("run", "--detach", "-i", "--network=none", IMAGE, "solve").strip()
    try:
        time.sleep(1)  # until it waits for its input
        engine("stop", name)
        assert inspect(name)["State"]["ExitCode"] == 128 + 15
    finally:
        engine("rm", "--force", name)


def test_is_labelled_and_not_root():
    config = inspect(IMAGE)["Config"]
    program = engine("run", "--rm", "--network=none", IMAGE, "--version").split()[0]
    assert config["Labels"]["org.opencontainers.image.title"] == program
    assert all(int(number) > 0 for number in config["User"].split(":"))


def test_holds_only_the_program_and_its_libraries(tmp_path, figure):
    name = engine("create", IMAGE).strip()
    try:
        engine("export", "--output", str(tmp_path / "files.tar"), name)
    finally:
        engine("rm", name)
    with tarfile.open(tmp_path / "files.tar") as archive:
        files = [member for member in archive if member.isfile() and member.size]
    assert [f.name for f in files if f.mode & 0o111 and ".so" not in f.name] == ["usr/bin/mazed"]
    figure("image size, unpacked", f"{sum(f.size for f in files) / 1e6:.1f} MB in {len(files)} files")


def test_answers_as_soon_as_it_is_ready(figure):
    text, answers = SAMPLES[0]
    seconds = []
    for _ in range(5):
        started = time.monotonic()
        with container() as (_, port):
            assert request(port, "/v1/solve", text) == (200, answers)
            seconds.append(time.monotonic() - started)
    figure(f"from `{ENGINE} run` to the first answer", f"{statistics.median(seconds):.2f} s, median of 5")


def hard_cases():
    """The benchmarks' hardest: (path, body, the answer)."""
    for case in cases("edge-32", "edge-64", "edge-far", "corridors", "large"):
        yield "/v1/solve", {**case["problem"], "witness": True}, case["answer"]


def greedy_cases():
    """Requests that want far more memory than there is: open mazes asked for every time, and huge ones."""
    huge = ["S" + "." * 2047, *["." * 2048] * 2046, "." * 2047 + "D"]
    for seed in range(32):
        yield "/v1/times", {"grid": scattered_maze(seed, 100, 0.15)}, None
        yield "/v1/solve", {"grid": huge, "time": 4_000_000, "witness": True}, "YES"


def outcome(port, path, body, answer):
    status, text = request(port, path, {**body, "timeout_ms": 5000})
    if status == 503:
        return "503"
    assert status == 200, text
    reply = json.loads(text)
    if reply.get("answer") == "UNKNOWN" or reply.get("complete") is False:
        return f"undecided ({reply['reason']})"
    assert reply.get("answer") == answer
    return "decided"


def peak_memory(pid):
    """Known only where the engine runs on this machine's kernel."""
    status = Path(f"/proc/{pid}/status")
    peak = status.exists() and re.search(r"^Name:\tmazed$.*^VmHWM:\s+(\d+)", status.read_text(), re.M | re.S)
    return f"{int(peak.group(1)) // 1024} MiB" if peak else "unknown"


@pytest.mark.parametrize("burst", [hard_cases, greedy_cases])
def test_survives_a_burst_in_256_mib(burst, figure):
    with container("--memory=256m", "--memory-swap=256m", "--cpus=1") as (name, port):
        assert json.loads(request(port, "/v1/info")[1])["workers"] == 1
        with ThreadPoolExecutor(64) as clients:
            outcomes = Counter(clients.map(lambda case: outcome(port, *case), burst()))
        assert set(outcomes) != {"503"}
        assert request(port, "/v1/solve", SAMPLES[0][0]) == (200, SAMPLES[0][1])
        state = inspect(name)["State"]
        assert state["Running"] and not state["OOMKilled"]
        figure(f"{burst.__name__}, 64 at a time, in 256 MiB and one CPU",
               f"{dict(outcomes)}, peak memory {peak_memory(state['Pid'])}")
