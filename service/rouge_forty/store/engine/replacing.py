"""Putting a backup in a database's place, wholly or not at all, while no server has it."""

import os
import shutil
import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import OperationalError

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import backup, connections, drafts, maintenance, migrations
from rouge_forty.store.engine.copy_db import TABLE_NAMES, Progress, copy_rows, delete_rows

# A server of any release looks for overdue games every second.
_WATCHING_SECONDS = 3
_WAITING_FOR_A_TABLE = text(
    "SELECT count(*) FROM pg_locks WHERE NOT granted AND locktype = 'relation' "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_STOPPING_VACUUM_SECONDS = 3
_LOCK_NOT_AVAILABLE = "55P03"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Replaced(NamedTuple):
    # Whether what was saved of it is a whole database.
    is_readable: bool
    # Takes a file of today's schema. It may use the file up.
    put_in_its_place: Callable[[Path], None]


def replacing(url: URL, saved: Path, progress: Progress) -> AbstractContextManager[Replaced]:
    """Keep servers from a database, and save it if there is one. Raises `CannotRun`."""
    if url.get_backend_name() == "sqlite":
        return _replacing_file(Path(str(url.database)).resolve(), saved)
    return _replacing_postgres(url, saved, progress)


def _in_use(name: object) -> CannotRun:
    return CannotRun(f"a server or another program has the database {name}; stop it first")


@contextmanager
def _replacing_file(file: Path, saved: Path) -> Iterator[Replaced]:
    if file.exists():
        with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as driver:
            if _lock_if_whole(driver, file):
                with drafts.new_file(saved) as draft:
                    driver.execute("VACUUM INTO ?", (str(draft),))
                yield Replaced(True, partial(_overwrite, driver))
                return
        with drafts.new_file(saved) as draft:
            shutil.copyfile(file, draft)
    yield Replaced(False, partial(_move_over, file, saved))


def _lock_if_whole(driver: sqlite3.Connection, file: Path) -> bool:
    """Take a lock that lasts until the connection closes, and that any open connection prevents."""
    try:
        driver.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; "
            "BEGIN EXCLUSIVE; COMMIT"
        )
        return bool(driver.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)])
    except sqlite3.Error as error:
        if (code := error.sqlite_errorcode & 0xFF) in _DAMAGED:
            return False
        if code == sqlite3.SQLITE_BUSY:
            raise _in_use(file) from None
        raise CannotRun(f"cannot open the database {file}: {error}") from None


def _overwrite(driver: sqlite3.Connection, draft: Path) -> None:
    """Copy every page in one transaction. The file keeps its owner and its mode."""
    with closing(sqlite3.connect(draft)) as source:
        source.backup(driver)


def _move_over(file: Path, saved: Path, draft: Path) -> None:
    if file.exists():
        _pass_on_owner_and_mode(file, draft)
    # SQLite would apply the old file's log to the new one.
    for suffix in ("-wal", "-shm", "-journal"):
        if os.path.lexists(f"{file}{suffix}"):
            Path(f"{file}{suffix}").replace(f"{saved}{suffix}")
    drafts.move_durably(draft, file)


def _pass_on_owner_and_mode(file: Path, draft: Path) -> None:
    old, new = file.stat(), draft.stat()
    draft.chmod(stat.S_IMODE(old.st_mode) & ~stat.S_IRWXO)
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            shutil.chown(draft, old.st_uid, old.st_gid)
        except PermissionError:
            raise CannotRun(f"{file} would change its owner or group; restore it as root") from None


@contextmanager
def _replacing_postgres(url: URL, saved: Path, progress: Progress) -> Iterator[Replaced]:
    """Do it all in one transaction, the migration of an older database included."""
    with maintenance.opened(url, "restore", writes=True) as connection:

        def refill(draft: Path) -> None:
            delete_rows(connection)
            with maintenance.opened(backup.url_of(draft), "read") as source:
                copy_rows(source, connection, progress)
            connection.commit()

        migrations.begin_migrating(connection)
        # It stands idle while the backup is brought up to date.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        migrations.check_encoding(connection)
        if exists := migrations.is_ours(connection):
            _check_unused(connection)
        migrations.upgrade(connection)
        if exists:
            backup.write_backup(connection, saved, progress)
        yield Replaced(exists, refill)


def _check_unused(connection: Connection) -> None:
    """Lock every table, and see whether anyone waits. That finds a server behind a pooler too."""
    ours = set(TABLE_NAMES.split(", ")).intersection(inspect(connection).get_table_names())
    lock = f"LOCK TABLE {', '.join(sorted(ours))}"
    try:
        # Waiting for this one stops autovacuum, and holds up no request as the next one would.
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_STOPPING_VACUUM_SECONDS}s'")
        connection.exec_driver_sql(f"{lock} IN SHARE UPDATE EXCLUSIVE MODE")
        connection.exec_driver_sql(f"{lock} NOWAIT")
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
            raise
        raise _in_use(connections.describe(connection.engine.url)) from None
    until = time.monotonic() + _WATCHING_SECONDS
    while time.monotonic() < until:
        if connection.scalar(_WAITING_FOR_A_TABLE):
            raise _in_use(connections.describe(connection.engine.url))
        time.sleep(0.02)
