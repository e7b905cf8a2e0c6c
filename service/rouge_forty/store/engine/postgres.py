"""What a Postgres connection needs in order to fail in bounded time."""

import time
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from sqlalchemy import Engine, event

CONNECT_SECONDS = 3
ANSWER_SECONDS = 5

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


def set_up(engine: Engine, lock_seconds: int | None) -> None:
    """With `lock_seconds` None, only connecting has a time limit."""

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, args: Any, options: dict[str, Any]) -> Any:
        options = {"connect_timeout": CONNECT_SECONDS, "client_encoding": "utf8", **options}
        if lock_seconds is None:
            return psycopg.connect(*args, **options)
        connection = _ImpatientConnection.connect(*args, **options, autocommit=True)
        connection.execute(
            f"SET lock_timeout = '{lock_seconds}s';"
            f"SET statement_timeout = '{ANSWER_SECONDS}s';"
            # A process that vanishes mid-transaction must not keep its games locked.
            f"SET idle_in_transaction_session_timeout = '{3 * ANSWER_SECONDS}s';"
            # Locking a row and then reading its newest version relies on this level.
            "SET default_transaction_isolation = 'read committed'"
        )
        return connection
