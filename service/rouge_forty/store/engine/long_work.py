"""Work that is too long for the writer or for one turn of the event loop, such as a long batch.

It runs on the loop in short slices. On a thread it would hold the GIL for milliseconds whenever
any other request wanted it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from time import perf_counter
from typing import TypeVar

from rouge_forty.sharing import FairPool

# Each can hold tens of megabytes.
SLOTS = 4
MAX_WAITING = 256
WAIT_SECONDS = 25
_SLICE_SECONDS = 0.0004
_REST_SECONDS = 0.001

T = TypeVar("T")


class LongWork(FairPool):
    def __init__(self, is_database_busy: Callable[[], bool]) -> None:
        super().__init__(SLOTS, MAX_WAITING, WAIT_SECONDS, "too many long requests are waiting")
        self._is_database_busy = is_database_busy

    async def paced(self, items: Iterable[T]) -> AsyncIterator[T]:
        """Yield the items, pausing for other requests whenever a slice of time is used up."""
        pause_at = perf_counter() + _SLICE_SECONDS
        for item in items:
            yield item
            if perf_counter() > pause_at:
                # The database's threads get the GIL only while the loop has nothing to do.
                await asyncio.sleep(_REST_SECONDS if self._is_database_busy() else 0)
                pause_at = perf_counter() + _SLICE_SECONDS
