"""Connections to either database, set up to be durable and never to wait for ever.

Every connection is in autocommit mode and transactions are begun by hand: a plain read then costs
one round trip, and SQLite's driver cannot open a transaction too weak to write in.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

# How long a statement waits for a lock held by another process.
LOCK_SECONDS = 3
# Postgres's code for a write to a standby, which a former primary becomes in a failover.
_READ_ONLY = "25006"


def open_engine(url: URL, connections: int = 1, *, patient: bool = False) -> Engine:
    """A bounded pool. A `patient` one is for maintenance, whose statements may run long."""
    engine = create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_size=connections,
        max_overflow=0,
        # Parameters hold secret seeds and hidden cards, which must stay out of logs.
        hide_parameters=True,
    )
    if url.get_backend_name() == "sqlite":
        event.listen(engine, "connect", lambda driver, _: _set_up_sqlite(driver, patient))
    else:
        # psycopg takes a tenth of a second to import, which SQLite users need not pay.
        from rouge_forty.store.engine import postgres

        postgres.set_up(engine, lock_seconds=None if patient else LOCK_SECONDS)
    return engine


def _set_up_sqlite(driver: Any, patient: bool) -> None:
    if sqlite3.sqlite_version_info < (3, 33):
        raise sqlite3.OperationalError(f"SQLite {sqlite3.sqlite_version} is older than 3.33")
    seconds = 600 if patient else LOCK_SECONDS
    driver.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
    _switch_to_wal(driver)
    driver.execute("PRAGMA synchronous = FULL")
    driver.execute("PRAGMA foreign_keys = ON")


def _switch_to_wal(driver: sqlite3.Connection) -> None:
    """The switch ignores the busy timeout, so processes that start together must retry it."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            driver.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def begin_writing(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite(connection) else "BEGIN")


@contextmanager
def read_snapshot(connection: Connection) -> Iterator[None]:
    """Make several reads see the database as it was at one moment."""
    isolation = "" if is_sqlite(connection) else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
    connection.exec_driver_sql(f"BEGIN{isolation}")
    yield
    # Not a rollback, after which psycopg forgets its prepared statements.
    connection.commit()


def advisory_lock(connection: Connection, lock: int) -> None:
    """Wait for the other writing transactions that took `lock`. On SQLite, all take turns."""
    if not is_sqlite(connection):
        connection.execute(select(func.pg_advisory_xact_lock(lock)))


def describe(url: URL) -> str:
    """The database's name for messages, with no password, which a query string can hold too."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def is_outage(error: DBAPIError) -> bool:
    """Whether the fault lies with the database and not with the statement."""
    return isinstance(error, OperationalError | InterfaceError) or is_read_only(error)


def is_read_only(error: DBAPIError) -> bool:
    return getattr(error.orig, "sqlstate", None) == _READ_ONLY


def first_line(error: DBAPIError) -> str:
    """The driver's own words. Later lines can quote a row, with its hidden cards."""
    return " ".join(str(error.orig).partition("\n")[0].split())
