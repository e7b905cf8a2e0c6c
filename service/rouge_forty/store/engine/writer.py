"""The one thread of a process that writes. It commits whatever is queued in one transaction.

A job is a function of a `Batch`. It must read, decide, then write: a job that raises `Refusal`
has then changed nothing, and needs no savepoint. It may be run again after a rollback.
"""

import asyncio
import logging
import math
import queue
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from rouge_forty.errors import Refusal, unavailable
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.batch import Batch

MAX_QUEUED = 4096
MAX_BATCH = 256
# Turns of the event loop: enough to read and submit whatever has arrived. Idle ones take no time.
_GATHERING_TURNS = 3

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Job:
    work: Callable[[Batch], Any]
    game_ids: Collection[str]
    future: asyncio.Future[Any]
    value: Any = None
    error: Exception | None = None


class _CommitFailed(Exception):
    """The transaction may or may not have taken effect, so its jobs must not be run again."""


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._queue: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._arriving: list[_Job] = []
        self.failed_at = -math.inf
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> int:
        return len(self._arriving) + self._queue.qsize()

    def submit(self, work: Callable[[Batch], T], game_ids: Collection[str]) -> asyncio.Future[T]:
        """The future is done only after the commit. Cancelling it drops a job not yet begun."""
        if self.waiting >= MAX_QUEUED:
            raise unavailable("too many writes are waiting")
        job = _Job(work, game_ids, self._loop.create_future())
        if not self._arriving:
            self._loop.call_soon(self._gather, _GATHERING_TURNS)
        self._arriving.append(job)
        return job.future

    def _gather(self, turns: int) -> None:
        """Requests come in bursts, and a transaction costs as much as a dozen moves in it."""
        if turns:
            self._loop.call_soon(self._gather, turns - 1)
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        for job in self._arriving:
            self._queue.put(job)
        self._arriving.clear()

    def stop(self, seconds: float) -> None:
        """Finish what is queued, waiting at most `seconds` for a database that is slow."""
        self._hand_over()
        self._queue.put(None)
        self._thread.join(seconds)

    def _run(self) -> None:
        stopping = False
        while not stopping:
            waiting = [self._queue.get()]
            while len(waiting) < MAX_BATCH and not self._queue.empty():
                waiting.append(self._queue.get())
            stopping = any(job is None for job in waiting)
            if jobs := [job for job in waiting if job is not None and not job.future.done()]:
                self._settle(jobs)
                if not self._loop.is_closed():
                    self._loop.call_soon_threadsafe(_answer, jobs)
        self._engine.dispose()

    def _settle(self, jobs: list[_Job], may_reconnect: bool = True) -> None:
        """Give every job its value or its error."""
        try:
            self._transact(jobs)
        except _CommitFailed as failure:
            self._fail(jobs, f"the commit failed: {failure}")
        except Exception as error:
            if isinstance(error, DBAPIError) and connections.is_outage(error):
                self._ride_out(error, jobs, may_reconnect)
            elif len(jobs) == 1:
                jobs[0].error = error
            else:
                # One job is at fault, and the others should not suffer for it.
                for job in jobs:
                    self._settle([job])

    def _ride_out(self, outage: DBAPIError, jobs: list[_Job], may_reconnect: bool) -> None:
        if connections.is_read_only(outage):
            # A new connection may lead to the new primary.
            self._engine.dispose()
        if outage.connection_invalidated and may_reconnect:
            self._settle([job for job in jobs if not job.future.done()], may_reconnect=False)
        else:
            self._fail(jobs, connections.first_line(outage))

    def _fail(self, jobs: list[_Job], cause: str) -> None:
        log.error("Cannot write to the database: %s", cause)
        self.failed_at = time.monotonic()
        for job in jobs:
            job.error = unavailable("the database cannot be written to")

    def _transact(self, jobs: list[_Job]) -> None:
        with self._engine.connect() as connection:
            connections.begin_writing(connection)
            batch = Batch(connection, {game_id for job in jobs for game_id in job.game_ids})
            for job in jobs:
                try:
                    job.value, job.error = job.work(batch), None
                except Refusal as refusal:
                    job.error = refusal
            batch.flush()
            try:
                connection.commit()
            except DBAPIError as error:
                # SQLite can leave the transaction open, and the next batch must not inherit it.
                connection.invalidate()
                raise _CommitFailed(connections.first_line(error)) from None


def _answer(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.future.done():
            continue
        if job.error is None:
            job.future.set_result(job.value)
        else:
            job.future.set_exception(job.error)
