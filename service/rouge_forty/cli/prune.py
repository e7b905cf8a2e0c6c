"""Deleting abandoned games."""

import asyncio
import re
from typing import TYPE_CHECKING, Annotated

import typer

from rouge_forty import clock
from rouge_forty.cli.databases import configured_url, progress
from rouge_forty.errors import CannotRun, Refusal

if TYPE_CHECKING:
    from sqlalchemy import URL

_AGE = re.compile(r"([0-9]{1,6}(?:\.[0-9]+)?)\s*([a-z]*)")
_UNITS = {
    name: length
    for length, names in {
        clock.SECOND: "s sec secs second seconds",
        60 * clock.SECOND: "min mins minute minutes",
        clock.HOUR: "h hr hrs hour hours",
        clock.DAY: "d day days",
        7 * clock.DAY: "w week weeks",
        30 * clock.DAY: "mo month months",
        365 * clock.DAY: "y year years",
    }.items()
    for name in names.split()
}


def prune(
    older_than: Annotated[
        str, typer.Option(help="The time since a game's last move, like 90d or 12h. 90 means days.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, but delete nothing.")] = False,
) -> None:
    """Delete casual and imported games that were left unfinished. Servers may go on running."""
    from rouge_forty.store import games
    from rouge_forty.store.engine import maintenance, migrations

    since = max(0, clock.now() - parse_age(older_than))
    url = configured_url()
    maintenance.check_exists(url)
    with maintenance.opened(url, "read") as connection:
        migrations.check_current(connection)
        total = games.count(connection)
    count, entries = asyncio.run(_prune(url, since, dry_run, total))
    verb = "would delete" if dry_run else "deleted"
    typer.echo(f"{verb} {count:,} of {total:,} games, with {entries:,} history entries")


def parse_age(text: str) -> int:
    """Return a length of time in the clock's units. Raises `CannotRun`."""
    found = _AGE.fullmatch(text.strip().lower())
    if found and found[2] == "m":
        raise CannotRun(
            f"--older-than: write {found[1]}min or {found[1]}mo, since m could be either"
        )
    if not found or (unit := found[2] or "d") not in _UNITS:
        raise CannotRun("--older-than: write a number and a unit, like 90d, 12h or 2w")
    return round(float(found[1]) * _UNITS[unit])


async def _prune(url: "URL", since: int, dry_run: bool, total: int) -> tuple[int, int]:
    from rouge_forty.features.games import delete
    from rouge_forty.store.database import Database

    database, count, entries = Database(url, read_connections=1), 0, 0
    try:
        with progress("games", total) as advance:
            async for step in delete.prune(database, since, dry_run):
                count, entries = count + step.games, entries + step.entries
                advance(step.looked_at)
    except Refusal as refusal:
        raise CannotRun(f"stopped after {count:,} games: {refusal.detail}") from None
    finally:
        database.close()
    return count, entries
