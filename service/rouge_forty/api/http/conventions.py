"""What holds for every request, whichever route answers it.

The caller is named, stray slashes are dropped, `HEAD` is answered as `GET` is, and a reply that
does not say how it may be cached is given the safe answer.
"""

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rouge_forty import sharing
from rouge_forty.api.http.addresses import caller_at

# `rouge_forty.server` puts these in a request's `state`: that it had no room for all of the
# request, and whether the connection has closed.
NO_ROOM, CALLER_LEFT = "no_room", "caller_left"

# Any read can be outdated by the next move, and can depend on who asks.
_READ = (b"cache-control", b"private, no-cache")
# Tokens, keys and codes appear only in replies to writes.
_ANY_OTHER = (b"cache-control", b"no-store")
# Under one of these as the root path, a path with the prefix looks like one without.
_OWN_FOLDERS = ("/v1", "/web", "/docs", "/client", "/embed")


class Conventions:
    """`root_path` is a proxy's prefix. One that the server or a host has set outranks it."""

    def __init__(self, app: ASGIApp, root_path: str) -> None:
        self._app, self._root_path = app, root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        sharing.caller.set(caller_at(scope.get("client")))
        app, (root, path) = self._app, self._split(scope)
        if not path:
            # The page's links are relative, so they work only after a slash.
            app = RedirectResponse(f"{root}/", 308)
        elif "//" in path or path.endswith("/"):
            path = "/" + "/".join(filter(None, path.split("/")))
        scope.update({"root_path": root, "path": root + path, "rouge_forty.path": (root, path)})
        if scope["method"] == "HEAD":
            # A copy, because the server reads the method again to leave out the body.
            scope, send = {**scope, "method": "GET", "rouge_forty.method": "HEAD"}, _head_only(send)

        async def send_completed(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message.get("headers", [])
                if b"cache-control" not in dict(headers):
                    is_read = scope["method"] == "GET" and message["status"] < 400
                    message["headers"] = [*headers, _READ if is_read else _ANY_OTHER]
            await send(message)

        await app(scope, receive, send_completed)

    def _split(self, scope: Scope) -> tuple[str, str]:
        """Return the prefix and the path below it, whether or not a proxy took the prefix off."""
        path: str = scope["path"]
        given = scope.get("root_path", "").rstrip("/")
        root = given or self._root_path
        has_prefix = f"{path}/".startswith(f"{root}/") and (given or root not in _OWN_FOLDERS)
        return root, path.removeprefix(root) if has_prefix else path


def api_path(scope: Scope) -> tuple[str, str]:
    """Return the API's prefix and the path below it. A mount lengthens the scope's own prefix."""
    parts: tuple[str, str] = scope["rouge_forty.path"]
    return parts


def sent_method(scope: Scope) -> str:
    """Return the method that the client used. Routes see `HEAD` as `GET`."""
    method: str = scope.get("rouge_forty.method", scope["method"])
    return method


def _head_only(send: Send) -> Send:
    """End the reply with its headers. A stream takes that for its reader leaving, and stops."""

    async def send_head(message: Message) -> None:
        if message["type"] == "http.response.start":
            await send(message)
            await send({"type": "http.response.body"})

    return send_head
