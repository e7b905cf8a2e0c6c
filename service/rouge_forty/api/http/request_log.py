"""Giving each request an id, a line in the log, a count in the metrics, and a reply in any case.

Starlette's own 500 is sent from outside all middleware, so it would lack CORS headers.
"""

import asyncio
import logging
import random
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rouge_forty import ids, logs
from rouge_forty.api.http.conventions import CALLER_LEFT, sent_method
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.errors import Code, Refusal, unavailable
from rouge_forty.metrics import Metrics

# Never sent. It is what nginx logs for the same thing.
_CALLER_LEFT = 499
_FAULT = "the service has a fault; its operator's log has details"

log = logging.getLogger("rouge_forty.requests")
log.addFilter(logs.prepare)


class RequestLog:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, request_id = perf_counter(), f"{random.getrandbits(64):016x}"
        logs.request_id.set(request_id)
        is_answered = False

        async def send_observed(message: Message) -> None:
            nonlocal is_answered
            if message["type"] == "http.response.start":
                is_answered = True
                headers = message.get("headers", ())
                message["headers"] = [*headers, (b"x-request-id", request_id.encode())]
                self._note(scope, message["status"], perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_observed)
        except asyncio.CancelledError:
            if is_answered:
                raise
            if scope.get("state", {}).get(CALLER_LEFT, True):
                self._note(scope, _CALLER_LEFT, perf_counter() - began)
                raise
            # Our own server is stopping, and uvicorn's word for that is a bare 500.
            stopping = unavailable("the service is stopping")
            await problem_response(stopping)(scope, receive, send_observed)
        except Exception:
            if is_answered:
                raise
            route = _route_of(scope)
            log.exception("Unhandled error in %s", route.name if route else "other")
            fault = Refusal(Code.INTERNAL_ERROR, _FAULT)
            await problem_response(fault)(scope, receive, send_observed)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        route = _route_of(scope)
        self._metrics.count_request(route.name if route else "other", status, seconds)
        # Probes, and the files of the web client, would drown the lines that matter.
        if status < 400 and (route is None or "Health" in route.tags):
            return
        address = client[0] if (client := scope.get("client")) else "-"
        level = logging.WARNING if status >= 500 else logging.INFO
        method, path = sent_method(scope), _safe_path(route, scope)
        log.log(level, "%s %s %s %d %.1f ms", address, method, path, status, 1000 * seconds)


def _route_of(scope: Scope) -> ApiRoute | None:
    route = scope.get("route")
    # The router also names the route of a 405.
    is_taken = isinstance(route, ApiRoute) and scope["method"] in (route.methods or ())
    return route if is_taken else None


def _safe_path(route: ApiRoute | None, scope: Scope) -> str:
    """Return only the route and a well-formed id: the rest of a URL may hold a token or a seed."""
    if route is None:
        return "-"
    named = str(scope["path_params"].get("id"))
    return route.path.replace("{id}", named) if ids.is_id(named) else route.path
