"""Setting up SQLite connections to be durable, and their file to be private."""

import os
import sqlite3
import stat
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

# The first with RETURNING and DROP COLUMN.
OLDEST_VERSION = (3, 35)
# How long a statement waits for a lock held by another process.
LOCK_SECONDS = 3
_PATIENT_LOCK_SECONDS = 600
# The log is copied into the database once it is longer than this, and is then cut back to it.
WAL_BYTES = 12 * 2**20
_CACHE_KIB = 4096

# Closing a file drops all this process's locks on it, so none may connect while it is made.
_creating = threading.Lock()


def set_up(engine: Engine, writes: bool, patient: bool) -> None:
    """Make the engine's connections. If `patient`, they wait long for a lock."""

    @event.listens_for(engine, "do_connect")
    def prepare(_: Any, entry: ConnectionPoolEntry, args: Any, options: dict[str, Any]) -> None:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise sqlite3.OperationalError(
                f"this Python has SQLite {sqlite3.sqlite_version}, and "
                f"{'.'.join(map(str, OLDEST_VERSION))} or newer is needed"
            )
        if options.get("uri"):
            return
        if writes:
            _create_privately(Path(args[0]))
        elif patient and (uri := _to_read_only(Path(args[0]).resolve())):
            args[0], options["uri"] = uri, True

    @event.listens_for(engine, "connect")
    def configure(driver: sqlite3.Connection, entry: ConnectionPoolEntry) -> None:
        # The driver would begin transactions only at their first write. `begin` does it instead.
        driver.isolation_level = None
        seconds = _PATIENT_LOCK_SECONDS if patient else LOCK_SECONDS
        driver.execute(f"PRAGMA busy_timeout = {seconds * 1000}")
        driver.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if writes:
            [(_, _, file), *_] = driver.execute("PRAGMA database_list").fetchall()
            entry.info["file"] = file
            _shut_out_others(file)
            # On macOS, a plain fsync leaves the data in the drive's cache.
            driver.execute("PRAGMA fullfsync = ON")
            _switch_to_wal(driver)
            driver.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
            # `begin` does it instead.
            driver.execute("PRAGMA wal_autocheckpoint = 0")
            # Or an erased name would stay in the file.
            driver.execute("PRAGMA secure_delete = ON")
            driver.execute("PRAGMA synchronous = FULL")
            driver.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if options.get("isolation_level") == "AUTOCOMMIT" or options.get("is_one_statement"):
            return
        # A transaction that has read cannot wait for the write lock, so a writer begins by it.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
        if writes and _checkpoint_if_due(connection.info["file"]):
            # Only a transaction that begins after a checkpoint can start the log afresh.
            connection.exec_driver_sql("COMMIT")
            connection.exec_driver_sql("BEGIN IMMEDIATE")


def _to_read_only(file: Path) -> str | None:
    """Return the URI by which to read a file and leave it as it is, if its name will not do."""
    if Path(f"{file}-wal").exists():
        # The last connection to close would copy the log into it.
        return f"{file.as_uri()}?mode=ro"
    # SQLite would make a log beside it, and fail to make it or to remove it.
    is_writable = all(os.access(each, os.W_OK) for each in (file, file.parent))
    return None if is_writable else f"{file.as_uri()}?immutable=1"


def _checkpoint_if_due(file: str) -> bool:
    """Copy a long log into the database, and return whether that was done.

    The caller holds the write lock. Before 3.51.3, a checkpoint can corrupt the file if another
    connection commits as it starts: SQLite's WAL-reset bug. Its own checkpoints come just after
    the lock is released, and the FULL kind goes on without the lock if it cannot have it.
    """
    # As with SQLite's own, one that fails is tried again with the next write.
    with suppress(OSError, sqlite3.Error):
        if Path(f"{file}-wal").stat().st_size > WAL_BYTES:
            # A connection cannot checkpoint inside its own transaction.
            with closing(sqlite3.connect(file)) as other:
                other.executescript("PRAGMA fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)")
            return True
    return False


def _shut_out_others(file: str) -> None:
    """Take all access from those who are neither the files' owner nor in their group."""
    for each in map(Path, (file, f"{file}-wal", f"{file}-shm")):
        try:
            if (mode := each.stat().st_mode) & stat.S_IRWXO and os.name == "posix":
                each.chmod(stat.S_IMODE(mode) & ~stat.S_IRWXO)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise sqlite3.OperationalError(
                f"others can reach the secret seeds in {each}, and this user cannot stop that "
                f"({error.strerror}); have its owner run chmod o= on it"
            ) from None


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
