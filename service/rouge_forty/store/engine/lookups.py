"""Reading by key, with one query for all the requests that are waiting.

Each read would otherwise need a thread, a connection and a statement of its own. A key
is only ever given to a query that begins after it was asked for, so no answer is older than its
request.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Generic, TypeAlias, TypeVar

from rouge_forty import sharing
from rouge_forty.errors import Refusal

MAX_KEYS = 64
# Event-loop iterations to wait for one more key: enough for a request that has arrived.
_QUIET_TURNS = 3
_GATHERING_SECONDS = 0.01

V = TypeVar("V")
_Waiting: TypeAlias = tuple[str, asyncio.Future[V | None]]


class Lookups(Generic[V]):
    """The keys that wait for one query. `read` runs it for some keys."""

    def __init__(self, read: Callable[[list[str]], Awaitable[Mapping[str, V]]]) -> None:
        self._read, self._loop = read, asyncio.get_running_loop()
        self._queue = sharing.FairQueue[_Waiting[V]]()
        self._queued = 0
        self._reader: asyncio.Task[None] | None = None

    def find(self, key: str) -> asyncio.Future[V | None]:
        answer: asyncio.Future[V | None] = self._loop.create_future()
        self._queue.put(sharing.caller.get(), (key, answer))
        self._queued += 1
        if self._reader is None:
            self._reader = asyncio.create_task(self._read_all())
        return answer

    async def _read_all(self) -> None:
        # A share of their own, since the keys are many callers' and must not wait for any one.
        sharing.caller.set("lookups")
        try:
            while self._queue:
                await self._gather()
                await self._answer(self._take(MAX_KEYS))
        finally:
            self._reader = None

    async def _gather(self) -> None:
        """Let the requests that have arrived join the next query."""
        until, before = self._loop.time() + _GATHERING_SECONDS, 0
        while before < self._queued < MAX_KEYS and self._loop.time() < until:
            before = self._queued
            for _ in range(_QUIET_TURNS):
                await asyncio.sleep(0)

    def _take(self, most: float) -> list[_Waiting[V]]:
        taken: list[_Waiting[V]] = []
        while self._queue and len(taken) < most:
            taken.append(self._queue.take())
        self._queued -= len(taken)
        return taken

    async def _answer(self, asked: list[_Waiting[V]]) -> None:
        if not (asked := [each for each in asked if not each[1].done()]):
            return
        try:
            found = await self._read([key for key, _ in asked])
        except Refusal as outage:
            # Those behind would each wait as long again, for the same answer.
            _fail(asked + self._take(math.inf), outage)
        except Exception as error:
            if len(asked) == 1:
                _fail(asked, error)
            # One row is at fault, and the others should not suffer for it.
            for each in asked:
                await self._answer([each])
        else:
            for key, answer in asked:
                if not answer.done():
                    answer.set_result(found.get(key))


def _fail(asked: Iterable[_Waiting[V]], error: Exception) -> None:
    for _, answer in asked:
        if not answer.done():
            answer.set_exception(error)
