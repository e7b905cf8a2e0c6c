"""Reading by key, with one query for all the requests that are waiting.

A thread, a connection and a statement cost ten times what one row does. A key is only ever given
to a query that begins after it was asked for, so no answer is older than its request.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeAlias, TypeVar

from rouge_forty import sharing
from rouge_forty.errors import Refusal

MAX_KEYS = 64

V = TypeVar("V")
_Waiting: TypeAlias = tuple[str, asyncio.Future[V | None]]


class Lookups(Generic[V]):
    """The keys that wait for one query. `read` runs it for some keys."""

    def __init__(self, read: Callable[[list[str]], Awaitable[Mapping[str, V]]]) -> None:
        self._read = read
        self._waiting: deque[_Waiting[V]] = deque()
        self._reader: asyncio.Task[None] | None = None

    def find(self, key: str) -> asyncio.Future[V | None]:
        answer: asyncio.Future[V | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((key, answer))
        if self._reader is None:
            self._reader = asyncio.create_task(self._read_all())
        return answer

    async def _read_all(self) -> None:
        # A turn of their own, since the keys are many callers' and must not wait for any one.
        sharing.caller.set("lookups")
        try:
            while waiting := self._waiting:
                await self._answer([waiting.popleft() for _ in range(min(MAX_KEYS, len(waiting)))])
        finally:
            self._reader = None

    async def _answer(self, asked: list[_Waiting[V]]) -> None:
        if not (asked := [each for each in asked if not each[1].done()]):
            return
        try:
            found = await self._read([key for key, _ in asked])
        except Refusal as outage:
            # Those behind would each wait as long again, for the same answer.
            _fail([*asked, *self._waiting], outage)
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


def _fail(asked: list[_Waiting[V]], error: Exception) -> None:
    for _, answer in asked:
        if not answer.done():
            answer.set_exception(error)
