"""Serving the web client: its page at `/`, and what that loads and its sources under `/web`."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

from rouge_forty.api.http.responses import IfNoneMatch, conditional
from rouge_forty.api.web_release import FOLDER, release

# Named here because the system's table can be wrong, and browsers refuse a mistyped module.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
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
_KEEP_FOR_GOOD = "max-age=31536000, immutable"


def _headers_for(path: str) -> dict[str, str]:
    return _HEADERS | {"Content-Type": _MEDIA_TYPES.get(Path(path).suffix, "text/plain")}


class _WebFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_headers_for(path))
        return response


async def _show_page(if_none_match: IfNoneMatch = None) -> Response:
    response = conditional(release().page, "text/html", if_none_match)
    response.headers.update(_HEADERS)
    return response


async def _show_released_file(name: str, path: str) -> Response:
    if name != release().name or path not in release().files:
        raise HTTPException(404)
    headers = _headers_for(path) | {"Cache-Control": _KEEP_FOR_GOOD}
    return Response(release().files[path], headers=headers)


def add_to(app: FastAPI) -> None:
    app.add_api_route("/", _show_page, include_in_schema=False)
    released = "/web/releases/{name}/{path:path}"
    app.add_api_route(released, _show_released_file, include_in_schema=False)
    app.mount("/web", _WebFiles(directory=FOLDER))
