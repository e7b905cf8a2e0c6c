"""Serving the web client: its page at `/`, and its other files under `/web`."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from rouge_forty.api.http.etags import conditional

_FOLDER = Path(__file__).resolve().parents[1] / "web"

# Named here because the system's table can be wrong, and browsers refuse a mistyped module.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

# A request is looked up in this table, and so never becomes a path on the disk.
_ASSETS = {
    file.relative_to(_FOLDER).as_posix(): file
    for file in _FOLDER.rglob("*")
    if file.suffix in _MEDIA_TYPES
}

_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def _send(request: Request, file: Path, media_type: str) -> Response:
    """Return a file that browsers check back for, so that an upgrade never leaves a mix."""
    response = conditional(file.read_bytes(), media_type, request.headers.get("If-None-Match"))
    response.headers.update(_HEADERS)
    return response


def _page(request: Request) -> Response:
    return _send(request, _FOLDER / "index.html", "text/html")


def _asset(request: Request) -> Response:
    file = _ASSETS.get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    return _send(request, file, _MEDIA_TYPES[file.suffix])


routes: list[BaseRoute] = [Route("/", _page), Route("/web/{name:path}", _asset)]
