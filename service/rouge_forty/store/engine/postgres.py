"""Setting up Postgres connections to be durable and to fail in bounded time.

Behind a pooler, each transaction may run in a different session, which other clients share. So a
transaction's settings travel with its BEGIN and end with it. Only a connection that has a session
to itself also sets limits for its lone reads, and prepares statements.
"""

import time
from contextlib import suppress
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

CONNECT_SECONDS = 3
ANSWER_SECONDS = 5
# How long a frozen process keeps its locks. Others wait a little longer, and so get them.
IDLE_WRITER_SECONDS = 3
LOCK_SECONDS = IDLE_WRITER_SECONDS + 1
IDLE_READER_SECONDS = 15
_CANCEL_SECONDS = 1
_USES_BEFORE_PREPARING = 5

_IDLE = "idle_in_transaction_session_timeout"
_LIMITS = {"lock_timeout": f"{LOCK_SECONDS}s", "statement_timeout": f"{ANSWER_SECONDS}s"}
# These lift the database's own defaults too, which are meant for requests.
_NO_LIMITS = dict.fromkeys([*_LIMITS, _IDLE], "0")
# The writer finds rows by their keys, but the planner would scan a table that it thinks small, and
# keep that plan. A scan that cannot be avoided then looks costly enough to compile, which is slow.
_BY_KEYS = {"enable_seqscan": "off", "jit": "off"}

T = TypeVar("T")


class _ImpatientConnection(psycopg.Connection[Any]):
    """Gives up on a server that has stopped answering, which no server-side timeout can do."""

    is_pooled = False

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        started = time.monotonic()
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.Error:
            if time.monotonic() - started < ANSWER_SECONDS:
                raise
            if self.is_pooled:
                # A lone read has no statement_timeout there, and would run on.
                with suppress(psycopg.Error):
                    self.cancel_safe(timeout=_CANCEL_SECONDS)
            self.close()
            raise psycopg.OperationalError(f"no answer in {ANSWER_SECONDS} seconds") from None


def set_up(engine: Engine, patient: bool) -> None:
    """Make the engine's connections, each with its `begin_writing` and `begin_reading` in `info`.

    If `patient`, only connecting has a time limit.
    """

    @event.listens_for(engine, "do_connect")
    def connect(_: Any, entry: ConnectionPoolEntry, args: Any, options: dict[str, Any]) -> Any:
        kind = psycopg.Connection if patient else _ImpatientConnection
        connection = kind.connect(
            *args, **_with_defaults(options), autocommit=True, prepare_threshold=None
        )
        try:
            entry.info.update(_configure(connection))
        except BaseException:
            connection.close()
            raise
        return connection


def _with_defaults(options: dict[str, Any]) -> dict[str, Any]:
    defaults = {"connect_timeout": CONNECT_SECONDS, "client_encoding": "utf8"}
    if "," in options.get("host", ""):
        # Otherwise the first host that answers is taken, though it be a standby.
        defaults["target_session_attrs"] = "read-write"
    return defaults | options


def _configure(connection: psycopg.Connection[Any]) -> dict[str, str]:
    """Set what the session may keep, and return the statements that begin its transactions."""
    [(process_id, synchronous_commit)] = connection.execute(
        "SELECT pg_backend_pid(), current_setting('synchronous_commit')"
    ).fetchall()
    # Every other level waits for the disk, and some for standbys too.
    durable = {"synchronous_commit": "on" if synchronous_commit == "off" else synchronous_commit}
    if not isinstance(connection, _ImpatientConnection):
        return _beginnings(writing=_NO_LIMITS | durable, reading=_NO_LIMITS)
    writing = _LIMITS | durable | {_IDLE: f"{IDLE_WRITER_SECONDS}s"}
    reading = _LIMITS | {_IDLE: f"{IDLE_READER_SECONDS}s"}
    # A pooler answers the handshake itself, with a process id that it makes up.
    connection.is_pooled = process_id != connection.info.backend_pid
    if connection.is_pooled:
        return _beginnings(writing | _BY_KEYS, reading)
    session = writing | {"default_transaction_isolation": "read committed"}
    connection.execute("; ".join(_set("SESSION", session)))
    connection.prepare_threshold = _USES_BEFORE_PREPARING
    return _beginnings(writing=_BY_KEYS, reading={_IDLE: reading[_IDLE]})


def _beginnings(writing: dict[str, str], reading: dict[str, str]) -> dict[str, str]:
    """Return one string for each kind of transaction, so that it begins in one round trip."""
    # Locking a row and then reading its newest version relies on this level.
    write = "BEGIN ISOLATION LEVEL READ COMMITTED"
    read = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    return {
        "begin_writing": "; ".join([write, *_set("LOCAL", writing)]),
        "begin_reading": "; ".join([read, *_set("LOCAL", reading)]),
    }


def _set(scope: str, settings: dict[str, str]) -> list[str]:
    return [f"SET {scope} {name} = '{value}'" for name, value in settings.items()]
