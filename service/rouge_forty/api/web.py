"""The files that the service sends: the web client, the JavaScript client, and `/llms.txt`."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from rouge_forty.api.http.responses import conditional

_PACKAGE = Path(__file__).resolve().parents[1]
SOURCES = _PACKAGE / "web"
# What `make web` makes of them.
BUILT = _PACKAGE / "web_built"
_BUNDLED = _PACKAGE / "client"
# Inside the package in a wheel, and at the top of a checkout.
_CLIENT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[1] / "clients" / "javascript"

# Named here because the system's table can be wrong, and browsers refuse a mistyped module.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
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
_PAGE = {"Content-Security-Policy": "; ".join(_POLICY), "Referrer-Policy": "no-referrer"}
# An asset's name changes with its contents.
_ASSET = _PAGE | {"Cache-Control": "max-age=31536000, immutable"}


def add_to(app: FastAPI) -> None:
    add_file(app, "/", BUILT / "index.html", _PAGE)
    add_file(app, "/llms.txt", _PACKAGE / "api/spec/llms.txt", {})
    _add_folder(app, "/web/assets", BUILT / "assets", [f"*{end}" for end in _MEDIA_TYPES], _ASSET)
    _add_folder(
        app, "/client", _CLIENT, ["*.js", "src/**/*.js"], {"Access-Control-Allow-Origin": "*"}
    )


def add_file(app: FastAPI, path: str, file: Path, headers: Mapping[str, str]) -> None:
    _add(app, path, {"": file}, headers)


def _add_folder(
    app: FastAPI, path: str, folder: Path, patterns: Iterable[str], headers: Mapping[str, str]
) -> None:
    found = (file for pattern in patterns for file in folder.glob(pattern))
    files = {file.relative_to(folder).as_posix(): file for file in found}
    _add(app, path + "/{name:path}", files, headers)


def _add(app: FastAPI, path: str, files: Mapping[str, Path], headers: Mapping[str, str]) -> None:
    """Add a route. Its files are read now, so that a page and its assets are of one release."""
    bodies = {name: file.read_bytes() for name, file in files.items()}

    async def send_file(request: Request) -> Response:
        if (name := request.path_params.get("name", "")) not in files:
            raise HTTPException(404)
        media_type = _MEDIA_TYPES[files[name].suffix]
        response = conditional(bodies[name], media_type, request.headers.get("if-none-match"))
        response.headers.update({**headers, "X-Content-Type-Options": "nosniff"})
        return response

    app.add_api_route(path, send_file, include_in_schema=False)
