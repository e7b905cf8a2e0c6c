"""Serving the table for other sites: the element at `/embed.js`, and the page in its frame."""

from collections.abc import Sequence

from fastapi import FastAPI, Response

from rouge_forty.api.http.responses import IfNoneMatch, conditional
from rouge_forty.api.web import BUILT, SOURCES

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


def add_to(app: FastAPI, origins: Sequence[str]) -> None:
    """Add the routes. Only pages of `origins`, and of the service's own, may frame the table."""
    # `frame-ancestors *` would leave out pages that are local files.
    ancestors = "" if "*" in origins else f"; frame-ancestors 'self' {' '.join(origins)}"
    headers = {
        "Content-Security-Policy": _POLICY + ancestors,
        # A host that isolates itself frames only pages that do so too, and that consent.
        "Cross-Origin-Embedder-Policy": "require-corp",
        "Cross-Origin-Resource-Policy": "cross-origin",
        "X-Content-Type-Options": "nosniff",
    }
    element = (SOURCES / "embed/element.js").read_bytes()

    @app.get("/embed.js", include_in_schema=False)
    async def show_element(if_none_match: IfNoneMatch = None) -> Response:
        return conditional(element, "text/javascript", if_none_match)

    @app.get("/embed/frame.html", include_in_schema=False)
    async def show_frame(if_none_match: IfNoneMatch = None) -> Response:
        response = conditional((BUILT / "frame.html").read_bytes(), "text/html", if_none_match)
        response.headers.update(headers)
        return response
