"""The event loop's way to the database: reads on a bounded pool, writes through the writer."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from rouge_forty.errors import unavailable
from rouge_forty.store.engine import connections, probe
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.writer import Writer

# The longest that a request waits for the database before it is told to try again.
DEADLINE_SECONDS = 8
_UNREADY_SECONDS = 2

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)


class Database:
    """Made on the running event loop, for a database that is already migrated."""

    def __init__(self, url: URL, read_connections: int) -> None:
        self._writer = Writer(connections.open_engine(url))
        self._read_engine = connections.open_engine(url, read_connections)
        # A thread for each connection, so that no thread ever waits for the pool.
        self._readers = ThreadPoolExecutor(read_connections, thread_name_prefix="reader")

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `query(connection, ...)` off the event loop."""
        reading = self._readers.submit(self._read, lambda each: query(each, *args, **kwargs))
        return await _in_time(asyncio.wrap_future(reading))

    async def write(self, job: Callable[[Batch], T], lock: Collection[str] = ()) -> T:
        """Run a job with the games in `lock` locked, and return its value once it is on disk."""
        return await _in_time(self._writer.submit(job, lock))

    async def check(self) -> None:
        """Raises `Refusal` unless the database can be read and written."""
        await asyncio.gather(self.read(probe.read), self.write(probe.write))
        # A nearly full disk may have room for the probe's write and none for a move's.
        if time.monotonic() - self._writer.failed_at < _UNREADY_SECONDS:
            raise unavailable("a write to the database has just failed")

    @property
    def waiting_writes(self) -> int:
        return self._writer.waiting

    def close(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._writer.stop(seconds=1)
        self._read_engine.dispose()

    def _read(self, query: Callable[[Connection], T], may_reconnect: bool = True) -> T:
        try:
            with self._read_engine.connect() as connection:
                return query(connection)
        except DBAPIError as error:
            if not connections.is_outage(error):
                raise
            if error.connection_invalidated and may_reconnect:
                return self._read(query, may_reconnect=False)
            log.error("Cannot read the database: %s", connections.first_line(error))
            raise unavailable("the database cannot be read") from None


async def _in_time(future: asyncio.Future[T]) -> T:
    """Running out of time cancels the future, which drops work that has not begun."""
    try:
        async with asyncio.timeout(DEADLINE_SECONDS):
            return await future
    except TimeoutError:
        raise unavailable("the database is not answering in time") from None
