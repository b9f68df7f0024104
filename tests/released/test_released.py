"""Whatever a release replied, this version replies too, as far as that was promised: it may add fields,
reword a sentence, choose another witness and generate other data. A witness is replayed where the request is
one JSON problem with no query. Elsewhere it must be the same, so those mazes have only one."""
import json
from pathlib import Path

import pytest

import harness
import transcript

SENTENCES = {"detail", "warnings", "version"}
FREE_HEADERS = {"Maze-Warning", "Message", "WWW-Authenticate"}


def differences(old, new, free, at=""):
    """Where `new` is not `old` with more fields. A member named in `free` keeps only its type."""
    if type(old) is not type(new) or (isinstance(old, list) and len(old) != len(new)):
        yield at
    elif isinstance(old, list):
        for index, (old_item, new_item) in enumerate(zip(old, new)):
            yield from differences(old_item, new_item, free, f"{at}/{index}")
    elif isinstance(old, dict):
        if old.get("code") in ("invalid-json", "too-deep"):
            free = free | {"column"}  # parsers notice a fault at different characters
        for name, value in old.items():
            if name in new and name not in free:
                yield from differences(value, new[name], free, f"{at}/{name}")
            elif not (new.get(name) and isinstance(new[name], type(value))):
                yield f"{at}/{name}"
    elif old != new:
        yield at


def parsed(line):
    try:
        return json.loads(line) if line.startswith("{") else line
    except ValueError:
        return line


def parsed_head(line):
    headers = {name: name in FREE_HEADERS or value for name, value in transcript.HEADER.findall(line)}
    return {"status": line.partition(" [")[0], **headers}


def checked_members(server, line, reply):
    """The members that need not be as recorded, since they were found right in another way."""
    if not line.startswith("POST") or not isinstance(reply, dict):
        return set()
    _, path, _, body = transcript.REQUEST.fullmatch(line).groups()
    request = parsed(body)
    if path == "/v1/solve" and "moves" in reply and isinstance(request, dict):
        walk = {name: reply[name] for name in ("moves", "path") if name in reply}
        verdict = server.post("/v1/verify", {**request, **walk}).json
        if verdict.get("valid") and verdict["steps"] == reply.get("steps"):
            return {"steps", *walk}
    if path.startswith("/v1/generate") and "input" in reply:
        verdict = server.post("/v1/grade", {"input": reply["input"], "output": reply["output"],
                                            "witness": request.get("witness")}).json
        if (verdict["verdict"], verdict["cases"]) == ("accepted", request.get("count", 10)):
            return {"input", "output"}
    return set()


def broken_promises(server, line, old, new):
    yield from differences(parsed_head(old[0]), parsed_head(new[0]), set(), "head")
    if line.startswith("GET /metrics") and old[0].startswith("200"):
        yield from (name for name in old[1:] if name not in new)
    else:
        old_body, new_body = [*map(parsed, old[1:])], [*map(parsed, new[1:])]
        free = SENTENCES | checked_members(server, line, new_body and new_body[0])
        yield from differences(old_body, new_body, free, "output")


@pytest.mark.parametrize("path", sorted((Path(__file__).parent / "recorded").glob("*.txt")),
                         ids=lambda path: path.stem)
def test_replies_have_only_gained_fields(path, tmp_path):
    faults = []
    with transcript.Player(tmp_path) as player:
        for number, line, old in transcript.read(path):
            new = player.play(line)
            assert bool(old) == bool(new), f"{path.name}:{number} has not been recorded"
            if old and (places := list(broken_promises(player.server, line, old, new))):
                faults.append(f"{path.name}:{number}: {line}\n  differs at {places}\n"
                              f"  released: {old[:5]}\n  this one: {new[:5]}")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_access_log_and_the_headers_that_vary(tmp_path):
    with transcript.Player(tmp_path) as player:
        player.serve([])
        reply = player.server.post("/v1/solve", {"grid": ["SG"]}, {"X-Request-Id": "mine"})
        assert reply.headers["X-Request-Id"] == "mine"
        assert "wait;dur=" in reply.headers["Server-Timing"] and "work;dur=" in reply.headers["Server-Timing"]
        player.server.get("/nowhere")
        harness.wait_until(lambda: player.server.output.count("\n") == 3, "both requests are logged")
        entries = {entry["path"]: entry for entry in map(json.loads, player.server.output.splitlines()[1:])}
    solved = {"id": "mine", "client": "127.0.0.1", "method": "POST", "status": 200, "bytes_in": 16}
    assert solved.items() <= entries["/v1/solve"].items()
    assert {"time", "bytes_out", "duration_us"} <= entries["/v1/solve"].keys()
    assert entries["/nowhere"]["outcome"] == "not-found"


@pytest.mark.parametrize("new, places", [
    ({"answer": "NO", "detail": "Other words.", "at": [1, 2], "more": 1}, []),
    ({"answer": "YES", "detail": "Words.", "at": [1, 2]}, ["/answer"]),
    ({"answer": "NO", "at": [1, 2, 3]}, ["/detail", "/at"]),
    ({"answer": "NO", "detail": "", "at": [True, 2]}, ["/detail", "/at/0"]),
])
def test_the_comparison_allows_gains_and_no_more(new, places):
    assert list(differences({"answer": "NO", "detail": "Words.", "at": [1, 2]}, new, SENTENCES)) == places
