"""Putting the service together as an ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import ASGIApp

from rouge_forty.api import web
from rouge_forty.api.catalog import ROUTES
from rouge_forty.api.http import fallbacks
from rouge_forty.api.http.conventions import Conventions
from rouge_forty.api.http.cors import Cors
from rouge_forty.api.http.dispatch import Dispatcher, RouteTable
from rouge_forty.api.http.metrics import Metrics
from rouge_forty.api.http.request_log import RequestLog
from rouge_forty.api.spec import docs_page
from rouge_forty.api.spec.document import TITLE, document
from rouge_forty.lifespan import running_service
from rouge_forty.settings import Settings, load_settings


def create_app(settings: Settings | None = None) -> ASGIApp:
    """Build the application for a migrated database. Settings default to the environment's."""
    settings = settings or load_settings()
    metrics, table = Metrics(), RouteTable(ROUTES)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with running_service(settings, metrics) as service:
            yield {"service": service}

    api = FastAPIOffline(
        title=TITLE,
        routes=[*web.routes, docs_page.route],
        lifespan=lifespan,
        exception_handlers=fallbacks.handlers(table),
        docs_url=None,
        redoc_url=None,
        static_url=docs_page.STATIC_URL,
        # A redirect would be built from the Host header, and is not in the spec.
        redirect_slashes=False,
    )
    api.openapi = partial(_document_at, settings.root_path)  # type: ignore[method-assign]
    # Around the whole framework, or its 500s would go out without CORS headers.
    app = Cors(Dispatcher(table, otherwise=api), settings.cors_origins)
    return Conventions(RequestLog(app, metrics), settings.root_path)


def _document_at(root_path: str) -> dict[str, Any]:
    """Return the spec, with its server at the root path."""
    [server] = document()["servers"]
    return {**document(), "servers": [{**server, "url": root_path or "/"}]}
