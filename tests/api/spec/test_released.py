"""Today's spec keeps every promise of each released one, which lie in `released/`."""

import copy
import json
from pathlib import Path

import pytest

from rouge_forty.api.spec.document import document

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))
# The server still takes these, as test_create.py shows, but the spec now tells of them in words.
TOLD_IN_WORDS = {
    "NewGame.seed no longer takes integer",
    "NewGame.deck no longer takes string",
    "NewGame.moves no longer takes string",
    "Submission.moves no longer takes string",
}
# Only requests have this enum, so no client can meet a value that it does not know.
ONLY_SENT = {"EventType"}
BOUNDS = {
    **dict.fromkeys(("maximum", "maxLength", "maxItems"), float("inf")),
    **dict.fromkeys(("minimum", "minLength", "minItems"), float("-inf")),
}


def operations(spec):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in (spec["paths"] | spec["webhooks"]).items()
        for method, operation in methods.items()
    }


def types(schema):
    """The schema's choices, each under a name such as `string`, `Game` or `list of Pile`."""

    def name(choice):
        if "$ref" in choice:
            return choice["$ref"].rpartition("/")[2]
        if "items" in choice:
            return f"list of {' or '.join(types(choice['items']))}"
        return choice.get("format") or choice["type"]

    return {name(choice): choice for choice in schema.get("anyOf", [schema])}


def input_breaks(where, old, new):
    for name, before in types(old).items():
        # A query parameter that may now repeat is still sent once in the same way.
        now = types(new).get(name) or types(new).get(f"list of {name}", {}).get("items")
        if now is None or ("?" not in where and name not in types(new)):
            yield f"{where} no longer takes {name}"
            continue
        for bound, loosest in BOUNDS.items():
            sign = 1 if loosest > 0 else -1
            if sign * now.get(bound, loosest) < sign * before.get(bound, loosest):
                yield f"{where} has a tighter {bound}"
        if "enum" in now and not set(now["enum"]) >= set(before.get("enum", [None])):
            yield f"{where} takes fewer values"
    if "default" in old and old["default"] != new.get("default"):
        yield f"{where} has another default"


def schema_breaks(name, old, new):
    # A generated client fails on a value that its enum lacks, so an enum cannot even grow.
    values, were = set(new.get("enum", ())), set(old.get("enum", ()))
    if values != were and not (name in ONLY_SENT and values > were):
        yield f"{name} has other values"
    is_request = old.get("additionalProperties") is False
    required, was_required = set(new.get("required", ())), set(old.get("required", ()))
    for field in required - was_required if is_request else was_required - required:
        yield f"{name}.{field} is {'now' if is_request else 'no longer'} required"
    for field, before in old.get("properties", {}).items():
        if field not in new["properties"]:
            yield f"{name}.{field} is gone"
        elif is_request:
            yield from input_breaks(f"{name}.{field}", before, new["properties"][field])
        elif set(types(before)) != set(types(new["properties"][field])):
            yield f"{name}.{field} has another type"


def bodies(operation):
    messages = {"request": operation.get("requestBody", {}), **operation["responses"]}
    return {
        (status, media_type, *types(content["schema"]))
        for status, message in messages.items()
        for media_type, content in message.get("content", {"": {"schema": {"type": ""}}}).items()
        if message
    }


def operation_breaks(name, old, new):
    if old["operationId"] != new["operationId"]:
        yield f"{name} has another id"
    # Generators name modules and classes by tag. They make none for a webhook.
    if old["tags"] != new["tags"] and " /" in name:
        yield f"{name} has another tag"
    if any(way not in (new["security"] or [{}]) for way in old["security"] or [{}]):
        yield f"{name} takes fewer tokens"
    for body in bodies(old) - bodies(new):
        yield f"{name} lost {' '.join(body)}"
    before, now = ({each["name"]: each for each in op.get("parameters", ())} for op in (old, new))
    for key, parameter in now.items():
        if parameter["required"] and not before.get(key, {}).get("required"):
            yield f"{name}?{key} is now required"
    for key, parameter in before.items():
        if now.get(key, {}).get("in") != parameter["in"]:
            yield f"{name}?{key} is gone"
        else:
            yield from input_breaks(f"{name}?{key}", parameter["schema"], now[key]["schema"])


def breaks(old, new):
    found = set()
    for compare, before, now in (
        (operation_breaks, operations(old), operations(new)),
        (schema_breaks, old["components"]["schemas"], new["components"]["schemas"]),
    ):
        for name in before:
            found |= set(compare(name, before[name], now[name]) if name in now else [f"no {name}"])
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_released_is_lost_or_narrowed(release):
    assert breaks(json.loads(release.read_bytes()), document()) - TOLD_IN_WORDS == set()


def test_each_kind_of_break_is_noticed():
    released = json.loads(RELEASES[0].read_bytes())
    spec = copy.deepcopy(released)
    schemas, listing = spec["components"]["schemas"], spec["paths"]["/v1/games"]["get"]
    parameters = {each["name"]: each for each in listing["parameters"]}
    del spec["paths"]["/healthz"], schemas["Hint"], schemas["Game"]["properties"]["stuck"]
    del spec["paths"]["/v1/games"]["post"]["responses"]["200"]
    listing["operationId"], listing["tags"] = "games", ["Lists"]
    listing["parameters"].remove(parameters["cursor"])
    parameters["limit"]["schema"]["maximum"] = 100
    schemas["Game"]["properties"]["score"] = {"type": "string"}
    schemas["NewGame"]["required"] = ["seed"]
    schemas["Status"]["enum"].append("lost")
    assert breaks(released, spec) == {
        *("no GET /healthz", "no Hint", "Game.stuck is gone", "Game.score has another type"),
        *("GET /v1/games has another id", "GET /v1/games has another tag"),
        *("GET /v1/games?cursor is gone", "GET /v1/games?limit has a tighter maximum"),
        *("NewGame.seed is now required", "Status has other values"),
        "POST /v1/games lost 200 application/json CreatedGame",
    }
