"""Commands that look after a database."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from rouge_forty.errors import CannotRun

if TYPE_CHECKING:
    from sqlalchemy import URL


def migrate() -> None:
    """Bring the database up to date, as serve does, without serving."""
    from rouge_forty.store.engine import connections, migrations

    url = configured_url()
    migrations.migrate(url)
    typer.echo(f"{connections.describe(url)} is up to date")


def copy_db(
    source: Annotated[str, typer.Argument(help="An SQLite file, or a database URL.")],
    target: Annotated[str, typer.Argument(help="An empty database, named in the same way.")],
) -> None:
    """Copy a whole database into an empty one, such as from SQLite to Postgres.

    Stop the servers first: what they write after the copy has begun is left behind.
    """
    from rouge_forty.store.engine import connections
    from rouge_forty.store.engine.copy_db import copy_database

    source_url, target_url = _named_url("SOURCE", source), _named_url("TARGET", target)
    rows = copy_database(source_url, target_url, progress)
    typer.echo(f"copied {rows:,} rows to {connections.describe(target_url)}")


def check() -> None:
    """Replay every game, and check players and tournaments. Exits with 1 if any is wrong."""
    checked, faults, other_faults = find_faults(configured_url())
    summary = f"checked {checked:,} games: {len(faults):,} wrong"
    if other_faults:
        summary += f", and {len(other_faults):,} wrong among players and tournaments"
    typer.echo("\n".join([*faults, *other_faults, summary]))
    raise typer.Exit(1 if faults or other_faults else 0)


def find_faults(url: "URL") -> tuple[int, list[str], list[str]]:
    """Return how many games there are, what is wrong with them, and what else is wrong."""
    from rouge_forty.features.games.audit import audit
    from rouge_forty.features.leaderboards.audit import audit_tournaments
    from rouge_forty.store import games, player_faults
    from rouge_forty.store.engine import maintenance, migrations

    maintenance.check_exists(url)
    checked, faults = 0, []
    with maintenance.opened(url, "read") as connection:
        migrations.check_current(connection)
        with progress("games", games.count(connection)) as advance:
            for game_id, fault in audit(connection):
                checked += 1
                faults += [f"{game_id}: {fault}"] if fault else []
                advance(1)
        others = [*player_faults.find_all(connection), *audit_tournaments(connection)]
    return checked, faults, [f"{subject_id}: {fault}" for subject_id, fault in others if fault]


def configured_url() -> "URL":
    from rouge_forty.settings import load_settings, parse_database_url

    return parse_database_url(load_settings().database_url)


def _named_url(argument: str, text: str) -> "URL":
    from sqlalchemy import URL

    from rouge_forty.settings import parse_database_url

    # A mistyped URL must not become a file with a password in its name.
    if text and ":" not in text[2:] and "=" not in text:
        return URL.create("sqlite", database=text)
    try:
        return parse_database_url(text)
    except ValueError as error:
        raise CannotRun(f"{argument}: {error}") from None


@contextmanager
def progress(name: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal, and elsewhere a line with the total."""
    label = f"{name} ({total:,})"
    steps = max(1, total // 1000)
    with typer.progressbar(
        length=total, label=label, update_min_steps=steps, file=sys.stderr
    ) as bar:
        yield bar.update
