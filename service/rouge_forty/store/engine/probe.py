"""Finding out whether the database takes writes, by making one."""

from sqlalchemy import Connection, select

from rouge_forty import clock
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.heartbeat import heartbeat


def read(connection: Connection) -> None:
    connection.scalar(select(games.c.id).limit(1))


def write(batch: Batch) -> None:
    batch.defer(_beat, clock.now())


def _beat(connection: Connection, times: list[clock.Instant]) -> None:
    upsert(connection, heartbeat, [{"id": 1, "at": times[-1]}])
