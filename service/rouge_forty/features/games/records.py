"""Exporting games as records, one at a time or all of a player's."""

from itertools import accumulate

from rouge_forty.errors import not_found
from rouge_forty.features.games.create import Record
from rouge_forty.features.games.secrecy import check_released
from rouge_forty.features.pagination import Page, parse_time_cursor, time_cursor
from rouge_forty.rules.moves import EXPIRE
from rouge_forty.store import Connection, game_lists, history
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.players import Player

# A page ends early once its games come to this many moves. It always has one game.
MOVES_A_PAGE = 10_000


async def export_record(database: Database, game: Game) -> Record:
    check_released(game, "record")
    return await database.read(_read_record, game)


async def list_records(
    database: Database, player: Player, cursor: str | None, limit: int
) -> Page[tuple[Game, Record]]:
    """Return a page of the player's games whose seeds are no secret, oldest first."""
    after = parse_time_cursor(cursor)

    def read(connection: Connection) -> Page[tuple[Game, Record]]:
        found = game_lists.released_oldest_first(connection, player.id, after, limit + 1)
        totals = accumulate(game.snapshot.version for game in found[:limit])
        games = found[: max(1, sum(total <= MOVES_A_PAGE for total in totals))]
        items = [(game, _read_record(connection, game)) for game in games]
        is_last = len(games) == len(found)
        return Page(items, None if is_last else time_cursor(games[-1].created_at, games[-1].id))

    return await database.read(read)


def _read_record(connection: Connection, game: Game) -> Record:
    written = history.moves(connection, game.id, game.snapshot.version)
    if len(written) != game.snapshot.version:
        # It was deleted a moment ago.
        raise not_found("game")
    moves = [move for move in written if move != EXPIRE]
    return Record(game.variant, game.seed, game.deck.split() if game.deck else None, moves)
