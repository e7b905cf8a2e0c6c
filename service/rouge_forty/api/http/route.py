"""The API's route class, which checks the caller before it reads the request."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from functools import cached_property, wraps
from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.datastructures import Headers

from rouge_forty.api.http import json_body
from rouge_forty.api.http.conventions import NO_ROOM
from rouge_forty.api.http.query import check_query
from rouge_forty.api.http.service import needs, service_of
from rouge_forty.api.http.validation_errors import refusal_from
from rouge_forty.errors import unavailable

# Up to this size, a body and a query together take well under a millisecond to read.
SMALL_REQUEST_BYTES = 4096


class JsonRequest(Request):
    """Gives FastAPI an empty body at once, which `ApiRoute` fills before it is validated."""

    def __init__(self, plain: Request) -> None:
        super().__init__(plain.scope, plain.receive)
        self.fields: dict[str, Any] = {}

    @cached_property
    def headers(self) -> Headers:
        # FastAPI takes a body with no content type for JSON, so that `curl -d` works.
        return Headers(raw=[each for each in self.scope["headers"] if each[0] != b"content-type"])

    async def body(self) -> bytes:
        return b"{}"

    async def json(self) -> dict[str, Any]:
        return self.fields


class ApiRoute(APIRoute):
    """Reads any body as JSON, refuses an unknown query, and turns a wrong field into a `Refusal`.

    FastAPI reads a body before it runs dependencies, but a 401, 403 or 429 must come first. So
    the request is read by one more dependency, after all of the endpoint's own.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["strict_content_type"] = False
        super().__init__(path, _depending_last_on(self._read, endpoint), **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        default_handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await default_handler(JsonRequest(request) if self.body_field else request)
            except RequestValidationError as wrong:
                errors = [{**each, "loc": each["loc"][1:]} for each in wrong.errors()]
                raise refusal_from(errors) from None

        return handle

    def dependants(self) -> Iterator[Any]:
        """Yield FastAPI's records of the endpoint and all that it depends on."""
        waiting = [self.dependant]
        while waiting:
            yield (dependant := waiting.pop(0))
            waiting += dependant.dependencies

    @cached_property
    def _parameters(self) -> dict[str, Any]:
        return {each.alias: each for needed in self.dependants() for each in needed.query_params}

    async def _read(self, request: Request) -> None:
        raw = await json_body.receive(request) if self.body_field else b""
        if NO_ROOM in request.scope.get("state", ()):
            raise unavailable("too many large requests are under way")
        if len(raw) + len(request.scope["query_string"]) <= SMALL_REQUEST_BYTES:
            self._parse(request, raw)
        else:
            # The turn lasts until the endpoint first waits, so it covers validation too.
            async with service_of(request).pacer.turn():
                self._parse(request, raw)

    def _parse(self, request: Request, raw: bytes) -> None:
        if isinstance(request, JsonRequest):
            request.fields.update(json_body.parse_object(raw))
        if request.query_params:
            # Chats and image proxies add parameters of their own to a picture's address.
            is_picture = "Pictures" in self.tags
            check_query(request.query_params, self._parameters, bool(self.body_field), is_picture)


def _depending_last_on(
    dependency: Callable[..., Any], endpoint: Callable[..., Awaitable[Any]]
) -> Callable[..., Any]:
    @wraps(endpoint)
    async def extended(_last: None, **arguments: Any) -> Any:
        return await endpoint(**arguments)

    own, needed = inspect.signature(endpoint), Annotated[None, needs(dependency)]
    last = inspect.Parameter("_last", inspect.Parameter.KEYWORD_ONLY, annotation=needed)
    extended.__signature__ = own.replace(parameters=[*own.parameters.values(), last])  # type: ignore[attr-defined]
    return extended
