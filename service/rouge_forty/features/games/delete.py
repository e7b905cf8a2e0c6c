"""Deleting casual and imported games, in steps small enough that nobody's move waits long."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import NamedTuple

from rouge_forty.clock import Instant
from rouge_forty.store import game_deletion, games
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction

# A step deletes this many history entries at most, or one game that has more.
_ENTRIES_A_STEP = 1000
_GAMES_A_STEP = 100
_GAMES_A_READ = 500
# A server that waits for SQLite's lock looks again every few milliseconds at first.
_REST_SECONDS = 0.02


class Pruned(NamedTuple):
    """What one step of pruning did."""

    looked_at: int = 0
    games: int = 0
    entries: int = 0


async def prune(database: Database, since: Instant, dry_run: bool) -> AsyncIterator[Pruned]:
    """Delete the unfinished games with no move since a time. None of them has a result."""
    last = ""
    while game_ids := await database.read(games.ids_after, last, _GAMES_A_READ):
        abandoned = await database.read(game_deletion.abandoned_among, game_ids, since)
        for step in in_steps(abandoned):
            if not dry_run:
                step = await delete_unchanged(database, step)
                await asyncio.sleep(_REST_SECONDS)
            yield Pruned(games=len(step), entries=_entries_in(step))
        yield Pruned(looked_at=len(game_ids))
        last = game_ids[-1]


def _entries_in(versions: Mapping[str, int]) -> int:
    return sum(versions.values()) + len(versions)


def in_steps(versions: Mapping[str, int]) -> Iterator[dict[str, int]]:
    """Split games, given with their versions, into what one transaction may delete."""
    step: dict[str, int] = {}
    for game_id, version in versions.items():
        if len(step) == _GAMES_A_STEP or (step and _entries_in(step) + version >= _ENTRIES_A_STEP):
            yield step
            step = {}
        step[game_id] = version
    if step:
        yield step


async def delete_unchanged(database: Database, versions: Mapping[str, int]) -> dict[str, int]:
    """Delete those of the games that are still at these versions, and return them."""

    def delete(transaction: WriteTransaction) -> dict[str, int]:
        unchanged = {
            game.id: game.snapshot.version
            for game in map(transaction.game, versions)
            if game is not None and game.snapshot.version == versions[game.id]
        }
        transaction.delete_games(unchanged)
        return unchanged

    return await database.write(delete, lock=versions, size=_entries_in(versions))
