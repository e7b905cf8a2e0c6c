"""The chore that finishes erasures, and any other change to a player that a crash cut short.

Every step is a small transaction that is safe to repeat, so any server may take the next.
"""

from collections.abc import Collection
from functools import partial

from rouge_forty import clock
from rouge_forty.features.games.delete import delete_some_games_of
from rouge_forty.features.games.play import extend
from rouge_forty.features.players.changes import ROWS_AT_A_TIME, continue_change
from rouge_forty.rules.history import advance
from rouge_forty.rules.moves import RESIGN
from rouge_forty.store import challenges, leaderboards, players, statistics, unsettled
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player

_PLAYERS_A_ROUND = 100
_RESIGNED_AT_A_TIME = 50


async def settle_players(database: Database) -> None:
    """Take one step for each unsettled player in turn, so that a large erasure delays no other."""
    has_advanced = True
    while has_advanced:
        waiting = await database.read(unsettled.oldest, _PLAYERS_A_ROUND)
        has_advanced = any([await _take_step(database, player) for player in waiting])


async def _take_step(database: Database, player: Player) -> bool:
    """Do a little of what is left, and return whether anything could be done."""
    if await continue_change(database, player) or not player.erased:
        return True
    if in_play := await database.read(unsettled.games_to_resign, player.id, _RESIGNED_AT_A_TIME):
        return await database.write(lambda batch: _resign(batch, in_play), lock=in_play)
    return await delete_some_games_of(database, player.id) or await database.write(
        lambda batch: _clear_the_rest(batch, player), size=ROWS_AT_A_TIME
    )


def _resign(batch: Batch, game_ids: Collection[str]) -> bool:
    """Resign games, but leave those that are overdue to expire. Return whether there were any."""
    now = clock.now()
    in_play = [
        game
        for game in map(batch.game, game_ids)
        if game is not None and game.finished_at is None and not game.is_overdue(now)
    ]
    for game in in_play:
        extend(batch, game, advance(game.snapshot, [RESIGN], partial(batch.recall, game)), now)
    return bool(in_play)


def _clear_the_rest(batch: Batch, player: Player) -> bool:
    """Delete what the player's games had led to, once nothing more can be stored for them."""
    connection = batch.locked_connection()
    is_awaited = players.is_held(connection, player.id)
    if is_awaited or unsettled.has_games_to_clear(connection, player.id):
        return False
    changed = leaderboards.delete_seed_rows(connection, player.id, ROWS_AT_A_TIME)
    # Another server may have stored a contest just as they were erased.
    changed += challenges.forget_names(connection, player.id, ROWS_AT_A_TIME)
    if changed < ROWS_AT_A_TIME:
        statistics.delete_of_player(connection, player.id)
        unsettled.remove(connection, player.id)
    return True
