"""Serving the web client: its built page at `/`, and what that loads in `/web/assets`."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from rouge_forty.api.http.responses import IfNoneMatch, conditional

SOURCES = Path(__file__).resolve().parents[1] / "web"
# What `make web` makes of them.
BUILT = SOURCES.with_name("web_built")

# Named here because the system's table can be wrong, and browsers refuse a mistyped module.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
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


class _Assets(StaticFiles):
    """Files whose names change with their contents, so that a browser may keep them for good."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        response.headers["Content-Type"] = _MEDIA_TYPES[Path(path).suffix]
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


def add_to(app: FastAPI) -> None:
    app.mount("/web/assets", _Assets(directory=BUILT / "assets"))

    @app.get("/", include_in_schema=False)
    async def show_page(if_none_match: IfNoneMatch = None) -> Response:
        response = conditional((BUILT / "index.html").read_bytes(), "text/html", if_none_match)
        response.headers.update(_HEADERS)
        return response
