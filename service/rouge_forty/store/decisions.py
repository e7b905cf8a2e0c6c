"""Recording the decisions that a restore must not take back, under the lock of all servers."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Table, delete, func, select, tuple_

from rouge_forty import clock
from rouge_forty.clock import Instant
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.tables.players import players
from rouge_forty.store.tables.restoring import decisions

DELETED = "deleted"
# The field of a player that is decided when all their tokens are ended at once.
ALL_TOKENS = "tokens"


def record(connection: Connection, table: Table, fields: Collection[str], *keys: str) -> None:
    """Stamp fields of some rows as decided just now.

    A row's stamps count up whatever the clock does. They also keep up with the clock, which is all
    that can order the decisions of two databases that have parted.
    """
    are_theirs = (decisions.c.table_name == table.name, decisions.c.row_key.in_(keys))
    last = connection.scalar(select(func.max(decisions.c.stamp)).where(*are_theirs)) or 0
    stamped = {"table_name": table.name, "stamp": max(last + 1, clock.now()), "expires_at": None}
    rows = (stamped | {"row_key": key, "field": field} for key in keys for field in fields)
    upsert(connection, decisions, rows)


def record_of_player(connection: Connection, player_id: str, fields: Collection[str]) -> None:
    record(connection, players, fields, player_id)


def record_deletions(
    connection: Connection, table: Table, expiries: Mapping[str, Instant | None]
) -> None:
    """Record that rows are deleted for good. Each key comes with when its row would have expired.

    From then on its deletion needs no record, so as many of such records are removed.
    """
    now = clock.for_endings()
    deleted = {"table_name": table.name, "field": DELETED, "stamp": clock.now()}
    rows = [
        deleted | {"row_key": key, "expires_at": expires_at}
        for key, expires_at in expiries.items()
        if expires_at is None or expires_at > now
    ]
    if rows:
        upsert(connection, decisions, rows)
        some = select(*decisions.primary_key).where(decisions.c.expires_at <= now).limit(len(rows))
        connection.execute(delete(decisions).where(tuple_(*decisions.primary_key).in_(some)))
