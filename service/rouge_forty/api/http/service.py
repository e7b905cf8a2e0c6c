"""What a running process has for its routes to use, and the dependencies that give it to them."""

from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from cachetools import LRUCache
from fastapi import Depends, Request

from rouge_forty.background.streams import Watcher
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.games.painter import Painter
from rouge_forty.features.leaderboards.exports import Exporter
from rouge_forty.metrics import Metrics
from rouge_forty.pacing import Pacer
from rouge_forty.rate_limit import RateLimiter
from rouge_forty.settings import Settings
from rouge_forty.store import webhooks
from rouge_forty.store.database import Database

_HISTORY_BYTES = 16_000_000
# About what a cached page takes beside its own bytes.
_BYTES_A_KEY = 400


@dataclass(frozen=True, slots=True)
class Service:
    settings: Settings
    database: Database
    pacer: Pacer
    watcher: Watcher
    solver_pool: SolverPool
    rate_limiter: RateLimiter
    storage_limiter: RateLimiter
    audit_limiter: RateLimiter
    metrics: Metrics
    exporter: Exporter
    painter: Painter = field(default_factory=Painter)
    history_pages: LRUCache[object, bytes] = field(
        default_factory=lambda: LRUCache(_HISTORY_BYTES, lambda page: len(page) + _BYTES_A_KEY)
    )

    async def read_gauges(self) -> None:
        self.metrics.open_streams.set(self.watcher.open_streams)
        self.metrics.searches.set(self.solver_pool.searches)
        self.metrics.waiting_writes.set(self.database.waiting_writes)

    async def count_failing_webhooks(self) -> None:
        """Set that gauge. It is apart from the others, which are read with no database."""
        self.metrics.failing_webhooks.set(await self.database.read(webhooks.count_failing))


def service_of(request: Request) -> Service:
    """Return the service. The busiest routes call this, since each dependency takes time."""
    try:
        service: Service = request.app.state.service
    except AttributeError:
        raise RuntimeError("the app's lifespan is not running; a host must enter it") from None
    return service


# `Depends`, with the scope that FastAPI would otherwise work out again for every request.
# A dependency runs once for each scope, so name any of these in this way alone.
needs = partial(Depends, scope="request")

# These are async because FastAPI runs any other function on a thread.


async def get_service(request: Request) -> Service:
    return service_of(request)


async def get_database(request: Request) -> Database:
    return service_of(request).database


async def get_solver_pool(request: Request) -> SolverPool:
    return service_of(request).solver_pool


Running = Annotated[Service, needs(get_service)]
Db = Annotated[Database, needs(get_database)]
Solver = Annotated[SolverPool, needs(get_solver_pool)]
