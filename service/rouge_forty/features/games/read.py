"""Reading games: now, in the past, entry by entry, and as a record."""

from collections.abc import Mapping

from rouge_forty import ids
from rouge_forty.errors import invalid, not_found
from rouge_forty.features.games.create import Record
from rouge_forty.features.games.expire import expire_if_overdue
from rouge_forty.features.games.secrecy import check_reader, check_released
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.rules.moves import EXPIRE
from rouge_forty.store import games, history
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.players import Player


async def find_game(
    database: Database, game_id: str, reader: Player | None, at: int | None = None
) -> Game:
    """The game, if `reader` may see it, with its latest snapshot or that of version `at`."""
    game = await database.read(games.find, game_id) if ids.is_id(game_id) else None
    if game is None:
        raise not_found("game")
    check_reader(game, reader)
    game = await expire_if_overdue(database, game)
    if at is None or at == game.snapshot.version:
        return game
    if at > game.snapshot.version:
        raise invalid("at", f"the game has only reached version {game.snapshot.version}")
    [entry] = await database.read(history.entries, game.id, game.variant, at, at)
    return game._replace(snapshot=entry.snapshot)


async def list_games(
    database: Database,
    player: Player,
    filters: Mapping[str, str | None],
    cursor: str | None,
    limit: int,
) -> Page[Game]:
    before = parse_time_cursor(cursor)
    found = await database.read(games.of_player, player.id, filters, before, limit + 1)
    return page_of(found, limit, lambda game: time_cursor(game.created_at, game.id))


async def read_steps(database: Database, game: Game, after: int, limit: int) -> Page[Step]:
    """Up to `limit` entries following version `after`."""
    last = min(after + limit, game.snapshot.version)
    if last <= after:
        return Page([], None)
    start, *entries = await database.read(history.entries, game.id, game.variant, after, last)
    next_cursor = str(last) if last < game.snapshot.version else None
    return Page(steps_after(start.snapshot, entries), next_cursor)


async def export_record(database: Database, game: Game) -> Record:
    check_released(game, "record")
    written = await database.read(history.moves, game.id, game.snapshot.version)
    moves = [move for move in written if move != EXPIRE]
    return Record(game.variant, game.seed, game.deck.split() if game.deck else None, moves)
