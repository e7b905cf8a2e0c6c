"""The OpenAPI document: FastAPI's own, completed with refusals, links and examples."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python
from starlette.routing import BaseRoute

from rouge_forty.api.games.replies import GameEvent
from rouge_forty.api.http.problems import Problem
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.routers import TAGS, include_routers
from rouge_forty.api.spec.examples import schema_examples
from rouge_forty.api.spec.examples.problems import problem_example
from rouge_forty.api.spec.links import links_from
from rouge_forty.api.spec.operations import SECURITY_SCHEMES, complete_operation, refusals_in
from rouge_forty.api.spec.webhook import EVENT_SHAPES, webhook_operations
from rouge_forty.errors import Code

TITLE = "Rouge Forty"
_SCHEMAS = "#/components/schemas/"
_EVENTS_TAG = "Webhook events"
_DESCRIPTION = """\
Deals seeded games of solitaire, lists the legal moves, referees the ones you submit and keeps \
every history. Start with `create_game`: it needs no signup and returns a token.

### Requests

- A body is read as JSON whatever its content type says. No body, or `[]`, means `{}`. An unknown \
field is refused by name. A body has at most 1,000 fields and 20,000 lists and objects.
- The types here are the plain forms. Moves, cards, variants and times are also read as people \
write them, such as `T8 → T5`, `10♥`, `Rouge et Noir` and `2027-01-31 18:00 UTC`. Replies are \
canonical.
- An unknown query parameter is refused, with the names that the route takes. Only cache-busters \
and trackers are ignored: `t`, `v`, `ts`, `cb`, names that start with `_` or `utm_`, and any \
unknown name on a picture.
- Repeating a list parameter means any of its values. Of a repeated `limit` or `cursor`, the last \
counts. Any other parameter is refused if it has two different values.
- `HEAD` works wherever `GET` does, and a stray slash in a path is ignored.
- Closing the connection cancels a request, but a write that has begun is still committed whole.

### Replies

- Every field of a reply is always present, `null` where it does not apply. Times are RFC 3339 in \
UTC.
- The API grows by addition: ignore fields that you don't know, and expect new values of \
`variant`, `kind`, `mode`, `code` and `reason`.
- Errors are RFC 9457 problems with a stable `code`. A refusal changes nothing. A move is judged \
in this order: its token, its shape, whether the game exists and is the caller's, whether it is a \
repeat, `If-Match`, `version`, whether the game is over, the rules, and the storage limit.
- A successful read has `Cache-Control: private, no-cache`. Streams, errors and replies to writes \
have `no-store`. Send a game's `ETag` as `If-None-Match` to get 304 while it is unchanged.
- With `Accept-Encoding: gzip`, a reply of 1,000 bytes or more is compressed, unless it is a \
stream or a PNG. Its `ETag` then ends in `-gzip"`.
- A page on another origin can read `Content-Disposition`, `Date`, `ETag`, `Location`, \
`RateLimit`, `RateLimit-Policy`, `Retry-After` and `X-Request-Id`.

### Callers

- A player's token, an app's key and the operator's token are all sent as `Authorization: Bearer`. \
One that is unknown or revoked is 401 even where none is needed, except on the health probes. A \
`Basic` header is taken for a proxy's, and ignored.
- An app's key and the operator's token cannot play.
- Revoking a token or key also refuses its writes that are under way, and closes its private \
streams.
- A request with a `RateLimit` header in its reply spends one of the caller's allowance, even if \
it is refused. It spends none if it is 400, 413 or 422, returns an existing game, or repeats an \
`Idempotency-Key`.
- A request that costs more than remains of an allowance is admitted while anything remains. The \
debt is paid from the next allowance.
"""


@cache
def document() -> dict[str, Any]:
    """Return the spec of the API alone, for which no settings are needed."""
    include_routers(router := APIRouter())
    return describe(router.routes)


def describe(routes: Sequence[BaseRoute]) -> dict[str, Any]:
    """Return the spec of an app's routes. Those that a host has added stay as FastAPI has them."""
    tags = {**TAGS, _EVENTS_TAG: "What the service posts to a webhook's receiver."}
    spec = get_openapi(
        title=TITLE,
        version=version("rouge-forty"),
        description=_DESCRIPTION,
        routes=routes,
        tags=[{"name": tag, "description": text} for tag, text in tags.items()],
        servers=[{"url": "/", "description": "The server that this document came from."}],
    )
    spec["security"] = [{}, {"token": []}]
    # The routes are in the order of their use, which is no order to read them in.
    spec["paths"] = dict(sorted(spec["paths"].items()))
    components = spec["components"]
    components["schemas"] = schemas = _complete_schemas(components["schemas"])
    components["securitySchemes"] = components.get("securitySchemes", {}) | SECURITY_SCHEMES
    spec["webhooks"] = {
        event: _webhook(operation) for event, operation in webhook_operations(_SCHEMAS).items()
    }
    ours = [
        route
        for each in iter_route_contexts(routes)
        if isinstance(route := each.original_route, ApiRoute) and route.include_in_schema
    ]
    codes: set[Code] = set()
    for route in ours:
        [method] = route.methods or ["GET"]
        operation = spec["paths"][route.path_format][method.lower()]
        complete_operation(operation, route, schemas)
        codes |= refusals_in(operation)
        if links := links_from(route, ours):
            operation["responses"][str(route.status_code or 200)]["links"] = links
    components["examples"] = {
        code.value: {"value": problem_example(code)} for code in Code if code in codes
    }
    # FastAPI's own shape for a 422, which no route of ours returns.
    if "HTTPValidationError" not in json.dumps(spec["paths"]):
        del schemas["HTTPValidationError"], schemas["ValidationError"]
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
    for name, example in schema_examples().items():
        schemas[name]["examples"] = [to_jsonable_python(example)]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            # A title only repeats the field's name, and generators make a type out of each.
            field.pop("title", None)
    return dict(sorted(schemas.items()))
