"""Starlette's gzip, with the `ETag` and `Vary` that it leaves wrong."""

import re

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A shorter reply fits in one packet anyway.
MIN_BYTES = 1000
# Higher levels take much longer, and make a game little smaller.
_LEVEL = 1
# Ends the tag of a compressed body, since one strong tag cannot stand for two encodings.
_MARK = b'-gzip"'
_DECLINED = re.compile(rb"gzip\s*;\s*q=0(\.0*)?\s*(,|$)")


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._gzip = app, GZipMiddleware(app, MIN_BYTES, _LEVEL)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._plain(scope, receive, send)
            return
        asked = dict(scope["headers"])
        accepted = asked.get(b"accept-encoding", b"")
        wants_gzip = b"gzip" in accepted and not _DECLINED.search(accepted)
        holds_gzip = wants_gzip and _MARK in asked.get(b"if-none-match", b"")
        if holds_gzip:
            scope["headers"] = [
                (name, value.replace(_MARK, b'"') if name == b"if-none-match" else value)
                for name, value in scope["headers"]
            ]

        async def send_labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = _labelled(message, holds_gzip)
            await send(message)

        await (self._gzip if wants_gzip else self._plain)(scope, receive, send_labelled)


def _labelled(start: Message, holds_gzip: bool) -> list[tuple[bytes, bytes]]:
    """Return a reply's headers, such that a 304 has those of the 200 that it stands for."""
    headers = list(start.get("headers", ()))
    sent = dict(headers)
    is_gzip = b"content-encoding" in sent or (holds_gzip and start["status"] == 304)
    if (tag := sent.get(b"etag")) and is_gzip:
        headers[headers.index((b"etag", tag))] = (b"etag", tag[:-1] + _MARK)
    may_vary = tag or int(sent.get(b"content-length", 0)) >= MIN_BYTES
    if may_vary and b"Accept-Encoding" not in sent.get(b"vary", b""):
        headers.append((b"vary", b"Accept-Encoding"))
    return headers
