"""Sharing whatever is scarce among callers, so that the greedy one is the one who waits.

A caller is an address, an app or an app's player. The HTTP layer names it in `caller`, which
follows the request into every task that it starts. Use all of this on the event loop only.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from typing import Generic, TypeVar

from rouge_forty.errors import unavailable

# The caller of whatever the service does of its own accord.
SERVICE = "service"
caller: ContextVar[str] = ContextVar("caller", default=SERVICE)

T = TypeVar("T")


def share_of(capacity: int) -> int:
    """Return the most that one caller may hold: three quarters, or all of fewer than four."""
    return capacity - capacity // 4


class Quota:
    """An amount that callers take parts of, and are refused at once when they ask for too much."""

    def __init__(self, capacity: int, when_full: str) -> None:
        self._capacity, self._share = capacity, share_of(capacity)
        self._when_full = when_full
        self._held: dict[str, int] = {}
        self.in_use = 0

    def has_room(self, who: str, amount: int = 1) -> bool:
        within_share = self._held.get(who, 0) + amount <= self._share
        return within_share and self.in_use + amount <= self._capacity

    def held_by(self, who: str) -> int:
        return self._held.get(who, 0)

    def take(self, who: str, amount: int = 1) -> None:
        """Add to what a caller holds. Raises `Refusal` if there is no room."""
        if not self.has_room(who, amount):
            raise unavailable(self._when_full)
        self._held[who] = self._held.get(who, 0) + amount
        self.in_use += amount

    def give_back(self, who: str, amount: int = 1) -> None:
        self.in_use -= amount
        if left := self._held.pop(who, 0) - amount:
            self._held[who] = left

    @contextmanager
    def holding(self, amount: int = 1) -> Iterator[None]:
        """Hold an amount for the current caller while the block runs."""
        who = caller.get()
        self.take(who, amount)
        try:
            yield
        finally:
            self.give_back(who, amount)


class FairQueue(Generic[T]):
    """A queue for each caller. Callers are served in rotation, one item at a time."""

    def __init__(self) -> None:
        # The next caller to be served comes first.
        self._queues: dict[str, deque[T]] = {}

    def __bool__(self) -> bool:
        return bool(self._queues)

    @property
    def callers(self) -> Iterable[str]:
        return self._queues.keys()

    def of(self, who: str) -> Sequence[T]:
        return self._queues[who]

    def put(self, who: str, item: T) -> None:
        self._queues.setdefault(who, deque()).append(item)

    def peek(self) -> T:
        return next(iter(self._queues.values()))[0]

    def take(self, who: str | None = None) -> T:
        """Remove the oldest item of a caller, by default the next, and send them to the back."""
        who = next(iter(self._queues)) if who is None else who
        item = (queue := self._queues.pop(who)).popleft()
        if queue:
            self._queues[who] = queue
        return item

    def remove(self, who: str, item: T) -> None:
        self._queues[who].remove(item)
        if not self._queues[who]:
            del self._queues[who]

    def send_to_back(self, who: str) -> None:
        if who in self._queues:
            self._queues[who] = self._queues.pop(who)


class FairPool:
    """A number of slots that callers queue for.

    A free slot goes to the waiting caller who holds the fewest. When `max_waiting` are waiting,
    the longest queue loses its newest member. A wait that is cancelled gives up its place.
    """

    def __init__(self, slots: int, max_waiting: int, wait_seconds: float, when_busy: str) -> None:
        self._slots = Quota(slots, when_busy)
        self._max_waiting = max_waiting
        self._wait_seconds = wait_seconds
        self._when_busy = when_busy
        self._queue = FairQueue[asyncio.Future[bool]]()
        self.waiting = 0

    @property
    def in_use(self) -> int:
        return self._slots.in_use

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Hold a slot while the block runs. Raises `Refusal` if none comes in time."""
        who = await self._acquire()
        try:
            yield
        finally:
            self._release(who)

    async def run(self, start: Callable[[], Future[T]]) -> T:
        """Wait for a slot, call `start` to begin work on another thread, and return its result.

        A thread cannot be interrupted, so the work keeps its slot even if its caller leaves.
        """
        who = await self._acquire()
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()

        def finish(work: Future[T]) -> None:
            self._release(who)
            if work.cancelled() or result.cancelled():
                result.cancel()
            elif (error := work.exception()) is not None:
                result.set_exception(error)
            else:
                result.set_result(work.result())

        def report(work: Future[T]) -> None:
            # The loop may have closed, if the work outlasted a shutdown.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(finish, work)

        try:
            start().add_done_callback(report)
        except BaseException:
            self._release(who)
            raise
        return await result

    async def _acquire(self) -> str:
        who = caller.get()
        # Callers still waiting are at their limit, so none of them could use this slot.
        if self._slots.has_room(who):
            self._slots.take(who)
            return who
        loop = asyncio.get_running_loop()
        admitted: asyncio.Future[bool] = loop.create_future()
        self._queue.put(who, admitted)
        self.waiting += 1
        if self.waiting > self._max_waiting:
            # Among equals the newcomer loses, since `max` takes the first.
            longest = max((who, *self._queue.callers), key=lambda each: len(self._queue.of(each)))
            self._refuse(longest, self._queue.of(longest)[-1])
        deadline = loop.call_later(self._wait_seconds, self._refuse, who, admitted)
        try:
            is_admitted = await asyncio.shield(admitted)
        except asyncio.CancelledError:
            self._refuse(who, admitted)
            if admitted.result():
                self._release(who)
            raise
        finally:
            deadline.cancel()
        if not is_admitted:
            raise unavailable(self._when_busy)
        return who

    def _refuse(self, who: str, admitted: asyncio.Future[bool]) -> None:
        if not admitted.done():
            self._queue.remove(who, admitted)
            self.waiting -= 1
            admitted.set_result(False)

    def _release(self, who: str) -> None:
        self._slots.give_back(who)
        ready = filter(self._slots.has_room, self._queue.callers)
        if (chosen := min(ready, key=self._slots.held_by, default=None)) is not None:
            self.waiting -= 1
            self._slots.take(chosen)
            self._queue.take(chosen).set_result(True)
