"""Checks real replies against api/openapi.json."""
import functools
import json
import re
from pathlib import Path

import jsonschema

DOCUMENT = json.loads((Path(__file__).resolve().parents[2] / "api" / "openapi.json").read_text("utf-8"))

# OpenAPI's dialect, or the newest that an older jsonschema knows: Ubuntu 22.04's stops at draft 7.
VALIDATOR = jsonschema.validators.validator_for({"$schema": "https://json-schema.org/draft/2020-12/schema"})

# jsonschema takes about a millisecond a result, so only the ends of a long array are checked.
ITEMS_AT_EACH_END = 12


def resolve(node):
    while "$ref" in node:
        node = functools.reduce(lambda parent, name: parent[name], node["$ref"].split("/")[1:], DOCUMENT)
    return node


def shortened(value):
    if isinstance(value, dict):
        return {name: shortened(member) for name, member in value.items()}
    if isinstance(value, list):
        if len(value) > 2 * ITEMS_AT_EACH_END:
            value = value[:ITEMS_AT_EACH_END] + value[-ITEMS_AT_EACH_END:]
        return [shortened(item) for item in value]
    return value


def validate(value, schema, what):
    validator = VALIDATOR({**schema, "components": DOCUMENT["components"]})
    error = jsonschema.exceptions.best_match(validator.iter_errors(shortened(value)))
    assert error is None, f"{what} breaks openapi.json at {list(error.absolute_path)}: {error.message[:500]}"


def strict_json(body):
    """Refuses what Python's reader lets through: other encodings, repeated names, NaN."""
    def unique(pairs):
        assert len(dict(pairs)) == len(pairs), f"a name is repeated in {[name for name, _ in pairs]}"
        return dict(pairs)

    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(body.decode("utf-8"), object_pairs_hook=unique, parse_constant=refuse)


def find_operation(method, path):
    for template, item in DOCUMENT["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", ".+", template), path):
            return item.get("get" if method == "HEAD" else method.lower())
    return None


def find_response(method, path, status):
    operation = find_operation(method, path)
    if operation is None:
        assert status >= 400, f"{method} {path} gave {status}, but is not in openapi.json"
        return DOCUMENT["components"]["responses"]["NotFound"]
    assert str(status) in operation["responses"], f"openapi.json has no {status} for {method} {path}"
    return resolve(operation["responses"][str(status)])


@functools.lru_cache(maxsize=64)
def check(method, path, status, content_type, body):
    """Raises AssertionError unless the specification allows this reply. `body` is bytes."""
    path, what = path.partition("?")[0], f"the {status} of {method} {path}"
    if method == "OPTIONS" and status == 204:  # a CORS preflight
        return
    content = find_response(method, path, status).get("content", {})
    if not content:
        assert not body, f"{what} should have no body"
        return
    media_type = (content_type or "").partition(";")[0].strip()
    assert media_type in content or "*/*" in content, f"{what} is {media_type}, not one of {list(content)}"
    if method == "HEAD" or media_type not in content:
        return
    if media_type == "application/x-ndjson":
        for line in shortened(body.splitlines()):
            validate(strict_json(line), content[media_type]["schema"], what)
        return
    value = strict_json(body) if media_type.endswith("json") else body.decode("utf-8")
    validate(value, content[media_type]["schema"], what)
    if status >= 400:
        assert value["status"] == status, f"{what} says that its status is {value['status']}"
