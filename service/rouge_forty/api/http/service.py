"""What a running process has for its routes to use."""

from dataclasses import dataclass, field

from rouge_forty.api.http.metrics import Metrics
from rouge_forty.api.http.rate_limit import RateLimiter
from rouge_forty.background.streams import Watcher
from rouge_forty.background.turns import Turns
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.leaderboards.exports import Exporter
from rouge_forty.settings import Settings
from rouge_forty.store.engine.database import Database

_MAX_WAITING_LARGE = 1024


@dataclass(frozen=True, slots=True)
class Service:
    settings: Settings
    database: Database
    watcher: Watcher
    solver_pool: SolverPool
    rate_limiter: RateLimiter
    metrics: Metrics
    exporter: Exporter = field(default_factory=Exporter)
    large_requests: Turns = field(
        default_factory=lambda: Turns(_MAX_WAITING_LARGE, "too many large requests are waiting")
    )

    async def read_gauges(self) -> None:
        self.metrics.open_streams.set(self.watcher.open_streams)
        self.metrics.searches.set(self.solver_pool.searches)
        self.metrics.waiting_writes.set(self.database.waiting_writes)
