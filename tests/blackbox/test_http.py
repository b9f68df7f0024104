"""Routes, methods, framing and headers."""
import gzip
import json
import re
import socket
import urllib.error
import urllib.request

import pytest

import spec
from problems import EASY

POST = "POST /v1/solve HTTP/1.1\r\nHost: test\r\n"


def test_solves_a_maze(server):
    reply = server.post("/v1/solve", {**EASY, "witness": True})
    assert (reply.status, reply.json["answer"], reply.json["steps"]) == (200, "YES", 5)
    assert re.fullmatch(r"wait;dur=\d+\.\d{3}, work;dur=\d+\.\d{3}", reply.headers["Server-Timing"])


def test_the_query_reaches_the_operation(server):
    reply = server.post("/v1/solve?&time=%35&&witness", {"grid": EASY["grid"]})
    assert reply.json["steps"] == 5
    assert server.post("/v1/solve?time=5%006", {"grid": EASY["grid"]}).json["code"] == "bad-query"


def test_a_warning_about_judge_text_is_a_header(server):
    reply = server.post("/v1/solve", "2 2\nSA\nXG\n0 0\n")
    assert reply.text == "NO\n" and "A" in reply.headers["Maze-Warning"]


def test_an_empty_body_is_an_error_of_the_operation(server):
    assert server.post("/v1/solve", b"").status in (400, 422)
    assert server.request("POST", "/v1/solve").status in (400, 422)


def test_health_and_readiness(server):
    assert server.get("/healthz").json == {"status": "ok"}
    assert server.get("/readyz").json == {"status": "ready"}


def test_serves_the_specification(server):
    assert server.get("/openapi.json").json == spec.DOCUMENT


@pytest.mark.parametrize("path", [path for path in spec.DOCUMENT["paths"] if "{" not in path])
def test_each_route_takes_its_own_methods_only(server, path):
    is_get = "get" in spec.DOCUMENT["paths"][path]
    assert (server.get(path) if is_get else server.post(path, "{}")).status not in (404, 405)
    for method in ("POST" if is_get else "GET", "DELETE", "OPTIONS"):
        reply = server.request(method, path)
        assert (reply.status, reply.headers["Allow"]) == (405, "GET, HEAD" if is_get else "POST")


@pytest.mark.parametrize("path", ["/", "/healthz", "/v1/info", "/openapi.json", "/assets/icon.svg"])
def test_head_is_get_without_the_body(server, path):
    with server.connect() as exchange:
        head = exchange.send_request("HEAD", path).reply()
        get = exchange.send_request("GET", path).reply()
    assert (head.status, head.body) == (200, b"")
    assert int(head.headers["Content-Length"]) == len(get.body) > 0


@pytest.mark.parametrize("path", ["/solve", "/v1/", "/v1/solve/", "/assets/", "/assets/../CMakeLists.txt"])
def test_an_unknown_path_is_404(server, path):
    assert server.get(path).json["code"] == "not-found"


def status_of(server, target, headers):
    with server.connect() as exchange:
        return int(exchange.send_head("GET", target, headers).socket.recv(99).split()[1])


def test_a_path_does_not_end_at_an_escaped_nul(server):
    assert status_of(server, "/healthz%00x", {}) in (404, 400)  # the second is libmicrohttpd 1.0's


@pytest.mark.parametrize("target, status", [("HTTP://test:80/v1/inf%6F?a=b", 200), ("https://test?a/b", 200),
                                            ("http://test%2Fv1/info", 404)])
def test_a_target_may_be_a_whole_url(server, target, status):
    assert status_of(server, target, {}) == status


@pytest.mark.parametrize("head, status", [
    ("HTTP/1.1", 400), ("HTTP/1.1\r\nHost: one\r\nHost: other", 400), ("HTTP/1.1\r\nHost: one other", 400),
    ("HTTP/1.1\r\nHost: [::1]:80 ", 200), ("HTTP/1.1\r\nHost:", 200), ("HTTP/1.0", 200),
])
def test_http_1_1_needs_one_host(server, head, status):
    with server.connect() as exchange:
        assert int(exchange.send(f"GET /healthz {head}\r\n\r\n").socket.recv(99).split()[1]) == status


def test_a_put_is_told_to_post(server):
    assert "use POST" in server.request("PUT", "/v1/solve", EASY).json["detail"]


def test_files_have_a_type_a_policy_and_a_tag(server):
    for path, media_type in [("/", "text/html"), ("/assets/icon.svg", "image/svg+xml")]:
        headers = server.get(path).headers
        assert headers.get_content_type() == media_type
        assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-cache")
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        with server.connect() as exchange:
            for tag, status in [(headers["ETag"], 304), (f'"other", W/{headers["ETag"]}', 304), ("*", 304),
                                ('"other"', 200), ('"*"', 200)]:
                exchange.send_request("GET", path, headers={"If-None-Match": tag})
                assert exchange.reply().status == status


def test_a_picture_can_run_nothing_and_has_its_own_label(server):
    headers = server.post("/v1/draw", EASY).headers
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert server.metrics()['mazed_request_duration_seconds_count{route="/v1/draw"}'] > 0


def test_a_connection_outlives_gets_and_refusals(server):
    with server.connect() as exchange:
        for method, path, body, status in [("GET", "/healthz", None, 200), ("POST", "/no", "x" * 50000, 404),
                                           ("POST", "/v1/solve", "{", 400), ("GET", "/v1/solve", None, 405),
                                           ("POST", "/v1/solve", EASY, 200)]:
            assert exchange.send_request(method, path, body).reply().status == status


def test_pipelined_requests_are_answered_in_order(server):
    bodies = [json.dumps({**EASY, "id": f"number-{n}"}) for n in range(20)]
    with server.connect() as exchange:
        exchange.send("".join(f"{POST}Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies))
        exchange.socket.shutdown(socket.SHUT_WR)
        replies = exchange.socket.makefile().read()
    assert re.findall(r"number-(\d+)", replies) == [str(n) for n in range(20)]


def test_takes_a_body_in_chunks(server):
    with server.connect() as exchange:
        exchange.send_head("POST", "/v1/solve", {"Transfer-Encoding": "chunked"})
        for letter in json.dumps(EASY):
            exchange.send(f"1\r\n{letter}\r\n")
        assert exchange.send("0\r\n\r\n").reply().json["answer"] == "YES"


@pytest.mark.parametrize("headers, statuses", [
    ([("Content-Length", 2), ("Content-Length", 40)], {400}),
    ([("Content-Length", 2), ("Transfer-Encoding", "chunked")], {400}),
    ([("Transfer-Encoding", "chunked"), ("Transfer-Encoding", "identity")], {400}),
    ([("Content-Length ", 2)], {400}),
    ([("Transfer-Encoding", "identity")], {400, 501}),
    ([("Transfer-Encoding", "gzip, chunked")], {400, 415, 501}),
])
def test_doubtful_framing_is_refused_and_ends_the_connection(server, headers, statuses):
    """libmicrohttpd 1.0 refuses some of these by itself, in its own words."""
    with server.connect() as exchange:
        whole = exchange.send_head("POST", "/v1/solve", headers).socket.makefile().read()
    assert int(whole.split()[1]) in statuses


FORM = {"Content-Type": "Multipart/form-data; boundary=cut"}


def form(*parts):
    """Each part is the end of its Content-Disposition, and its content."""
    return "".join(f"--cut\r\nContent-Disposition: form-data; {names}\r\n\r\n{content}\r\n"
                   for names, content in parts) + "--cut--\r\n"


def file(content):
    return 'name="file"; filename="maze.txt"', content


def test_a_form_with_one_file_is_that_file(server):
    for text in [json.dumps(EASY), "2 2 1\r\nSD\r\n..\r\n" * 5000, "", "--cu\r\n"]:
        assert server.post("/v1/solve", form(file(text)), FORM).body == server.post("/v1/solve", text).body


def test_the_other_fields_of_a_form_join_the_query_however_it_is_cut(server):
    body = form(('name="time"', "5"), file("\n".join(EASY["grid"])), ('name="witness"', "true"))
    with server.connect() as exchange:
        exchange.send_head("POST", "/v1/solve", {**FORM, "Transfer-Encoding": "chunked"})
        exchange.send("".join(f"1\r\n{letter}\r\n" for letter in body) + "0\r\n\r\n")
        assert exchange.reply().text == server.post("/v1/solve", body, FORM).text
    assert server.post("/v1/solve", body, FORM).text.startswith("YES ")
    assert server.post("/v1/solve", body.replace("witness", "witless"), FORM).status == 422


@pytest.mark.parametrize("content_type, names, change", [
    ('multipart/form-data; boundary="cut"', "name=file; filename=m.txt; filename*=utf-8''m.txt", None),
    ("multipart/form-data; boundary=cut; charset=utf-8", 'name="file"; filename="m.txt"', None),
    ("multipart/form-data;charset=UTF-8;BOUNDARY=cut", 'FileName="a;b\\".txt";name="file"', None),
    ("multipart/form-data; boundary=cut", "name=file; filename*=utf-8''%C3%A9.txt", None),
    ("multipart/form-data; boundary=cut", 'name="file"; filename=""', ("\r\n", "\n")),
    ("multipart/form-data; boundary=cut", "name=f; filename=m", ("--cut\r\n", "--cut \t\r\n")),
    ("multipart/form-data; boundary=cut", "name=f; filename=m", ("Content-D", "X: y\r\ncontent-d")),
], ids=[".NET", "charset", "quotes", "encoded name", "line feeds", "padding", "headers"])
def test_forms_are_read_as_any_client_writes_them(server, content_type, names, change):
    body = form(("name=time", "5"), (names, "\n".join(EASY["grid"])), ("name=witness", "true"))
    body = body.replace(*change) if change else body
    expected = server.post("/v1/solve?time=5&witness=true", "\n".join(EASY["grid"])).text
    for whole in (body, body.rstrip(), f"A preamble.\r\n{body}An epilogue."):
        assert server.post("/v1/solve", whole, {"Content-Type": content_type}).text == expected


def test_a_field_of_a_form_may_be_long_and_hold_what_looks_like_a_boundary(server):
    body = form(file("S\n" + ".\n" * 9999 + "G"), ('name="moves"', "D" * 10000),
                ('name="id"', "a\r\n--cutlery"))
    reply = server.post("/v1/verify", body, FORM).json
    assert (reply["valid"], reply["id"]) == (True, "a\r\n--cutlery")


def test_other_multipart_and_compressed_bodies_are_told_the_cause_and_what_to_send(server):
    maze = file(json.dumps(EASY))
    for body, headers, cause in [
            (EASY, FORM, "does not hold the boundary"), (b"", FORM, "does not hold the boundary"),
            (form(), FORM, "no file"), (form(('name="grid"', "SG")), FORM, "no file"),
            (form(maze, maze), FORM, "more than one file"), (form(maze)[:-20], FORM, "ends before"),
            (form(maze, ("size=1", "x")), FORM, "no name"), (form(maze, ("name=id", "\0")), FORM, "NUL"),
            (form(maze, *[("name=id", "x")] * 65), FORM, "64 fields"),
            (form((maze[0] + "\r\nContent-Transfer-Encoding: base64", "U0c=")), FORM, "Transfer-Encoding"),
            (form(maze), {"Content-Type": "multipart/form-data"}, "no usable boundary"),
            (form(maze), {"Content-Type": "multipart/mixed; boundary=cut"}, "must be a form"),
            (gzip.compress(json.dumps(EASY).encode()), {"Content-Encoding": "gzip"}, "compressed")]:
        reply = server.post("/v1/solve", body, headers)
        assert reply.status == 415 and re.search(f"{cause}.*--data-binary", reply.json["detail"])
    assert server.post("/v1/solve", EASY, {"Content-Encoding": "identity"}).status == 200


def test_a_form_that_is_cut_anywhere_is_refused(server):
    body = form(('name="time"', "5"), file("\n".join(EASY["grid"]))).rstrip()
    assert {server.post("/v1/solve", body[:size], FORM).status for size in range(len(body))} == {415}


def test_the_body_limit_is_exact(serve):
    server = serve("--max-body-bytes", "1K")
    assert server.post("/v1/solve", json.dumps(EASY).ljust(1024)).status == 200
    reply = server.post("/v1/solve", json.dumps(EASY).ljust(1025))
    assert reply.status == 413 and "1024" in reply.json["detail"]


def test_a_client_that_sends_before_it_reads_sees_the_413(serve):
    server = serve("--max-body-bytes", "4M")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as caught:
        direct.open(server.url + "/v1/solve", b" " * (8 << 20))
    assert json.load(caught.value)["code"] == "body-too-large"


def test_a_body_that_is_not_worth_draining_is_refused_unread(serve):
    server = serve("--max-body-bytes", "1K")
    for headers in [{"Content-Length": 2049}, {"Content-Length": 1025, "Expect": "100-continue"}]:
        with server.connect() as exchange:
            assert exchange.send_head("POST", "/v1/solve", headers).reply().status == 413


@pytest.mark.parametrize("ending", ["0\r\n\r\n", "400\r\n" + " " * 0x400 + "\r\n"], ids=["ends", "goes on"])
def test_chunks_count_against_the_limit(serve, ending):
    with serve("--max-body-bytes", "1K").connect() as exchange:
        exchange.send_head("POST", "/v1/solve", {"Transfer-Encoding": "chunked"})
        assert exchange.send("500\r\n" + " " * 0x500 + "\r\n" + ending).reply().status == 413


def test_expect_is_told_to_continue(server):
    body = json.dumps(EASY)
    with server.connect() as exchange:
        exchange.send_head("POST", "/v1/solve", {"Content-Length": len(body), "Expect": "100-continue"})
        assert exchange.socket.recv(100).startswith(b"HTTP/1.1 100")
        assert exchange.send(body).reply().status == 200


@pytest.mark.parametrize("garbage", [b"\x16\x03\x01\x02\x00\r\n\r\n", b"GET / HTTP/9\r\n\r\n",
                                     b"GET / HTTP/1.1\r\nX: " + b"x" * 40000 + b"\r\n\r\n",
                                     POST + "Content-Length: -1\r\n\r\n",
                                     POST + "Transfer-Encoding: chunked\r\n\r\nzz\r\n"],
                         ids=["TLS", "version", "long header", "length", "chunk"])
def test_what_is_not_http_harms_nothing(server, garbage):
    with server.connect() as exchange:
        try:
            assert b" 200 " not in exchange.send(garbage).socket.makefile("rb").read()
        except ConnectionResetError:
            pass
    assert server.post("/v1/solve", EASY).status == 200
