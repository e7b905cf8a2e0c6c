"""Bringing a database up to date, safely when several processes start at once."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections, maintenance

_MIGRATION_LOCK = 0x52463401


def alembic_config() -> Config:
    """A wheel carries the migrations inside the package; a checkout has them at its top."""
    package = Path(__file__).resolve().parents[2]
    bundled = package / "migrations"
    folder = bundled if bundled.is_dir() else package.parents[1] / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def migrate(url: URL, revision: str = "head") -> None:
    """Apply every missing migration in one transaction. Raises `CannotRun`."""
    with maintenance.opened(url) as connection:
        _upgrade(connection, revision)


def check_current(connection: Connection) -> None:
    """For a command that only reads, and so must not upgrade a database under running servers."""
    if not _is_current(connection):
        raise CannotRun(
            f"the database {connections.describe(connection.engine.url)} is empty or from an older "
            "release; run rouge-forty migrate on it first"
        )


def _is_current(connection: Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config())
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in {each.revision for each in scripts.walk_revisions()}:
        raise CannotRun(
            f"the database {connections.describe(connection.engine.url)} is from a newer release "
            f"(schema {current}); upgrade rouge-forty"
        )
    return current == scripts.get_current_head()


def begin_migrating(connection: Connection) -> None:
    if connections.is_sqlite(connection):
        # Altering a table means copying and dropping it, which foreign keys would forbid.
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connections.begin_writing(connection)
    connections.advisory_lock(connection, _MIGRATION_LOCK)


def _upgrade(connection: Connection, revision: str) -> None:
    begin_migrating(connection)
    if _is_current(connection):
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
    connection.commit()
