"""How a body is decoded and taken for JSON or judge text, and the replies to text."""
import gzip
import json

import pytest

from api_support import GRID, KEYS_TEXT, TIME_TEXT, ok, refused

PROBLEM = json.dumps({"id": "迷😀", "grid": GRID, "time": 5}, ensure_ascii=False, indent=1)
RESULT = {"id": "迷😀", "kind": "exact-time", "answer": "YES"}

ENCODINGS = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "leading space": lambda text: (" \t\n\u00a0\u3000\n" + text).encode(),
    "ctrl-z": lambda text: (text + "\r\n\x1a").encode(),
    "one line": lambda text: text.replace("\n", " ").encode(),
    "stripped by curl -d": lambda text: text.replace("\n", "").encode(),
}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_a_body_reads_the_same_however_it_was_saved(server, encode):
    assert ok(server.post("/v1/solve", encode(PROBLEM))) == RESULT
    assert server.post("/v1/solve", encode(TIME_TEXT)).text == "NO\nYES\n"
    assert server.post("/v1/solve", encode(KEYS_TEXT)).text == "YES\nNO\n"


@pytest.mark.parametrize("label", ["application/json", "text/plain", "application/x-www-form-urlencoded"])
def test_the_content_type_does_not_decide(server, label):
    headers = {"Content-Type": label}
    assert ok(server.post("/v1/solve", PROBLEM.encode(), headers=headers)) == RESULT
    reply = server.post("/v1/solve", TIME_TEXT, headers=headers)
    assert reply.text == "NO\nYES\n" and reply.headers["Content-Type"].startswith("text/plain")


@pytest.mark.parametrize("text", [
    "[Sample Input]\n" + TIME_TEXT,
    "Sample Input\n" + TIME_TEXT.replace("0 0 0\n", ""),
    TIME_TEXT.replace("...", "…"),
    TIME_TEXT.replace("S.X.", "  S . X .\t").replace("\n", "\n\n"),
])
def test_text_as_people_paste_it(server, text):
    reply = server.post("/v1/solve", text.encode())
    assert reply.text == "NO\nYES\n" and "Maze-Warning" not in reply.headers


@pytest.mark.parametrize("body, line, column", [
    (b'{"grid":["SG"]} x', 1, 17),
    (b'{"grid":["SG"]}\0', 1, 16),
    (b'{"grid":["SG\0X"]}', 1, 13),
    (b'{"grid":["SG"],"id":"\xff"}', 1, 22),
    (b'{"grid":["SG\\uZZZZ"]}', 1, 13),
    (b'{\n "grid": ["SD"],\n "time": 01\n}', 3, 10),
    (b"{'grid':['SG']}", 1, 2),
    (b'[{"grid":["SG"]}', 1, 17),
])
def test_unreadable_json_is_a_400_with_its_place(server, body, line, column):
    refused(server.post("/v1/solve", body), "invalid-json", status=400, line=line, column=column)


def test_other_unreadable_bodies(server):
    refused(server.post("/v1/batch", b"[" * 100000), "too-deep", status=400)
    refused(server.post("/v1/solve", TIME_TEXT.encode("utf-16")[:-1]), "bad-encoding", "--data-binary",
            status=400)
    refused(server.post("/v1/solve", f"```json\n{PROBLEM}\n```".encode()), "no-cases", "fence")


@pytest.mark.parametrize("body", [
    PROBLEM.encode("utf-32"), PROBLEM.encode("utf-16-le"),
    TIME_TEXT.encode("utf-16-le"), TIME_TEXT.encode("utf-16-be"),
    gzip.compress(PROBLEM.encode(), mtime=0), b"GIF89a\1\0\1\0\0\0\0{",
], ids=["utf-32", "unmarked json", "unmarked le", "unmarked be", "gzip", "gif"])
def test_what_is_not_text_is_told_so(server, body):
    refused(server.post("/v1/solve", body), "bad-encoding", "is not text", status=400)


@pytest.mark.parametrize("body, is_json", [
    ("[", True), (" \r\n\u00a0{", True), ("[ a", True), ("[\u3000{", True),
    ("[Sample]", False), ("[样例]", False), ("S{", False),
])
def test_json_is_told_from_text(server, body, is_json):
    assert server.post("/v1/solve", body.encode()).status == (400 if is_json else 422)


def test_a_yes_line_carries_its_moves(server):
    for query in "witness", "witness=true", "witness=moves", "witness=1":
        assert server.post("/v1/solve?" + query, "1 2 2\nSD\n1 3 2\nD.S\n").text == "NO\nYES LL\n"


def test_a_terminator_alone_has_no_answers(server):
    reply = server.post("/v1/solve", "0 0 0\n")
    assert (reply.status, reply.body) == (200, b"")
    assert ok(server.post("/v1/batch", "0 0\n")) == {"results": []}


def test_a_bare_grid_takes_its_time_from_the_query(server):
    assert server.post("/v1/solve?time=5", "\n".join(GRID)).text == "YES\n"
    assert server.post("/v1/solve", "Sa\nGA\n").text == "YES\n"
    refused(server.post("/v1/solve?time=5", "".join(GRID)), "one-line-grid", "--data-binary")


def test_a_parameter_may_not_contradict_a_header(server):
    assert server.post("/v1/solve?time=5&kind=exact-time", TIME_TEXT).text == "NO\nYES\n"
    for query, text in ("time=7", TIME_TEXT), ("kind=keys-doors", TIME_TEXT), ("time=5", KEYS_TEXT):
        refused(server.post("/v1/solve?" + query, text), "conflicting-parameter", line=1)


@pytest.mark.parametrize("route", ["/v1/solve", "/v1/batch"])
def test_a_malformed_case_refuses_the_whole_text(server, route):
    refused(server.post(route, TIME_TEXT.replace("...D", ".?.D")), "bad-character", case=2, line=9, column=2)
    refused(server.post(route, TIME_TEXT.replace("...D", "..\n.D")), "short-row", case=2, line=9)
    refused(server.post(route, b""), "no-cases")
    refused(server.post(route, "Sample Input\n"), "no-cases")


def test_warnings_are_summed_up_in_a_header(server):
    text = "1 2\nSG\n1 3\nSBG\n0 0\n1 2\nSG\n"
    reply = server.post("/v1/solve", text)
    assert reply.text == "YES\nNO\n"
    as_json = ok(server.post("/v1/batch", text))
    [about_text], [about_case] = as_json["warnings"], as_json["results"][1]["warnings"]
    assert "terminator" in about_text
    assert reply.headers["Maze-Warning"] == f"{about_text} Case 2: {about_case}"


def test_the_warning_header_stays_short(server):
    header = server.post("/v1/solve", "1 3\nSBG\n" * 1000).headers["Maze-Warning"]
    assert header.isascii() and len(header) <= 512
    assert f" {1000 - header.count('Case ')} more warnings" in header
