"""Storing the time, so that the next start can tell whether its clock has leapt."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rouge_forty import clock
from rouge_forty.store import heartbeat
from rouge_forty.store.database import Database


@asynccontextmanager
async def watching_the_clock(database: Database) -> AsyncIterator[None]:
    """Doubt the clock at first, if it is long past the last time that the database saw."""
    with clock.starting_after(await database.read(heartbeat.last_seen)):
        yield


async def note_time(database: Database) -> None:
    """Store the time about once an hour, unless the clock is in doubt."""
    last_seen = await database.read(heartbeat.last_seen)
    now = clock.for_endings()
    if now and (last_seen is None or abs(now - last_seen) >= clock.HOUR):
        await database.write(
            lambda transaction: heartbeat.note(transaction.locked_connection(), now)
        )
