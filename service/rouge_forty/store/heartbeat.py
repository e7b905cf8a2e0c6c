"""The last time that the database saw, by a clock that was not in doubt."""

from sqlalchemy import Connection, select

from rouge_forty.clock import Instant
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.tables.heartbeat import heartbeat

_ROW = 0


def last_seen(connection: Connection) -> Instant | None:
    seen: Instant | None = connection.scalar(select(heartbeat.c.at).filter_by(id=_ROW))
    return seen


def note(connection: Connection, at: Instant) -> None:
    upsert(connection, heartbeat, [{"id": _ROW, "at": at}])
