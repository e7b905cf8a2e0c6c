"""What has happened in games since somebody last looked."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from rouge_forty.features.games.read import find_game, read_steps
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.store import Connection, games, history
from rouge_forty.store.engine.connections import read_snapshot
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game

# These bound the memory of one change, and of one look at many games.
MAX_STEPS = 500
_SHARED_STEPS = 32


@dataclass(eq=False, frozen=True)
class GameUpdate:
    """A game, and the steps that led to it from version `after`."""

    game: Game
    after: int
    steps: list[Step]


async def update_since(database: Database, game: Game, after: int) -> GameUpdate:
    """Far behind, this reaches only part of the way, and has the game as it stood there."""
    steps = (await read_steps(database, game, after, MAX_STEPS)).items
    return GameUpdate(
        game._replace(snapshot=steps[-1].entry.snapshot) if steps else game, after, steps
    )


async def catch_up(database: Database, game: Game, after: int) -> GameUpdate:
    """Like `update_since`, for a game that may have moved on since it was read."""
    return await update_since(database, await find_game(database, game.id, game.player), after)


async def poll_updates(database: Database, known: Mapping[str, int]) -> list[GameUpdate]:
    """The latest steps of each game that is past its known version, in a few queries for all."""

    def read(connection: Connection) -> list[GameUpdate]:
        with read_snapshot(connection):
            by_count = defaultdict(list)
            for game_id, version in games.versions(connection, known).items():
                if version > known[game_id]:
                    by_count[min(version - known[game_id], _SHARED_STEPS)].append(game_id)
            changes = []
            for count, game_ids in by_count.items():
                entries = history.latest(connection, game_ids, count)
                for game in games.find_many(connection, game_ids):
                    start, *rest = entries[game.id]
                    steps = steps_after(start.snapshot, rest)
                    changes.append(GameUpdate(game, start.snapshot.version, steps))
            return changes

    return await database.read(read)
