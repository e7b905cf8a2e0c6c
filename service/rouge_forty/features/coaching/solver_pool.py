"""Running the solver: off the event loop, and only a few searches at a time."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from rouge_forty import solver
from rouge_forty.errors import Code, Refusal, unavailable

# Most searches take milliseconds, so a short line turns a burst into a moment's wait.
WAITING_PER_SEARCH = 8
WAITING_SECONDS = 5
# Less than the time after which proxies and browsers commonly give up.
COMPILING_SECONDS = 25
_NICENESS = 10

T = TypeVar("T")


class SolverPool:
    def __init__(self, max_searches: int) -> None:
        self._turns = asyncio.Semaphore(max_searches)
        self._room = max_searches * (1 + WAITING_PER_SEARCH)
        self._loading: asyncio.Future[None] | None = None
        # Running or waiting for a turn.
        self.searches = 0

    def warm(self) -> asyncio.Future[None]:
        """Begin loading the solver, which the first time on a machine means compiling it."""
        if self._loading is None or (self._loading.done() and self._loading.exception()):
            self._loading = _on_a_thread(solver.warm)
        return self._loading

    async def run(self, variant_id: str, search: Callable[[], T]) -> T:
        """Raises `Refusal` if the solver is too busy, or is still being compiled."""
        await self._wait_until_warm(variant_id)
        if self.searches >= self._room:
            raise _busy()
        self.searches += 1
        try:
            await self._take_turn()
            running = _on_a_thread(search)
            # A search cannot be interrupted, so it keeps its turn even if its caller leaves.
            running.add_done_callback(lambda _: self._turns.release())
            return await asyncio.shield(running)
        finally:
            self.searches -= 1

    async def _take_turn(self) -> None:
        try:
            await asyncio.wait_for(self._turns.acquire(), WAITING_SECONDS)
        except TimeoutError:
            raise _busy() from None

    async def _wait_until_warm(self, variant_id: str) -> None:
        clock = asyncio.get_running_loop().time
        deadline = clock() + COMPILING_SECONDS
        while not solver.is_warm(variant_id):
            if clock() > deadline:
                detail = "the solver is being compiled, once for this machine; try again shortly"
                raise Refusal(Code.UNAVAILABLE, detail, retry_after=5)
            # Families load one after another, and this one may be ready before the last.
            for finished in (await asyncio.wait([self.warm()], timeout=0.05))[0]:
                finished.result()


def _busy() -> Refusal:
    return unavailable("the solver is busy")


def _on_a_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """A daemon thread, since a pool's would make a shutdown wait for the search or the compiler."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        _give_way()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="solver", daemon=True).start()
    return asyncio.wrap_future(future)


def _give_way() -> None:
    """Where cores are short, moves come first. Only Linux gives a thread a priority of its own."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
