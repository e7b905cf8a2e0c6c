"""Reading the feed of results, so that whoever follows its cursor misses and repeats nothing."""

from typing import NamedTuple

from rouge_forty.features.contests.access import audience_of
from rouge_forty.features.contests.endings import with_endings
from rouge_forty.features.pagination import bad_cursor, parse_number_cursor
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import Connection, feed, results
from rouge_forty.store.database import Database
from rouge_forty.store.results import Filter, Result


class FeedPage(NamedTuple):
    results: list[Result]
    # It passes over results that did not match, so that no poll looks at them again.
    cursor: int


async def last_cursor(database: Database) -> int:
    return await database.read(feed.last_id)


def check_cursor(cursor: str | None, last: int, field: str = "cursor") -> int:
    """Return a cursor's number, refusing one that would skip results yet to come.

    One from before a restore lies beyond the end of the feed, but below all that will follow.
    """
    after = parse_number_cursor(cursor, field)
    if after > max(last, feed.floor()):
        raise bad_cursor(field)
    return after


async def read_feed(
    database: Database, wanted: Filter, reader: Reader, after: int, last: int, limit: int
) -> FeedPage:
    """Return the first matching results above `after`, up to `last`, that a reader may see."""

    def read(connection: Connection) -> FeedPage:
        ids = results.ids_between(connection, wanted, after, last, limit, audience_of(reader))
        return FeedPage(results.find_many(connection, ids), ids[-1] if len(ids) == limit else last)

    found, cursor = await database.read(read) if after < last else FeedPage([], after)
    return FeedPage(await with_due_seeds(database, found), cursor)


async def with_due_seeds(database: Database, found: list[Result]) -> list[Result]:
    """Return results, having stored the end of any of their challenges whose time has just come."""
    outcomes = await with_endings(database, [result.outcome for result in found])
    return [each._replace(outcome=now) for each, now in zip(found, outcomes, strict=True)]
