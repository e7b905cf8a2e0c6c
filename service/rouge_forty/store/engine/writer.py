"""The one way in which a process writes. Jobs that wait together are committed together.

A job must read, decide, then write: one that raises `Refusal` has then changed nothing, and needs
no savepoint. It may be run again after a rollback.

On SQLite one thread commits every job. On Postgres plain moves have a second thread, which never
waits for a lock, so that another server which has stalled while it holds one cannot delay them.
"""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import URL

from rouge_forty import sharing
from rouge_forty.errors import unavailable
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.committer import BeginWork, Committer
from rouge_forty.store.engine.job_queue import Job, JobQueue

MAX_QUEUED = 4096

T = TypeVar("T")


class Writer:
    def __init__(self, url: URL, begin_work: BeginWork, deadline_seconds: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._deadline_seconds = deadline_seconds
        self._places = sharing.Quota(MAX_QUEUED, "too many writes are waiting")
        self._arriving: dict[Committer, list[Job]] = {}

        def committer(overflow: JobQueue | None) -> Committer:
            engine = connections.open_engine(url, writes=True)
            return Committer(engine, begin_work, self._send_back, overflow)

        self._general = self._plain = committer(None)
        if url.get_backend_name() != "sqlite":
            self._plain = committer(overflow=self._general.queue)

    @property
    def waiting(self) -> int:
        """The number of jobs that are queued or being committed."""
        return self._places.in_use

    @property
    def failed_at(self) -> float:
        """When a write that plain moves depend on last failed, by `time.monotonic`."""
        return self._plain.failed_at

    async def write(
        self,
        work: Callable[[Any], T],
        lock: Collection[str] = (),
        token_hash: str | None = None,
        *,
        size: int,
        needs_only_game_locks: bool,
    ) -> T:
        """Run a job, and return its value after the commit. Cancelling drops a job not yet begun.

        `needs_only_game_locks` is a guess. A job that proves it wrong is run again.
        """
        future: asyncio.Future[T] = self._loop.create_future()
        job = Job(work, lock, token_hash, size, sharing.caller.get(), future)
        self._places.take(job.caller)
        if not self._arriving:
            # Requests whose tokens were looked up together arrive in one pass of the loop.
            self._loop.call_soon(self._hand_over)
        self._arriving.setdefault(
            self._plain if needs_only_game_locks else self._general, []
        ).append(job)
        deadline = self._loop.call_later(self._deadline_seconds, self._give_up, job)
        try:
            return await future
        finally:
            deadline.cancel()
            # Or an error's traceback would lead back to the error.
            del job, future

    def stop(self, seconds: float) -> None:
        """Finish what is queued, waiting at most `seconds` for a database that is slow."""
        self._hand_over()
        for committer in (self._plain, self._general):
            committer.stop(seconds / 2)

    def _hand_over(self) -> None:
        for committer, jobs in self._arriving.items():
            committer.queue.put(jobs)
        self._arriving.clear()

    def _give_up(self, job: Job, may_linger: bool = True) -> None:
        """Refuse a job that is overdue. One that has begun gets longer, as it may yet commit."""
        if job.is_begun and may_linger:
            self._loop.call_later(self._deadline_seconds / 2, self._give_up, job, False)
        elif not job.future.done():
            job.future.set_exception(unavailable("the database is not answering in time"))

    def _send_back(self, jobs: list[Job]) -> None:
        # The loop may have closed, if the database outlasted a shutdown.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._answer, jobs)

    def _answer(self, jobs: list[Job]) -> None:
        for job in jobs:
            self._places.give_back(job.caller)
            if job.future.done():
                continue
            if job.error is None:
                job.future.set_result(job.value)
            else:
                job.future.set_exception(job.error)
