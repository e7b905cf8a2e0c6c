"""Giving each request an id, a line in the log and a count in the metrics."""

import asyncio
import logging
import random
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rouge_forty import ids, logs
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.conventions import sent_method
from rouge_forty.api.http.metrics import Metrics
from rouge_forty.api.http.routing import Route

# Never sent. It is what nginx logs for the same thing.
_CALLER_LEFT = 499

log = logging.getLogger("rouge_forty.requests")


class RequestLog:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics
        self._log = logs.quick(log)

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
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
                self._note(scope, message["status"], perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_observed)
        except asyncio.CancelledError:
            if not is_answered:
                self._note(scope, _CALLER_LEFT, perf_counter() - began)
            raise

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        if not isinstance(route := scope.get("route"), Route):
            route = None
        self._metrics.count_request(route.name if route else "other", status, seconds)
        # Probes, and the files of the web client, would drown the lines that matter.
        if status < 400 and (route is None or route.access is Access.UNCHECKED):
            return
        address = scope["client"][0] if scope["client"] else "-"
        request = f"{sent_method(scope)} {_safe_path(route, scope)}"
        level = logging.WARNING if status >= 500 else logging.INFO
        self._log(level, f"{address} {request} {status} {1000 * seconds:.1f} ms")


def _safe_path(route: Route | None, scope: Scope) -> str:
    """Return only the route and a well-formed id: the rest of a URL may hold a token or a seed."""
    if route is None:
        return "-"
    named = scope["path_params"].get("id", "")
    return route.path.replace("{id}", named) if ids.is_id(named) else route.path
