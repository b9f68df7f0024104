"""What the service's benchmark and its soak share: a lean client, and a look at the server's process."""
import http.client
import json
import os
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

sys.path.append(str(Path(__file__).resolve().parents[2] / "blackbox"))

import problems  # noqa: E402, F401  (the black-box tests' own, passed on)


def connect(url: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=70)


def send(connection: http.client.HTTPConnection, path: str, body: Any,
         accept: str = "*/*") -> http.client.HTTPConnection:
    """`body` is bytes, or anything else to send as JSON."""
    encoded = body if isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("POST", path, encoded, {"Accept": accept})
    return connection


def receive(connection: http.client.HTTPConnection) -> tuple[int, bytes]:
    response = connection.getresponse()
    return response.status, response.read()


def metric(url: str, name: str) -> float:
    """The sum of the samples that begin with `name`."""
    connection = connect(url)
    connection.request("GET", "/metrics")
    lines = receive(connection)[1].decode().splitlines()
    connection.close()
    return sum(float(line.rsplit(" ", 1)[1]) for line in lines if line.startswith(name))


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads, also those that have ended. This is Linux's id for that clock."""
    return time.clock_gettime(~pid << 3 | 2)


def descriptors(pid: int) -> int:
    return len(os.listdir(f"/proc/{pid}/fd"))
