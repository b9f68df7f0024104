"""Runs the back end that docs/judges.md shows."""
import http.server
import re
import threading
import urllib.error

import pytest
from api_support import TIME_TEXT
from harness import ROOT
from judge_support import as_text


@pytest.fixture
def judge(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    [source] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "judges.md").read_text("utf-8"), re.S)
    names = {}
    exec(source, names)
    return names["judge"]


@pytest.fixture
def busy(server):
    """A front for the service that answers 503 as long as it has `refusals` left."""
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            front.refusals -= 1
            self.send_response(503 if front.refusals >= 0 else 200)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(b"" if front.refusals >= 0 else server.post(self.path, body).body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as front:
        front.url = f"http://127.0.0.1:{front.server_port}"
        threading.Thread(target=front.serve_forever, args=[0.01], daemon=True).start()
        yield front
        front.shutdown()


def test_verdicts(judge, server):
    assert judge(server.url, TIME_TEXT, b"NO\nYES\n") == ("accepted", "")
    verdict, feedback = judge(server.url, TIME_TEXT, b"NO\n\xff\x00\n")
    assert verdict == "wrong-answer" and feedback.startswith("Case 2")


def test_unknown_is_no_verdict(judge, serve, hard):
    assert judge(serve().url, as_text(hard), b"NO", timeouts_ms=(10, 20))[0] == "needs-review"


def test_a_busy_service_is_asked_again_but_not_for_ever(judge, busy):
    busy.refusals = 4
    assert judge(busy.url, TIME_TEXT, b"NO YES")[0] == "accepted"
    busy.refusals = 5
    with pytest.raises(urllib.error.HTTPError, match="503"):
        judge(busy.url, TIME_TEXT, b"NO YES")


def test_bad_test_data_is_no_verdict(judge, server):
    with pytest.raises(urllib.error.HTTPError, match="422"):
        judge(server.url, "2 2 1\nSD\n", b"YES")
