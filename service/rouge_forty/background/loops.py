"""Repeating a chore for as long as the process lives."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias

from rouge_forty import logs
from rouge_forty.errors import Refusal

# Something to do, and the seconds to rest between doing it.
Chore: TypeAlias = tuple[Callable[[], Awaitable[object]], float]

log = logging.getLogger(__name__)
log.addFilter(logs.prepare)


async def survive(work: Awaitable[object]) -> None:
    """A failure is not the end: the work comes round again."""
    try:
        await work
    except Refusal:
        pass  # The database is away, which the store has logged, or the solver is not ready.
    except Exception:
        log.exception("A background task failed")


async def _repeat(chore: Chore) -> None:
    work, rest = chore
    while True:
        await survive(work())
        await asyncio.sleep(rest)


async def cancel(tasks: Iterable[asyncio.Task[Any]], seconds: float = 0.5) -> None:
    """Cancel tasks, and give them a moment to tidy up."""
    if running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=seconds)


@asynccontextmanager
async def repeating(*chores: Chore) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_repeat(chore)) for chore in chores]
    try:
        yield
    finally:
        await cancel(tasks)
