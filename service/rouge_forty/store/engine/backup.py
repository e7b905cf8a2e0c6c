"""Backups: one SQLite file, whichever database it is of."""

from pathlib import Path

from sqlalchemy import URL, Connection

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections, drafts, maintenance, migrations
from rouge_forty.store.engine.copy_db import Progress, copy_into_empty

_SQLITE_HEADER = b"SQLite format 3\0"
_UNPACK = "is compressed; unpack it first"
_LOAD = "is from pg_dump; load it into a new database, and run backup there"
# What else an operator may take for a backup, by how each begins.
_OTHER_FILES = {
    **dict.fromkeys((b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"PK\3\4"), _UNPACK),
    **dict.fromkeys((b"PGDMP", b"--\n-- PostgreSQL"), _LOAD),
}


def url_of(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def back_up(url: URL, target: Path, progress: Progress) -> None:
    """Copy the database, as it is at one moment, while servers write to it."""
    maintenance.check_exists(url)
    with maintenance.opened(url, "back up") as connection:
        if not migrations.is_ours(connection):
            name = connections.describe(url)
            raise CannotRun(f"the database {name} is empty, or is not rouge-forty's")
        # The first refuses a newer schema, and only SQLite's pages can be copied from an older one.
        if not migrations.is_current(connection) and not connections.is_sqlite(connection):
            migrations.check_current(connection)
        write_backup(connection, target, progress)


def write_backup(source: Connection, target: Path, progress: Progress) -> None:
    with drafts.new_file(target) as draft:
        if connections.is_sqlite(source):
            # It cannot run inside a transaction.
            source.rollback()
            source.connection.cursor().execute("VACUUM INTO ?", (str(draft),))
            return
        copy_into_empty(source, url_of(draft), progress)
        with maintenance.opened(url_of(draft), "write", writes=True) as written:
            # So that it can be read where no log can be made beside it.
            written.connection.cursor().execute("PRAGMA journal_mode = DELETE")


def check_file(file: Path) -> str:
    """Return a backup's schema. Raises `CannotRun` if it is damaged, foreign or newer."""
    maintenance.check_exists(url := url_of(file))
    _check_header(file)
    with maintenance.opened(url, "read") as connection:
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise CannotRun(f"{file} is damaged")
        if not migrations.is_ours(connection) or not (schema := migrations.schema_of(connection)):
            raise CannotRun(f"{file} is not a backup of rouge-forty")
        # This refuses a newer one.
        migrations.is_current(connection)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise CannotRun(f"{file} is damaged: it has rows that refer to nothing")
        return schema


def _check_header(file: Path) -> None:
    try:
        with file.open("rb") as opened:
            header = opened.read(len(_SQLITE_HEADER))
    except OSError as error:
        raise CannotRun(f"cannot read {file}: {error.strerror}") from None
    if header != _SQLITE_HEADER:
        causes = (cause for start, cause in _OTHER_FILES.items() if header.startswith(start))
        raise CannotRun(f"{file} {next(causes, 'is not a backup of rouge-forty')}")


def copy_up_to_date(file: Path, draft: Path, progress: Progress) -> None:
    """Copy a backup, and bring the copy to today's schema."""
    with maintenance.opened(url_of(file), "read") as connection:
        write_backup(connection, draft, progress)
    migrations.migrate(url_of(draft))
