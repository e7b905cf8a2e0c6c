"""Bringing a database up to date, safely when several processes start at once."""

import re
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, inspect

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections, maintenance

_MIGRATION_LOCK = 0x52463401
_IDLE_SECONDS = 60
# What marks a database as ours, in every release.
_FIRST_TABLES = {"games", "history", "players", "results"}
_REVISION = re.compile(r"\d{4}")


def alembic_config() -> Config:
    """Point Alembic at the migrations: inside the package in a wheel, at the top of a checkout."""
    package = Path(__file__).resolve().parents[2]
    bundled = package / "migrations"
    folder = bundled if bundled.is_dir() else package.parents[1] / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def migrate(url: URL, revision: str = "head", *, to_serve: bool = False) -> bool:
    """Apply every missing migration in one transaction, and return whether the database is new.

    Raises `CannotRun`.
    """
    with maintenance.opened(url, writes=True) as connection:
        # Most starts have nothing to do, and so take no lock that a frozen process could keep.
        with maintenance.opened(url) as reader:
            is_new = not is_ours(reader)
            # One that has games may still be migrated, for `copy-db` to take them out.
            if is_new or to_serve:
                check_encoding(reader)
            if is_current(reader):
                return False
        begin_migrating(connection)
        upgrade(connection, revision)
        connection.commit()
    return is_new


def check_current(connection: Connection) -> None:
    """Raise `CannotRun` unless it is up to date. A command that only reads must not upgrade it."""
    if not is_current(connection):
        raise CannotRun(
            f"the database {connections.describe(connection.engine.url)} is empty or from an older "
            "release; run rouge-forty migrate on it first"
        )


def is_ours(connection: Connection) -> bool:
    return set(inspect(connection).get_table_names()) >= {*_FIRST_TABLES, "alembic_version"}


def check_encoding(connection: Connection) -> None:
    if connections.is_sqlite(connection):
        return
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    # The second keeps whatever bytes it is given.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise CannotRun(
            f"the database {connections.describe(connection.engine.url)} is in {encoding}, which "
            "cannot hold every name; make one with createdb -E UTF8 -T template0, and move any "
            "games to it with rouge-forty copy-db"
        )


def schema_of(connection: Connection) -> str:
    """Return the number of the last migration that was applied, or nothing if none was."""
    return ", ".join(MigrationContext.configure(connection).get_current_heads())


def latest_schema() -> str | None:
    return ScriptDirectory.from_config(alembic_config()).get_current_head()


def is_current(connection: Connection) -> bool:
    """Whether no migration is missing. Raises `CannotRun` if none of ours could apply."""
    scripts = ScriptDirectory.from_config(alembic_config())
    if not (found := schema_of(connection)):
        return False
    name = connections.describe(connection.engine.url)
    if not is_ours(connection) or not _REVISION.fullmatch(found):
        raise CannotRun(
            f"the database {name} has another application's alembic_version table (at {found}); "
            "give rouge-forty a database of its own"
        )
    if found not in {each.revision for each in scripts.walk_revisions()}:
        raise CannotRun(
            f"the database {name} is from a newer release (schema {found}); upgrade rouge-forty"
        )
    return found == scripts.get_current_head()


def begin_migrating(connection: Connection) -> None:
    """Begin a transaction, once no other process is migrating."""
    if connections.is_sqlite(connection):
        # Altering a table means copying and dropping it, which foreign keys would forbid.
        connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
    connection.begin()
    if not connections.is_sqlite(connection):
        # A process that vanishes while it migrates must not keep the tables locked.
        connection.exec_driver_sql(
            f"SET LOCAL idle_in_transaction_session_timeout = '{_IDLE_SECONDS}s'"
        )
    connections.advisory_lock(connection, _MIGRATION_LOCK)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Apply what is missing, in a transaction that `begin_migrating` began."""
    if is_current(connection):
        return
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    if (
        connections.is_sqlite(connection)
        and connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    ):
        name = connections.describe(connection.engine.url)
        raise CannotRun(f"the database {name} has rows that refer to nothing; it was left as it is")
