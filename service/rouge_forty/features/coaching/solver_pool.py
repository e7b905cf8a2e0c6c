"""Running the solver: off the event loop, a few searches at a time, and in turns among callers."""

import asyncio
import logging
import os
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from rouge_forty import solver
from rouge_forty.errors import Code, Refusal
from rouge_forty.sharing import FairPool, caller
from rouge_forty.solver.interrupt import Interrupted, run_until

# Most searches take milliseconds, so a short line turns a burst into a moment's wait.
WAITING_PER_SEARCH = 8
WAITING_SECONDS = 5
# Compiling takes about a minute on a slow machine, and its first hint should be answered.
COMPILING_SECONDS = 120
_NICENESS = 10
_BUSY = "the solver is busy"

T = TypeVar("T")

log = logging.getLogger(__name__)


class SolverPool:
    """Slots for searches, and a spare one for the short search of a caller who has no other.

    Turns alone would leave that caller's hint waiting for the end of somebody's long search.
    """

    def __init__(self, max_searches: int) -> None:
        self._max_searches = max_searches
        self._slots = FairPool(
            max_searches, max_searches * WAITING_PER_SEARCH, WAITING_SECONDS, _BUSY
        )
        self._spare = FairPool(1, 0, 0, _BUSY)
        self._asked: Counter[str] = Counter()
        self._probing: asyncio.Future[str | None] | None = None
        self._loading: dict[tuple[str, ...], asyncio.Task[None]] = {}

    @property
    def searches(self) -> int:
        """The number that are running or waiting for a turn."""
        return self._slots.in_use + self._slots.waiting + self._spare.in_use

    def warm(self, *variant_ids: str) -> asyncio.Task[None]:
        """Begin loading these variants' searches, or else the tuned ones.

        The first time on a machine, that means compiling them.
        """
        ids = variant_ids or solver.TUNED_VARIANT_IDS
        task = self._loading.get(ids)
        if task is None or (task.done() and task.exception()):
            task = self._loading[ids] = asyncio.create_task(self._load(ids))
        return task

    async def has_solver(self, variant_id: str) -> bool:
        return await self._is_installed() and solver.has_solver(variant_id)

    async def require_solver(self, variant_id: str) -> None:
        """Raise `Refusal` unless the variant has a solver here."""
        if not await self.has_solver(variant_id):
            lacking = variant_id if await self._is_installed() else "this server"
            raise Refusal(Code.NO_SOLVER, f"this needs a solver, and {lacking} has none")

    async def run(self, variant_id: str, search: Callable[[], T], *, is_short: bool = False) -> T:
        """Run a search in the caller's turn, and stop it early if this call is cancelled.

        Raises `Refusal` if there is no solver, or it is too busy or still being compiled.
        """
        await self.require_solver(variant_id)
        await self._wait_until_warm(variant_id)
        who, stop = caller.get(), threading.Event()
        would_wait = self._slots.in_use >= self._max_searches
        takes_spare = is_short and would_wait and not self._asked[who] and not self._spare.in_use
        self._asked[who] += 1
        try:
            pool = self._spare if takes_spare else self._slots
            return await pool.run(partial(_on_a_thread, partial(run_until, stop, search)))
        finally:
            stop.set()
            self._asked -= Counter([who])

    async def _is_installed(self) -> bool:
        if self._probing is None:
            self._probing = asyncio.wrap_future(_on_a_thread(_probe))
        return await asyncio.shield(self._probing) is None

    async def _load(self, variant_ids: tuple[str, ...]) -> None:
        if await self._is_installed():
            await asyncio.wrap_future(_on_a_thread(partial(solver.warm, *variant_ids)))

    async def _wait_until_warm(self, variant_id: str) -> None:
        if solver.is_warm(variant_id):
            return
        loading = self.warm(variant_id)
        await asyncio.wait([loading], timeout=COMPILING_SECONDS)
        if not loading.done():
            detail = "the solver is being compiled, once for this machine; try again shortly"
            raise Refusal(Code.UNAVAILABLE, detail, retry_after=5)
        loading.result()


def _probe() -> str | None:
    if reason := solver.why_no_solver():
        log.warning("%s; whatever needs one answers no_solver", reason)
    return reason


def _on_a_thread(work: Callable[[], T]) -> Future[T]:
    """Start work on a daemon thread. A pool's would make a shutdown wait for it."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        _give_way()
        try:
            future.set_result(work())
        except Interrupted:
            # Its caller has left, and an error that nobody reads would be logged.
            future.set_result(cast(T, None))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="solver", daemon=True).start()
    return future


def _give_way() -> None:
    """Lower this thread's priority, so that moves come first. Only Linux can do that."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
