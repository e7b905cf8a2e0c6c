"""Making a backup, and restoring one."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rouge_forty import clock
from rouge_forty.cli.databases import configured_url, find_faults, progress
from rouge_forty.errors import CannotRun

if TYPE_CHECKING:
    from sqlalchemy import URL


def backup(file: Annotated[str, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the database, as it is at one moment, to a file. Servers may go on running.

    The copy is then checked as restore would check it.
    """
    from rouge_forty.store.engine import backup, connections, drafts, migrations

    # It is taken as text, since a path loses its final slash.
    if file == "-" or file.endswith(("/", "/.", os.sep)) or Path(file).is_dir():
        raise CannotRun(f"{file!r} is not a file's name; give one such as 2027-01-31.db")
    url, target = configured_url(), Path(file)
    drafts.check_unused(target)
    drafts.remove_abandoned(_file_of(url).parent)
    with _tidying_on_sigterm(), drafts.private_folder(target.parent) as folder:
        backup.back_up(url, copy := folder / "backup.db", progress)
        try:
            if backup.check_file(copy) == migrations.latest_schema():
                _check_contents(copy, target)
            else:
                backup.copy_up_to_date(copy, migrated := folder / "migrated.db", progress)
                _check_contents(migrated, target)
        except CannotRun as error:
            # It is still the best copy that there is.
            drafts.move_durably(copy, kept := _with_moment(target, "damaged"))
            cause = str(error).replace(str(copy), file)
            raise CannotRun(f"{cause}; restore would refuse it, so it is kept as {kept}") from None
        drafts.move_durably(copy, target)
    typer.echo(f"backed up {connections.describe(url)} to {file}, {target.stat().st_size:,} bytes")


def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")]) -> None:
    """Replace the database with a backup, having saved it. Stop every server first.

    What was revoked, banned, erased, renamed or ended since the backup stays so.
    """
    from rouge_forty.store.engine import backup, connections, drafts, replacing

    url = configured_url()
    saved = _with_moment(_file_of(url), "before-restore")
    schema = backup.check_file(file)
    drafts.remove_abandoned(file.parent)
    with _tidying_on_sigterm(), drafts.private_folder(saved.parent) as folder:
        backup.copy_up_to_date(file, draft := folder / "restored.db", progress)
        count = _check_contents(draft, file)
        with replacing.replacing(url, saved, progress) as replaced:
            replaced_file = saved if replaced.is_readable else folder / "empty.db"
            vouches, done = _amend(draft, schema, replaced_file)
            replaced.put_in_its_place(draft)
    if saved.exists():
        typer.echo(f"saved the database that was there as {saved}")
    typer.echo(f"restored {count:,} games from {file} into {connections.describe(url)}")
    if not vouches:
        typer.echo("with no later database to compare, repeat any later bans and erasures yourself")
    for kind, number in done.items():
        typer.echo(f"{kind}: {number:,}")
    if done["apps' keys ended"]:
        typer.echo("give those apps new keys with POST /v1/admin/apps/{id}/key")


def _check_contents(copy: Path, name: Path) -> int:
    """Return how many games a backup's copy has. Raises `CannotRun` if anything in it is wrong."""
    from rouge_forty.store.engine.backup import url_of

    count, wrong_games, other_faults = find_faults(url_of(copy))
    if faults := wrong_games + other_faults:
        raise CannotRun(f"{name} is damaged; {faults[0]}")
    return count


def _amend(draft: Path, schema: str, replaced_file: Path) -> tuple[bool, Counter[str]]:
    """Return whether the replaced database, which may be missing, vouched, and what was done."""
    from rouge_forty.features.restoring.amending import Amendment
    from rouge_forty.features.restoring.merging import can_vouch
    from rouge_forty.store.engine import maintenance, migrations
    from rouge_forty.store.engine.backup import url_of

    is_empty = migrations.migrate(url_of(replaced_file))
    with (
        # The last to close, so that it copies its log into the file.
        maintenance.opened(url_of(draft), "amend", writes=True) as copy,
        maintenance.opened(url_of(draft), "read") as backup,
        maintenance.opened(url_of(replaced_file), "read") as replaced,
    ):
        vouches = not is_empty and can_vouch(backup, replaced)
        done = Amendment(copy, backup, replaced, vouches).make(schema)
        copy.commit()
    return vouches, done


def _file_of(url: "URL") -> Path:
    """Return an SQLite database's file, or for Postgres a name in the current folder."""
    is_file = url.get_backend_name() == "sqlite"
    return Path(str(url.database) if is_file else "rouge-forty.db").resolve()


def _with_moment(path: Path, word: str) -> Path:
    moment = f"{clock.to_datetime(clock.now()):%Y%m%dT%H%M%S.%f}"[:-3]
    return path.with_stem(f"{path.stem}-{word}-{moment}Z")


@contextmanager
def _tidying_on_sigterm() -> Iterator[None]:
    """Have SIGTERM exit by an exception, so that drafts are removed."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
