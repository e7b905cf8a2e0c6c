"""Setting up SQLite connections to be durable, and their file to be private."""

import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

# The first with RETURNING and DROP COLUMN.
OLDEST_VERSION = (3, 35)
# How long a statement waits for a lock held by another process.
LOCK_SECONDS = 3
_PATIENT_LOCK_SECONDS = 600
# A log that has grown, behind a long read or in a migration, is cut back to this.
WAL_BYTES = 16 * 2**20
# Moves rewrite the same pages again and again, and a checkpoint copies each only once.
_PAGES_BETWEEN_CHECKPOINTS = 3000
_CACHE_KIB = 4096

# Closing a file drops all this process's locks on it, so none may connect while it is made.
_creating = threading.Lock()


def set_up(engine: Engine, writes: bool, patient: bool) -> None:

    @event.listens_for(engine, "do_connect")
    def prepare(_: Any, entry: ConnectionPoolEntry, args: Any, options: dict[str, Any]) -> None:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise sqlite3.OperationalError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and "
                f"{'.'.join(map(str, OLDEST_VERSION))} or newer is needed"
            )
        if writes and not options.get("uri"):
            _create_privately(Path(args[0]))

    @event.listens_for(engine, "connect")
    def configure(driver: sqlite3.Connection, _: ConnectionPoolEntry) -> None:
        # The driver would begin transactions only at their first write. `begin` does it instead.
        driver.isolation_level = None
        seconds = _PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS
        driver.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
        driver.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if writes:
            # On macOS, a plain fsync leaves the data in the drive's cache.
            driver.execute("PRAGMA fullfsync = ON")
            _switch_to_wal(driver)
            driver.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
            driver.execute(f"PRAGMA wal_autocheckpoint = {_PAGES_BETWEEN_CHECKPOINTS}")
            driver.execute("PRAGMA synchronous = FULL")
            driver.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("isolation_level") != "AUTOCOMMIT":
            # A transaction that has read cannot wait for the write lock, so a writer begins by it.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def warnings_for(workers: int) -> list[str]:
    """Return what an operator should be told before that many processes share a file."""
    if workers == 1 or not _has_wal_reset_bug(sqlite3.sqlite_version_info):
        return []
    return [
        f"SQLite {sqlite3.sqlite_version} can, rarely, corrupt a file that several processes write "
        "to (its WAL-reset bug); use one worker, Postgres, or SQLite 3.44.6, 3.50.7 or 3.51.3"
    ]


def _has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    backports = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < backports.get(version[:2], (3, 51, 3))


def _create_privately(file: Path) -> None:
    """Create the file for its owner alone, unless it exists. SQLite gives its log the same mode."""
    # If it cannot be made, SQLite will say why.
    with _creating, suppress(OSError):
        file.resolve().touch(0o600, exist_ok=False)


def _switch_to_wal(driver: sqlite3.Connection) -> None:
    """Turn on write-ahead logging, retrying because the switch ignores the busy timeout."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            driver.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
