"""Long work on the event loop, such as a long batch, paced so that other requests get through.

On a thread it would hold the GIL for milliseconds whenever any other request wanted it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from time import perf_counter
from typing import TypeVar

from rouge_forty.sharing import FairPool

WAIT_SECONDS = 25
# Each can hold tens of megabytes.
_LONG_JOBS = 4
_MAX_WAITING_JOBS = 256
_MAX_WAITING_TURNS = 1024
_SLICE_SECONDS = 0.0004
_SHORTEST_REST_SECONDS = 0.001
_LONGEST_REST_SECONDS = 0.5

T = TypeVar("T")


class Pacer:
    """`is_busy` says whether other threads have work, for which they need the loop to rest."""

    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._jobs = FairPool(
            _LONG_JOBS, _MAX_WAITING_JOBS, WAIT_SECONDS, "too many long requests are waiting"
        )
        self._turns = FairPool(
            1, _MAX_WAITING_TURNS, WAIT_SECONDS, "too many large requests are waiting"
        )
        self._rested_at = 0.0

    def slot(self) -> AbstractAsyncContextManager[None]:
        """Hold one of the few places for work that takes much memory. Raises `Refusal`."""
        return self._jobs.slot()

    async def paced(self, items: Iterable[T]) -> AsyncIterator[T]:
        """Yield the items, pausing for other requests whenever a slice of time is used up."""
        pause_at = perf_counter() + _SLICE_SECONDS
        for item in items:
            if perf_counter() > pause_at:
                # With several long jobs each rests longer, so that together they take no more.
                rest = _SHORTEST_REST_SECONDS * max(1, self._jobs.in_use)
                await asyncio.sleep(rest if self._is_busy() else 0)
                pause_at = perf_counter() + _SLICE_SECONDS
            yield item

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Run work that cannot be sliced, one caller's at a time. Raises `Refusal` on overload.

        The work lasts until the task first waits after the block. The next piece then waits as
        long again, so other requests keep half of the loop.
        """
        async with self._turns.slot():
            # The piece before may have ended in this very pass of the loop, and not be timed yet.
            await asyncio.sleep(0)
            await asyncio.sleep(self._rested_at - perf_counter())
            began = perf_counter()
            try:
                yield
            finally:
                asyncio.get_running_loop().call_soon(self._begin_rest, began)

    def _begin_rest(self, began: float) -> None:
        now = perf_counter()
        self._rested_at = now + min(now - began, _LONGEST_REST_SECONDS)
