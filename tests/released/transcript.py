"""Reads and plays the transcripts in recorded/. Their lines are:

    serve [VARIABLE=VALUE...] [FLAG...]      starts the service that the lines below it use
    METHOD PATH [Header: value]... BODY      a request; the body has printf's escapes
    $ COMMAND                                a shell command, with the service's port in $PORT
      REPLY                                  indented: what the release replied

To add a case, write its line, and record the replies of a build of the last release:

    MAZED_PROGRAM=OLD/mazed PYTHONPATH=tests/blackbox python3 tests/released/transcript.py FILE...
"""
import codecs
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import harness

REQUEST = re.compile(r"([A-Z]+) (\S+)((?: \[[A-Z][\w-]+: [^]]*])*) ?(.*)")
HEADER = re.compile(r"\[([\w-]+): ([^]]*)]")
NOTED_HEADERS = ["Allow", "Retry-After", "WWW-Authenticate", "Maze-Warning", "Access-Control-Allow-Origin"]


def read(path):
    """Gives each line that is not a reply, with its number and the reply below it."""
    entries = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("  "):
            entries[-1][2].append(line[2:])
        else:
            entries.append((number, line, []))
    return entries


def metric_names(text):
    """Each metric's type, and each sample's name and labels. The refusals' labels are their error codes."""
    lines = [line.removeprefix("# ") if line.startswith("# TYPE") else line.rpartition(" ")[0]
             for line in text.splitlines() if not line.startswith("# HELP")]
    varying_label = re.compile(r'\b(lane|le|version|route|code)="[^"]*"')
    return list(dict.fromkeys(varying_label.sub(r"\1", line) for line in lines))


class Player:
    def __init__(self, folder):
        self.folder, self.server = folder, None

    def play(self, line):
        """Gives the reply's lines: the status and the headers of note, and then the output."""
        if line.startswith("serve"):
            self.serve(shlex.split(line)[1:])
        elif line.startswith("$ "):
            return self.run(line[2:])
        elif line and not line.startswith("#"):
            return self.send(*REQUEST.fullmatch(line).groups())
        return []

    def serve(self, words):
        self.stop()
        (self.folder / "token").write_text("from-a-file\n")
        variables = dict(word.split("=", 1) for word in words if word.startswith("MAZED_"))
        flags = [word for word in words if not word.startswith("MAZED_")]
        self.server = harness.Server(self.folder, *flags, env=variables, cwd=self.folder)

    def run(self, command):
        variables = {"PATH": f"{harness.PROGRAM.parent}:{os.environ['PATH']}", "LC_ALL": "C",
                     "PORT": str(self.server.port) if self.server else ""}
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=self.folder, input="",
                              env=harness.environment(variables), capture_output=True, encoding="utf-8",
                              timeout=harness.PATIENCE)
        message = " [Message: ...]" if done.stderr else ""
        return [f"exit {done.returncode}{message}", *done.stdout.splitlines()]

    def send(self, method, path, headers, body):
        reply = self.server.request(method, path, codecs.escape_decode(body.encode())[0] or None,
                                    dict(HEADER.findall(headers)))
        media_type = (reply.headers["Content-Type"] or "").partition(";")[0]
        noted = [f"[{name}: {reply.headers[name]}]" for name in NOTED_HEADERS if name in reply.headers]
        head = " ".join([str(reply.status), media_type, *noted]).strip()
        if path in ("/", "/openapi.json") or media_type == "image/svg+xml":
            return [head]
        if media_type == "application/x-ndjson":
            return [head, *(line for line in reply.text.splitlines() if not line.startswith('{"progress"'))]
        is_metrics = path == "/metrics" and reply.status == 200
        return [head, *(metric_names(reply.text) if is_metrics else reply.text.splitlines())]

    def stop(self):
        if self.server:
            self.server.stop()
        self.server = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def record(path):
    lines = []
    with tempfile.TemporaryDirectory() as folder, Player(Path(folder)) as player:
        for _, line, _ in read(path):
            lines += [line, *("  " + reply for reply in player.play(line))]
    path.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(Path(name))
