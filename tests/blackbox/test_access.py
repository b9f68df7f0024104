"""The bearer token, the listening address and CORS."""
import email.utils
import time

import pytest

from problems import EASY

TOKEN = "correct-horse-battery"
ORIGIN = "https://app.example.org"
PREFLIGHT = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST",
             "Access-Control-Request-Headers": "authorization, content-type"}


def test_the_token_guards_the_api_and_the_metrics(serve):
    server = serve(env={"MAZED_TOKEN": TOKEN})
    for method, path, body in [("POST", "/v1/solve", EASY), ("GET", "/v1/info", None),
                               ("GET", "/metrics", None), ("GET", "/%761/info", None),
                               ("GET", "/v1/unknown", None), ("GET", "http://test/metrics", None)]:
        reply = server.request(method, path, body)
        assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, 'Bearer realm="mazed"')
    for path in ["/v1/info", "/metrics"]:
        assert server.get(path, {"Authorization": f"Bearer {TOKEN}"}).status == 200
    for path in ["/", "/assets/icon.svg", "/openapi.json", "/healthz", "/readyz"]:
        assert server.get(path).status == 200


def test_only_the_whole_token_will_do_and_it_is_never_shown(serve):
    server = serve(env={"MAZED_TOKEN": TOKEN})
    for wrong in ["Bearer", "Bearer ", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x", f"Bearer {TOKEN.upper()}",
                  f"Bearer x{TOKEN[1:]}", f"Basic {TOKEN}", TOKEN, f"Bearer{TOKEN}", "Bearer " + TOKEN * 200]:
        assert server.post("/v1/solve", EASY, {"Authorization": wrong}).status == 401
    assert server.post(f"/v1/solve?access_token={TOKEN}", EASY).status == 401
    granted = {"Authorization": f"bearer  {TOKEN} "}
    shown = server.get("/v1/info", granted).text + server.get("/metrics", granted).text
    assert "workers" in shown
    server.stop()
    assert TOKEN[:-1] not in shown + server.output + server.errors


def test_a_token_file_wins_over_the_variable(serve, tmp_path):
    (tmp_path / "token").write_bytes(f"{TOKEN}\r\n".encode())
    server = serve("--token-file", tmp_path / "token", env={"MAZED_TOKEN": "other"})
    assert server.get("/v1/info", {"Authorization": f"Bearer {TOKEN}"}).status == 200
    assert server.get("/v1/info", {"Authorization": "Bearer other"}).status == 401


def test_the_token_may_be_a_credential_from_systemd(serve, tmp_path):
    assert serve(env={"CREDENTIALS_DIRECTORY": str(tmp_path)}).get("/v1/info").status == 200
    (tmp_path / "mazed.token").write_text(TOKEN)
    server = serve(env={"CREDENTIALS_DIRECTORY": str(tmp_path)})
    assert server.get("/v1/info").status == 401
    assert server.get("/v1/info", {"Authorization": f"Bearer {TOKEN}"}).status == 200


@pytest.mark.parametrize("content", [None, "", "\n", "secret words\n", "secret" * 500])
def test_a_useless_token_file_never_leaves_the_service_open(mazed, tmp_path, content):
    if content is not None:
        (tmp_path / "token").write_text(content)
    done = mazed("serve", "--port", 0, "--token-file", "token", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "secret" not in done.stderr


def test_it_listens_on_loopback_by_default(server):
    assert server.url.startswith("http://127.0.0.1:") and server.errors == ""


def test_another_address_with_no_token_gives_a_warning(serve):
    assert "MAZED_TOKEN" in serve("--host", "0.0.0.0", env={"MAZED_TOKEN": ""}).errors
    assert serve("--host", "0.0.0.0", env={"MAZED_TOKEN": TOKEN}).errors == ""


def cors_headers(reply):
    return {name: value for name, value in reply.headers.items() if name.startswith("Access-Control-")}


def test_cors_is_off_by_default(server):
    assert not cors_headers(server.post("/v1/solve", EASY, {"Origin": ORIGIN}))
    assert not cors_headers(server.request("OPTIONS", "/v1/solve", None, PREFLIGHT))


def status_from_page(server, origin, host):
    with server.connect() as exchange:
        exchange.send(f"POST /v1/solve HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\n"
                      f"Authorization: Bearer {TOKEN}\r\nContent-Length: 3\r\n\r\nS\nG")
        reply = exchange.reply()
    assert reply.status == 200 or reply.json["code"] == "foreign-origin"
    return reply.status


@pytest.mark.parametrize("origin, host, status", [
    ("http://localhost:8080", "localhost:8080", 200), ("http://LocalHost", "localhost:80", 200),
    ("http://127.0.0.1:8080", "127.0.0.1:8080", 200), ("https://192.0.2.7", "192.0.2.7", 200),
    ("http://[::1]:8080", "[::1]:8080", 200),
    (ORIGIN, "localhost:8080", 403), ("null", "localhost:8080", 403), ("", "localhost:8080", 403),
    ("http://localhost:3000", "localhost:8080", 403), ("http://localhost:8080", "127.0.0.1:8080", 403),
    ("https://localhost", "localhost:80", 403), ("ftp://localhost", "localhost", 403),
    ("http://example.org:8080", "example.org:8080", 403),
    ("http://localhost.example.org", "localhost.example.org", 403),
    ("http://127.0.0.1.example.org", "127.0.0.1.example.org", 403),
])
def test_with_no_token_only_the_services_own_page_may_post(server, origin, host, status):
    assert status_from_page(server, origin, host) == status
    assert server.get("/v1/info", {"Origin": origin}).json["token_required"] is False


def test_a_token_or_a_listed_origin_lets_another_page_post(serve):
    listing, guarded = serve("--cors-origins", ORIGIN), serve(env={"MAZED_TOKEN": TOKEN})
    assert status_from_page(listing, ORIGIN, "mazed.example") == 200
    assert status_from_page(listing, "http://mazed.example", "mazed.example") == 403
    assert status_from_page(guarded, ORIGIN, "mazed.example") == 200
    assert guarded.get("/v1/info", {"Authorization": f"Bearer {TOKEN}"}).json["token_required"] is True


def test_cors_allows_the_listed_origins_only(serve):
    server = serve("--cors-origins", f"http://localhost:3000, {ORIGIN}", env={"MAZED_TOKEN": TOKEN})
    preflight = server.request("OPTIONS", "/v1/solve", None, PREFLIGHT)
    assert (preflight.status, preflight.headers["Access-Control-Allow-Origin"]) == (204, ORIGIN)
    assert preflight.headers["Access-Control-Allow-Methods"] == "POST"
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]

    refusal = server.post("/v1/solve", EASY, PREFLIGHT)
    assert (refusal.status, refusal.headers["Access-Control-Allow-Origin"]) == (401, ORIGIN)
    assert "Maze-Warning" in refusal.headers["Access-Control-Expose-Headers"]
    for other in [ORIGIN + ".example.net", ORIGIN[:-1], ORIGIN.replace("https", "http"), "null"]:
        reply = server.get("/healthz", {"Origin": other})
        assert not cors_headers(reply) and reply.headers["Vary"] == "Origin"


def test_the_body_of_a_preflight_is_not_stored(serve):
    """No room could be found for it, and it is answered all the same."""
    server = serve("--cors-origins", ORIGIN, "--max-request-memory-bytes", "4M", env={"MAZED_TOKEN": TOKEN})
    size = 1500_000
    exchanges = [server.connect().send_head("OPTIONS", "/v1/solve", {**PREFLIGHT, "Content-Length": size})
                 .send(bytes(size - 1)) for _ in range(6)]
    assert [exchange.send(b"x").reply().status for exchange in exchanges] == [204] * 6


def test_a_refusal_in_the_middle_of_a_request_has_the_usual_headers(serve):
    server = serve("--cors-origins", ORIGIN, "--idle-timeout-ms", 300, env={"MAZED_TOKEN": TOKEN})
    stalled = {"Origin": ORIGIN, "Content-Length": 9}
    unknown, known = (server.connect().send_head("POST", "/v1/solve", {**stalled, **more})
                      for more in [{}, {"Authorization": f"Bearer {TOKEN}"}])
    replies = [unknown.reply(), known.reply()]
    assert [reply.status for reply in replies] == [401, 408]
    assert "realm=" in replies[0].headers["WWW-Authenticate"]
    for reply in replies:
        assert reply.headers["Access-Control-Allow-Origin"] == ORIGIN and reply.headers["X-Request-Id"]
        assert abs(email.utils.parsedate_to_datetime(reply.headers["Date"]).timestamp() - time.time()) < 600


def test_such_a_refusal_of_head_has_no_body(serve):
    with serve("--idle-timeout-ms", 300).connect() as exchange:
        reply = exchange.send_head("HEAD", "/", {"Content-Length": 9}).socket.makefile("rb").read()
    assert reply.startswith(b"HTTP/1.1 408") and reply.endswith(b"\r\n\r\n")


def test_cors_can_allow_any_origin(serve):
    reply = serve("--cors-origins", "*").post("/v1/solve", EASY, {"Origin": ORIGIN})
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
