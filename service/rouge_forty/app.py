"""Putting the service together as an ASGI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from rouge_forty.api import web
from rouge_forty.api.catalog import ROUTES
from rouge_forty.api.http import fallbacks
from rouge_forty.api.http.express import ExpressLane
from rouge_forty.api.http.metrics import Metrics
from rouge_forty.api.http.rate_limit import RateLimiter
from rouge_forty.api.http.request_log import RequestLog
from rouge_forty.api.http.service import Service
from rouge_forty.api.spec.document import TITLE, document
from rouge_forty.api.webhooks.models import webhook_payload
from rouge_forty.background import streams, webhooks
from rouge_forty.background.loops import Chore, repeating
from rouge_forty.background.shutdown import on_stop_signal
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.daily import pick_dailies
from rouge_forty.features.games.expire import expire_overdue
from rouge_forty.settings import Settings, load_settings, parse_database_url, parse_rate_limit
from rouge_forty.store.engine.database import Database

_EXPIRY_SECONDS = 1
_GAUGE_SECONDS = 1
_DAILY_SECONDS = 30


def create_app(settings: Settings | None = None) -> ASGIApp:
    """The database must be migrated already. With no settings, they come from the environment."""
    settings = settings or load_settings()
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with _running(settings, metrics) as service:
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


@asynccontextmanager
async def _running(settings: Settings, metrics: Metrics) -> AsyncIterator[Service]:
    database = Database(parse_database_url(settings.database_url), settings.read_connections)
    watcher = streams.Watcher(database, settings.max_streams)
    solver_pool = SolverPool(settings.max_searches)
    rate_limiter = RateLimiter(parse_rate_limit(settings.rate_limit))
    service = Service(settings, database, watcher, solver_pool, rate_limiter, metrics)
    sender = webhooks.WebhookSender(database, webhook_payload)
    chores: list[Chore] = [
        (watcher.poll, streams.POLL_SECONDS),
        (sender.poll, webhooks.POLL_SECONDS),
        (partial(expire_overdue, database), _EXPIRY_SECONDS),
        (service.read_gauges, _GAUGE_SECONDS),
    ]
    if settings.warm_up:
        solver_pool.warm()
        chores.append((partial(pick_dailies, database, solver_pool), _DAILY_SECONDS))
    on_stop_signal(partial(asyncio.get_running_loop().call_soon_threadsafe, watcher.close))
    with closing(database):
        async with repeating(*chores):
            yield service
        await sender.close()
