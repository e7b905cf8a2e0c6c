"""Starting and stopping what a serving process needs: its database, its pools and its chores."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from functools import partial

from rouge_forty.api.http.service import Service
from rouge_forty.api.webhooks.messages import webhook_payload
from rouge_forty.background import streams, webhooks
from rouge_forty.background.loops import Chore, repeating, survive
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests import endings
from rouge_forty.features.contests.days import pick_public_days
from rouge_forty.features.games.expire import expire_overdue
from rouge_forty.features.idempotency import forget_old_keys
from rouge_forty.features.leaderboards.exports import Exporter
from rouge_forty.features.players.cleanup import finish_erasures
from rouge_forty.features.players.pseudonyms import forget_pseudonyms
from rouge_forty.features.players.tokens import sweep_tokens
from rouge_forty.features.timekeeping import note_time, watching_the_clock
from rouge_forty.metrics import Metrics
from rouge_forty.pacing import Pacer
from rouge_forty.rate_limit import RateLimiter
from rouge_forty.settings import PREFIX, Settings, parse_database_url, parse_rate_limit
from rouge_forty.store.database import Database
from rouge_forty.store.engine.migrations import migrate

_EXPIRY_SECONDS = 1
_GAUGE_SECONDS = 1
_CLOCK_SECONDS = 10
_DAILY_SECONDS = 30
_TIDYING_SECONDS = 60


@asynccontextmanager
async def running_service(settings: Settings, metrics: Metrics) -> AsyncIterator[Service]:
    """Migrate the database, then run the service until the block ends. Raises `CannotRun`."""
    url = parse_database_url(settings.database_url)
    await asyncio.to_thread(migrate, url, to_serve=True)
    database = Database(url, settings.read_connections)
    watcher = streams.Watcher(database, settings.max_streams)
    solver_pool = SolverPool(settings.max_searches)
    pacer = Pacer(lambda: database.is_busy() or solver_pool.searches > 0)
    rate = parse_rate_limit(settings.rate_limit)
    rows = parse_rate_limit(settings.storage_limit) if rate else None
    service = Service(
        settings,
        database,
        pacer,
        watcher,
        solver_pool,
        RateLimiter(rate),
        RateLimiter(rows, f"in rows, {PREFIX}STORAGE_LIMIT lets a caller store"),
        RateLimiter(rate, "an app may ask for audits at"),
        metrics,
        Exporter(pacer),
    )
    sender = webhooks.WebhookSender(database, webhook_payload)
    chores: list[Chore] = [
        (watcher.poll, streams.POLL_SECONDS),
        (sender.poll, webhooks.POLL_SECONDS),
        (partial(expire_overdue, database), _EXPIRY_SECONDS),
        (partial(endings.advance_due_contests, database), _EXPIRY_SECONDS),
        (partial(finish_erasures, database), _EXPIRY_SECONDS),
        (partial(sweep_tokens, database), _TIDYING_SECONDS),
        (partial(forget_pseudonyms, database), _TIDYING_SECONDS),
        (partial(forget_old_keys, database), _TIDYING_SECONDS),
        (database.compare_clocks, _CLOCK_SECONDS),
        (partial(note_time, database), _CLOCK_SECONDS),
        (service.read_gauges, _GAUGE_SECONDS),
        (service.count_failing_webhooks, _GAUGE_SECONDS),
    ]
    if settings.warm_up:
        solver_pool.warm()
        chores.append((partial(pick_public_days, database, solver_pool), _DAILY_SECONDS))
    with closing(database):
        # Before anything can end by this machine's clock.
        await survive(database.compare_clocks())
        async with watching_the_clock(database), aclosing(sender), repeating(*chores):
            try:
                yield service
            finally:
                watcher.close()
