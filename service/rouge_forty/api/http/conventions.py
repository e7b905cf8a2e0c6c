"""What holds for every request, whichever route answers it.

The caller is named, `HEAD` is answered as `GET` is, the root path is put on the request's path and
on `Location`, and a reply that does not say how it may be cached is given the safe answer.
"""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rouge_forty import sharing
from rouge_forty.api.http.addresses import caller_at

# Any read can be outdated by the next move, and can depend on who asks.
_READ = (b"cache-control", b"private, no-cache")
# Tokens, keys and codes appear only in replies to writes.
_ANY_OTHER = (b"cache-control", b"no-store")
# With an `Origin`, the same reply would have had CORS headers.
_VARY = (b"vary", b"Origin")
# Under one of these as the root path, a path with the prefix looks like one without.
_OWN_FOLDERS = ("/v1", "/web", "/docs")


class Conventions:
    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app, self._root_path = app, root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        sharing.caller.set(caller_at(scope.get("client")))
        app = self._app
        if self._root_path:
            if scope["path"] == self._root_path and self._root_path not in _OWN_FOLDERS:
                # The page's links are relative, so they work only after a slash.
                app = RedirectResponse("/", 308)
            scope["root_path"], scope["path"] = self._root_path, self._full_path(scope["path"])
        if scope["method"] == "HEAD":
            # A copy, because the server reads the method again to leave out the body.
            scope, send = {**scope, "method": "GET", "sent_method": "HEAD"}, _head_only(send)

        async def send_completed(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_read = scope["method"] == "GET" and message["status"] < 400
                message["headers"] = self._completed(message["headers"], is_read)
            await send(message)

        await app(scope, receive, send_completed)

    def _full_path(self, path: str) -> str:
        """Return the path with the root path before it, whether or not the proxy took that off."""
        root = self._root_path
        return path if path.startswith(root + "/") and root not in _OWN_FOLDERS else root + path

    def _completed(
        self, headers: list[tuple[bytes, bytes]], is_read: bool
    ) -> list[tuple[bytes, bytes]]:
        if root := self._root_path.encode():
            headers = [
                (name, root + value if name == b"location" else value) for name, value in headers
            ]
        names = dict(headers)
        if b"cache-control" not in names:
            headers = [*headers, _READ if is_read else _ANY_OTHER]
        return headers if b"vary" in names else [*headers, _VARY]


def sent_method(scope: Scope) -> str:
    """Return the method that the client used. Routes see `HEAD` as `GET`."""
    method: str = scope.get("sent_method", scope["method"])
    return method


def _head_only(send: Send) -> Send:
    """End the reply with its headers. A stream takes that for its reader leaving, and stops."""

    async def send_head(message: Message) -> None:
        if message["type"] == "http.response.start":
            await send(message)
            await send({"type": "http.response.body"})

    return send_head
