"""Storing the time, so that the next start can tell whether its clock has leapt."""

from rouge_forty import clock
from rouge_forty.store import heartbeat
from rouge_forty.store.database import Database


async def note_time(database: Database) -> None:
    """Store the time about once an hour, unless the clock is in doubt."""
    now = clock.for_endings()
    if now and abs(now - (await database.read(heartbeat.last_seen) or 0)) >= clock.HOUR:
        await database.write(
            lambda transaction: heartbeat.note(transaction.locked_connection(), now)
        )
