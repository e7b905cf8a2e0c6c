"""A thread that takes jobs from its queue and commits them, many to a transaction."""

import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from rouge_forty.errors import Refusal, unavailable
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.job_queue import Job, JobQueue

log = logging.getLogger(__name__)


class MustWait(Exception):
    """A job needs a lock that its transaction may not wait for, so it is run again elsewhere."""


class Work(Protocol):
    """What the jobs of one transaction are run on."""

    # Rises with each change, so that the committer can tell whether a job made one.
    changes: int

    def run(self, job: Job) -> Any: ...

    def flush(self) -> None: ...


# Given a connection, the jobs, and whether it may wait for locks.
BeginWork: TypeAlias = Callable[[Connection, Sequence[Job], bool], Work]


class _CommitFailed(Exception):
    """The transaction may or may not have taken effect, so its jobs must not be run again."""


class Committer:
    """With an `overflow` queue, it never waits for a lock: a job that would have to goes there."""

    def __init__(
        self,
        engine: Engine,
        begin_work: BeginWork,
        when_done: Callable[[list[Job]], None],
        overflow: JobQueue | None = None,
    ) -> None:
        self.queue = JobQueue()
        self.failed_at = -math.inf
        self._engine = engine
        self._begin_work = begin_work
        self._when_done = when_done
        self._overflow = overflow
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def stop(self, seconds: float) -> None:
        """Finish what is queued, waiting at most `seconds` for a database that is slow."""
        self.queue.close()
        self._thread.join(seconds)

    def _run(self) -> None:
        while jobs := self.queue.take():
            self._commit(jobs)
            blocked = [job for job in jobs if isinstance(job.error, MustWait)]
            if blocked and self._overflow is not None:
                jobs = [job for job in jobs if job not in blocked]
                for job in blocked:
                    job.error = None
                self._overflow.put(blocked)
            self._when_done(jobs)
        self._engine.dispose()

    def _commit(self, jobs: list[Job], may_reconnect: bool = True) -> None:
        """Give every job that is still wanted its value or its error."""
        if not (jobs := [job for job in jobs if not job.future.done()]):
            return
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
                    self._commit([job])

    def _ride_out(self, outage: DBAPIError, jobs: list[Job], may_reconnect: bool) -> None:
        if connections.is_read_only(outage):
            # A new connection may lead to the new primary.
            self._engine.dispose()
        if outage.connection_invalidated and may_reconnect:
            self._commit(jobs, may_reconnect=False)
        else:
            self._fail(jobs, connections.first_line(outage))

    def _fail(self, jobs: list[Job], cause: str) -> None:
        log.error("Cannot write to the database: %s", cause)
        self.failed_at = time.monotonic()
        for job in jobs:
            job.error = unavailable("the database cannot be written to")

    def _transact(self, jobs: list[Job]) -> None:
        with self._engine.connect() as connection:
            transaction = self._begin_work(connection, jobs, self._overflow is None)
            for job in jobs:
                changes_before = transaction.changes
                try:
                    job.value, job.error = transaction.run(job), None
                except (Refusal, MustWait) as error:
                    if transaction.changes != changes_before:
                        # Half of a job must not be committed, and only a rollback is rid of it.
                        raise
                    # Its frames hold the whole transaction, in a cycle that is slow to collect.
                    job.error, error.__context__ = error.with_traceback(None), None
            transaction.flush()
            try:
                connection.commit()
            except DBAPIError as error:
                # SQLite can leave the transaction open, and the next jobs must not inherit it.
                connection.invalidate()
                raise _CommitFailed(connections.first_line(error)) from None
