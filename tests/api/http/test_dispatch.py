"""Finding a route and calling its endpoint, held against what FastAPI makes of the same routes."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from typing import Annotated

import pytest
from fastapi import Cookie, Depends, Header, Query, Response
from fastapi.exceptions import RequestValidationError
from starlette.requests import Request
from starlette.routing import Match

from rouge_forty.api.catalog import ROUTES
from rouge_forty.api.http.dispatch import RouteTable
from rouge_forty.api.http.fields import Body, Reply
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.http.validation_errors import refusal_from
from rouge_forty.errors import Refusal


def test_the_table_finds_what_a_search_of_the_patterns_would():
    table = RouteTable(ROUTES)
    in_order = sorted(ROUTES, key=lambda route: "{" in route.path)
    filled = {re.sub(r"\{\w+\}", name, each.path) for each in ROUTES for name in ("x", "me", "")}
    for path in {variant for each in filled for variant in (each, each + "/", each.rstrip("/"))}:
        for method in ("GET", "POST", "PATCH", "DELETE", "PUT"):
            scope = {"type": "http", "method": method, "path": path}
            matches = ((route, *route.matches(scope)) for route in in_order)
            found = [(route, it["path_params"]) for route, how, it in matches if how is Match.FULL]
            assert table.find(method, path) == (found[0] if found else None), (method, path)


class Sent(Body):
    count: int = 1


class Echo(Reply):
    values: list[object]


async def _page(size: Annotated[int, Query(ge=1)] = 5) -> int:
    return size * 10


async def _range(page: Annotated[int, Depends(_page)], start: int = Query(alias="from")) -> int:
    return page + start


routes = Routes("Test", "")


@routes.add("POST /things/{id}", "", status_code=201)
async def echo(
    id: str,
    body: Sent,
    response: Response,
    end: Annotated[int, Depends(_range)],
    tag: Annotated[list[int] | None, Query()] = None,
    key: Annotated[int | None, Header(alias="Some-Key")] = None,
) -> Echo:
    response.headers["Location"] = "/there"
    if key:
        response.status_code = 200
    return {"values": [id, body.count, end, tag, key], "undeclared": "a secret"}


async def _answers(query, key, body):
    async def receive():
        return {"type": "http.request", "body": body}

    async def ours(scope):
        request = ApiRequest(scope, receive)
        await request.receive_body()
        request.parse()
        return await routes[0].run_endpoint(request)

    async def fastapis(scope):
        try:
            return await routes[0].get_route_handler()(Request(scope, receive))
        except RequestValidationError as error:
            raise refusal_from([{**it, "loc": it["loc"][1:]} for it in error.errors()]) from None

    headers = [(b"content-type", b"application/json"), *([(b"some-key", key)] if key else [])]
    stacks = (f"fastapi_{each}_astack" for each in ("middleware", "inner", "function"))
    scope = {"type": "http", "method": "POST", "query_string": query, "headers": headers}
    scope |= {"path_params": {"id": "x"}, "state": {}, **dict.fromkeys(stacks, AsyncExitStack())}
    answers = []
    for run in (ours, fastapis):
        try:
            reply = await run(scope)
            answers.append((reply.status_code, dict(reply.headers), json.loads(reply.body)))
        except Refusal as refusal:
            answers.append((422, refusal.faults))
    return answers


@pytest.mark.parametrize(
    ("query", "key", "body", "status"),
    [
        (b"from=1", None, b"{}", 201),
        (b"from=1&size=1&size=2&tag=3&tag=4", b"7", b'{"count": 9}', 200),
        (b"", None, b"{}", 422),
        (b"from=", None, b"{}", 422),
        (b"size=0&from=%ff&tag=1&tag=x", b"x", b'{"count": "1", "other": 1}', 422),
    ],
)
def test_arguments_refusals_and_replies_are_fastapis(query, key, body, status):
    ours, fastapis = asyncio.run(_answers(query, key, body))
    assert ours == fastapis
    assert ours[0] == status
    assert "secret" not in str(ours)


def test_a_declaration_that_would_be_ignored_is_loud():
    def blocking() -> Echo: ...

    async def with_cookie(session: Annotated[str, Cookie()]) -> Echo: ...

    for endpoint in (blocking, with_cookie):
        with pytest.raises(TypeError, match="must be an async function"):
            Routes("Test", "").add("GET /things", "")(endpoint)
