"""Setting up Postgres connections to be durable and to fail in bounded time.

Behind a pooler, each transaction may run in a different session, which other clients share. There,
each transaction makes its own settings, and no statement is prepared.
"""

import os
import time
from functools import partial
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

CONNECT_SECONDS = 3
ANSWER_SECONDS = 5
# How long a frozen process keeps its locks. Others wait a little longer, and so get them.
IDLE_WRITER_SECONDS = 3
LOCK_SECONDS = IDLE_WRITER_SECONDS + 1
IDLE_READER_SECONDS = 15
_USES_BEFORE_PREPARING = 5

_IDLE = "idle_in_transaction_session_timeout"
_LIMITS = {"lock_timeout": f"{LOCK_SECONDS}s", "statement_timeout": f"{ANSWER_SECONDS}s"}
# These lift the database's own defaults too, which are meant for requests.
_NO_LIMITS = dict.fromkeys([*_LIMITS, _IDLE], "0")
# Requests find rows by an index, but the planner would scan a table that it thinks small, and
# keep that plan. A scan that cannot be avoided then looks costly enough to compile, which is slow.
_BY_INDEX = {"enable_seqscan": "off", "jit": "off"}
# Not asked of a lone host at first, since a pooler answers with what it once learnt.
_TAKES_WRITES: dict[str, Any] = {"target_session_attrs": "read-write"}
# A standby refuses the first of these. Behind a pooler, any transaction may come to one.
_NOT_ON_A_STANDBY = "SET LOCAL transaction_read_only = off; SET LOCAL transaction_read_only = on"

T = TypeVar("T")


class _ImpatientConnection(psycopg.Connection[Any]):
    """Gives up on a server that has stopped answering, which no server-side timeout can do."""

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        started = time.monotonic()
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.Error:
            if time.monotonic() - started < ANSWER_SECONDS:
                raise
            self.close()
            raise psycopg.OperationalError(f"no answer in {ANSWER_SECONDS} seconds") from None


def set_up(engine: Engine, writes: bool, patient: bool) -> None:
    """Make the engine's connections. If `patient`, only connecting has a time limit."""

    @event.listens_for(engine, "do_connect")
    def connect(_: Any, entry: ConnectionPoolEntry, args: Any, options: dict[str, Any]) -> Any:
        kind = psycopg.Connection if patient else _ImpatientConnection
        open_driver = partial(kind.connect, *args, autocommit=True, prepare_threshold=None)
        driver = open_driver(**_with_defaults(options))
        try:
            if not patient and _is_own_session_on_a_standby(driver):
                # It would stay there after a failover. Its host's name may have other addresses.
                driver.close()
                driver = open_driver(**_with_defaults(options) | _TAKES_WRITES)
            entry.info["local_settings"] = _configure(driver, writes, patient)
        except BaseException:
            driver.close()
            raise
        driver.autocommit, driver.read_only = False, not writes
        # Locking a row and then reading its newest version relies on the writers' level.
        levels = psycopg.IsolationLevel
        driver.isolation_level = levels.READ_COMMITTED if writes else levels.REPEATABLE_READ
        return driver

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if options.get("isolation_level") == "AUTOCOMMIT":
            return
        if settings := connection.info["local_settings"]:
            connection.exec_driver_sql(settings)
        elif not writes and (driver := connection.connection.driver_connection):
            driver.autocommit = options.get("is_one_statement", False)


def _with_defaults(options: dict[str, Any]) -> dict[str, Any]:
    defaults: dict[str, Any] = {"client_encoding": "utf8"}
    if not os.environ.get("PGCONNECT_TIMEOUT"):
        defaults["connect_timeout"] = CONNECT_SECONDS
    if "," in options.get("host", ""):
        # Otherwise the first host that answers is taken, though it be a standby.
        defaults |= _TAKES_WRITES
    return defaults | options


def _is_own_session(driver: psycopg.Connection[Any]) -> bool:
    """Say whether no pooler is in between. One answers the handshake with an id of its making."""
    return driver.execute("SELECT pg_backend_pid()").fetchone() == (driver.info.backend_pid,)


def _is_own_session_on_a_standby(driver: psycopg.Connection[Any]) -> bool:
    is_standby = driver.execute("SELECT pg_is_in_recovery()").fetchone() == (True,)
    return is_standby and _is_own_session(driver)


def _configure(driver: psycopg.Connection[Any], writes: bool, patient: bool) -> str | None:
    """Make the settings in a session of our own, or else return the SQL for each transaction."""
    [(synchronous_commit, transaction_timeout)] = driver.execute(
        "SELECT current_setting('synchronous_commit'), current_setting('transaction_timeout', true)"
    ).fetchall()
    # Every other level waits for the disk, and some for standbys too.
    settings = {"synchronous_commit": "on" if synchronous_commit == "off" else synchronous_commit}
    if patient:
        # Postgres has that one from version 17.
        lifted = {"transaction_timeout": "0"} if transaction_timeout else {}
        return _set("LOCAL", settings | _NO_LIMITS | lifted)
    idle_seconds = IDLE_WRITER_SECONDS if writes else IDLE_READER_SECONDS
    settings |= _LIMITS | _BY_INDEX | {_IDLE: f"{idle_seconds}s"}
    if not _is_own_session(driver):
        local = _set("LOCAL", settings)
        return local if writes else f"{_NOT_ON_A_STANDBY}; {local}"
    driver.execute(_set("SESSION", settings))
    driver.prepare_threshold = _USES_BEFORE_PREPARING
    return None


def _set(scope: str, settings: dict[str, str]) -> str:
    return "; ".join(f"SET {scope} {name} = '{value}'" for name, value in settings.items())
