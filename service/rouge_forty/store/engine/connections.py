"""Engines for either database, set up to be durable and never to wait for ever."""

from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, Connection, Engine, create_engine, func, select
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from rouge_forty.store.engine import sqlite

# Postgres's codes for a write to a standby, which a former primary becomes in a failover, and for
# a request to be allowed one.
_READ_ONLY = ("25006", "0A000")


def open_engine(url: URL, connections: int = 1, *, writes: bool, patient: bool = False) -> Engine:
    """Return a bounded pool, whose transactions either write or else see one moment.

    A `patient` one is for maintenance, whose statements may run long.
    """
    engine = create_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        # Parameters hold secret seeds and hidden cards, which must stay out of logs.
        hide_parameters=True,
    )
    if url.get_backend_name() == "sqlite":
        sqlite.set_up(engine, writes, patient)
    else:
        # psycopg takes a tenth of a second to import, which SQLite users need not pay.
        from rouge_forty.store.engine import postgres

        postgres.set_up(engine, writes, patient)
    return engine


def is_sqlite(connection: Connection) -> bool:
    return connection.dialect.name == "sqlite"


def advisory_lock(connection: Connection, lock: int) -> None:
    """Wait for the other writing transactions that took `lock`. SQLite has one writer anyway."""
    if not is_sqlite(connection):
        connection.execute(select(func.pg_advisory_xact_lock(lock)))


def describe(url: URL) -> str:
    """Name the database for messages, with no password, which a query string can hold too."""
    if url.get_backend_name() == "sqlite":
        return str(Path(str(url.database)).absolute())
    place = {name: value for name, value in url.query.items() if name in ("host", "port")}
    return unquote(url.set(drivername="postgresql", query=place).render_as_string())


def is_outage(error: DBAPIError) -> bool:
    """Whether the fault lies with the database and not with the statement."""
    return (
        isinstance(error, OperationalError | InterfaceError)
        # A session that Postgres ended for idling is reported as an internal error.
        or error.connection_invalidated
        or is_read_only(error)
    )


def is_read_only(error: DBAPIError) -> bool:
    return getattr(error.orig, "sqlstate", None) in _READ_ONLY


def first_line(error: DBAPIError) -> str:
    """Return the driver's first line. Later lines can quote a row, with its hidden cards."""
    line = " ".join(str(error.orig).partition("\n")[0].split())
    if "certificate verify failed" in line:
        # The binary psycopg has an OpenSSL of its own, which looks in a folder of its own.
        line += "; for sslrootcert=system, set SSL_CERT_FILE to your system's file of certificates"
    return line
