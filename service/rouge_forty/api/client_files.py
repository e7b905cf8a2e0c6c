"""Serving the JavaScript client's modules, to any origin."""

from pathlib import Path

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import Scope

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "client"
# Inside the package in a wheel, and at the top of a checkout.
FOLDER = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parents[1] / "clients" / "javascript"

_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Content-Type": "text/javascript; charset=utf-8",
    "X-Content-Type-Options": "nosniff",
}


class _Modules(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith(".js"):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def add_to(app: FastAPI) -> None:
    app.mount("/client", _Modules(directory=FOLDER))
