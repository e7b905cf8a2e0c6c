"""Putting the service together as an ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from rouge_forty.api import web
from rouge_forty.api.catalog import ROUTES
from rouge_forty.api.http import fallbacks
from rouge_forty.api.http.express import ExpressLane
from rouge_forty.api.http.metrics import Metrics
from rouge_forty.api.http.request_log import RequestLog
from rouge_forty.api.spec.document import TITLE, document
from rouge_forty.lifespan import running_service
from rouge_forty.settings import Settings, load_settings


def create_app(settings: Settings | None = None) -> ASGIApp:
    """The database must be migrated already. With no settings, they come from the environment."""
    settings = settings or load_settings()
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with running_service(settings, metrics) as service:
            yield {"service": service}

    api = FastAPIOffline(
        title=TITLE,
        routes=[*ROUTES, *web.routes],
        lifespan=lifespan,
        exception_handlers=fallbacks.HANDLERS,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        # A redirect would be built from the Host header, and is not in the spec.
        redirect_slashes=False,
    )
    api.openapi = document  # type: ignore[method-assign]
    # Around the whole framework, or its 500s would go out without CORS headers.
    app = CORSMiddleware(
        ExpressLane(api, ROUTES),
        allow_origins=settings.cors_origins,
        allow_methods=("GET", "POST", "PATCH", "DELETE"),
        allow_headers=("*",),
        expose_headers=("Date", "ETag", "Location", "Retry-After", "X-Request-Id"),
        max_age=7200,
    )
    return RequestLog(app, metrics)
