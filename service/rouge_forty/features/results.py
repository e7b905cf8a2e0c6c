"""The feed of results: follow its cursor, and miss nothing and repeat nothing."""

from typing import NamedTuple

from rouge_forty.features.pagination import bad_cursor, parse_number_cursor
from rouge_forty.store import results
from rouge_forty.store.engine.database import Database
from rouge_forty.store.results import Filter, Result


class FeedPage(NamedTuple):
    results: list[Result]
    # It passes over results that did not match, so that no poll looks at them again.
    cursor: int


async def last_cursor(database: Database) -> int:
    return await database.read(results.last_id)


def check_cursor(cursor: str | None, last: int, field: str = "cursor") -> int:
    """One beyond the end came from another database, and would skip results silently."""
    after = parse_number_cursor(cursor, field)
    if after > last:
        raise bad_cursor(field)
    return after


async def read_feed(
    database: Database, wanted: Filter, after: int, last: int, limit: int
) -> FeedPage:
    found = await database.read(results.between, wanted, after, last, limit) if after < last else []
    return FeedPage(found, found[-1].id if len(found) == limit else max(after, last))
