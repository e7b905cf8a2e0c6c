"""Sharing whatever is scarce among callers, so that the greedy one is the one who waits.

A caller is an address, an app or an app's player. The HTTP layer names it in `caller`, which
follows the request into every task that it starts. Use all of this on the event loop only.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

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


class FairPool:
    """A number of slots that callers wait for in turns.

    A free slot goes to the waiting caller who holds the fewest. When `max_waiting` are waiting,
    the longest line loses its newest member. A wait that is cancelled gives up its place.
    """

    def __init__(self, slots: int, max_waiting: int, wait_seconds: float, when_busy: str) -> None:
        self._slots = Quota(slots, when_busy)
        self._max_waiting = max_waiting
        self._wait_seconds = wait_seconds
        self._when_busy = when_busy
        # In the order in which their turns come.
        self._lines: dict[str, deque[asyncio.Future[bool]]] = {}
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
        # Whoever waits has no room, so this overtakes nobody who could have had the slot.
        if self._slots.has_room(who):
            self._slots.take(who)
            return who
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[bool] = loop.create_future()
        self._lines.setdefault(who, deque()).append(turn)
        self.waiting += 1
        if self.waiting > self._max_waiting:
            # Among equals the newcomer loses, since `max` takes the first.
            longest = max((who, *self._lines), key=lambda each: len(self._lines[each]))
            self._turn_away(longest, self._lines[longest][-1])
        deadline = loop.call_later(self._wait_seconds, self._turn_away, who, turn)
        try:
            is_admitted = await asyncio.shield(turn)
        except asyncio.CancelledError:
            self._turn_away(who, turn)
            if turn.result():
                self._release(who)
            raise
        finally:
            deadline.cancel()
        if not is_admitted:
            raise unavailable(self._when_busy)
        return who

    def _turn_away(self, who: str, turn: asyncio.Future[bool]) -> None:
        if not turn.done():
            self._leave_line(who, turn)
            turn.set_result(False)

    def _leave_line(self, who: str, turn: asyncio.Future[bool]) -> None:
        self._lines[who].remove(turn)
        self.waiting -= 1
        if not self._lines[who]:
            del self._lines[who]

    def _release(self, who: str) -> None:
        self._slots.give_back(who)
        ready = filter(self._slots.has_room, self._lines)
        if (chosen := min(ready, key=self._slots.held_by, default=None)) is None:
            return
        turn = self._lines[chosen][0]
        self._leave_line(chosen, turn)
        with suppress(KeyError):
            self._lines[chosen] = self._lines.pop(chosen)
        self._slots.take(chosen)
        turn.set_result(True)
