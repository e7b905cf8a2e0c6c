"""Routes that judge a request in the contract's order and know every refusal they can give."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar, cast

from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.responses import Response

from rouge_forty import sharing
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.binding import BoundEndpoint
from rouge_forty.api.http.buffers import check_was_buffered
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.protocol import CALLER_LEFT
from rouge_forty.api.http.query import QueryCheck
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.errors import Code, Refusal, unavailable

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

# Up to this size, a body and a query together take well under a millisecond to read.
SMALL_REQUEST_BYTES = 4096
_WRONG_SHAPE = (Code.MALFORMED_JSON, Code.TOO_LARGE, Code.INVALID_REQUEST)

log = logging.getLogger(__name__)


class Route(APIRoute):
    """An operation, with who may call it and whether it spends their rate allowance.

    FastAPI's part is to read the endpoint's declaration and describe it in the spec.
    """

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
        self.own_refusals = refusals
        super().__init__(path, endpoint, methods=[method], **options)
        self._query = QueryCheck(self.dependant, self.body_model)
        self.run_endpoint: Callable[[ApiRequest], Awaitable[Response]] = BoundEndpoint(self)

    @property
    def body_model(self) -> type[BaseModel] | None:
        model = self.body_field.field_info.annotation if self.body_field else None
        return cast("type[BaseModel] | None", model)

    @property
    def refusals(self) -> set[Code]:
        """The codes that the route declares, and those that follow from its shape."""
        codes = {*self.own_refusals, *self.access.refusals_for(self.method), Code.INTERNAL_ERROR}
        if self.rate_limited:
            codes.add(Code.RATE_LIMITED)
        if self.body_field:
            codes |= {Code.MALFORMED_JSON, Code.TOO_LARGE, Code.INVALID_REQUEST}
        if self.dependant.query_params or self.dependant.dependencies:
            codes.add(Code.INVALID_REQUEST)
        if self.dependant.path_params:
            codes.add(Code.NOT_FOUND)
        return codes

    async def answer(self, request: ApiRequest) -> Response:
        """Return the reply to a request, which is a problem if anything goes wrong."""
        response: Response
        try:
            response = await self._judge(request)
        except Refusal as refusal:
            response = problem_response(refusal)
        except asyncio.CancelledError:
            if CALLER_LEFT in request.scope["state"]:
                raise
            # It is a shutdown, and the server's own word for that is a bare 500.
            response = problem_response(unavailable("the service is stopping"))
        except Exception:
            # Caught here because the server would otherwise drop the connection as well.
            log.exception("Unhandled error in %s", self.name)
            response = problem_response(internal_error())
        if request.bill is not None:
            response.headers.update(request.bill.headers())
        return response

    async def _judge(self, request: ApiRequest) -> Response:
        """Check the caller, its allowance and the request's shape, then run the endpoint."""
        check_was_buffered(request.scope)
        await request.admit(self.access)
        if (account := request.account) is not None:
            sharing.caller.set(account)
        if self.rate_limited and (bill := request.new_bill()):
            request.bill = bill
            bill.check()
        try:
            await self._read(request)
            if request.bill is not None:
                # Asked again, since other requests may have spent the rest while the body came in.
                request.bill.ask_for(1)
            return await self.run_endpoint(request)
        except Refusal as refusal:
            # Nothing was stored, so a refusal costs one at most.
            spent = request.bill.total if request.bill else 0
            request.cost = 0 if refusal.code in _WRONG_SHAPE else min(1, spent)
            await request.check_token_behind(self.access, refusal)
            raise
        finally:
            if request.cost and not self.rate_limited and (bill := request.new_bill()):
                bill.set_total(request.cost)

    async def _read(self, request: ApiRequest) -> None:
        """Receive and parse the body and the query. A large request waits for its caller's turn.

        The turn lasts until the endpoint first waits, so it covers validation too.
        """
        size = len(request.scope["query_string"])
        if self.body_field:
            size += await request.receive_body()
        if size <= SMALL_REQUEST_BYTES:
            self._parse(request)
        else:
            async with request.service.large_requests.turn():
                self._parse(request)

    def _parse(self, request: ApiRequest) -> None:
        request.parse()
        if request.sent_query:
            self._query.check(request.sent_query, request.sent_object)


def internal_error() -> Refusal:
    return Refusal(Code.INTERNAL_ERROR, "the service has a fault; its operator's log has details")


class Routes(list[Route]):
    """The routes under one tag. An endpoint's name is its operation id."""

    def __init__(self, tag: str, description: str) -> None:
        super().__init__()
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
        """Return a decorator that makes an endpoint the route for a line like `GET /v1/games`."""
        method, path = request_line.split()

        def register(endpoint: Endpoint) -> Endpoint:
            name = endpoint.__name__
            self.append(
                Route(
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
    """Return the part of a response's spec that describes its headers."""
    return {
        "headers": {
            name.replace("_", "-"): {"description": text, "schema": {"type": "string"}}
            for name, text in descriptions.items()
        }
    }


def as_text(media_type: str) -> dict[str, Any]:
    """Return the part of a response's spec that describes a body that is not JSON."""
    return {"content": {media_type: {"schema": {"type": "string"}}}}
