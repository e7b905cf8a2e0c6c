"""Opening a database for a command, which unlike a request may take as long as it needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections


@contextmanager
def opened(url: URL, action: str = "open", *, writes: bool = False) -> Iterator[Connection]:
    """Yield a connection. A database's error becomes `CannotRun`: "cannot `action` the ..."."""
    engine = connections.open_engine(url, writes=writes, patient=True)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        name, cause = connections.describe(url), connections.first_line(error)
        raise CannotRun(f"cannot {action} the database {name}: {cause}") from None
    finally:
        engine.dispose()


def check_exists(url: URL) -> None:
    """Raise `CannotRun` for a missing SQLite file, which opening would create."""
    if url.get_backend_name() == "sqlite" and not Path(str(url.database)).is_file():
        raise CannotRun(f"there is no database {url.database}")
