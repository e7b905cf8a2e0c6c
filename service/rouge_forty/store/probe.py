"""Finding out whether the database takes reads and writes, by making one of each, and its time."""

import secrets

from sqlalchemy import Connection, delete, func, insert, select

from rouge_forty import clock
from rouge_forty.store.engine.connections import is_sqlite
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.heartbeat import heartbeat
from rouge_forty.store.transaction import WriteTransaction


def read(connection: Connection) -> None:
    connection.scalar(select(games.c.id).limit(1))
    compare_clocks(connection)


def compare_clocks(connection: Connection) -> None:
    if not is_sqlite(connection):
        query = select(func.clock_timestamp())
        clock.compare_with(lambda: clock.from_datetime(connection.scalars(query).one()))


def write(transaction: WriteTransaction) -> None:
    transaction.read(_write_and_erase)


def _write_and_erase(connection: Connection) -> None:
    """Add a row and delete it. The commit must reach the disk, and no other server has its lock."""
    row_id = -1 - secrets.randbits(30)
    connection.execute(insert(heartbeat), {"id": row_id, "at": clock.now()})
    connection.execute(delete(heartbeat).where(heartbeat.c.id == row_id))
