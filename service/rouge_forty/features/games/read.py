"""Reading games: as they are, as they were, and entry by entry."""

from rouge_forty import ids
from rouge_forty.errors import invalid, not_found
from rouge_forty.features.contests import endings
from rouge_forty.features.contests.access import check_follower
from rouge_forty.features.games.expire import expire_if_overdue
from rouge_forty.features.games.secrecy import check_reader
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.features.players.readers import Reader
from rouge_forty.rules import Position
from rouge_forty.store import challenges, game_lists, games, history
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.players import Player


async def stored_game(database: Database, game_id: str) -> Game:
    """Return a game as it is stored, whoever may see it."""
    game = await database.look_up(games.by_id, game_id) if ids.is_id(game_id) else None
    if game is None:
        raise not_found("game")
    return game


async def find_game(
    database: Database, game_id: str, reader: Reader, at: int | None = None
) -> Game:
    """Return the game as it is, or as it was at version `at`, if `reader` may see it."""
    game = await stored_game(database, game_id)
    if game.expires_at is not None:
        game = await expire_if_overdue(database, game)
    check_reader(game, reader)
    if game.challenge_id and reader.player_id != game.player.id:
        [challenge] = await database.read(challenges.find_many, [game.challenge_id])
        check_follower(challenge, reader)
    if at is None or at == game.snapshot.version:
        return game
    if at > game.snapshot.version:
        raise invalid("at", f"the game has only reached version {game.snapshot.version}")
    [entry] = await read_entries(database, game, at, at)
    return game._replace(snapshot=entry.snapshot)


async def list_games(
    database: Database,
    player: Player,
    wanted: game_lists.Filter,
    cursor: str | None,
    limit: int,
) -> Page[Game]:
    before = parse_time_cursor(cursor)
    found = await database.read(game_lists.newest_first, player.id, wanted, before, limit + 1)
    found = await endings.with_endings(database, found)
    return page_of(found, limit, lambda game: time_cursor(game.created_at, game.id))


async def read_entries(database: Database, game: Game, first: int, last: int) -> list[Entry]:
    """Return the entries from version `first` to `last`, which the game has reached."""
    entries = await database.read(history.entries, game.id, game.variant, first, last)
    if not entries:
        # It was deleted a moment ago.
        raise not_found("game")
    return entries


async def read_opening_and_moves(database: Database, game: Game) -> tuple[Position, list[str]]:
    """Return the position that was dealt, and the moves up to the game's version."""
    moves = await database.read(history.moves, game.id, game.snapshot.version)
    # Read last, so that a game deleted meanwhile is not found, and never taken for unplayed.
    [opening] = await read_entries(database, game, 0, 0)
    return opening.snapshot.position, moves


async def read_steps(database: Database, game: Game, after: int, limit: int) -> Page[Step]:
    """Return up to `limit` steps that follow version `after`."""
    last = min(after + limit, game.snapshot.version)
    if last <= after:
        return Page([], None)
    start, *entries = await read_entries(database, game, after, last)
    next_cursor = str(last) if last < game.snapshot.version else None
    return Page(steps_after(start.snapshot, entries), next_cursor)
