"""Turns for work that keeps the event loop from everything else for some milliseconds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from rouge_forty.sharing import FairPool

WAIT_SECONDS = 25
_LONGEST_REST_SECONDS = 0.5


class Turns:
    """One piece of work at a time, by turns across callers, with a rest as long after each.

    Other requests thus keep half of the loop. The rest is taken by the next piece, so a caller who
    sends one request after another does not notice it.
    """

    def __init__(self, max_waiting: int, when_busy: str) -> None:
        self._pool = FairPool(1, max_waiting, WAIT_SECONDS, when_busy)
        self._rested_at = 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Run the block in the caller's turn. Raises `Refusal` if that does not come in time.

        What follows the block, until the task next waits, counts as part of the work.
        """
        async with self._pool.slot():
            # The turn before may have ended in this very pass of the loop, and not be timed yet.
            await asyncio.sleep(0)
            await asyncio.sleep(self._rested_at - monotonic())
            began = monotonic()
            try:
                yield
            finally:
                asyncio.get_running_loop().call_soon(self._begin_rest, began)

    def _begin_rest(self, began: float) -> None:
        now = monotonic()
        self._rested_at = now + min(now - began, _LONGEST_REST_SECONDS)
