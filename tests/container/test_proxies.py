"""Streams behind the project's HAProxy and the manual's nginx, each with a read timeout of 3 s."""
import gzip
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from engine import IMAGE, ROOT, SAMPLES, Compose, connect, endless_maze, free_port, request, wait_until_ready


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


@pytest.fixture(scope="module")
def ports(tmp_path_factory):
    """HAProxy's, and nginx's."""
    folder, port = tmp_path_factory.mktemp("proxies"), free_port()
    haproxy = (ROOT / "scripts/packaging/proxy/haproxy.cfg").read_text()
    (folder / "haproxy.cfg").write_text(changed(haproxy, "timeout server 75s", "timeout server 3s"))
    nginx = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploy.md").read_text(), re.S)[1]
    nginx = changed(changed(nginx, "proxy_read_timeout 75s", "proxy_read_timeout 3s"), "127.0.0.1:", "mazed:")
    (folder / "nginx.conf").write_text(nginx)
    (folder / "compose.json").write_text(json.dumps({"services": {
        "proxy": {"volumes": [f"{folder}/haproxy.cfg:/etc/haproxy/haproxy.cfg:ro"]},
        "nginx": {"image": f"{IMAGE}-nginx", "ports": [f"127.0.0.1:{port}:80"], "depends_on": ["mazed"],
                  "volumes": [f"{folder}/nginx.conf:/etc/nginx/sites-available/default:ro"]}}}))
    files = "scripts/packaging/proxy/compose.yml", folder / "compose.json"
    with Compose(*files, MAZED_CPUS="1", MAZED_REPLICAS="1").up() as compose:
        wait_until_ready(port)
        yield compose.port, port


SEARCH = {"grid": endless_maze(), "find": "longest", "timeout_ms": 10000}


def stream(port):
    """The lines, and the seconds from the first one's arrival to the last one's."""
    with connect(port) as connection:
        connection.request("POST", "/v1/solve", json.dumps(SEARCH), {"Accept": "application/x-ndjson"})
        reply = connection.getresponse()
        assert reply.status == 200
        lines, arrivals = zip(*((json.loads(line), time.monotonic()) for line in reply))
    return lines, arrivals[-1] - arrivals[0]


def test_a_long_search_gets_through_as_a_stream_and_not_otherwise(ports):
    with ThreadPoolExecutor(4) as clients:
        streams = clients.map(stream, ports)
        assert list(clients.map(lambda port: request(port, "/v1/solve", SEARCH)[0], ports)) == [504, 504]
    for (*progress, result, done), seconds in streams:
        assert (result["answer"], result["reason"], done) == ("YES", "timeout", {"done": True})
        assert progress[-1]["progress"]["elapsed_ms"] > 6000
        assert seconds > 3, "the proxy held the lines back"


def test_nginx_takes_the_largest_body_and_compresses_replies(ports):
    text, answers = SAMPLES[0]
    assert request(ports[1], "/v1/solve", text.ljust(32 << 20)) == (200, answers)
    with connect(ports[1]) as connection:
        connection.request("POST", "/v1/batch", "1 2 1\nSD\n" * 100, {"Accept-Encoding": "gzip"})
        assert len(json.loads(gzip.decompress(connection.getresponse().read()))["results"]) == 100
