"""The service as a FastAPI application, to serve by itself or to mount in another."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import iter_route_contexts

from rouge_forty.api import embed, web
from rouge_forty.api.http.compression import Compression
from rouge_forty.api.http.conventions import Conventions
from rouge_forty.api.http.handlers import HANDLERS
from rouge_forty.api.http.request_log import RequestLog
from rouge_forty.api.routers import include_routers
from rouge_forty.api.spec import docs_page
from rouge_forty.api.spec.document import TITLE, describe
from rouge_forty.lifespan import running_service
from rouge_forty.metrics import Metrics
from rouge_forty.settings import Settings, load_settings

_EXPOSED_HEADERS = (
    "Content-Disposition",
    "Date",
    "ETag",
    "Location",
    "RateLimit",
    "RateLimit-Policy",
    "Retry-After",
    "X-Request-Id",
)


def create_app(settings: Settings | None = None) -> FastAPI:
    """Return the application, whose lifespan migrates the database and runs the background work.

    The settings are the environment's unless given. Raises `CannotRun` if one cannot be read.
    """
    settings = settings or load_settings()
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # FastAPI would build the routes during the first request, and so delay it.
        list(iter_route_contexts(app.routes))
        # Not in the lifespan's own state, which reaches no app that is mounted in another.
        async with running_service(settings, metrics) as app.state.service:
            yield

    app = FastAPI(
        title=TITLE,
        lifespan=lifespan,
        exception_handlers=HANDLERS,
        # `docs_page` serves these, with nothing fetched from another host.
        openapi_url=None,
        # A redirect would be built from the Host header, and is not in the spec.
        redirect_slashes=False,
    )
    include_routers(app.router)
    docs_page.add_to(app)
    embed.add_to(app, settings.cors_origins)
    web.add_to(app)

    @cache
    def openapi() -> dict[str, Any]:
        return describe(app.routes)

    app.openapi = openapi  # type: ignore[method-assign]

    # The last is the outermost.
    app.add_middleware(Compression)
    app.add_middleware(RequestLog, metrics=metrics)
    app.add_middleware(Conventions, root_path=settings.root_path)
    app.add_middleware(
        CORSMiddleware,
        allow_origins=settings.cors_origins,
        allow_methods=("GET", "HEAD", "POST", "PATCH", "DELETE"),
        allow_headers=("*",),
        expose_headers=_EXPOSED_HEADERS,
        max_age=7200,
    )
    return app
