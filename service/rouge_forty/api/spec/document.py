"""The OpenAPI document: FastAPI's own, completed with security, refusals, links and examples."""

import json
from collections import defaultdict
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rouge_forty.api.catalog import GROUPS, ROUTES
from rouge_forty.api.games.replies import GameEvent
from rouge_forty.api.http import rate_limit
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.problems import MEANINGS, MEDIA_TYPE, Problem
from rouge_forty.api.http.routing import Route, with_headers
from rouge_forty.api.spec.examples import schema_examples
from rouge_forty.api.spec.examples.problems import problem_example
from rouge_forty.api.spec.links import links_from
from rouge_forty.api.spec.security import SECURITY, SECURITY_SCHEMES, security_of
from rouge_forty.api.spec.webhook import EVENT_SHAPES, webhook_operations
from rouge_forty.errors import Code

TITLE = "Rouge Forty"
_SCHEMAS = "#/components/schemas/"
_EVENTS_TAG = "Webhook events"
_DESCRIPTION = """\
Deals seeded games of solitaire, lists the legal moves, referees the ones you submit and keeps \
every history. Start with `create_game`: it needs no signup and returns a token.

- A body is read as JSON whatever its content type says. No body means `{}`. An unknown field is \
refused by name.
- A query parameter that looks misspelt, or belongs in the body, is refused. Others are ignored.
- The types here are the plain forms. Moves, cards, variants and times are also read as people \
write them, such as `T8 → T5`, `10♥`, `Rouge et Noir` and `2027-01-31 18:00 UTC`. Replies are \
canonical.
- `HEAD` works wherever `GET` does.
- Every field of a reply is always present, `null` where it does not apply. Times are RFC 3339 in \
UTC.
- The API grows by addition: ignore fields that you don't know, and expect new values of \
`variant`, `kind`, `mode`, `code` and `reason`.
- Errors are RFC 9457 problems with a stable `code`. A refusal changes nothing.
"""


@cache
def document() -> dict[str, Any]:
    routes = [route for route in ROUTES if route.include_in_schema]
    tags = {group.tag: group.description for group in GROUPS}
    tags[_EVENTS_TAG] = "What the service posts to a webhook's receiver."
    spec = get_openapi(
        title=TITLE,
        version=version("rouge-forty"),
        description=_DESCRIPTION,
        routes=routes,
        tags=[{"name": tag, "description": text} for tag, text in tags.items()],
        servers=[{"url": "/", "description": "The server that this document came from."}],
    )
    spec["security"] = SECURITY[Access.ANYONE]
    spec["components"]["securitySchemes"] = SECURITY_SCHEMES
    spec["components"]["schemas"] = schemas = _complete_schemas(spec["components"]["schemas"])
    spec["components"]["examples"] = {
        code.value: {"value": problem_example(code)}
        for code in Code
        if any(code in route.refusals for route in routes)
    }
    spec["webhooks"] = {
        event: _webhook(operation) for event, operation in webhook_operations(_SCHEMAS).items()
    }
    for route in routes:
        operation = spec["paths"][route.path][route.method.lower()]
        _complete_operation(operation, route, schemas)
        if links := links_from(route, routes):
            operation["responses"][str(route.status_code or 200)]["links"] = links
    return spec


def document_text() -> str:
    return json.dumps(document(), indent=2, ensure_ascii=False) + "\n"


def _webhook(operation: dict[str, Any]) -> dict[str, Any]:
    """Describe an event so that no generated client takes it for a route to call.

    openapi-generator 7 writes invalid code for any webhook that is not `x-internal`, and writes it
    over the module of the routes that have the same tag.
    """
    return {"post": {**operation, "tags": [_EVENTS_TAG], "x-internal": True}}


def _complete_schemas(schemas: dict[str, Any]) -> dict[str, Any]:
    # No route returns these as plain JSON, so FastAPI does not know of them.
    for shape in (Problem, GameEvent, *EVENT_SHAPES):
        schema = TypeAdapter(shape).json_schema(ref_template=_SCHEMAS + "{model}")
        schemas = {**schema.pop("$defs", {}), **schemas, shape.__name__: schema}
    # FastAPI's own shape for a 422, which no route here returns.
    schemas.pop("HTTPValidationError", None)
    schemas.pop("ValidationError", None)
    for name, example in schema_examples().items():
        schemas[name]["examples"] = [to_jsonable_python(example)]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            # A title only repeats the field's name, and generators make a type out of each.
            field.pop("title", None)
    return dict(sorted(schemas.items()))


def _complete_operation(operation: dict[str, Any], route: Route, schemas: dict[str, Any]) -> None:
    operation["security"] = security_of(route)
    if body := operation.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].removeprefix(_SCHEMAS)
        body["required"] = bool(schemas[name].get("required"))
    for parameter in operation.get("parameters", ()):
        parameter["schema"] = _plain_parameter(parameter["schema"])

    by_status = defaultdict(list)
    for code in Code:
        if code in route.refusals:
            by_status[MEANINGS[code].status].append(code)
    responses = {status: each for status, each in operation["responses"].items() if status < "4"}
    for status, codes in by_status.items():
        responses[str(status)] = _problem_response(status, codes)
    for status, response in responses.items():
        if route.rate_limited and (status < "3" or status == "429"):
            limits = with_headers(**rate_limit.HEADERS)["headers"]
            response["headers"] = response.get("headers", {}) | limits
    operation["responses"] = dict(sorted(responses.items()))


def _plain_parameter(schema: dict[str, Any]) -> dict[str, Any]:
    """Drop null and the title from a parameter's schema: it can be left out, but never be null."""
    [choice] = [each for each in schema.get("anyOf", [{}]) if each.get("type") != "null"]
    rest = {key: schema[key] for key in schema if key not in ("anyOf", "title", "description")}
    return {**choice, **rest}


def _problem_response(status: int, codes: list[Code]) -> dict[str, Any]:
    response = {
        "description": "\n\n".join(f"`{code}`: {MEANINGS[code].when}." for code in codes),
        "content": {
            MEDIA_TYPE: {
                "schema": {"$ref": _SCHEMAS + "Problem"},
                "examples": {
                    code.value: {"$ref": f"#/components/examples/{code}"} for code in codes
                },
            }
        },
    }
    if status in (429, 503):
        response |= with_headers(Retry_After="Seconds to wait before trying again.")
    return response
