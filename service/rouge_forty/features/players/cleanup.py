"""The chore that finishes erasures, and any other change to a player that a crash cut short.

Every step is a small transaction that is safe to repeat, so any server may begin them again. Each
goes on from where the last stopped, so that an erasure's time grows only as the player's games do.
"""

import asyncio
from collections.abc import AsyncIterator, Collection
from functools import partial

from rouge_forty import clock
from rouge_forty.features.games.delete import delete_unchanged, in_steps
from rouge_forty.features.games.play import extend
from rouge_forty.features.players.changes import ROWS_AT_A_TIME, spreading
from rouge_forty.modes import OPEN_MODES
from rouge_forty.rules.history import advance
from rouge_forty.rules.moves import RESIGN
from rouge_forty.store import challenges, leaderboards, players, statistics, unsettled
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.transaction import WriteTransaction

_PLAYERS_A_ROUND = 100
_GAMES_AT_A_TIME = 100
_RETRY_SECONDS = 0.1


async def finish_erasures(database: Database) -> None:
    """Take one step for each unsettled player in turn, so that a large erasure delays no other."""
    running: dict[str, AsyncIterator[None]] = {}
    while True:
        for player in await database.read(unsettled.oldest, _PLAYERS_A_ROUND):
            running.setdefault(player.id, _steps(database, player))
        over = [each for each, steps in running.items() if await anext(steps, True)]
        for player_id in over:
            del running[player_id]
        if not running:
            return
        if over:
            # One who is still unsettled waits for a game to expire, or for another server.
            await asyncio.sleep(_RETRY_SECONDS)


async def _steps(database: Database, player: Player) -> AsyncIterator[None]:
    async for _ in spreading(database, player):
        yield
    if not player.erased:
        return
    last = None
    while page := await database.read(unsettled.games_before, player.id, last, _GAMES_AT_A_TIME):
        last, own = page[-1], {each.id: each.version for each in page if each.mode in OPEN_MODES}
        if in_play := [each.id for each in page if each.id not in own and each.finished_at is None]:
            await database.write(partial(_resign, in_play), lock=in_play)
        for some in in_steps(own):
            await delete_unchanged(database, some)
            yield
        yield
    after: str | None = ""
    while after is not None:
        after = await database.write(partial(_clear_some, player, after), size=ROWS_AT_A_TIME)
        yield


def _resign(game_ids: Collection[str], transaction: WriteTransaction) -> None:
    """Resign games, but leave those that are overdue to expire."""
    now = clock.now()
    in_play = [
        game
        for game in map(transaction.game, game_ids)
        if game is not None and game.finished_at is None and not game.is_overdue(now)
    ]
    for game in in_play:
        extend(
            transaction,
            game,
            advance(game.snapshot, [RESIGN], partial(transaction.recall, game)),
            now,
        )


def _clear_some(player: Player, after: str, transaction: WriteTransaction) -> str | None:
    """Delete what the player's games had led to, and return the board to go on from, if any."""
    connection = transaction.locked_connection()
    # Only once nothing more can be stored for them.
    if not after and (
        players.is_held(connection, player.id)
        or unsettled.has_games_to_clear(connection, player.id)
    ):
        return None
    if last := leaderboards.delete_seed_rows(connection, player.id, after, ROWS_AT_A_TIME):
        return last
    # Another server may have stored a contest just as they were erased.
    if challenges.forget_names(connection, player.id, ROWS_AT_A_TIME) == ROWS_AT_A_TIME:
        return after
    statistics.delete_of_player(connection, player.id)
    unsettled.remove(connection, player.id)
    return None
