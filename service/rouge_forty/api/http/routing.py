"""Routes that judge a request in the contract's order and know every refusal they can give."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.requests import Request
from starlette.responses import Response

from rouge_forty import sharing
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.validation_errors import refusal_from
from rouge_forty.errors import Code, Refusal, unavailable

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])
Handler = Callable[[Request], Coroutine[Any, Any, Response]]
Runner = Callable[[ApiRequest], Coroutine[Any, Any, Response]]

log = logging.getLogger(__name__)


class Route(APIRoute):
    """An operation, with who may call it and whether it spends their rate allowance."""

    def __init__(
        self,
        path: str,
        endpoint: Callable[..., Any],
        *,
        method: str,
        access: Access,
        refusals: Sequence[Code],
        rate_limited: bool = False,
        **options: Any,
    ) -> None:
        if Code.RATE_LIMITED in refusals:
            raise ValueError(f"{path} lists rate_limited as a refusal; pass rate_limited=True")
        self.rate_limited = rate_limited
        self.method = method
        self.access = access
        self._own_refusals = refusals
        super().__init__(path, endpoint, methods=[method], strict_content_type=False, **options)

    @property
    def refusals(self) -> set[Code]:
        """Those that the route declares, and those that follow from its shape."""
        codes = {*self._own_refusals, *self.access.refusals_for(self.method), Code.INTERNAL_ERROR}
        if self.rate_limited:
            codes.add(Code.RATE_LIMITED)
        if self.body_field:
            codes |= {Code.MALFORMED_JSON, Code.TOO_LARGE, Code.INVALID_REQUEST}
        if self.dependant.query_params or self.dependant.dependencies:
            codes.add(Code.INVALID_REQUEST)
        if self.dependant.path_params:
            codes.add(Code.NOT_FOUND)
        return codes

    def get_route_handler(self) -> Handler:
        self._run = self.make_runner()

        async def handle(request: Request) -> Response:
            return await self.answer(ApiRequest(request.scope, request.receive))

        return handle

    def make_runner(self) -> Runner:
        """What reads the parameters and the body, calls the endpoint and writes its reply."""
        run_endpoint = super().get_route_handler()

        async def run(request: ApiRequest) -> Response:
            if self.body_field:
                request.present(await request.read_object())
            try:
                return await run_endpoint(request)
            except RequestValidationError as error:
                raise refusal_from(error.errors(), skip=1) from None

        return run

    async def answer(self, request: ApiRequest) -> Response:
        try:
            return await self._judge(request)
        except Refusal as refusal:
            return problem_response(refusal)
        except asyncio.CancelledError:
            # Only a shutdown cancels a request, and the server's own word for it is a bare 500.
            return problem_response(unavailable("the service is stopping"))
        except Exception:
            # Caught here because the server would otherwise drop the connection as well.
            log.exception("Unhandled error in %s", self.name)
            return problem_response(internal_error())

    async def _judge(self, request: ApiRequest) -> Response:
        await request.admit(self.access)
        if (account := request.account) is not None:
            sharing.caller.set(account)
        if self.rate_limited:
            request.service.rate_limiter.spend(request.client.host if request.client else "")
        try:
            return await self._run(request)
        except Refusal as refusal:
            await request.check_token_behind(self.access, refusal)
            raise


def internal_error() -> Refusal:
    return Refusal(Code.INTERNAL_ERROR, "the service has a fault; its operator's log has details")


class Routes(list[Route]):
    """The routes under one tag. An endpoint's name is its operation id."""

    def __init__(self, tag: str, description: str, kind: type[Route] = Route) -> None:
        super().__init__()
        self._kind = kind
        self.tag = tag
        self.description = description

    def add(
        self,
        request_line: str,
        returns: str,
        access: Access = Access.ANYONE,
        refusals: Sequence[Code] = (),
        **options: Any,
    ) -> Callable[[Endpoint], Endpoint]:
        method, path = request_line.split()

        def register(endpoint: Endpoint) -> Endpoint:
            name = endpoint.__name__
            self.append(
                self._kind(
                    path,
                    endpoint,
                    access=access,
                    refusals=refusals,
                    method=method,
                    operation_id=name,
                    summary=name.replace("_", " ").capitalize(),
                    response_description=returns,
                    tags=[self.tag],
                    **options,
                )
            )
            return endpoint

        return register


def with_headers(**descriptions: str) -> dict[str, Any]:
    """The part of a response's spec that describes its headers."""
    return {
        "headers": {
            name.replace("_", "-"): {"description": text, "schema": {"type": "string"}}
            for name, text in descriptions.items()
        }
    }


def as_text(media_type: str) -> dict[str, Any]:
    """The part of a response's spec that describes a body that is not JSON."""
    return {"content": {media_type: {"schema": {"type": "string"}}}}
