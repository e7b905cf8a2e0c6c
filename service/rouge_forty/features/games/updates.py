"""What has happened in games since somebody last looked."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from rouge_forty.features.games.read import find_game, read_steps
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.features.players.credentials import still_live
from rouge_forty.features.players.readers import Reader
from rouge_forty.store import Connection, games, history
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game

# These bound the memory of one update, and of one look at many games.
MAX_STEPS = 500
SHARED_STEPS = 32
# Other requests get in between reads.
_STEPS_A_READ = 25


class GameUpdate(NamedTuple):
    """A game, and the steps that led to it from version `after`."""

    game: Game
    after: int
    steps: list[Step]


class News(NamedTuple):
    """What one look at many games, and at the credentials of their spectators, has found."""

    updates: list[GameUpdate]
    deleted_games: set[str]
    ended_credentials: set[str]


async def catch_up(database: Database, game: Game, after: int) -> GameUpdate:
    """Return at most `MAX_STEPS` steps after `after`, with the game as it stood at the last.

    The game is read again, since it may have moved on or been deleted.
    """
    game = await find_game(database, game.id, Reader.of(game.player))
    steps: list[Step] = []
    for start in range(after, min(after + MAX_STEPS, game.snapshot.version), _STEPS_A_READ):
        steps += (await read_steps(database, game, start, _STEPS_A_READ)).items
    return GameUpdate(
        game._replace(snapshot=steps[-1].entry.snapshot) if steps else game, after, steps
    )


async def poll_games(database: Database, known: Mapping[str, int], credentials: set[str]) -> News:
    """Read what has changed since each game's known version, in a few queries for all.

    It is one snapshot, so a move made after a credential ended is never found without that end.
    """

    def read(connection: Connection) -> News:
        versions = games.versions(connection, known)
        ended = credentials - still_live(connection, credentials) if credentials else set()
        return News(_updates(connection, known, versions), known.keys() - versions, ended)

    return await database.read(read)


def _updates(
    connection: Connection, known: Mapping[str, int], versions: Mapping[str, int]
) -> list[GameUpdate]:
    by_count = defaultdict(list)
    for game_id, version in versions.items():
        if version > known[game_id]:
            by_count[min(version - known[game_id], SHARED_STEPS)].append(game_id)
    updates = []
    for count, game_ids in by_count.items():
        entries = history.latest(connection, game_ids, count)
        for game in games.find_many(connection, game_ids):
            start, *rest = entries[game.id]
            steps = steps_after(start.snapshot, rest)
            updates.append(GameUpdate(game, start.snapshot.version, steps))
    return updates
