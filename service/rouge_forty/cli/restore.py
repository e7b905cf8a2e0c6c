"""Restoring a backup."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rouge_forty import clock
from rouge_forty.cli.databases import configured_url, find_faults, progress
from rouge_forty.errors import CannotRun

if TYPE_CHECKING:
    from sqlalchemy import URL


def restore(file: Annotated[Path, typer.Argument(help="A file that backup wrote.")]) -> None:
    """Replace the database with a backup, having saved it. Stop every server first.

    What was revoked, banned, erased or ended since the backup stays so.
    """
    from rouge_forty.features.restoring import carry_over
    from rouge_forty.store import carrying_over
    from rouge_forty.store.engine import backup, connections, maintenance, migrations, replacing

    url = configured_url()
    saved = _name_to_save(url)
    with backup.private_folder(saved.parent) as folder:
        replacing.check_and_copy(file, draft := folder / "restored.db", progress)
        count, wrong_games, other_faults = find_faults(backup.url_of(draft))
        if faults := wrong_games + other_faults:
            raise CannotRun(f"{file} is damaged; {faults[0]}")
        with replacing.replacing(url, saved, progress) as replaced:
            # An empty one vouches for nothing.
            old_file = saved if replaced.is_readable else folder / "empty.db"
            is_empty = migrations.migrate(backup.url_of(old_file))
            with (
                maintenance.opened(backup.url_of(old_file), "read") as old,
                maintenance.opened(backup.url_of(draft), "amend", writes=True) as copy,
            ):
                carrying_over.attach(copy, old_file)
                is_later = not is_empty and carrying_over.old_is_later(copy)
                done = carry_over(copy, old, is_later)
                copy.commit()
            replaced.put_in_its_place(draft)
    if saved.exists():
        typer.echo(f"saved the database that was there as {saved}")
    typer.echo(f"restored {count:,} games from {file} into {connections.describe(url)}")
    if not is_later:
        typer.echo("with no later database to compare, repeat any later bans and erasures yourself")
    for kind, number in done.items():
        typer.echo(f"{kind}: {number:,}")
    if done["apps' keys ended"]:
        typer.echo("give those apps new keys with POST /v1/admin/apps/{id}/key")


def _name_to_save(url: "URL") -> Path:
    """Return a new name: beside an SQLite file, and for Postgres in the current folder."""
    is_file = url.get_backend_name() == "sqlite"
    path = Path(str(url.database) if is_file else "rouge-forty.db").resolve()
    moment = f"{clock.to_datetime(clock.now()):%Y%m%dT%H%M%S.%f}"[:-3]
    return path.with_stem(f"{path.stem}-before-restore-{moment}Z")
