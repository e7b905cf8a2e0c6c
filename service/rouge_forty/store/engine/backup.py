"""Copying an SQLite file while servers write to it."""

import os
import tempfile
from pathlib import Path

from sqlalchemy import URL

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import maintenance


def back_up(url: URL, target: Path) -> None:
    """Copy the database, as it is at one moment, to `target`, which appears only once whole."""
    if url.get_backend_name() != "sqlite":
        raise CannotRun("backup is for SQLite; back up Postgres with pg_dump")
    maintenance.check_exists(url)
    if os.path.lexists(target):
        raise CannotRun(f"{target} exists already; choose a new name")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft.db")
            # It holds secret seeds, so it is its owner's alone.
            draft.touch(0o600)
            with maintenance.opened(url, "back up") as connection:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft.absolute()),))
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise CannotRun(f"cannot write {target}: {error.strerror}") from None
