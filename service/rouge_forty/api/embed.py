"""Serving the table for other sites: the element at `/embed.js`, and the page in its frame."""

from collections.abc import Sequence
from functools import cache

from fastapi import FastAPI, Response
from starlette.exceptions import HTTPException

from rouge_forty.api.http.responses import IfNoneMatch, conditional
from rouge_forty.api.web_release import read_source
from rouge_forty.api.web_scripts import join_modules

_SCRIPT = "text/javascript"
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


@cache
def _frame_files() -> dict[str, bytes]:
    texts = join_modules("embed/frame.js", read_source)
    texts["frame.html"] = read_source("embed/frame.html")
    return {name: text.encode() for name, text in texts.items()}


def add_to(app: FastAPI, origins: Sequence[str]) -> None:
    """Add the routes. Only pages of `origins`, and of the service's own, may frame the table."""
    ancestors = " ".join(["'self'", *origins])
    headers = {
        "Content-Security-Policy": f"{_POLICY}; frame-ancestors {ancestors}",
        "X-Content-Type-Options": "nosniff",
    }
    element = read_source("embed/element.js").encode()

    @app.get("/embed.js", include_in_schema=False)
    async def show_element(if_none_match: IfNoneMatch = None) -> Response:
        return conditional(element, _SCRIPT, if_none_match)

    @app.get("/embed/{name}", include_in_schema=False)
    async def show_frame_file(name: str, if_none_match: IfNoneMatch = None) -> Response:
        if name not in _frame_files():
            raise HTTPException(404)
        media_type = _SCRIPT if name.endswith(".js") else "text/html"
        response = conditional(_frame_files()[name], media_type, if_none_match)
        response.headers.update(headers)
        return response
