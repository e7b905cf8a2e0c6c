"""Holds every reply that any test receives against the OpenAPI document."""

import re
from functools import cache

import jsonschema_rs

from rouge_forty.api.spec.document import document

_ONLY_IF_LIMITED = {"RateLimit", "RateLimit-Policy"}
_CREDENTIALS = ("token", "key", "secret")


@cache
def _path_patterns():
    # Literal paths first, so that /players/me wins over /players/{id}.
    paths = sorted(document()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path) for path in paths]


@cache
def validator(reference):
    """A validator that also refuses any field which the spec does not declare."""
    closed = {"additionalProperties": False}
    schemas = {
        name: closed | schema if "properties" in schema else schema
        for name, schema in document()["components"]["schemas"].items()
    }
    schema = {"$ref": reference, "components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


@cache
def operation_at(method, path):
    template = next((each for regex, each in _path_patterns() if regex.fullmatch(path)), None)
    return document()["paths"].get(template, {}).get(method.lower())


def check_reply(response):
    request = response.request
    operation = operation_at(request.method, request.url.path)
    if operation is None:
        return
    where = f"{operation['operationId']} gave {response.status_code}"
    declared = operation["responses"].get(str(response.status_code))
    assert declared, f"{where}, which is not in the spec"
    assert "Cache-Control" in response.headers, f"{where} without Cache-Control"
    for header in declared.get("headers", {}).keys() - _ONLY_IF_LIMITED:
        assert header in response.headers, f"{where} without {header}"
    if "content" not in declared:
        return
    media_type = response.headers["content-type"].partition(";")[0]
    assert media_type in declared["content"], f"{where} as {media_type}"
    if media_type.endswith("json"):
        response.read()
        body, content = response.json(), declared["content"][media_type]
        validator(content["schema"]["$ref"]).validate(body)
        if any(body.get(field) for field in _CREDENTIALS):
            assert response.headers["Cache-Control"] == "no-store", f"{where} that may be stored"
        if response.is_error:
            assert body["code"] in content["examples"], f"{where} with an unlisted {body['code']}"
