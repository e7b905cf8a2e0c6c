"""The API's route class, which reads a request as the contract says before FastAPI handles it."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeAlias

from fastapi import Depends, FastAPI, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from rouge_forty.api.http.buffers import check_was_buffered
from rouge_forty.api.http.json_request import JsonRequest
from rouge_forty.api.http.query import QueryCheck
from rouge_forty.api.http.security import IDENTIFIED
from rouge_forty.api.http.service import service_of
from rouge_forty.api.http.validation_errors import refusal_from
from rouge_forty.errors import Refusal

Handler: TypeAlias = Callable[[Request], Coroutine[Any, Any, Response]]

# Up to this size, a body and a query together take well under a millisecond to read.
SMALL_REQUEST_BYTES = 4096


class ApiRoute(APIRoute):
    """Reads any body as JSON, refuses a misspelt query, and turns a wrong field into a `Refusal`.

    FastAPI reads a body before it runs dependencies, but a 401, 403 or 429 must come first. So
    before a large body is read, and before any fault is reported, they are run by themselves.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options["strict_content_type"] = False
        super().__init__(path, endpoint, **options)

    def dependants(self) -> Iterator[Dependant]:
        """Yield the endpoint and all that it depends on."""
        waiting = [self.dependant]
        while waiting:
            yield (dependant := waiting.pop(0))
            waiting += dependant.dependencies

    def get_route_handler(self) -> Handler:
        fastapis, only_dependencies = super().get_route_handler(), cache(self._only_dependencies)
        query = QueryCheck(
            [each.field_info for needed in self.dependants() for each in needed.query_params],
            self.body_field.field_info.annotation if self.body_field else None,
        )

        async def admit(request: Request) -> None:
            with suppress(RequestValidationError):
                await only_dependencies(request.app)(request)

        def parse(request: JsonRequest) -> None:
            body = request.parse()
            if request.scope["query_string"]:
                query.check(request.query_params, body)

        async def handle(plain: Request) -> Response:
            check_was_buffered(plain.scope)
            request = JsonRequest(plain, has_body=self.body_field is not None)
            if may_be_large := request.may_exceed(SMALL_REQUEST_BYTES):
                await admit(request)
            try:
                size = await request.receive_all()
                # The caller may have been revoked while the body came in.
                request.scope.pop(IDENTIFIED, None)
                if size <= SMALL_REQUEST_BYTES:
                    parse(request)
                else:
                    await admit(request)
                    # The turn lasts until the endpoint first waits, so it covers validation too.
                    async with service_of(request).pacer.turn():
                        parse(request)
            except Refusal:
                if not may_be_large:
                    await admit(request)
                raise
            try:
                return await fastapis(request)
            except RequestValidationError as wrong:
                errors = [{**each, "loc": each["loc"][1:]} for each in wrong.errors()]
                raise refusal_from(errors) from None

        return handle

    def _only_dependencies(self, app: FastAPI) -> Handler:
        async def nothing() -> None:
            pass

        needs = [Depends(each.call, scope=each.scope) for each in self.dependant.dependencies]
        route = APIRoute(self.path, nothing, dependencies=needs, dependency_overrides_provider=app)
        return route.get_route_handler()
