"""The counter that numbers results and events, in one series and in the order of their commits.

It never falls behind the clock's microseconds, so a database that was taken back in time, by any
means, gives no id twice. Ids stay below 2**53 until the year 2255.
"""

from sqlalchemy import BigInteger, Connection, bindparam, case, insert, select, update

from rouge_forty import clock
from rouge_forty.store.tables.results import feed_counter

LAST_ID = select(feed_counter.c.last_id)
_last, _floor = feed_counter.c.last_id, bindparam("floor", type_=BigInteger)
_ADVANCE = (
    update(feed_counter)
    .values(last_id=case((_last > _floor, _last), else_=_floor) + bindparam("count"))
    .returning(_last)
)


def last_id(connection: Connection) -> int:
    """Return the end of the feed. It never moves back, whatever is deleted."""
    return connection.scalar(LAST_ID) or 0


def floor() -> int:
    """Return a number that every id yet to be given is above."""
    return clock.now()


def take_ids(connection: Connection, count: int, above: int = 0) -> range:
    """Return the next ids, none of which was ever used.

    The caller holds the lock of all servers until it commits, so whoever sees an id also sees all
    those before it. A sequence would not promise that.
    """
    above = max(above, floor())
    last: int | None = connection.scalar(_ADVANCE, {"floor": above, "count": count})
    if last is None:
        # A new database has no rows at all, so that `copy-db` can tell that it is empty.
        connection.execute(insert(feed_counter), {"id": 1, "last_id": (last := above + count)})
    return range(last - count + 1, last + 1)
