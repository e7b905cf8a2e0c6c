"""Backups: one SQLite file, whichever database it is of."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections, maintenance, migrations
from rouge_forty.store.engine.copy_db import Progress, copy_into_empty


def url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def back_up(url: URL, target: Path, progress: Progress) -> None:
    """Copy the database, as it is at one moment, while servers write to it."""
    maintenance.check_exists(url)
    with maintenance.opened(url, "back up") as connection:
        if not connections.is_sqlite(connection):
            migrations.check_current(connection)
        write_backup(connection, target, progress)


def write_backup(source: Connection, target: Path, progress: Progress) -> None:
    with new_file(target) as draft:
        if connections.is_sqlite(source):
            # It cannot run inside a transaction.
            source.rollback()
            source.connection.cursor().execute("VACUUM INTO ?", (str(draft),))
            return
        copy_into_empty(source, url_of(draft), progress)
        with maintenance.opened(url_of(draft), "write", writes=True) as written:
            # So that it can be read where no log can be made beside it.
            written.connection.cursor().execute("PRAGMA journal_mode = DELETE")


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield an empty file to fill, which takes the name `target` only once it is whole."""
    if os.path.lexists(target):
        raise CannotRun(f"{target} exists already; choose a new name")
    with private_folder(target.parent) as folder:
        # It holds secret seeds, so it is its owner's alone.
        (draft := folder / "draft.db").touch(0o600)
        yield draft
        move_durably(draft, target)


@contextmanager
def private_folder(parent: Path) -> Iterator[Path]:
    """Yield a folder for drafts. A failure to write there becomes `CannotRun`."""
    try:
        with tempfile.TemporaryDirectory(dir=parent.absolute(), prefix=".rouge-forty-") as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotRun(f"cannot copy the database into {parent}: {cause}") from None


def move_durably(file: Path, target: Path) -> None:
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.replace(target)
    if os.name == "posix":
        os.fsync(folder := os.open(target.parent, os.O_RDONLY))
        os.close(folder)
