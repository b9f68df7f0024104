"""The specification's examples are true, and the checker of replies can fail."""
import json

import pytest

import spec
from api_support import ok


def examples(node):
    return {name: example["value"] for media in spec.resolve(node).get("content", {}).values()
            for name, example in media.get("examples", {}).items()}


def exchanges():
    """Each example request, with the reply of the same name."""
    for path, item in spec.DOCUMENT["paths"].items():
        if post := item.get("post"):
            requests, replies = examples(post["requestBody"]), examples(post["responses"]["200"])
            assert requests and requests.keys() == replies.keys(), path
            for name in requests:
                yield pytest.param(path, requests[name], replies[name], id=f"{path} {name}")


@pytest.mark.parametrize("path, body, expected", list(exchanges()))
def test_an_example_request_gives_its_example_reply(server, path, body, expected):
    reply = server.post(path, body)
    if path == "/v1/generate":  # its data may change with the generator, so the example need only be sound
        assert server.post("/v1/solve", expected["input"]).text == expected["output"]
        assert len(ok(reply)["input"].split()) == len(expected["input"].split())
        return
    if path == "/v1/draw":  # the example is only the picture's beginning
        assert reply.text.startswith(expected.rstrip("…"))
        return
    assert (reply.text if isinstance(expected, str) else ok(reply)) == expected


def test_the_example_errors_are_real(server):
    causes = {"trailingComma": '{"grid":["SG"],}', "misspelledField": '{"grid":["SD"],"tiem":1}'}
    documented = {name: value for response in spec.DOCUMENT["components"]["responses"].values()
                  for name, value in examples(response).items()}
    assert {name: server.post("/v1/solve", body).json for name, body in causes.items()} == documented


def test_every_get_route_is_served_with_its_example(server):
    for path, item in spec.DOCUMENT["paths"].items():
        if "get" in item and "{" not in path:
            reply = server.get(path)
            assert reply.status == 200, path
            assert all(reply.json == value for value in examples(item["get"]["responses"]["200"]).values())


def test_the_server_serves_this_document_for_its_own_version(server):
    assert ok(server.get("/openapi.json")) == spec.DOCUMENT
    assert ok(server.get("/v1/info"))["version"] == spec.DOCUMENT["info"]["version"]


def test_each_request_schema_lists_the_fields_that_its_route_knows(server):
    for route in "solve", "batch", "verify", "times", "grade", "generate":
        schema = spec.DOCUMENT["components"]["schemas"][route.capitalize() + "Request"]
        known = server.post(f"/v1/{route}", {"?": 1}).json["detail"].partition("known: ")[2].rstrip(").")
        assert set(known.split(", ")) == set(schema["properties"])


def test_each_route_lists_the_parameters_that_it_knows(server):
    for path, item in spec.DOCUMENT["paths"].items():
        if post := item.get("post"):
            listed = {p["name"] for p in map(spec.resolve, post["parameters"]) if p["in"] == "query"}
            known = server.post(f"{path}?zzz", {}).json["detail"].partition("known: ")[2].rstrip(").")
            assert set(known.split(", ")) == listed, path


@pytest.mark.parametrize("status, content_type, body", [
    (200, "application/json", {"kind": "exact-time", "answer": "NO"}),
    (200, "application/json", {"kind": "exact-time", "answer": "YES", "extra": 1}),
    (200, "application/json", {"kind": "exact-time", "answer": "UNKNOWN", "reason": "work", "detail": "."}),
    (200, "application/json", '{"kind":"exact-time","answer":"YES","answer":"YES"}'),
    (200, "text/plain", "Yes\n"),
    (200, "text/html", "YES\n"),
    (418, "application/problem+json", {"title": "T", "status": 418, "code": "c", "detail": "."}),
    (422, "application/problem+json", {"title": "T", "status": 400, "code": "c", "detail": "."}),
])
def test_the_checker_refuses_a_wrong_reply(status, content_type, body):
    text = body if isinstance(body, str) else json.dumps(body)
    with pytest.raises(AssertionError):
        spec.check("POST", "/v1/solve", status, content_type, text.encode())
