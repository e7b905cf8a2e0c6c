"""What each request with an `Idempotency-Key` led to."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from rouge_forty.clock import Instant
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.tables.idempotency import idempotency_keys as keys


class Success(NamedTuple):
    key_hash: str
    request_hash: str
    # The game, challenge or tournament that the request returned, and whether it made it.
    subject_id: str
    was_new: bool
    created_at: Instant


_BY_KEY = select(*keys.c[Success._fields]).where(
    keys.c.key_hash == bindparam("key_hash"), keys.c.created_at > bindparam("since")
)


def find(connection: Connection, key_hash: str, since: Instant) -> Success | None:
    row = connection.execute(_BY_KEY, {"key_hash": key_hash, "since": since}).first()
    return Success(*row) if row else None


def save(connection: Connection, success: Success) -> None:
    upsert(connection, keys, [success._asdict()])


def any_before(connection: Connection, moment: Instant) -> bool:
    query = select(keys.c.key_hash).where(keys.c.created_at <= moment).limit(1)
    return connection.scalar(query) is not None


def delete_some_before(connection: Connection, moment: Instant, limit: int) -> None:
    some = select(keys.c.key_hash).where(keys.c.created_at <= moment).limit(limit)
    connection.execute(delete(keys).where(keys.c.key_hash.in_(some)))
