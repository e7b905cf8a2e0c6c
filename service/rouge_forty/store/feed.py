"""The counter that numbers results and events, in one series and in the order of their commits."""

from sqlalchemy import Connection, bindparam, insert, select, update

from rouge_forty.store.tables.results import feed_counter

LAST_ID = select(feed_counter.c.last_id)
_ADVANCE = (
    update(feed_counter)
    .values(last_id=feed_counter.c.last_id + bindparam("count"))
    .returning(feed_counter.c.last_id)
)


def last_id(connection: Connection) -> int:
    """Return the end of the feed. It never moves back, whatever is deleted."""
    return connection.scalar(LAST_ID) or 0


def take_ids(connection: Connection, count: int) -> range:
    """Return the next ids, none of which was ever used.

    The caller holds the lock of all servers until it commits, so whoever sees an id also sees all
    those before it. A sequence would not promise that.
    """
    last: int | None = connection.scalar(_ADVANCE, {"count": count})
    if last is None:
        # A new database has no rows at all, so that `copy-db` can tell that it is empty.
        connection.execute(insert(feed_counter), {"id": 1, "last_id": count})
        last = count
    return range(last - count + 1, last + 1)
