"""Files that are written in a hidden folder, and take their names only once they are whole."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rouge_forty.errors import CannotRun

_PREFIX = ".rouge-forty-"
_RANDOM_PART = "[a-z0-9_]" * 8
# A command locks its folder well within this of making it, and before it writes a draft.
_LOCKING_SECONDS = 1


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield an empty file to fill, which takes the name `target` only once it is whole."""
    check_unused(target)
    with private_folder(target.parent) as folder:
        # It holds secret seeds, so it is its owner's alone.
        (draft := folder / "draft.db").touch(0o600)
        yield draft
        move_durably(draft, target)


def check_unused(target: Path) -> None:
    if os.path.lexists(target):
        raise CannotRun(f"{target} exists already; choose a new name")


@contextmanager
def private_folder(parent: Path) -> Iterator[Path]:
    """Yield a folder for drafts. A failure to write there becomes `CannotRun`."""
    try:
        remove_abandoned(parent)
        with (
            tempfile.TemporaryDirectory(dir=parent.absolute(), prefix=_PREFIX) as folder,
            _locked(Path(folder)),
        ):
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotRun(f"cannot copy the database into {parent}: {cause}") from None


def remove_abandoned(parent: Path) -> None:
    """Remove the folders that killed commands left."""
    for folder in parent.glob(f"{_PREFIX}{_RANDOM_PART}"):
        # One that is in use, or is another user's, is left.
        with suppress(OSError, sqlite3.Error):
            if folder.is_symlink():
                continue
            if not any(folder.glob("*.db")):
                time.sleep(_LOCKING_SECONDS)
            with _locked(folder):
                pass
            shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold a lock that ends with this process. SQLite's is one that every system has."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as driver:
        driver.execute("BEGIN EXCLUSIVE")
        yield


def move_durably(file: Path, target: Path) -> None:
    with file.open("rb+") as written:
        os.fsync(written.fileno())
    file.replace(target)
    if os.name == "posix":
        os.fsync(folder := os.open(target.parent, os.O_RDONLY))
        os.close(folder)
