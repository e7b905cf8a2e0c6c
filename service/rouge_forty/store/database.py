"""The event loop's way to the database: reads on a bounded pool, writes through the writer."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry

from rouge_forty import clock, sharing
from rouge_forty.errors import unavailable
from rouge_forty.store import probe
from rouge_forty.store.engine import connections
from rouge_forty.store.engine.lookups import Lookups
from rouge_forty.store.engine.writer import Writer
from rouge_forty.store.transaction import WriteTransaction

# The longest that a request waits for the database before it is told to try again.
DEADLINE_SECONDS = 8
MAX_WAITING_READS = 4096
# A job that writes more rows than this is prepared as long work, outside the writer.
SHORT_JOB = 32
_UNREADY_SECONDS = 2
_TOO_MANY_READS = "too many reads are waiting"

P = ParamSpec("P")
T = TypeVar("T")
Read: TypeAlias = Callable[..., Awaitable[Any]]
log = logging.getLogger(__name__)


class Database:
    """Made on the running event loop, for a database that is already migrated."""

    def __init__(self, url: URL, read_connections: int) -> None:
        self._writer = Writer(url, WriteTransaction.for_jobs, DEADLINE_SECONDS)
        self._read_engine = connections.open_engine(url, read_connections, writes=False)
        # A lone statement sees one moment anyway. It needs no transaction's round trips.
        self._lookup_engine = self._read_engine.execution_options(is_one_statement=True)
        # A thread for each connection, so that no thread ever waits for the pool.
        self._readers = ThreadPoolExecutor(read_connections, thread_name_prefix="reader")
        self._reads = sharing.FairPool(
            read_connections, MAX_WAITING_READS, DEADLINE_SECONDS, _TOO_MANY_READS
        )
        self._snapshot_engine = connections.open_engine(url, writes=False)
        self._snapshot_thread = ThreadPoolExecutor(1, thread_name_prefix="snapshot")
        self._lookups: dict[object, Lookups[Any]] = {}
        self._waiting_lookups = sharing.Quota(MAX_WAITING_READS, _TOO_MANY_READS)
        # It changes with each new connection, which may lead to a database restored from a backup.
        self.epoch = 0
        event.listen(self._read_engine, "connect", self._begin_epoch)
        self._is_closed = False
        event.listen(self._read_engine, "checkin", self._close_if_late)
        self._probing: asyncio.Task[None] | None = None

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run `query(connection, ...)` on a thread, in a transaction that sees one moment."""
        return await self._read_on(self._read_engine, lambda each: query(each, *args, **kwargs))

    async def _read_on(self, engine: Engine, query: Callable[[Connection], T]) -> T:
        try:
            async with asyncio.timeout(DEADLINE_SECONDS):
                return await self._reads.run(partial(self._readers.submit, _read, engine, query))
        except TimeoutError:
            raise unavailable("the database is not answering in time") from None

    async def look_up(
        self, query: Callable[[Connection, list[str]], Mapping[str, T]], key: str
    ) -> T | None:
        """Return what `query(connection, keys)`, one statement, finds for a key. Many share it."""
        if query not in self._lookups:
            self._lookups[query] = Lookups(
                lambda keys: self._read_on(self._lookup_engine, lambda each: query(each, keys))
            )
        self._waiting_lookups.take(who := sharing.caller.get())
        try:
            return await self._lookups[query].find(key)
        finally:
            self._waiting_lookups.give_back(who)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Read]:
        """Yield a `read` whose queries all see one moment, on a connection opened for the block.

        There is one such connection, so its users must take turns.
        """
        loop, opened = asyncio.get_running_loop(), ExitStack()
        on_its_thread = partial(loop.run_in_executor, self._snapshot_thread)
        opened.callback(self._snapshot_engine.dispose)
        try:
            connection = await on_its_thread(opened.enter_context, self._snapshot_engine.begin())
            yield lambda query, *args: on_its_thread(query, connection, *args)
        except DBAPIError as error:
            raise _as_refusal(error) from None
        finally:
            self._snapshot_thread.submit(opened.close)

    async def write(
        self,
        job: Callable[[WriteTransaction], T],
        lock: Collection[str] = (),
        *,
        size: int = 1,
        token_hash: str | None = None,
    ) -> T:
        """Run a job with the games in `lock` locked, and return its value once it is on disk.

        `size` is about how many rows it writes, by which commits are kept small. `token_hash` is
        for the job to ask `WriteTransaction.is_live` about.
        """
        size = max(size, len(lock))
        needs_only_game_locks = bool(lock) and size <= SHORT_JOB
        return await self._writer.write(
            job, lock, token_hash, size=size, needs_only_game_locks=needs_only_game_locks
        )

    async def check(self) -> None:
        """Raise `Refusal` unless the database can be read and written, and agrees on the time.

        Callers at the same time share one probe, which has a share of its own and not theirs.
        """
        if self._probing is None or self._probing.done():
            self._probing = asyncio.create_task(self._probe())
            # Its callers may all have left by the time that it fails.
            self._probing.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.wait([probing := self._probing])
        probing.result()

    async def compare_clocks(self) -> None:
        await self.read(probe.compare_clocks)

    async def _probe(self) -> None:
        sharing.caller.set("probe")
        writing = self._writer.write(probe.write, size=1, needs_only_game_locks=True)
        await asyncio.gather(self.read(probe.read), writing)
        # A nearly full disk may have room for the probe's write and none for a move's.
        if time.monotonic() - self._writer.failed_at < _UNREADY_SECONDS:
            raise unavailable("a write to the database has just failed")
        if clock.is_disputed():
            raise unavailable("this server's clock is over a minute from the database's")

    @property
    def waiting_writes(self) -> int:
        return self._writer.waiting

    def is_busy(self) -> bool:
        """Whether its threads have work. They get the GIL only while the loop has none."""
        return bool(self._writer.waiting or self._reads.in_use or self._waiting_lookups.in_use)

    def close(self) -> None:
        self._is_closed = True
        self._readers.shutdown(wait=False, cancel_futures=True)
        self._snapshot_thread.shutdown(wait=False)
        self._writer.stop(seconds=1)
        self._read_engine.dispose()

    def _close_if_late(self, _: object, returned: ConnectionPoolEntry) -> None:
        """Close the connection of a read that outlasted `close`, as it would block a restore."""
        if self._is_closed:
            returned.close()

    def _begin_epoch(self, *_: object) -> None:
        self.epoch += 1


def _read(engine: Engine, query: Callable[[Connection], T], may_reconnect: bool = True) -> T:
    try:
        with engine.begin() as connection:
            return query(connection)
    except DBAPIError as error:
        if error.connection_invalidated and may_reconnect:
            return _read(engine, query, may_reconnect=False)
        raise _as_refusal(error) from None


def _as_refusal(error: DBAPIError) -> Exception:
    """Return a 503 if the fault lies with the database, and otherwise the error itself."""
    if not connections.is_outage(error):
        return error
    log.error("Cannot read the database: %s", connections.first_line(error))
    return unavailable("the database cannot be read")
