"""Reading by key, with one query for all the requests that are waiting.

A thread, a connection and a statement cost ten times what one row does. A key is only ever given
to a query that begins after it was asked for, so no answer is older than its request.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from itertools import chain
from typing import Generic, TypeAlias, TypeVar

from rouge_forty import sharing
from rouge_forty.errors import Refusal

MAX_KEYS = 64

V = TypeVar("V")
_Waiting: TypeAlias = tuple[str, asyncio.Future[V | None]]


class Lookups(Generic[V]):
    """The keys that wait for one query. `read` runs it for some keys."""

    def __init__(self, read: Callable[[list[str]], Awaitable[Mapping[str, V]]]) -> None:
        self._read, self._loop = read, asyncio.get_running_loop()
        # A line for each caller, in the order in which their turns come.
        self._lines: dict[str, deque[_Waiting[V]]] = {}
        self._reader: asyncio.Task[None] | None = None

    def find(self, key: str) -> asyncio.Future[V | None]:
        answer: asyncio.Future[V | None] = self._loop.create_future()
        self._lines.setdefault(sharing.caller.get(), deque()).append((key, answer))
        if self._reader is None:
            self._reader = asyncio.create_task(self._read_all())
        return answer

    async def _read_all(self) -> None:
        # A turn of their own, since the keys are many callers' and must not wait for any one.
        sharing.caller.set("lookups")
        try:
            while self._lines:
                await self._answer(self._take_in_turns())
        finally:
            self._reader = None

    def _take_in_turns(self) -> list[_Waiting[V]]:
        taken: list[_Waiting[V]] = []
        while self._lines and len(taken) < MAX_KEYS:
            line = self._lines.pop(caller := next(iter(self._lines)))
            taken.append(line.popleft())
            if line:
                self._lines[caller] = line
        return taken

    async def _answer(self, asked: list[_Waiting[V]]) -> None:
        if not (asked := [each for each in asked if not each[1].done()]):
            return
        try:
            found = await self._read([key for key, _ in asked])
        except Refusal as outage:
            # Those behind would each wait as long again, for the same answer.
            _fail(chain(asked, *self._lines.values()), outage)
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
